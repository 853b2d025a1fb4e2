"""Each change of rules, on both sides of its switch."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.audit.log import verify_log
from pbem.engine.table import Table
from pbem.engine.upgrade import upgrade
from pbem.games.swords.changes import Change
from pbem.games.swords.combat.judging import judge, size_up
from pbem.games.swords.events.dungeon import DelveBegan
from pbem.games.swords.events.fights import FightBegan
from pbem.games.swords.events.journeys import Travelled
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say
from pbem.games.swords.state import Band
from pbem.testing import Rehearsal
from tests.audit.campaigns import Forgery, assert_fails, entries_of, void
from tests.games.swords.arena import CALM, GAME, Arena, world

ABBEY = "Abbey of Applause"


@pytest.fixture
def under(monkeypatch):
    """Opens a campaign as the release with that version of the rules would."""

    def opened(version, kind=Rehearsal, *arguments, **options):
        with monkeypatch.context() as patch:
            patch.setattr(type(GAME), "rules_version", version)
            return kind(*arguments, **options)

    return opened


def traveller(under, version=2, **options):
    """In Hilt. The road back from the Abbey passes the Gloveworks."""
    play = under(version, Rehearsal, GAME, **options)
    for purpose, faces in CALM.items():
        play.script(purpose, *faces * 2000)
    play.join("Brunhild")
    for change in ("arms 60", "torches 1", "gold 500", "place Abbey", "place Hilt"):
        play.rule(f"SET Brunhild {change}")
    return play


def delved(play, *lines, turns=1):
    play.send("p1", *lines)
    events = [event for _ in range(turns) for event in play.run_turn()]
    return [event.dungeon for event in events if type(event) is DelveBegan]


@pytest.mark.parametrize(("version", "dungeons"), [(1, {ABBEY, "Gloveworks"}), (2, {ABBEY})])
def test_explore_keeps_to_its_dungeon_after_walking_back_for_torches(under, version, dungeons):
    play = traveller(under, version)
    assert set(delved(play, "STANCE fight", "GO Abbey", "EXPLORE 12 ROOMS", turns=3)) == dungeons
    assert "for torches" in [say(event.why) for event in play.log if type(event) is Travelled]


@pytest.mark.parametrize("days", [1, 2, 3, 7])
@pytest.mark.parametrize("plan", [["EXPLORE", "REPEAT"], ["ENTER 1"], ["GO Hilt", "EXPLORE 1"]], ids=" ".join)
def test_a_dungeon_passed_on_the_road_is_never_taken_for_the_goal(under, plan, days):
    play = traveller(under, days=days)
    play.rule("MOVE Brunhild TO Abbey")
    play.rule("SET Brunhild torches 0")
    assert set(delved(play, *plan, turns=-(-9 // days))) == {ABBEY}


def test_go_chooses_another_dungeon_even_with_no_step_to_take(under):
    play = traveller(under, days=1)
    play.rule("MOVE Brunhild TO Abbey")
    play.rule("SET Brunhild torches 0")
    delved(play, "EXPLORE 1")
    assert play.sheet("p1")["place"] == "Gloveworks"
    play.rule("SET Brunhild torches 9")
    play.send("p1", "EXPLORE 1")
    assert play.forecast("p1").schedule[0][0] == "Days 2-3 (into the next turn)"
    assert delved(play, "GO Gloveworks", "EXPLORE 1") == ["Gloveworks"]


def friends(under, version, given):
    arena = under(version, Arena, days=1)
    for name in ("Brunhild", "Cato"):
        arena.hero(name)
    arena.rule(f"ADJUST Brunhild gold +{given}")
    return arena


@pytest.mark.parametrize(("version", "gained"), [(1, 15), (2, 0)])
def test_starting_gold_cannot_be_laundered_with_one_coin(under, version, gained):
    arena = friends(under, version, 1)
    arena.turn("BUY 31 torches", "SELL 31 torches", "GIVE 15 gold TO Cato")
    assert arena.sheet("p2")["gold"] == 30 + gained


def test_the_receipt_warns_that_the_laundering_will_fail(under):
    arena = friends(under, 2, 1)
    arena.send("p1", "BUY 31 torches", "GIVE 1 torch TO Cato", "SELL 30 torches")
    assert "starting gear and gold cannot change hands" in arena.forecast("p1").warnings[0]


def test_what_his_own_gold_covers_is_his_to_give(under):
    arena = friends(under, 2, 100)
    sheet = arena.turn("BUY 40 torches", "GIVE 40 torches TO Cato", "GIVE 60 gold TO Cato")
    assert (sheet["gold"], arena.sheet("p2")["gold"], arena.sheet("p2")["torches"]) == (30, 90, 46)


def test_only_what_his_own_gold_does_not_cover_is_starting_gear(under):
    arena = friends(under, 2, 470)
    arena.turn("BUY 10 potions")
    assert arena.world.fighters["Brunhild"].spare == Goods(potions=9)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.integers(0, 80), st.lists(st.tuples(st.sampled_from(["BUY", "SELL"]), st.integers(1, 60)), max_size=6)
)
def test_no_trade_leaves_him_more_to_give_than_he_was_given(given, trades):
    arena = Arena(days=1)
    arena.hero()
    arena.rule(f"ADJUST Brunhild gold +{given}")
    arena.turn(*(f"{verb} {count} torches" for verb, count in trades))
    spare = arena.world.fighters["Brunhild"].spare
    assert spare - Goods(spare.gold, torches=spare.torches) == Goods()
    assert spare.gold + spare.torches * arena.world.adventure.prices.torch <= given


def on_the_edge(under, version, seed=""):
    """Against five cultists, this party's peril is exactly the limit of good odds."""
    hall = world('foes = ["5 cultists"]')
    play = under(version, Rehearsal, GAME, hall, seed=seed, days=1)
    for name, swd, tags in ("A", 6, "defensive"), ("B", 5, "none"), ("C", 5, "defensive, defensive"):
        player = play.join(name)
        play.send(player, "TAG 4 light", *["FOLLOW A"] * (name != "A"))
        for change in (f"arms {swd}", f"max_swd {swd}", f"tags {tags}", "place Pit"):
            play.rule(f"SET {name} {change}")
    return play


