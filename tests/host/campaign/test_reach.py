"""Whom a ruling reaches, and what the referee is told of that."""

import re

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.old_names import add_old


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as club:
        yield club.started("swords").once(Club.run_turn)  # The referee replies to its digest.


def rule(club, text):
    return club.ok("rule", "vale", text, "--why", "test").splitlines()[-1]


def flat(mail):
    return " ".join(mail.text.split())


def ask(club, text):
    """Mails rulings, and returns the request to confirm them and the line that does so."""
    asked = flat(club.send(REFEREE, f"{text}\nWHY test"))
    return asked, re.search("CONFIRM [A-Z2-9]{8}", asked)[0]


def told(club, words):
    return [mail.to for mail in club.mails(kind="notice") if words in flat(mail)]


@pytest.mark.parametrize(
    ("text", "whom"),
    [
        ("GIVE osr 1 potion", "Osric"),
        ("HOUSE missed_turns 6", "everyone"),
        ("PLACE 2 goblins IN Gloveworks 3", "nobody"),
        ("ROLL SECRET 1d6 BY Brunhild", "nobody"),
    ],
)
def test_every_answer_says_whom_the_ruling_reached(club, text, whom):
    assert rule(club, text) == f"This reached {whom}."
    asked, confirm = ask(club, text)
    assert f"This and its reason will reach {whom}." in asked
    assert f"This reached {whom}." in flat(club.send(REFEREE, confirm))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("NARRATE TO brun You find a key.", "This reached Brunhild."),
        ("NARRATE TO Brunhild and Osric You find a key.", "This reached Brunhild and Osric."),
        ("TELL everyone: A comet.", "This reached everyone."),
        ("NARRATE A comet.", "Everyone reads this in the next report."),
    ],
)
def test_so_does_the_answer_to_words_which_go_at_once(club, text, said):
    assert rule(club, text) == said
    assert said in flat(club.send(REFEREE, text))


def test_the_answer_is_true_of_a_death_and_of_a_player_who_has_left(club):
    rule(club, "SET Brunhild arms 0")
    assert rule(club, "HURT Brunhild 1") == "This reached Brunhild, and everyone is told the outcome."
    club.ok("player", "remove", "vale", BOB)
    assert rule(club, "NARRATE TO Osric Hello.") == "This reached nobody, since the player of Osric has left."


def test_a_character_called_everyone_else_is_not_everyone(club):
    add_old(club, "Everyone Else")
    assert rule(club, "HEAL Everyone Else 1") == 'This reached "Everyone Else" (a player\'s character).'


def test_narration_that_could_be_for_two_reaches_neither(club):
    add_old(club, "Brunhild You")
    result = club.run("rule", "vale", "NARRATE TO Brunhild You find a key.", "--why", "test")
    assert result.status == 1 and '"Brunhild You" or "Brunhild"' in result.err
    assert "could mean" in flat(club.send(REFEREE, "Narrate to Brunhild you find a key."))
    assert told(club, "find a key") == []


@pytest.mark.parametrize("made", ["before", "between"])
def test_a_mailed_ruling_is_confirmed_as_it_was_meant(club, made):
    if made == "before":
        add_old(club, "Brunhild You")
    _, confirm = ask(club, "SAVE Brunhild: You slip")
    if made == "between":
        add_old(club, "Brunhild You")
    assert "This reached Brunhild." in flat(club.send(REFEREE, confirm))
    assert told(club, "You slip") == [ANN]


def test_a_mailed_ruling_does_not_pass_to_an_heir(club):
    _, confirm = ask(club, "HURT Brunhild 2")
    club.send(ANN, re.search("CONFIRM [A-Z2-9]{8}", flat(club.send(ANN, "RETIRE")))[0])
    club.send(ANN, "CREATE Brunhild II")
    assert "Brunhild is dead or retired" in flat(club.send(REFEREE, confirm))


def test_old_names_and_their_rulings_last_through_redo_export_and_verify(tmp_path):
    with Club(tmp_path / "host") as club:
        club.started("swarm")
        add_old(club, "Brunhild gear")
        club.run_turn()
        add_old(club, "The Referee", "di@example.org")
        rule(club, "GIVE Brunhild: a brass key")
        assert "not carried over" not in club.ok("turn", "redo", "vale", "--why", "a slip")
        assert "a brass key" in club.character("Brunhild")["gear"]
        assert "a brass key" not in club.character("Brunhild gear")["gear"]
        assert club.character("The Referee")["alive"]
        assert "verified" in club.ok("verify", "vale").lower()
        club.ok("export", "vale", file := tmp_path / "vale.jsonl")
    with Club(tmp_path / "other") as other:
        other.ok("import", file)
        assert other.character("The Referee")["alive"]
        assert rule(other, "HEAL Brunhild 1") == "This reached Brunhild (whose player has no address)."


@pytest.mark.parametrize("name", ["The Referee", "The referee"])
def test_a_characters_rolls_do_not_pass_for_the_referees(club, name):
    cy, marked = add_old(club, name), f'"{name}" (a player\'s character)'
    club.send(cy, "ROLL 1d6 FOR who dies")
    rule(club, "ROLL 1d6 FOR the weather")
    club.run_turn()
    report = club.last(cy, "report")
    assert f"{marked} rolls 1d6 for who dies" in flat(report) and f"asked-roll, {marked}:" in flat(report)
    assert "The referee rolls 1d6 for the weather" in flat(report)
    assert marked in club.ok("rolls", "vale", "--purpose", "asked-roll")
    assert club.run("verify", report.path).status == 0
