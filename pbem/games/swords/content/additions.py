"""What a file changes in the rooms and doors that a campaign already has."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.content.reader import Part, fields_of
from pbem.games.swords.content.schema import Adventure, Dungeon

HOLDINGS = ("foes", "treasure", "hidden", "trap", "special")
"""The keys of a room that play uses up, and of which the campaign keeps its own record."""


class Amendment(Part, frozen=True):
    """A room of which some `HOLDINGS`, or the ways to some rooms, are now written otherwise."""

    dungeon: str
    room: int
    holdings: tuple[str, ...] = ()
    doors: tuple[int, ...] = ()


def changed_keys(old: Part, new: Part) -> list[str]:
    return [key for key in fields_of(type(new)) if getattr(old, key) != getattr(new, key)]


def with_room_renamed(adventure: Adventure, dungeon: str, number: int, name: str) -> Adventure:
    old = adventure.dungeons[dungeon]
    room = old.rooms[number]
    room = replace(room, name=name, formerly=tuple(dict.fromkeys((*room.formerly, room.name))))
    new = replace(old, rooms=old.rooms | {number: room})
    return replace(adventure, dungeons=adventure.dungeons | {dungeon: new})


def amendments(old: Adventure, new: Adventure) -> tuple[Amendment, ...]:
    return tuple(each for name, known in old.dungeons.items() for each in _in(known, new.dungeons[name]))


def _in(old: Dungeon, new: Dungeon) -> Iterator[Amendment]:
    for number, before in old.rooms.items():
        after = new.rooms[number]
        holdings = tuple(key for key in HOLDINGS if getattr(before, key) != getattr(after, key))
        doors = tuple(way.to for way in before.exits if way not in after.exits and way.to > number)
        if holdings or doors:
            yield Amendment(old.name, number, holdings, doors)
