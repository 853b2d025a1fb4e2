"""Every button counts by its label, its number and its body, in campaigns that bots have played."""

import textwrap

import pytest

from pbem.engine.reading.findings import Line
from pbem.host.campaign.campaigns import Setup
from pbem.host.core.sitting import look
from pbem.host.demo import CAMPAIGN, Demo, DemoPlan
from pbem.host.inbound.one_tap import buttons_in
from pbem.host.inbound.submit import book_for
from pbem.host.inbound.understanding import Understanding
from pbem.host.outbound.outbox import as_sent
from pbem.reports.envelope import key_line
from pbem.store.outbox import last_of
from tests.club import Club


def orders(understanding, lines):
    found = understanding.read(lines)
    assert all(isinstance(each, Line) for each in found), found
    return [each.text for each in found]


def assert_each_button_gives_its_orders_however_it_is_sent(sitting):
    tried = 0
    for person in sitting.players():
        report = last_of(sitting.session, person, ("report",), 0)
        sent, book = as_sent(report), book_for(sitting.game, person)
        understanding = Understanding(sitting, person, book, report)
        for number, button in enumerate(buttons_in(sent.html), 1):
            assert f"\n{number}. {button.label}:" in sent.text
            body = [*button.orders, "", key_line(person.key)]
            flat = " ".join(body)
            ways = [body, [flat], [flat.replace("  ", " ")], textwrap.wrap(flat, 72), button.orders]
            names = [
                str(number),
                f"{number}.",
                f"Number {number} please",
                button.label,
                button.label.lower(),
            ]
            for lines in (*ways, *([name] for name in (*names, f"{number}. {button.label}"))):
                assert orders(understanding, lines) == button.orders, lines
            tried += 1
    assert tried


def assert_each_canonical_order_reads_as_itself(sitting):
    """The orders are each one's example, and all that the bots sent."""
    tried = set()
    for person in sitting.players():
        book = book_for(sitting.game, person)
        understanding = Understanding(sitting, person, book)
        view = understanding.recogniser().lexicon.view
        sent = [line for seat in sitting.campaign.seats.values() for line in seat.last_plan]
        for line in (*sent, *(order.example for order in book.orders.values())):
            if book.parses(line, view):
                text = book.parse(line, view).text()
                assert orders(understanding, [text]) == [text]
                tried.add(text.split()[0])
    assert len(tried) > 15


@pytest.mark.parametrize(
    ("game", "turns"), [("swords", 3), ("swordhands", 3), ("swarm", 2), ("backswords", 2)]
)
def test_buttons_and_canonical_orders_are_read_rightly_turn_after_turn(game, turns, tmp_path):
    with Club(tmp_path) as club:
        demo = Demo(club.host, DemoPlan(2, turns, Setup(game, demo_seed="1")), club.now)
        for _ in range(turns):
            demo.tick(now := demo.send_orders())
            with look(club.host, CAMPAIGN, now) as sitting:
                assert_each_button_gives_its_orders_however_it_is_sent(sitting)
                assert_each_canonical_order_reads_as_itself(sitting)
