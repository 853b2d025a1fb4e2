import pytest

from pbem.games.swords.events.content import LevelGrown
from pbem.games.swords.events.dungeon import DelveEnded, RoomSearched, WayTried
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.phrases import say
from tests.games.swords.arena import Arena

CORRIDOR = "".join(f'[[dungeon.room]]\nname = "Cell {n}"\nexits = [{n + 1}]\n' for n in range(1, 60))
MAZE = f'[[dungeon]]\nname = "Maze"\nroads = "Hilt"\n{CORRIDOR}[[dungeon.room]]\nname = "End"\n'


def camped(hall="", way="door", days=1, at="Pit", more="", **sheet):
    arena = Arena(hall, way, more, days=days)
    arena.hero(at=at, **sheet)
    return arena


def seen(arena, dungeon="Pit"):
    return list(arena.world.fighters["Brunhild"].surveys[dungeon].rooms)


def ending(arena):
    return [(end.why, end.turns) for end in arena.events(DelveEnded)]


def test_explore_from_town_buys_torches_walks_and_takes_three_new_rooms_a_day():
    arena = camped(at="Hilt", more=MAZE, days=3, torches=0)
    sheet = arena.turn("EXPLORE 2")
    assert arena.activities() == ["travel", "delve", "delve"]
    assert (seen(arena, "Maze"), sheet["gold"], sheet["torches"]) == ([1, 2, 3, 4, 5, 6], 24, 4)


def test_a_delve_is_back_in_camp_within_36_turns_and_wanderers_are_checked_every_second():
    arena = camped(at="Maze", more=MAZE, torches=20)
    assert arena.turn("EXPLORE 50 ROOMS")["torches"] == 14
    assert (ending(arena), len(seen(arena, "Maze")), len(arena.rolls("wanderers"))) == (
        [("time", 36)],
        29,
        18,
    )
    assert arena.report("p1")["character"]["orders"] == ["EXPLORE 21 ROOMS"]


@pytest.mark.parametrize("light", [{"torches": 1}, {"torches": 0, "tags": "light"}])
def test_a_torch_or_a_light_sword_lasts_six_turns_and_the_party_is_out_before_it_fails(light):
    arena = camped(at="Maze", more=MAZE, **light)
    arena.turn("EXPLORE 50 ROOMS")
    assert ending(arena) == [("light", 6)]


def test_a_party_without_light_goes_for_torches_and_the_penniless_are_given_some():
    arena = camped(days=3, torches=0, gold=0)
    arena.turn("EXPLORE")
    assert arena.activities() == ["travel", "travel", "delve"]
    assert "out of pity" in arena.told()


def test_explore_rests_a_battered_party_before_going_in():
    arena = camped(days=3, swd=12, arms=6)
    arena.dice(regrowth=[3, 1])
    arena.turn("EXPLORE")
    assert arena.activities() == ["rest", "rest", "delve"]


def test_each_fighter_has_one_try_a_day_at_a_stuck_door_and_then_it_stays_open():
    arena = camped(way="stuck door", days=3)
    arena.dice(test=[11, 10])
    arena.turn("ENTER 1", "ENTER 2", "REST 1")
    assert [(tried.day, tried.passed) for tried in arena.events(WayTried)] == [(1, False), (2, True)]
    arena.turn("ENTER 3")
    assert (seen(arena), arena.rolls("test")) == ([1, 2, 3], [])


def test_a_shaft_is_a_climbing_test_every_day():
    arena = camped(way="shaft", tags="climbing")
    arena.dice(test=[14, 15])
    arena.turn("ENTER 1", "ENTER 2")
    arena.turn("ENTER 3")
    assert seen(arena) == [1, 2]


def test_a_secret_door_is_found_1_in_6_with_one_try_a_day():
    arena = camped(way="secret door", days=2)
    arena.dice(search=[2, 1])
    arena.turn("SEARCH 1", "SEARCH 1", "ENTER 2")
    assert ([search.day for search in arena.events(RoomSearched)], seen(arena)) == ([1, 2], [1, 2])


