"""Boggies, their quests and rewards, and the covenant tree, all by orders."""

import pytest

from pbem.games.swords.content.abilities import Wields
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.dungeon import DelveBegan
from pbem.games.swords.events.fights import FightBegan
from pbem.games.swords.events.lives import OrderSkipped
from pbem.games.swords.phrases import say
from tests.games.swords.arena import GAME
from tests.games.swords.centerra.marsh import FOES_FIRST, Marsh

REWARDS = {
    "Dunk": ["jar of fireflies"],
    "Croak": ["riding gecko"] * 2,
    "Cluck": ["splendid stick"],
    "Inkwell": ["potion of water breathing"] * 3,
    "Gaol": ["dancing frog"],
    "Yawn": ["amulet of sleep"],
}


def idle_day(face, at="Stilts", **sheet):
    marsh = Marsh("HIRE Blup", sheet=sheet)
    marsh.rule(f"MOVE Brunhild TO {at}")
    marsh.dice(dawdling=[face])
    marsh.turn("REST")
    return marsh


def test_a_hired_boggy_rolls_a_d12_for_its_polearm():
    marsh = Marsh()
    marsh.dice(ability=[9])
    marsh.turn("HIRE Blup")
    assert (marsh.rolls("ability")[0].sides, "Bohemian ear spoon" in marsh.seen()) == ((12,), True)
    assert len(set(marsh.world.adventure.foes["boggy"].has(Wields).weapons)) == 12


def test_an_idle_boggy_gives_bugs_or_naps():
    assert [idle_day(face).fighter.goods.things for face in (1, 2, 5)] == [(), ("magic bug",), ()]


def test_an_idle_boggy_eats_a_ration_or_else_shouts_for_wanderers():
    fed, hungry = idle_day(3, "Pumphouse", things="ration"), idle_day(3, "Pumphouse")
    assert (fed.fighter.goods.things, len(fed.rolls("wanderers")), len(hungry.rolls("wanderers"))) == (
        (),
        1,
        2,
    )


def test_an_idle_boggy_finds_a_secret_door():
    marsh = Marsh("HIRE Blup", "STANCE fight")
    marsh.rule("MOVE Brunhild TO Pumphouse")
    marsh.until_done("ENTER 1", "ENTER 4", "ENTER 5")
    assert marsh.rolls("dawdling") == []
    marsh.dice(dawdling=[4])
    marsh.turn("REST")
    assert marsh.fighter.surveys["Pumphouse"].secrets == ((5, 6),)


def test_a_hidden_boggy_has_a_free_round_in_the_next_ambush_only():
    marsh = idle_day(6)
    for surprised, attacks in [("neither", 0), ("party", 1), ("party", 0)]:
        marsh.fight("orc", surprised=surprised, hireling_attack=[1])
        assert len(marsh.rolls("hireling-attack")) == attacks


@pytest.mark.parametrize("village", REWARDS)
def test_each_village_gives_its_reward_and_a_loyal_boggy_once(village):
    marsh = Marsh("STANCE fight", sheet={"gold": 40})
    marsh.dice(quest=[4, 3])
    marsh.send("p1", f"QUEST {village}")
    assert marsh.forecast("p1").warnings == []
    marsh.until_done()
    (boggy,) = marsh.fighter.hirelings
    assert (list(marsh.fighter.goods.things), marsh.fighter.spot.at) == (REWARDS[village], village)
    assert (boggy.fights_as, boggy.wage, boggy.loyalty) == ("boggy", 0, 12)

    marsh.turn(f"QUEST {village}")
    assert "has done" in say(marsh.events(OrderSkipped)[0].reason)


def test_a_quest_stops_for_want_of_gold_or_good_odds_and_keeps_its_place():
    marsh = Marsh(swd=6)
    for village, reason in {"Dunk": "takes 40 gold", "Croak": "odds against a froghemoth"}.items():
        marsh.until_done(f"QUEST {village}")
        assert reason in say(marsh.events(OrderSkipped)[0].reason)
    assert marsh.fighter.marks.quests == {"Dunk": 1, "Croak": 1}


def test_the_slippery_wizard_costs_a_day_for_each_failed_test():
    marsh = Marsh()
    marsh.dice(test=[20, 1, 20])
    marsh.until_done("QUEST Gaol")
    assert marsh.seen().count("slipped away") == 2


def test_the_totem_idles_those_who_fail_a_save_and_raises_1d6_mudmen_twice():
    marsh = Marsh("STANCE fight")
    marsh.dice(save=[1], encounter=[2, 5])
    marsh.until_done("QUEST Yawn")
    assert [roll.success for roll in marsh.rolls("save")] == [False, True]
    assert [say(fight.foes) for fight in marsh.events(FightBegan)] == ["2 mudmen", "5 mudmen"]


