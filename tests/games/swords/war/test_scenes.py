"""Scenes offered, answered and played."""

import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.content.scenes import filled
from pbem.games.swords.events.fights import FightBegan
from pbem.games.swords.events.scenes import ChoiceMade, SceneLapsed
from tests.games.swords.arena import Arena
from tests.games.swords.war.stage import company, labels, scene, title

PARTY = 'audience = "party"'


def made(arena):
    return [(event.names, event.label, event.how) for event in arena.events(ChoiceMade)]


def test_a_new_fighter_is_offered_a_scene_and_silence_takes_its_default():
    arena = Arena(more=scene(""))
    arena.join("Ann")
    assert arena.account("p1").dilemma.text == "A troll wants a word with Ann."
    arena.turn()
    assert made(arena) == [(("Ann",), "Wait", "silent")]
    assert title(arena) is None
    with pytest.raises(Refused, match="no scene to answer"):
        arena.send("p1", "CHOOSE 1")


def test_choose_leaves_the_plan_alone_and_the_last_answer_stands():
    arena = company(scene(), 10)
    arena.send("p1", "GO Tang")
    arena.send("p1", "CHOOSE 1")
    assert arena.turn("CHOOSE swim")["place"] == "Tang"
    assert made(arena) == [(("Ann",), "Swim across", "chosen")]


def test_a_wrong_answer_is_refused_with_the_choices():
    with pytest.raises(Refused, match=r"1 \(Pay the toll\), 2 \(Swim across\) or 3 \(Wait\)"):
        company(scene(), 10).send("p1", "CHOOSE fly")


@pytest.mark.parametrize(
    ("votes", "label"),
    [
        ({"p1": 1, "p2": 2, "p3": 2}, "Swim across"),
        ({"p1": 2, "p2": 1}, "Swim across"),
        ({"p1": 1, "p2": 2}, "Pay the toll"),
        ({"p3": 2}, "Swim across"),
    ],
)
def test_the_majority_of_votes_sent_carries_it_and_the_leader_breaks_a_tie(votes, label):
    arena = company(scene(PARTY), 10, 10, 10)
    for player, number in votes.items():
        arena.send(player, f"CHOOSE {number}")
    arena.turn("REST")
    assert made(arena) == [(("Ann", "Bo", "Cy"), label, "chosen")]


def test_one_who_pays_the_average_is_not_told_that_all_do():
    arena = company(scene(PARTY, 'costs = "2 arms"'), 16, 11, 6)
    assert arena.report("p2")["choices"][0]["terms"] == "Costs 6 arms between you (yours: 2)."
    assert "on the day, and so may change" in arena.account("p2").dilemma.note


def test_a_party_shares_a_cost_by_its_means_and_the_ledger_has_it():
    arena = company(scene(PARTY, 'costs = "3 arms, 2 days, 40 gold"'), 16, 4)
    assert (
        arena.report("p2")["choices"][0]["terms"]
        == "Costs 6 arms between you (yours: 1), 2 days and 40 gold each."
    )
    arena.turn("CHOOSE 1", "GO Tang")
    assert [arena.report(each)["days"][0]["severed"] for each in ("p1", "p2")] == [5, 1]
    assert [arena.sheet(each)["gold"] for each in ("p1", "p2")] == [60, 60]
    assert arena.activities("p2")[:3] == ["task", "task", "travel"]
    arena.game.check_report(arena.report("p1"))


def test_days_that_are_owed_run_into_the_next_turn():
    arena = company(scene("day = 6", 'costs = "3 days"'), 10)
    arena.turn("CHOOSE 1")
    assert arena.activities()[4:] == ["rest", "task", "task"]
    arena.turn()
    assert arena.activities()[:2] == ["task", "rest"]


def test_a_followers_own_days_do_not_hold_up_his_party():
    arena = company(scene('when = { roles = "follower" }', 'costs = "2 days"'), 10, 10)
    assert (title(arena, "p1"), title(arena, "p2")) == (None, "The Toll")
    arena.send("p2", "CHOOSE 1")
    arena.turn("GO Pit", "REST")
    assert (arena.activities("p1")[:3], arena.activities("p2")[:3]) == (
        ["travel", "rest", "rest"],
        ["task", "task", "travel"],
    )