def test_hidden_treasure_needs_a_search():
    arena = camped('hidden = "40 gold, flame sword"')
    assert arena.turn("ENTER 1", "ENTER 2")["gold"] == 30
    sheet = arena.turn("SEARCH hall")
    assert (sheet["gold"], sheet["tags"]) == (70, ["flame"])


def test_treasure_is_not_taken_from_under_peaceful_foes():
    arena = camped('foes = "kobold", treasure = "40 gold"', swd=18)
    arena.dice(reaction=[5, 5])
    assert arena.turn("EXPLORE")["gold"] == 30
    assert arena.turn("ATTACK kobold")["gold"] == 70


@pytest.mark.parametrize(("saved", "save", "left"), [("half", 9, 5), ("half", 10, 8), ("none", 10, 10)])
def test_a_trap_calls_for_a_save_for_half_rounded_down_or_none_and_springs_once(saved, save, left):
    arena = camped(f'trap = {{ name = "blade", harm = "1d6", saved = "{saved}" }}')
    arena.dice(save=[save], harm=[5])
    assert arena.turn("ENTER 1", "ENTER 2")["swd"] == left
    arena.turn("RETREAT AT 0", "ENTER 2")
    assert arena.activities() == ["delve"]
    assert not arena.rolls("save")


def test_an_oddity_happens_once_to_each_party_and_its_treasure_is_for_the_first():
    outcome = '{ heal = 2, treasure = "50 gold", reveals = { foe = "troll" } }'
    arena = camped(f'special = {{ name = "box", outcome = {outcome} }}', arms=6)
    assert [arena.turn("ENTER 1", "ENTER 2")["swd"] for _ in range(2)] == [8, 8]
    assert arena.send("p1", "ODDS troll")
    late = arena.turn("ENTER 1", "ENTER 2", player=arena.hero("Cato", at="Pit", arms=6))
    assert (arena.sheet("p1")["gold"], late["gold"], late["swd"]) == (80, 30, 8)


def test_a_failed_oddity_can_harm_and_raise_foes():
    failure = 'otherwise = { harm = 1, foes = "2 kobolds" }'
    arena = camped(
        f'special = {{ name = "bell", on = "search", roll = "test", outcome = "Hush.", {failure} }}'
    )
    arena.dice(test=[20])
    assert arena.turn("ENTER 1", "SEARCH 2")["swd"] == 9
    assert [say(met.text) for met in arena.events(FoesMet)] == ["2 kobolds"]


def test_a_rumour_can_reveal_a_rooms_secret_doors():
    rumour = """[[town]]
        name = "Inn"
        roads = "Hilt"
        rumours = [{ text = "Tap.", reveals = { place = "Pit", room = 1 } }]"""
    arena = camped(way="secret door", at="Inn", more=rumour, days=3)
    arena.turn("BUY a rumour", "EXPLORE")
    assert seen(arena) == [1, 2, 3]


def test_a_cleared_room_may_restock_after_two_weeks():
    arena = camped(days=7)
    for stocked in (False, False, True):
        arena.table.script["stocking"].clear()
        arena.dice(stocking=[1, 3, 1, 6])
        arena.turn("STANCE avoid", "ENTER 1", "REST")
        assert bool(arena.events(FoesMet)) == stocked


def test_the_careful_keep_off_a_level_too_deep_for_them_and_the_last_level_grows_another():
    arena = camped(days=2)
    arena.turn("EXPLORE")
    assert (seen(arena), arena.events(LevelGrown)) == ([1, 2, 3], [])
    arena.turn("ENTER 4")
    assert [grown.level.depth for grown in arena.events(LevelGrown)] == [21]
    assert 5 in [way.to for way in arena.world.adventure.dungeons["Pit"].rooms[4].exits]
