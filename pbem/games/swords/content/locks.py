"""Whether the keys that an adventure places can open its doors."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pbem.content.mistakes import Mistakes, quoted
from pbem.engine.state import found_in
from pbem.engine.text import listed
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.maps import reachable
from pbem.games.swords.content.parts import MOST_OF_A_THING, Treasure
from pbem.games.swords.content.schema import Adventure, Dungeon, Exit, Room


class Door(NamedTuple):
    dungeon: Dungeon
    room: Room
    way: Exit

    def __str__(self) -> str:
        beyond = self.dungeon.rooms[self.way.to]
        return f"door from {quoted(self.room.name)} to {quoted(beyond.name)}"


def locked_doors(dungeon: Dungeon) -> list[Door]:
    """Each once."""
    ways = ((room, way) for room in dungeon.rooms.values() for way in room.exits if way.kind == "locked")
    return [Door(dungeon, room, way) for room, way in ways if room.number < way.to]


def things_in(part: object) -> Counter[str]:
    """The things that are sure to be in its treasures."""
    things = Counter[str]()
    for treasure in found_in(part, Treasure):
        things.update(treasure.things)
        for lot in treasure.lots:
            things[lot.thing] += lot.count.least
    return things


def things_placed(adventure: Adventure) -> Counter[str]:
    """All that can be found or bought."""
    sold = {ware: MOST_OF_A_THING for town in adventure.towns.values() for ware in town.sells}
    return things_in(adventure) + Counter(sold)


def with_keys(adventure: Adventure) -> Adventure:
    """The adventure with each thing marked that is a key."""
    keys = {
        key for each in adventure.dungeons.values() for door in locked_doors(each) for key in door.way.keys
    }
    things = adventure.things.items()
    return replace(adventure, things={n: thing and replace(thing, opens=n in keys) for n, thing in things})


def check_keys(mistakes: Mistakes, adventure: Adventure, entries: Iterable[Entry]) -> None:
    """Notes each door that keeps a party from rooms for good, though it is not the referee's to open."""
    rooms = (room for dungeon in adventure.dungeons.values() for room in dungeon.rooms.values())
    if not any(way.keys or way.opens_from for room in rooms for way in room.exits):
        return
    wheres = {entry.name: entry.where for entry in entries}
    for door, lacking in _never_opened(adventure):
        if where := wheres.get(door.dungeon.name) or next(iter(wheres.values()), None):
            keys = listed([quoted(key) for key in lacking])
            mistakes.add(
                where,
                f"The {door} needs {keys}, which cannot be had without passing a locked or barred door. "
                "Put the key on this side, or add another way round."
                if lacking
                else f"The {door} opens only from a side that cannot be reached. "
                "Write it in the other room, or add another way round.",
            )


def _never_opened(adventure: Adventure) -> Iterator[tuple[Door, list[str]]]:
    """With the keys that are lacking. A door whose keys are not all placed is the referee's, and opens."""
    dungeons, above = list(adventure.dungeons.values()), things_placed(replace(adventure, dungeons={}))
    placed, held = above + things_in(dungeons), above
    while True:
        reached = [(dungeon, _reached(dungeon, held, placed)) for dungeon in dungeons]
        found = above + things_in([dungeon.rooms[number] for dungeon, rooms in reached for number in rooms])
        if found == held:
            break
        held = found
    for dungeon, rooms in reached:
        for room in (dungeon.rooms[number] for number in sorted(rooms)):
            for way in room.exits:
                if way.to not in rooms:
                    yield Door(dungeon, room, way), list(Counter(way.keys) - held)


def _reached(dungeon: Dungeon, held: Counter[str], placed: Counter[str]) -> set[int]:
    def onward(number: int) -> Iterator[int]:
        for way in dungeon.rooms[number].exits:
            keys = Counter(way.keys)
            if way.opens_from in (0, number) and (keys <= held or not keys <= placed):
                yield way.to

    return reachable(dungeon.entrance, onward) if dungeon.rooms else set()
