"""How plans run, and what their forecasts say."""

from pbem.games.swords.events.lives import OrderSkipped
from pbem.games.swords.phrases import say
from tests.games.swords.arena import Arena


def fighter(days=7, **sheet):
    arena = Arena(days=days)
    arena.hero(**sheet)
    return arena


def plan(arena):
    return arena.report("p1")["character"]["orders"]


def skipped(arena):
    return [say(event.reason) for event in arena.events(OrderSkipped)]


def test_a_plan_carries_over_and_silence_continues_it():
    arena = fighter()
    assert arena.turn("REST 5", "GO Tang", "REST 9")["place"] == "the road from Hilt to Tang"
    assert plan(arena) == ["GO Tang", "REST 9"]
    assert (arena.turn()["place"], plan(arena)) == ("Tang", ["REST 3"])


def test_a_new_plan_can_turn_back_on_the_road():
    arena = fighter(days=1)
    arena.turn("GO Tang")
    assert arena.turn("GO Hilt")["place"] == "Hilt"


def test_with_nothing_to_do_a_fighter_goes_to_town_and_rests():
    arena = fighter(days=3, at="Pit")
    assert arena.turn()["place"] == "Hilt"
    assert arena.activities() == ["travel", "rest", "rest"]


def test_bare_orders_last_to_the_turns_end_and_chores_after_them_run_that_evening():
    arena = fighter()
    assert arena.turn("REST", "BUY 1 torch", "EXPLORE")["torches"] == 7
    assert plan(arena) == ["EXPLORE"]
    arena.turn()
    assert plan(arena) == []


def test_rest_until_stops_at_its_number():
    arena = fighter(days=3, arms=2)
    arena.dice(regrowth=[2, 2])
    arena.turn("REST UNTIL 5", "GO Pit")
    assert arena.activities() == ["rest", "rest", "travel"]


def test_an_impossible_order_is_skipped_with_its_reason_and_the_plan_goes_on():
    arena = fighter(days=2)
    arena.turn("BUY 1 arm", "DRINK", "ATTACK ogre", "ENTER 9", "GO Pit", "BUY 1 torch")
    assert skipped(arena) == [
        "one costs 500 gold, with 30 in the purse",
        "there is no potion to drink",
        "no ogre is on the map",
        "room 9 is not on the map",
        "it needs a town; put GO Hilt before it",
    ]


def test_if_chooses_when_the_plan_reaches_it():
    arena = fighter(days=3, swd=8, arms=4)
    arena.dice(regrowth=[1])
    arena.turn(
        "REST 1",
        "IF ARMS < 5 THEN GO Tang ELSE GO Pit",
        "IF AT Pit THEN ENTER 1",
        "IF POTIONS > 0 THEN DRINK",
    )
    assert (arena.activities(), skipped(arena)) == (["rest", "travel", "delve"], [])


def test_repeat_starts_the_whole_plan_again_across_turns_with_whatever_was_added():
    arena = fighter(days=3)
    arena.turn("GO Pit", "GO Hilt", "REST 2", "REPEAT")
    assert plan(arena) == ["REST 1", "REPEAT"]
    arena.turn("ALSO BUY 1 torch")
    assert arena.activities() == ["rest", "travel", "travel"]
    assert plan(arena) == ["REST 2", "BUY 1 torch", "REPEAT"]


def test_a_pass_through_repeat_that_takes_no_time_rests_a_day():
    arena = fighter()
    assert arena.turn("BUY 1 torch", "REPEAT")["torches"] == 6 + 7
    assert arena.activities() == ["rest"] * 7


def test_each_further_sword_of_a_tag_costs_double_and_goods_sell_for_half_their_base_price():
    arena = fighter(gold=450, things="garnet ring, troll salve")
    assert arena.turn("BUY 2 vicious swords")["gold"] == 0
    sheet = arena.turn("SELL 1 vicious sword", "SELL LOOT")
    assert (sheet["gold"], sheet["tags"], sheet["things"]) == (75 + 150, ["vicious"], ["troll salve"])


def test_starting_gear_and_what_starting_gold_buys_cannot_be_given_or_sold():
    arena = fighter()
    arena.hero("Cato")
    arena.turn("BUY 10 torches", "GIVE 16 torches TO Cato", "GIVE 5 gold TO Cato", "SELL 4 torches")
    assert skipped(arena) == ["starting gear and gold cannot change hands"] * 3


def test_goods_can_be_given_only_to_someone_who_is_there():
    arena = fighter(days=1, gold=130)
    arena.hero("Cato")
    arena.turn("GIVE 60 gold TO Cato", "GO Pit", "GIVE 10 gold TO Cato")
    assert (arena.sheet("p2")["gold"], skipped(arena)) == (90, ["Cato was not there"])


def test_use_spends_a_thing_for_its_effect():
    arena = fighter(days=1, arms=2, things="troll salve")
    arena.dice(healing=[2, 3])
    sheet = arena.turn("USE troll salve", "GO Pit")
    assert (sheet["swd"], sheet["things"]) == (7, [])


def test_a_rumour_is_paid_for_once():
    arena = fighter()
    assert arena.turn("BUY 2 rumours")["gold"] == 20
    assert arena.turn("GO Vault", "REST")["place"] == "Vault"


def test_the_forecast_gives_each_step_its_days():
    arena = Arena(way="stuck door")
    arena.hero(gold=600)
    arena.dice(test=[20])
    arena.send("p1", "REST 2", "BUY 1 arm", "ENTER 1", "EXPLORE 2", "GO Tang")
    forecast = arena.forecast("p1")
    assert [when for when, _ in forecast.schedule] == [
        "Days 1-2",
        "Day 3",
        "Days 3-4",
        "Days 4-5",
        "Days 6-9 (into the next turn)",
    ]
    assert not forecast.warnings
    arena.turn()
    assert arena.activities() == ["rest", "rest", "travel", "delve", "delve", "travel", "travel"]


def test_the_forecast_warns_of_what_looks_unaffordable_or_impossible_and_changes_nothing():
    arena = fighter(gold=600)
    before = arena.sheet("p1")
    arena.send(
        "p1", "BUY 1 arm", "BUY 3 potions", "ATTACK orc", "GO Tang", "BUY 1 potion", "REST UNTIL WHOLE"
    )
    forecast = arena.forecast("p1")
    assert [warning.partition(": ")[2] for warning in forecast.warnings] == [
        "after 2, the next costs 50 gold, with 0 in the purse.",
        "no orc is on the map.",
        "Tang does not sell that.",
    ]
    assert forecast.schedule[-1] == ("Days 4-7", "No orders: rest")
    assert arena.sheet("p1") == before


def test_a_followers_forecast_says_that_he_cannot_lead():
    arena = fighter()
    arena.hero("Cato")
    arena.send("p1", "FOLLOW Cato", "EXPLORE", "BUY 1 torch")
    forecast = arena.forecast("p1")
    assert "FOLLOW none" in forecast.warnings[0]
    assert forecast.schedule[-1] == ("In town", "BUY 1 torch")
