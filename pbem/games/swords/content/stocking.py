"""Fills rooms and lays out levels from an adventure's tables, with whatever dice the caller hands in."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pbem.engine.text import fold
from pbem.games.swords.content.maps import join_rooms
from pbem.games.swords.content.parts import Amount, Treasure
from pbem.games.swords.content.schema import Chamber, Dungeon, Exit, ExitKind, Level, Room, Stock, Theme

T = TypeVar("T")
# Rolls one die with that many sides, from 2 up.
Roll = Callable[[int], int]

ROOMS_A_LEVEL = 10

# By the first d6 for a room: how many times in 6 it holds treasure.
_TREASURE_IN_SIX = {1: 1, 2: 1, 3: 3, 4: 3, 5: 0, 6: 2}
_WAYS_ON: tuple[ExitKind, ...] = ("open", "open", "door", "door", "door", "stuck")
# Only a second way into a room is secret or a climb, so that no level depends on one lucky roll.
_SHORT_CUTS: tuple[ExitKind, ...] = ("secret", "secret", "climb", "door")
_MOST_EXTRA_FOES = 8
_LONGEST_NAME = 60


def pick(roll: Roll, table: Sequence[T]) -> T:
    """An entry of a random table. A table of one needs no roll."""
    return table[roll(len(table)) - 1] if len(table) > 1 else table[0]


def stock_at(stocks: Sequence[Stock], depth: int) -> Stock:
    """The tables for any depth. Each level below the nearest written one adds gold at that one's rate,
    and every second level one more foe to each group."""
    stock = [stock for stock in stocks if stock.depth <= depth][-1]
    below = depth - stock.depth
    if not below:
        return stock
    extra = min(below // 2, _MOST_EXTRA_FOES)
    foes = [replace(group, count=replace(group.count, plus=group.count.plus + extra)) for group in stock.foes]
    percent = 100 + stock.richer * below
    treasures = [replace(treasure, gold=_scaled(treasure.gold, percent)) for treasure in stock.treasures]
    return replace(stock, depth=depth, foes=tuple(foes), treasures=tuple(treasures))


def making_way(stock: Stock, written: Collection[str]) -> Stock:
    """The stock without whatever in its themes would crowd out the tables that a referee has `written`."""
    if "chambers" in written:
        return replace(stock, themes=())
    emptied = {key: () for key in ("foes", "traps", "specials") if key in written}
    return replace(stock, themes=tuple(replace(theme, **emptied) for theme in stock.themes))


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
    roll: Roll,
    stocks: Sequence[Stock],
    dungeon: Dungeon,
    others: Iterable[Dungeon] = (),
    rooms: int = ROOMS_A_LEVEL,
    depth: int = 0,
) -> Dungeon:
    """The dungeon with one more level, joined by stairs to the last room of its deepest.

    The level is one deeper than that, unless `depth` is given. A dungeon with no rooms gets its first.
    It takes a theme that names no level of this dungeon or of the `others`, if one is left.
    Of the old rooms, only the one at the head of the stairs changes. It takes about five rolls a room.
    """
    stock = stock_at(stocks, depth or (dungeon.levels[-1].depth + 1 if dungeon.levels else 1))
    level = len(dungeon.levels) + 1
    used = {fold(each.name) for known in (dungeon, *others) for each in known.levels}
    theme = _unused_theme(roll, stocks, stock.depth, used) or Theme(f"Level {level}", ())
    laid = dict(dungeon.rooms)
    first = max(laid, default=0) + 1
    taken = {fold(room.name) for room in laid.values()}
    for number in range(first, first + rooms):
        tables = _theme_first(stock, theme, [laid[each] for each in range(first, number)])
        chamber = _unused_chamber(roll, tables, taken, number)
        laid[number] = stock_room(roll, tables, Room(number, chamber.name, level, chamber.description))
        if number > first:
            # Branching from one of the last three rooms makes wings rather than a star.
            ways = [Exit(to, kind) for to in range(max(first, number - 3), number) for kind in _WAYS_ON]
            join_rooms(laid, number, pick(roll, ways))
    for number in range(first + 4, first + rooms, 4):
        ways = [Exit(to, kind) for to in range(max(first, number - 6), number - 3) for kind in _SHORT_CUTS]
        join_rooms(laid, number, pick(roll, ways))
    if dungeon.rooms:
        join_rooms(laid, first, Exit(_stairhead(dungeon), "stairs"))
    levels = (*dungeon.levels, Level(theme.name, stock.depth, (*stock.foes, *theme.foes)))
    return replace(dungeon, rooms=laid, levels=levels)


def _scaled(gold: Amount, percent: int) -> Amount:
    if not gold.count:
        return Amount(plus=gold.least * percent // 100)
    return replace(gold, times=gold.times * percent // 100)


def _unused_theme(roll: Roll, stocks: Sequence[Stock], depth: int, used: set[str]) -> Theme | None:
    """One for this depth, or else the deepest that is left above it, without its weaker foes."""
    above = [stock for stock in reversed(stocks) if stock.depth <= depth]
    for stock in above if above[0].themes else ():
        if unused := [theme for theme in stock.themes if fold(theme.name) not in used]:
            theme = pick(roll, unused)
            return theme if stock is above[0] else replace(theme, foes=())
    return None


def _theme_first(stock: Stock, theme: Theme, placed: list[Room]) -> Stock:
    """The tables for a level's next room: what the theme has yet to place, and after that the stock's."""
    foes = tuple(group for group in theme.foes if all(group not in room.foes for room in placed))
    traps = tuple(trap for trap in theme.traps if all(trap != room.trap for room in placed))
    specials = tuple(each for each in theme.specials if all(each != room.special for room in placed))
    return replace(
        stock,
        foes=foes or stock.foes,
        traps=traps or stock.traps,
        specials=specials or stock.specials,
        chambers=theme.chambers[len(placed) :][:1] or stock.chambers,
    )


def _unused_chamber(roll: Roll, stock: Stock, taken: set[str], number: int) -> Chamber:
    unused = [chamber for chamber in stock.chambers if fold(chamber.name) not in taken]
    chamber = pick(roll, unused or stock.chambers)
    while fold(chamber.name) in taken:
        names = [f"{word} {chamber.name}" for word in stock.epithets if word not in chamber.name]
        names = [name for name in names if len(name) <= _LONGEST_NAME]
        free = [name for name in names if fold(name) not in taken]
        chamber = replace(chamber, name=pick(roll, free or names or [f"{chamber.name[:55]} {number}"]))
        number += 1
    taken.add(fold(chamber.name))
    return chamber


def _stairhead(dungeon: Dungeon) -> int:
    """The last room of the deepest level, passing over those that only a secret door leads to."""

    def fitness(room: Room) -> tuple[int, bool, int]:
        return room.level, any(way.kind != "secret" for way in room.exits), room.number

    return max(dungeon.rooms.values(), key=fitness).number
