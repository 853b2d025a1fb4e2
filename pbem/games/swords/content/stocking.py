"""Fills rooms and lays out levels from an adventure's tables, with whatever dice the caller hands in."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pbem.engine.text import fold
from pbem.games.swords.content.maps import join_rooms
from pbem.games.swords.content.parts import Amount, Treasure
from pbem.games.swords.content.schema import Chamber, Dungeon, Exit, ExitKind, Level, Room, Stock

T = TypeVar("T")
# Rolls one die with that many sides, from 2 up.
Roll = Callable[[int], int]

# By the first d6 for a room: how many times in 6 it holds treasure.
_TREASURE_IN_SIX = {1: 1, 2: 1, 3: 3, 4: 3, 5: 0, 6: 2}
_WAYS_ON: tuple[ExitKind, ...] = ("open", "open", "door", "door", "door", "stuck")
# Only a second way into a room is secret or a climb, so that no level depends on one lucky roll.
_SHORT_CUTS: tuple[ExitKind, ...] = ("secret", "secret", "climb", "door")
_MOST_EXTRA_FOES = 8


def pick(roll: Roll, table: Sequence[T]) -> T:
    """An entry of a random table. A table of one needs no roll."""
    return table[roll(len(table)) - 1] if len(table) > 1 else table[0]


def stock_at(stocks: Sequence[Stock], depth: int) -> Stock:
    """The tables for any depth. Each level below the nearest written one adds half as much gold again,
    and every second level one more foe to each group."""
    stock = [stock for stock in stocks if stock.depth <= depth][-1]
    below = depth - stock.depth
    if not below:
        return stock
    extra = min(below // 2, _MOST_EXTRA_FOES)
    foes = [replace(group, count=replace(group.count, plus=group.count.plus + extra)) for group in stock.foes]
    treasures = [replace(treasure, gold=_richer(treasure.gold, below)) for treasure in stock.treasures]
    return replace(stock, depth=depth, foes=tuple(foes), treasures=tuple(treasures))


def stock_room(roll: Roll, stock: Stock, room: Room) -> Room:
    """The room with new contents, by d6: 1-2 empty, 3-4 foes, 5 a special, 6 a trap. Two to four rolls."""
    face = roll(6)
    foes = (pick(roll, stock.foes),) if face in (3, 4) else ()
    special = pick(roll, stock.specials) if face == 5 else None
    trap = pick(roll, stock.traps) if face == 6 else None
    treasure: Treasure | None = None
    if (chance := _TREASURE_IN_SIX[face]) and roll(6) <= chance:
        treasure = pick(roll, stock.treasures)
    return replace(room, foes=foes, special=special, trap=trap, treasure=treasure, hidden=None)


def lay_out_level(
    roll: Roll, stocks: Sequence[Stock], dungeon: Dungeon, rooms: int = 10, depth: int = 0
) -> Dungeon:
    """The dungeon with one more level, joined by stairs to the last room of its deepest.

    The level is one deeper than that, unless `depth` is given. A dungeon with no rooms gets its first.
    Of the old rooms, only the one at the head of the stairs changes. It takes about five rolls a room.
    """
    stock = stock_at(stocks, depth or (dungeon.levels[-1].depth + 1 if dungeon.levels else 1))
    level = len(dungeon.levels) + 1
    laid = dict(dungeon.rooms)
    first = max(laid, default=0) + 1
    taken = {fold(room.name) for room in laid.values()}
    for number in range(first, first + rooms):
        chamber = _unused_chamber(roll, stock, taken, number)
        laid[number] = stock_room(roll, stock, Room(number, chamber.name, level, chamber.description))
        if number > first:
            # Branching from one of the last three rooms makes wings rather than a star.
            ways = [Exit(to, kind) for to in range(max(first, number - 3), number) for kind in _WAYS_ON]
            join_rooms(laid, number, pick(roll, ways))
    for number in range(first + 4, first + rooms, 4):
        ways = [Exit(to, kind) for to in range(max(first, number - 6), number - 3) for kind in _SHORT_CUTS]
        join_rooms(laid, number, pick(roll, ways))
    if dungeon.rooms:
        join_rooms(laid, first, Exit(_stairhead(dungeon), "stairs"))
    levels = (*dungeon.levels, Level(f"Level {level}", stock.depth, stock.foes))
    return replace(dungeon, rooms=laid, levels=levels)


def _richer(gold: Amount, below: int) -> Amount:
    if not gold.count:
        return Amount(plus=gold.least * (2 + below) // 2)
    return replace(gold, times=gold.times * (2 + below) // 2)


def _unused_chamber(roll: Roll, stock: Stock, taken: set[str], number: int) -> Chamber:
    unused = [chamber for chamber in stock.chambers if fold(chamber.name) not in taken]
    chamber = pick(roll, unused or stock.chambers)
    while fold(chamber.name) in taken:
        chamber = replace(chamber, name=f"{chamber.name[:55]} {number}")
        number += 1
    taken.add(fold(chamber.name))
    return chamber


def _stairhead(dungeon: Dungeon) -> int:
    """The last room of the deepest level, passing over those that only a secret door leads to."""

    def fitness(room: Room) -> tuple[int, bool, int]:
        return room.level, any(way.kind != "secret" for way in room.exits), room.number

    return max(dungeon.rooms.values(), key=fitness).number
