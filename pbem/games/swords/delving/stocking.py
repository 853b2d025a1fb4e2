"""Keeping dungeons full. A room is looked at only as someone enters it, so a big dungeon costs no more."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from pbem.games.swords.content.schema import Dungeon, Room
from pbem.games.swords.content.stocking import lay_out_level, stock_at, stock_room
from pbem.games.swords.events.content import LevelGrown
from pbem.games.swords.events.dungeon import RoomChanged
from pbem.games.swords.rules.rolling import SwordsTable, hidden_chance, hidden_die, roll_bands
from pbem.games.swords.state import Contents

RESTOCK_DAYS = 14
RESTOCK_IN_SIX = 4
DEEPEST = 100


def contents_of(table: SwordsTable, dungeon: Dungeon, room: Room) -> Contents:
    """What a room holds as it is opened: at first what the adventure says, and later whatever moved in."""
    site = table.world.sites.get(dungeon.name)
    old = site.rooms.get(room.number) if site else None
    if old and old.foes_due:
        with table.because():
            change_room(table, dungeon.name, room.number, foes=roll_bands(table, room.foes), foes_due=False)
        return table.world.sites[dungeon.name].rooms[room.number]
    if old and not dungeon.restocks:
        return old
    if old and (old.foes or old.treasure or old.trap or table.day < old.stocked + RESTOCK_DAYS):
        return old
    with table.because():
        if old is None:
            new = Contents(
                table.day, roll_bands(table, room.foes), room.treasure, room.hidden, room.trap, room.special
            )
        elif hidden_chance(table, "stocking", RESTOCK_IN_SIX, room.name):
            new = _restocked(table, dungeon, room, old)
        else:
            new = replace(old, stocked=table.day)
        table.emit(RoomChanged(dungeon.name, room.number, new))
    return new


def change_room(table: SwordsTable, dungeon: str, room: int, **changes: Any) -> None:
    contents = table.world.sites[dungeon].rooms[room]
    table.emit(RoomChanged(dungeon, room, replace(contents, stocked=table.day, **changes)))


def grow_if_last(table: SwordsTable, dungeon: Dungeon, room: Room) -> None:
    """One that grows gains a level as soon as anyone sets foot on its last."""
    if dungeon.grows and room.level == len(dungeon.levels) and dungeon.levels[-1].depth < DEEPEST:
        roll, adventure = partial(hidden_die, table, "stocking"), table.world.adventure
        with table.because():
            grown = lay_out_level(roll, adventure.stocks, dungeon, adventure.dungeons.values())
            changed = [new for number, new in grown.rooms.items() if dungeon.rooms.get(number) != new]
            table.emit(LevelGrown(dungeon.name, grown.levels[-1], tuple(changed)))


def _restocked(table: SwordsTable, dungeon: Dungeon, room: Room, old: Contents) -> Contents:
    stock = stock_at(table.world.adventure.stocks, dungeon.levels[room.level - 1].depth)
    filled = stock_room(partial(hidden_die, table, "stocking"), stock, room)
    new = Contents(
        table.day, roll_bands(table, filled.foes), filled.treasure, old.hidden, filled.trap, filled.special
    )
    # An oddity that the adventure put here is part of the room.
    return replace(new, special=old.special, special_looted=old.special_looted) if room.special else new
