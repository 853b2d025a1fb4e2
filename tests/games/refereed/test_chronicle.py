"""A report's summary gives the sheet as the turn leaves it."""

import pytest

from tests.games.refereed.campaigns import campaign

HEALTH = {"swarm": "star", "backswords": "stamina", "swordhands": "hp"}
every_game = pytest.mark.parametrize("game", HEALTH)


def second_turn(game, creation, *rulings):
    played = campaign(game, creation, challengers=False)
    played.run_turn()
    for ruling in rulings:
        played.rule(ruling)
    return played


def story_of(played):
    played.run_turn()
    return played.account("p1").story


def test_a_new_hero_is_introduced_with_what_his_traits_have_added():
    played = campaign("swarm", "Osric AS skald MALLET 2 KEY 3 RUNES 3 CORONET 4")
    played.send("p1", "TRAIT Leadership")
    assert story_of(played).summary[0] == "Osric is a skald with Mallet 2, Key 3, Runes 3, Coronet 5."


@pytest.mark.parametrize(
    ("game", "ruling", "told"),
    [("backswords", "SET Ann arm 19", "Arm 19"), ("swordhands", "SET Ann ac 30", "AC 30")],
)
def test_a_new_character_is_introduced_as_rulings_have_left_him(game, ruling, told):
    played = campaign(game, "Ann")
    played.rule(ruling)
    assert told in story_of(played).summary[0]


def test_a_point_that_was_spent_and_regained_is_not_the_headline():
    played = second_turn("swarm", "Maud AS sage")
    played.send("p1", "TEST runes SPEND 1", "REST")
    played.script("test", 1)
    story = story_of(played)
    assert story.summary == ["Maud passes a Runes test."]
    assert story.sections[0].blocks[0].items == [
        "Maud: sage points from 1 to 0 (spent on a test).",
        "Maud takes a long rest.",
        "Maud: sage points from 0 to 1 (a long rest).",
    ]


@every_game
def test_of_two_changes_to_a_number_the_summary_has_the_last(game):
    played = second_turn(game, "Ann", "SET Ann gold 7", "SET Ann gold 9")
    assert story_of(played).summary == ["Ann: gold from 7 to 9."]


@every_game
def test_a_wound_that_is_not_the_headline_is_still_summed_up(game):
    played = second_turn(game, "Ann", "GIVE Ann rope", "GIVE Ann lamp", "GIVE Ann hat", "HURT Ann 1")
    health = HEALTH[game]
    most = played.world.sheets["Ann"].read(f"max_{health}")
    left = story_of(played).summary[-1]
    assert left.startswith("Ann is left with")
    assert f" {most - 1} of {most}" in left


@every_game
def test_what_was_given_and_taken_again_is_not_said_to_be_held(game):
    played = second_turn(game, "Ann", "GIVE Ann rope", "TAKE Ann rope")
    assert story_of(played).summary == ["Struck from Ann's gear: rope."]


@every_game
def test_a_new_character_heads_the_report_before_the_one_he_replaces(game):
    played = second_turn(game, "Ann", "HURT Ann 1", "KILL Ann")
    played.send("p1", "CREATE Bob")
    assert story_of(played).summary[0].startswith("Bob")