def test_a_choice_that_cannot_be_paid_for_is_closed_or_falls_to_the_default():
    arena = company(scene(choice='costs = "10 arms"'), 10)
    assert labels(arena) == ["Swim across", "Wait"]
    assert "“Pay the toll” would take 10 arms to spare." in arena.account("p1").dilemma.note
    arena = company(scene(choice='costs = "100 gold"'), 10)
    arena.rule("SET Ann gold 99")
    assert arena.turn("CHOOSE 1")["gold"] == 99
    assert made(arena) == [(("Ann",), "Wait", "unable")]


@pytest.mark.parametrize(("roll", "actor"), [("test", "Ann"), ("save", "Bo")])
@pytest.mark.parametrize("harder", [0, 4])
def test_the_odds_shown_are_those_of_the_roll_and_the_best_fighter_makes_it(roll, actor, harder):
    passes = 0
    for face in range(1, 21):
        arena = company(scene(PARTY, f'roll = "{roll}"\nharder = {harder}\ncosts = "1 arm"'), 15, 6, days=1)
        shown = arena.report("p1")["choices"][0]["chance"]
        arena.dice(**{roll: [face]})
        arena.turn("CHOOSE 1")
        (rolled,) = arena.rolls(roll)
        assert (rolled.actor, rolled.order) == (actor, "CHOOSE Pay the toll")
        passes += rolled.success
    assert shown == 5 * passes


def test_harm_never_takes_a_last_arm():
    arena = company(scene(outcome="harm = 50"), 10, days=1, overflow_kills=True)
    assert arena.turn("CHOOSE 1")["swd"] == 1


def test_a_fight_is_for_each_fighter_and_bad_odds_are_announced():
    arena = company(scene(PARTY, 'fight = "2 trolls"'), 5, 5)
    choice = arena.report("p1")["choices"][0]
    assert (choice["peril"], "4 trolls" in choice["terms"], "may well kill" in choice["terms"]) == (
        "deadly",
        True,
        True,
    )
    assert arena.send("p1", "ODDS troll")


def test_nobody_is_outvoted_into_a_fight_at_bad_odds():
    arena = Arena()
    for name, swd in (("Ann", 40), ("Bo", 40), ("Cy", 3)):
        arena.hero(name, swd)
    arena.load(scene('audience = "everyone"', 'fight = "1 ogre"'))
    arena.turn()
    arena.send("p2", "CHOOSE 1")
    arena.turn("CHOOSE 1")
    assert [how for _, _, how in made(arena)] == ["chosen", "chosen", "excused"]
    assert [event.names for event in arena.events(FightBegan)] == [("Ann",), ("Bo",)]


def test_a_consequence_comes_back_and_a_flag_opens_a_choice():
    later = scene('comes = "called"', 'needs = { flags = "the troll\'s thanks" }', name="The Troll Returns")
    arena = company(
        scene("", outcome='sets = "the troll\'s thanks", then = "The Troll Returns in 3 turns"') + later, 10
    )
    arena.turn("CHOOSE 1")
    assert title(arena) is None
    arena.turn("REST")
    arena.turn("REST")
    assert (title(arena), labels(arena)[0]) == ("The Troll Returns", "Pay the toll")


def test_a_player_has_a_scene_once_whichever_fighter_he_plays_and_a_unique_one_goes_to_one():
    arena = company(scene(""), 10)
    arena.send("p1", "RETIRE", "CREATE Bo")
    arena.turn()
    assert title(arena) is None
    arena = Arena(more=scene("unique = true"))
    assert [title(arena, arena.join(name)) for name in ("Ann", "Bo")] == ["The Toll", None]


def test_honours_are_on_the_sheet_and_a_named_sword_cannot_be_sold():
    honours = 'title = "the Damp", scar = "a mauve elbow", sword = { name = "Drip", tag = "vicious" }'
    arena = company(scene(outcome=honours), 10)
    assert arena.turn("CHOOSE 1", "SELL 1 vicious sword")["tags"] == ["vicious"]
    assert arena.world.fighters["Ann"].styled == "Ann the Damp"


