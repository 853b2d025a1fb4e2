import random
import re
from functools import partial

import pytest
from msgspec.structs import replace

from pbem.games.swords.content.maps import reachable
from pbem.games.swords.content.schema import Dungeon, Exit, Room
from pbem.games.swords.content.stocking import lay_out_level, stock_at, stock_room
from tests.games.swords.content.shelf import LIBRARY, PIT, read

STARTER = read(LIBRARY["starter"])
STOCK = STARTER.stocks[0]


@pytest.mark.parametrize(
    ("faces", "contents"),
    [
        ([1, 2], {}),
        ([2, 1, 3], {"treasure": STOCK.treasures[2]}),
        ([3, 2, 4], {"foes": (STOCK.foes[1],)}),
        ([4, 1, 3, 1], {"foes": (STOCK.foes[0],), "treasure": STOCK.treasures[0]}),
        ([5, 2], {"special": STOCK.specials[1]}),
        ([6, 1, 3], {"trap": STOCK.traps[0]}),
        ([6, 1, 2, 1], {"trap": STOCK.traps[0], "treasure": STOCK.treasures[0]}),
    ],
)
def test_a_d6_stocks_a_room_and_another_decides_its_treasure(faces, contents):
    left = list(faces)
    assert stock_room(lambda sides: left.pop(0), STOCK, Room(1, "Gate")) == Room(1, "Gate", **contents)
    assert not left


def test_each_depth_is_richer_than_the_last():
    gold = [stock_at(STARTER.stocks, depth).treasures[0].gold.most for depth in range(1, 40)]
    assert gold == sorted(set(gold))


def test_a_dungeon_grows_level_after_level_with_few_rolls_and_no_need_of_secret_doors():
    dice, rolled = random.Random(1), []

    def roll(sides):
        rolled.append(sides)
        return dice.randint(1, sides)

    first = dungeon = STARTER.dungeons["Gloveworks"]
    for _ in range(30):
        dungeon = lay_out_level(roll, STARTER.stocks, dungeon)
    rooms = dungeon.rooms
    reached = reachable(1, lambda number: (way.to for way in rooms[number].exits if way.kind != "secret"))
    assert reached >= rooms.keys() - first.rooms.keys()
    assert len({room.name for room in rooms.values()}) == len(rooms) == len(first.rooms) + 300
    assert all(Exit(n, way.kind) in rooms[way.to].exits for n, room in rooms.items() for way in room.exits)
    assert [level.depth for level in dungeon.levels] == list(range(1, 33))
    assert min(rolled) >= 2
    assert len(rolled) <= 300 * 5.5


def dice(seed=1):
    return partial(random.Random(seed).randint, 1)


def dug(stocks, levels, depth=0, others=(), seed=1):
    roll, dungeon = dice(seed), Dungeon("Pit", (), {})
    for _ in range(levels):
        dungeon = lay_out_level(roll, stocks, dungeon, others, depth=depth)
    return dungeon


def theme_of(level):
    return next(theme for stock in STARTER.stocks for theme in stock.themes if theme.name == level.name)


@pytest.mark.parametrize("seed", range(8))
def test_a_level_takes_its_themes_name_and_chambers_and_places_its_own_things_first_and_once(seed):
    dungeon, stock = dug(STARTER.stocks, 1, depth=4, seed=seed), stock_at(STARTER.stocks, 4)
    theme, rooms = theme_of(dungeon.levels[0]), dungeon.rooms.values()
    assert theme in stock.themes
    assert [room.name for room in rooms] == [chamber.name for chamber in theme.chambers]
    assert dungeon.levels[0].wanderers == stock.foes + theme.foes
    for table, placed in (
        ("foes", [group for room in rooms for group in room.foes]),
        ("traps", [room.trap for room in rooms if room.trap]),
        ("specials", [room.special for room in rooms if room.special]),
    ):
        own = getattr(theme, table)
        assert len(set(placed[: len(own)]) & set(own)) == min(len(own), len(placed))
        assert set(placed[len(own) :]) <= set(getattr(stock, table))


def test_a_theme_that_another_dungeon_has_used_is_not_drawn_again():
    first = dug(STARTER.stocks, 10)
    second = dug(STARTER.stocks, 10, others=[first])
    assert len({theme_of(level) for level in first.levels + second.levels}) == 20


def test_a_depth_with_no_theme_left_borrows_from_above_without_the_foes_and_then_goes_plain():
    own, above = (stock_at(STARTER.stocks, depth) for depth in (4, 3))
    count = sum(len(stock.themes) for stock in STARTER.stocks if stock.depth <= 4)
    levels = dug(STARTER.stocks, count + 1, depth=4).levels
    borrowed = levels[len(own.themes)]
    assert theme_of(borrowed) in above.themes
    assert borrowed.wanderers == own.foes
    assert [level.name for level in levels if level.name.startswith("Level")] == [f"Level {count + 1}"]


def test_a_repeated_chamber_gets_an_epithet_and_never_a_number_in_the_deepest_dungeon():
    names = [room.name for room in dug(STARTER.stocks, 100).rooms.values()]
    assert len(set(names)) == 1000
    assert [name for name in names if re.search(r"\d", name) or len(name) > 60] == []


def test_a_stock_without_themes_or_epithets_lays_out_levels_as_release_1_0_0_did():
    stock = replace(STOCK, themes=(), epithets=(), chambers=STOCK.chambers[:1])
    dungeon = dug([stock], 2)
    assert [level.name for level in dungeon.levels] == ["Level 1", "Level 2"]
    assert [room.name for room in dungeon.rooms.values()][:3] == ["Guardroom", "Guardroom 2", "Guardroom 3"]


def test_the_tables_that_a_referee_writes_are_not_crowded_out_by_the_packs_themes():
    written = '[[stock]]\ndepth = 3\nfoes = "1 orc"\n[[stock]]\ndepth = 4\nchambers = [{ name = "Cave" }]'
    stocks = read(PIT + written).stocks
    orcs, caves = dug(stocks, 1, depth=3), dug(stocks, 1, depth=4)
    assert theme_of(orcs.levels[0]).foes
    assert {group.foe for room in orcs.rooms.values() for group in room.foes} == {"orc"}
    assert all(room.name.endswith("Cave") for room in caves.rooms.values())


def test_gold_rises_by_an_even_step_below_depth_6_across_the_written_stocks():
    gold = [stock_at(STARTER.stocks, depth).treasures[0].gold.times for depth in range(6, 15)]
    assert gold == pytest.approx(range(70, 351, 35), rel=0.01)