def test_fireflies_light_a_delve_and_geckos_make_its_climbs():
    marsh = Marsh("STANCE fight", sheet={"things": "jar of fireflies, riding gecko", "torches": 0})
    marsh.rule("MOVE Brunhild TO Pumphouse")
    marsh.turn("ENTER 1", "ENTER 4", "ENTER 7")
    assert (7 in marsh.fighter.surveys["Pumphouse"].rooms, marsh.rolls("test")) == (True, [])


@pytest.mark.parametrize(("foe", "face", "attacks"), [("orc", 14, 0), ("orc", 15, 1), ("skeleton", 1, 1)])
def test_a_foe_with_a_mind_saves_or_covets_the_stick(foe, face, attacks):
    marsh = Marsh(sheet={"things": "splendid stick"})
    marsh.fight(foe, charm=[face], initiative=FOES_FIRST)
    assert len(marsh.rolls("foe-attack")) == attacks


def test_a_potion_of_water_breathing_buys_one_day_in_the_drowned_chapel():
    marsh = Marsh(sheet={"things": "potion of water breathing"})
    marsh.rule("MOVE Brunhild TO Drowned Chapel")
    marsh.until_done("ENTER 1", "REST 1", "ENTER 2")
    assert len(marsh.events(DelveBegan)) == 1
    assert "potion of water breathing" in say(marsh.events(OrderSkipped)[0].reason)


def test_the_dancing_frog_earns_its_keep_in_town():
    marsh = Marsh()
    marsh.rule("GIVE Brunhild dancing frog")
    marsh.dice(treasure=[5])
    assert marsh.turn("REST")["gold"] == 35


@pytest.mark.parametrize(("order", "regrown"), [("REST", 3), ("HIRE Marl", 6), ("USE amulet of sleep", 6)])
def test_the_amulet_of_sleep_doubles_regrowth_when_worn(order, regrown):
    marsh = Marsh(sheet={"things": "amulet of sleep"})
    marsh.rule("SET Brunhild arms 1")
    marsh.dice(regrowth=[3], deep_sleep=[3])
    assert marsh.turn(order)["swd"] == 1 + regrown
    GAME.check_report(marsh.report("p1"))


def test_its_wearer_sleeps_until_someone_else_takes_it_off():
    marsh = Marsh("USE amulet of sleep", sheet={"things": "amulet of sleep"})
    assert marsh.turn("GO Dunk")["place"] == "Stilts"
    marsh.hero("Cato")
    assert marsh.turn()["place"] == "Dunk"


def test_a_copper_amulet_is_made_from_a_seed_and_cancels_an_electric_trap():
    marsh = Marsh("STANCE fight", "USE covenant seed", sheet={"things": "covenant seed"})
    assert marsh.fighter.goods.things == ("holy copper amulet",)
    marsh.rule("MOVE Brunhild TO Pumphouse")
    marsh.turn("ENTER 1", "ENTER 4", "ENTER 8")
    assert (marsh.wounds(), "drank the lightning" in marsh.seen()) == ([], True)


@pytest.mark.parametrize(
    ("price", "dice", "answered", "gold"),
    [
        ("virtue", {}, True, 100),
        ("virtue", {"save": [9]}, False, 100),
        ("offering", {}, True, 0),
        ("offering", {"test": [11]}, False, 100),
        ("quest", {}, False, 100),
    ],
)
def test_a_stylite_answers_one_who_climbs_and_pays(price, dice, answered, gold):
    marsh = Marsh(sheet={"gold": 100})
    marsh.dice(rumour=[1], **dice)
    marsh.until_done(f"PETITION Old Verdigris BY {price}")
    assert ("Scabbard" in marsh.fighter.places, marsh.fighter.goods.gold) == (answered, gold)


def test_a_finished_quest_buys_one_answer_and_a_storm_leaves_windfalls():
    marsh = Marsh()
    marsh.dice(rumour=[2], storm=[1])
    marsh.until_done("QUEST Inkwell", "PETITION Old Verdigris BY quest")
    assert ("sword dragon" in marsh.fighter.bestiary, marsh.fighter.marks.favours) == (True, 0)
    assert {"covenant seed", "copper arrowhead"} <= set(marsh.fighter.goods.things)


def test_the_medicine_costs_forty_gold_and_the_wizards_bounty_is_five_hundred():
    marsh = Marsh(sheet={"gold": 40})
    marsh.until_done("QUEST Dunk")
    assert marsh.fighter.goods.gold == 0
    marsh.until_done("QUEST Gaol")
    assert marsh.events(TreasureFound)[0].goods.gold == 500
