"""What a reply quotes never runs, and only what the player typed there is pointed out."""

import os
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.club import ANN, BOB, REFEREE
from tests.host.replies import QUOTED_ALARM, answers_to, confirmation, envelope, plan
from tests.mail.letters import part, rows
from tests.mail.quoting import STYLES, WROTE, our_text, prefixed

CY = "cy@example.org"
KINDS = (
    "invitation",
    "welcome",
    "receipt",
    "help",
    "report",
    "reminder",
    "held",
    "quit",
    "told",
    "digest",
    "rulings",
)


@pytest.fixture(scope="module")
def ours(busy_club):
    """One mail of every kind."""
    club = busy_club
    club.ok("player", "add", "vale", CY)
    club.send(ANN, "EXPLORE\nSAY CANCEL\nDO knock")
    club.run_turn()
    club.tick(club.deadline.replace(hour=12))
    mails = {
        "invitation": club.last(CY, "invitation"),
        "welcome": club.last(ANN, "welcome"),
        "report": club.last(ANN, "report"),
        "reminder": club.last(BOB, "reminder"),
        "digest": club.last(REFEREE, "digest"),
        "rulings": club.send(REFEREE, "SET Osric gold 5\nWHY a test\nHELP"),
        "receipt": club.send(ANN, "Hi\nRETS lots\nGO nowhere\nSTANCE talk\nREST 2\nEXPLORE 1"),
        "help": club.send(ANN, "HELP\nHELP REST\nSTATUS"),
        "held": club.send(ANN, "GO Hilt\nREST 5", keyed=False),
        "quit": club.send(ANN, "QUIT"),
    }
    club.send(BOB, "TELL Brunhild REST 7")
    club.ok("turn", "extend", "vale", "--until", "2027-03-01T18:00")
    return mails | {"told": next(mail for mail in club.mails(ANN) if "has a word" in mail.subject)}


def assert_changes_nothing(club, raw):
    [receipt] = answers_to(club, raw)
    assert "please check" not in receipt.subject, receipt.text
    assert not any(
        sign in receipt.text for sign in (QUOTED_ALARM, "== Done", "Please confirm", "== Plan orders")
    )
    assert any(
        sign in receipt.text
        for sign in ("changed none", "Nothing was sent or changed", "no character in play")
    )
    return receipt


@pytest.mark.parametrize("style", STYLES)
def test_a_reply_with_nothing_added_changes_nothing(busy_club, ours, style):
    """Each style meets one kind here. PBEM_EVERY_PAIR=1 tries them all."""
    first = list(STYLES).index(style)
    kinds = KINDS if os.environ.get("PBEM_EVERY_PAIR") else [KINDS[first % len(KINDS)]]
    for mail in map(ours.get, kinds):
        assert_changes_nothing(busy_club, STYLES[style]([], mail.sent, envelope(busy_club, mail)))
    assert plan(busy_club) == ["REST 2", "EXPLORE 1"]


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(st.sampled_from(KINDS), st.sampled_from(sorted(STYLES)), st.booleans())
def test_any_mail_quoted_in_any_style_changes_nothing(busy_club, ours, kind, style, threaded):
    mail = ours[kind] if threaded else busy_club.last(ours[kind].to)
    headers = envelope(busy_club, mail, **{} if threaded else {"in_reply_to": ""})
    assert_changes_nothing(busy_club, STYLES[style]([], mail.sent, headers))


def with_bare_tails(text, first_width, second_width):
    """Quoted at one width, and then wrapped again by something that knows nothing of `>`."""
    quoted = (f"> {piece}" for line in text.splitlines() for piece in wrap(line, first_width))
    return rows(piece for line in quoted for piece in wrap(line, second_width))


def wrap(line, width):
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) or [""]


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(st.sampled_from(KINDS), st.sampled_from([76, 80, 900]), st.integers(66, 78))
def test_the_tail_of_a_quoted_line_is_not_the_players_own(busy_club, ours, kind, first, second):
    mail = ours[kind]
    headers = envelope(busy_club, mail)
    raw = headers.round(part(f"{WROTE}\n{with_bare_tails(our_text(mail.sent), first, second)}"))
    assert "Not read as orders" not in assert_changes_nothing(busy_club, raw).text


def reply_with(club, mail, edit, above=""):
    lines = our_text(mail.sent).splitlines()
    edit(lines)
    [receipt] = answers_to(
        club, envelope(club, mail).round(part(f"{above}\n{WROTE}\n{prefixed(rows(lines))}"))
    )
    return receipt


@pytest.mark.parametrize("place", [0, 1, 8, 999])
@pytest.mark.parametrize("order", ["rest", "EXPLORE"])
def test_an_order_typed_in_the_quotation_is_pointed_out_though_our_mail_has_the_same_words(
    busy_club, ours, order, place
):
    receipt = reply_with(busy_club, ours["welcome"], lambda lines: lines.insert(place, order))
    assert f"above the quotation.\n\n    {order}\n\n" in receipt.text
    assert "changed none" in receipt.text


def test_a_suggestion_that_was_edited_in_the_quotation_is_pointed_out(busy_club, ours):
    def edit(lines):
        lines[lines.index("    REST 2")] = "    REST 6"

    assert "above the quotation.\n\n    REST 6\n\n" in reply_with(busy_club, ours["receipt"], edit).text


def test_an_order_that_stands_anyway_is_not_pointed_out(busy_club, ours):
    assert (
        QUOTED_ALARM
        not in reply_with(busy_club, ours["welcome"], lambda lines: lines.insert(1, "rest 2")).text
    )


def test_a_ruling_typed_in_the_quotation_is_pointed_out(busy_club, ours):
    assert (
        QUOTED_ALARM
        in reply_with(busy_club, ours["digest"], lambda lines: lines.insert(1, "HEAL Osric 2")).text
    )


def test_a_quoted_code_is_not_used_up(busy_club, ours):
    assert_changes_nothing(
        busy_club, STYLES["below"]([], ours["rulings"].sent, envelope(busy_club, ours["rulings"]))
    )
    busy_club.send(REFEREE, confirmation(ours["rulings"]))
    assert busy_club.character("Osric")["gold"] == 5


def test_an_order_straight_under_a_quoted_line_runs(club):
    welcome = club.last(ANN)
    longest = max(welcome.text.splitlines(), key=len)
    answers_to(club, envelope(club, welcome).round(part(f"> {longest[:60]}\nFISH 2\n")))
    assert plan(club) == ["FISH 2"]