@pytest.mark.parametrize(("version", "good"), [(1, False), (2, True)])
def test_odds_on_the_very_edge_are_judged_the_same_by_every_python(under, version, good):
    play = on_the_edge(under, version)
    party, bands = list(play.world.fighters.values()), (Band("cultist", 5),)
    assert size_up(play.table, party, bands).good is good
    assert judge(play.world.adventure, party, bands).good


def test_an_old_log_verifies_whichever_python_judged_its_fight(under, monkeypatch):
    def played():
        play = on_the_edge(under, 1, seed="a")
        play.send("p1", "ENTER 1", "ENTER 2")
        play.run_turn()
        return play

    on_3_11 = played()
    with monkeypatch.context() as patch:
        patch.setattr(Table, "either", lambda table, usual, other: other)
        on_3_12 = played()
    assert [any(type(event) is FightBegan for event in play.log) for play in (on_3_11, on_3_12)] == [
        False,
        True,
    ]
    assert [verify_log(entries_of(play)).word for play in (on_3_11, on_3_12)] == ["verified"] * 2
    forgery = Forgery(on_3_12)
    forgery.find("FoeStruck")[1]["damage"] += 1
    assert_fails(forgery.verify(), "(FoeStruck")


def test_players_are_told_each_change_once_even_across_a_redo(under):
    play = under(1, Rehearsal, GAME)
    play.join("Brunhild")
    play.run_turn()
    for _ in range(2):
        upgrade(play.table)
    void(play)
    play.run_turn()
    (told,) = [message for message in play.account("p1").messages if "rules" in message]
    assert all(change.what in told for change in Change)
    play.run_turn()
    assert play.account("p1").messages == []
    assert verify_log(entries_of(play)).word == "verified"