def test_a_players_braces_are_not_filled():
    assert filled("{name} and {rival}.", {"name": "{rival}", "rival": "Dex"}) == "{rival} and Dex."


def test_the_referee_offers_a_scene_whatever_its_conditions():
    arena = company(scene('comes = "ruling"\nwhen = { gold = "5000+" }\n' + PARTY), 10, 10)
    assert title(arena) is None
    arena.rule("OFFER Bo the toll")
    arena.turn("REST")
    assert [title(arena, each) for each in ("p1", "p2")] == ["The Toll", "The Toll"]


def test_a_scene_that_is_rewritten_is_played_as_it_was_offered_and_next_time_as_it_is_now():
    arena = company(scene(), 10)
    arena.send("p1", "CHOOSE 1")
    arena.load(scene(choice='costs = "5 arms"').replace("Pay the toll", "Bribe him"))
    assert arena.turn()["swd"] == 10
    assert (made(arena), labels(arena)[0]) == ([(("Ann",), "Pay the toll", "chosen")], "Bribe him")


def test_an_answer_that_has_lost_its_scene_is_reported():
    arena = company(scene(), 10)
    arena.send("p1", "CHOOSE 1")
    arena.rule("HURT Ann 10")
    arena.world.fighters["Ann"].offer = None
    arena.turn()
    assert "CHOOSE Pay the toll was skipped" in arena.account("p1").story.decisions[0]


def test_a_receipt_allows_for_the_days_that_a_choice_costs():
    arena = company(scene(choice='costs = "2 days"'), 10)
    arena.send("p1", "CHOOSE 1", "GO Pit")
    assert arena.forecast("p1").schedule[:2] == [("Days 8-9", "CHOOSE Pay the toll"), ("Day 10", "GO Pit")]


LAIR = scene(f'{PARTY}\nroom = {{ place = "Pit", room = "Hall" }}', 'fights = "room"')
BOSS = '[[foe]]\nstats = "Gus: AC 9 [10], HD 1, hp 1, Att bite (1), ML 12"\n'


def at_the_lair(more="", lair=LAIR):
    arena = Arena('foes = "Gus", treasure = "77 gold"', more=BOSS + lair + more)
    arena.hero("Ann", 12, "vicious", at="Pit", gold=0, torches=50)
    arena.turn("EXPLORE")
    return arena


def test_explore_stops_short_of_a_lairs_master_and_offers_him_as_a_scene():
    arena = at_the_lair()
    assert (arena.events(FightBegan), title(arena)) == ([], "The Toll")
    assert arena.turn("CHOOSE 1", "REST")["gold"] == 77
    assert arena.world.sites["Pit"].rooms[2].foes == ()


def test_a_master_who_is_spared_lets_the_party_by_and_the_rivals_may_take_him():
    arena = at_the_lair('[rivals]\nname = "the Evens"\ncaptain = "Dex"')
    arena.turn("EXPLORE")
    assert (3 in arena.world.fighters["Ann"].survey("Pit").rooms, arena.events(FightBegan)) == (True, [])
    arena.dice(war=[1])
    arena.turn("REST")
    arena.turn("REST")
    assert arena.world.sites["Pit"].rooms[2].foes == ()
    assert arena.account("p1").story.gazette[0].items == ["Gus has been killed by the Evens."]


def test_a_lair_that_someone_else_has_cleared_comes_to_nothing():
    arena = at_the_lair(lair=LAIR.replace("room = {", "day = 5\nroom = {"))
    arena.turn("CHOOSE 1", "ATTACK Gus")
    assert (len(arena.events(SceneLapsed)), made(arena)) == (1, [])


def test_a_master_who_was_talked_round_lets_the_party_by_while_his_scene_waits():
    arena = at_the_lair(lair=LAIR.replace("room = {", "day = 7\nroom = {"))
    arena.dice(reaction=[5, 5])
    arena.turn("TALK Gus", "EXPLORE")
    assert 3 in arena.world.fighters["Ann"].survey("Pit").rooms
