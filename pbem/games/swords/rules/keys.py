"""Keys: who can open a door, and what becomes of one whose bearer is gone."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from pbem.games.swords.content.locks import locked_doors, things_in
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.content.schema import Exit
from pbem.games.swords.events.doors import KeysReturned
from pbem.games.swords.events.dungeon import RoomChanged
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter, Survey, World, doorway

SHUT = ("locked", "barred")


def is_shut(survey: Survey, room: int, way: Exit) -> bool:
    """Whether his map has it as locked or barred."""
    return way.kind in SHUT and doorway(room, way.to) not in survey.opened


def can_open(fighters: Iterable[Fighter], room: int, way: Exit) -> bool:
    """From this room, with what they carry between them."""
    if way.kind == "barred":
        return way.opens_from == room
    return bool(way.keys) and Counter(way.keys) <= Counter(t for each in fighters for t in each.goods.things)


def keys_wanted(world: World) -> set[str]:
    """Those of the doors that are still locked."""
    return {
        key
        for dungeon in world.adventure.dungeons.values()
        for door in locked_doors(dungeon)
        if not world.is_open(dungeon.name, door.room.number, door.way.to)
        for key in door.way.keys
    }


def return_keys(table: SwordsTable, fighter: Fighter) -> None:
    """As he leaves play with no heir, each key that is still wanted goes back to a room that held it."""
    world = table.world
    wanted = (
        keys_wanted(world)
        if any(world.adventure.things[name].opens for name in fighter.goods.things)
        else set()
    )
    lost = Counter(thing for thing in fighter.goods.things if thing in wanted)
    for name, site in world.sites.items() if lost else ():
        for number, contents in site.rooms.items():
            room = world.adventure.dungeons[name].rooms[number]
            if keys := tuple(
                (lost & (things_in(room) - things_in((contents.treasure, contents.hidden)))).elements()
            ):
                lost -= Counter(keys)
                there = contents.treasure or Treasure()
                there = replace(there, things=there.things + keys)
                table.emit(RoomChanged(name, number, replace(contents, treasure=there)))
                table.emit(KeysReturned(fighter.name, keys, name, number, room.name))
