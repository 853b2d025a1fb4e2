import re

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.old_names import add_old


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as club:
        yield club.started("swords")


def flat(mail):
    return " ".join(mail.text.split())


def hearers(club, words):
    return [mail.to for mail in club.mails(kind="notice") if f"tells you: {words}" in flat(mail)]


@pytest.mark.parametrize(
    ("name", "line", "other", "reaches"),
    [
        ("Referee I", "TELL referee I plan", "referee", REFEREE),
        ("Referee I Say", "TELL referee I plan", "referee", REFEREE),
        ("The Referee", "Tell the referee I plan", "referee", REFEREE),
        ("The Referee", "TELL the referee: I plan", "referee", REFEREE),
        ("GM", "TELL gm I plan", "referee", REFEREE),
        ("Brunhild I", "TELL Brunhild I plan", "Brunhild", ANN),
        ("Brunhild: I", "TELL Brunhild: I plan", "Brunhild", ANN),
    ],
)
def test_words_that_could_be_for_two_reach_neither_and_both_can_be_named(club, name, line, other, reaches):
    cy = add_old(club, name)
    receipt = flat(club.send(BOB, line))
    assert f'"{name}"' in receipt and f'"{other}"' in receipt and "could mean" in receipt
    assert hearers(club, "") == []
    club.send(BOB, f'TELL "{name}" one\nTELL “{other}” two')
    assert (hearers(club, "one"), hearers(club, "two")) == ([cy], [reaches])


def test_a_colon_shows_where_a_name_ends(club):
    cy = add_old(club, "Referee I")
    club.send(BOB, "TELL referee: I plan\nTELL Referee I: hello\nTELL referee we plan")
    assert [hearers(club, words) for words in ("I plan", "hello", "we plan")] == [[REFEREE], [cy], [REFEREE]]


def test_a_word_for_the_referee_or_for_all_is_not_short_for_a_character(club):
    club.ok("player", "add", "vale", "cy@example.org", "--character", "Refa")
    club.ok("player", "add", "vale", "di@example.org", "--character", "Allan")
    receipt = club.send(BOB, "TELL ref one\nTELL all two\nTELL Alla three")
    assert [hearers(club, words) for words in ("one", "two", "three")] == [[REFEREE], [], ["di@example.org"]]
    assert 'No character called "all"' in flat(receipt)


def test_words_for_one_who_has_left_do_not_go_to_a_longer_name(club):
    club.ok("player", "add", "vale", "cy@example.org", "--character", "Brunhilda")
    club.ok("player", "remove", "vale", ANN)
    assert "Brunhild is dead or retired" in flat(club.send(BOB, "TELL Brunhild a secret"))
    assert hearers(club, "") == []


@pytest.mark.parametrize("name", ["The Referee", "The referee", "The Rеferee"])
def test_a_character_cannot_speak_as_the_referee(club, name):
    cy, marked = add_old(club, name), f'"{name}" (a player\'s character)'
    club.send(cy, "TELL Osric Hand over your gold.\nSAY All must pay.")
    assert marked in club.last(BOB).subject and f"{marked} tells you" in flat(club.last(BOB))
    club.run_turn()
    report = flat(club.last(BOB, "report"))
    assert f"{marked} says: All must pay." in report and f"{marked} tells Osric" in report


@pytest.mark.parametrize("name", ["Cato", "The Referee", "Osric Yes", 'Osric "the" Knife', ""])
def test_the_way_to_answer_that_a_notice_gives_works(club, name):
    cy = add_old(club, name)
    club.send(cy, "TELL Brunhild hello")
    way = re.search(r"begin a line with (TELL .*?)\.(?: |$)", flat(club.last(ANN)))[1]
    club.send(ANN, f"{way} Yes indeed")
    assert hearers(club, "Yes indeed") == [cy]
