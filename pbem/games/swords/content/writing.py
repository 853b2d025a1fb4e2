"""Rooms as a referee would write them, in the short forms that the reader takes."""

from collections import Counter

from pbem.content.reader import Part, fields_of
from pbem.content.syntax import TomlTable
from pbem.engine.text import plural
from pbem.games.swords.content.notation import plural_of
from pbem.games.swords.content.parts import Amount, Group, Treasure
from pbem.games.swords.content.schema import Dungeon, Exit, Room
from pbem.games.swords.content.shorthand import EXIT_PHRASES


def written_room(room: Room, dungeon: Dungeon) -> TomlTable:
    """Each exit is written once, in the room that it opens from, or else that with the lower number."""
    table = _table(room)
    own = (way for way in room.exits if (way.opens_from or min(way.to, room.number)) == room.number)
    onward = [_exit(way, dungeon.rooms[way.to]) for way in own]
    if onward:
        table["exits"] = onward
    else:
        table.pop("exits", None)
    return table


def _exit(way: Exit, beyond: Room) -> str:
    keys = f" with {', '.join(_counted(way.keys))}" if way.keys else ""
    return beyond.name if way.kind == "open" else f"{EXIT_PHRASES[way.kind][0]} to {beyond.name}{keys}"


def _counted(things: tuple[str, ...]) -> list[str]:
    counts = Counter(things).items()
    return [name if count == 1 else f"{count} {plural_of(name)}" for name, count in counts]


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
            return written_treasure(value)
        case Part():
            return _table(value)
        case (only,):
            return _written(only)
        case tuple():
            return [_written(each) for each in value]
    return value


def written_treasure(treasure: Treasure) -> str:
    goods = [
        treasure.gold and f"{treasure.gold} gold",
        treasure.potions and plural(treasure.potions, "potion"),
        treasure.torches and plural(treasure.torches, "torch", "torches"),
        *(f"{tag} sword" for tag in treasure.swords),
        *_counted(treasure.things),
        *(f"{lot.count} {plural_of(lot.thing)}" for lot in treasure.lots),
    ]
    return ", ".join(str(each) for each in goods if each)
