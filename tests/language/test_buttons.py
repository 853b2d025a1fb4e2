"""Every button counts by its label, its number and its body, in campaigns that bots have played."""

import textwrap
from contextlib import contextmanager

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pbem.engine.reading.findings import Line
from pbem.host.core.sitting import look
from pbem.host.inbound.one_tap import buttons_in
from pbem.host.inbound.submit import book_for
from pbem.host.inbound.understanding import Understanding
from pbem.host.outbound.outbox import as_sent
from pbem.reports.envelope import key_line
from pbem.store.outbox import last_of
from tests.club import Club, pbem

GAMES = ["swords", "swordhands", "swarm", "backswords"]


@contextmanager
def played(home, game, seed, turns):
    assert pbem("demo", home, "--game", game, "--seed", seed, "--turns", turns, "--players", 3).status == 0
    with Club(home) as club, look(club.host, "demo", club.now) as sitting:
        yield sitting


def orders(understanding, lines):
    found = understanding.read(lines)
    assert all(isinstance(each, Line) for each in found), found
    return [each.text for each in found]


@pytest.mark.parametrize("game", GAMES)
@settings(derandomize=True, deadline=None, database=None, max_examples=4, phases=[Phase.generate])
@given(seed=st.integers(1, 1000), turns=st.integers(1, 6))
def test_a_button_gives_its_orders_however_it_is_sent(tmp_path_factory, game, seed, turns):
    with played(tmp_path_factory.mktemp("demo"), game, seed, turns) as sitting:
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


@pytest.mark.parametrize("game", GAMES)
@settings(derandomize=True, deadline=None, database=None, max_examples=2)
@given(seed=st.integers(1, 1000))
def test_a_canonical_order_reads_as_itself(tmp_path_factory, game, seed):
    """The orders are each one's example, and all that the bots sent."""
    with played(tmp_path_factory.mktemp("demo"), game, seed, 6) as sitting:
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
