"""Rooms as a referee would write them, in the short forms that the reader takes."""

from pbem.content.reader import Part, fields_of
from pbem.content.syntax import TomlTable
from pbem.engine.text import plural
from pbem.games.swords.content.parts import Amount, Group, Treasure
from pbem.games.swords.content.schema import Dungeon, Exit, Room
from pbem.games.swords.content.shorthand import EXIT_PHRASES


def written_room(room: Room, dungeon: Dungeon) -> TomlTable:
    """Each exit is written once, in the room with the lower number."""
    table = _table(room)
    onward = [_exit(way, dungeon.rooms[way.to]) for way in room.exits if way.to > room.number]
    if onward:
        table["exits"] = onward
    else:
        table.pop("exits", None)
    return table


def _exit(way: Exit, beyond: Room) -> str:
    return beyond.name if way.kind == "open" else f"{EXIT_PHRASES[way.kind][0]} to {beyond.name}"


def _table(part: Part) -> TomlTable:
    changed = (key for key, field in fields_of(type(part)).items() if getattr(part, key) != field.default)
    return {key: _written(getattr(part, key)) for key in changed}


def _written(value: object) -> object:
    match value:
        case Amount():
            return str(value)
        case Group():
            return f"{value.count} {value.foe}"
        case Treasure():
            return _treasure(value)
        case Part():
            return _table(value)
        case (only,):
            return _written(only)
        case tuple():
            return [_written(each) for each in value]
    return value


def _treasure(treasure: Treasure) -> str:
    goods = [
        treasure.gold and f"{treasure.gold} gold",
        treasure.potions and plural(treasure.potions, "potion"),
        treasure.torches and plural(treasure.torches, "torch", "torches"),
        *(f"{tag} sword" for tag in treasure.swords),
        *treasure.things,
    ]
    return ", ".join(str(each) for each in goods if each)
