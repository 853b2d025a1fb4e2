"""Finding a way through a dungeon by a fighter's own map, and by nothing else."""

from collections.abc import Callable, Collection, Iterator, Sequence

from pbem.games.swords.content.schema import Dungeon, Exit
from pbem.games.swords.delving.delve import CAMP
from pbem.games.swords.rules.keys import SHUT, can_open, is_shut
from pbem.games.swords.state import Fighter, Survey, doorway

Trail = tuple["Trail", Exit] | None
"""The way to a room, as its last exit and the way to that."""


def known_exits(dungeon: Dungeon, survey: Survey, room: int) -> list[Exit]:
    return [way for way in _exits(dungeon, survey, room) if way.kind != "secret" or _knows(survey, room, way)]


def _exits(dungeon: Dungeon, survey: Survey, room: int) -> Sequence[Exit]:
    if room != CAMP:
        return dungeon.rooms[room].exits
    return [Exit(dungeon.entrance), *[Exit(seen) for seen in survey.rooms if dungeon.rooms[seen].way_out]]


def _knows(survey: Survey, room: int, secret: Exit) -> bool:
    return doorway(room, secret.to) in survey.secrets


def reachable(
    dungeon: Dungeon,
    survey: Survey,
    start: int,
    gets_past: Callable[[int], bool],
    shut: Collection[tuple[int, int]],
    bearers: Sequence[Fighter] | None = None,
) -> Iterator[tuple[int, Trail]]:
    """Rooms that can be walked to, nearest first, avoiding `shut` doorways.

    An unseen room is reached but not crossed, and one with foes only if the party `gets_past` them.
    A locked or barred door is passed if the `bearers` can open it. With None, it is hoped to stand open.
    """
    found, notes = {start, CAMP}, survey.rooms
    waiting: list[tuple[int, Trail]] = [(start, None)]
    if start != CAMP:
        yield start, None
    for room, trail in waiting:
        for way in _exits(dungeon, survey, room):
            to = way.to
            if to in found or (shut and doorway(room, to) in shut):
                continue
            if (
                bearers
                and way.kind in SHUT
                and is_shut(survey, room, way)
                and not can_open(bearers, room, way)
            ):
                continue
            if way.kind != "secret" or _knows(survey, room, way):
                found.add(to)
                step = to, (trail, way)
                yield step
                if (note := notes.get(to)) and (not note.foes or note.peaceful or gets_past(to)):
                    waiting.append(step)


def exits_along(trail: Trail) -> list[Exit]:
    exits = []
    while trail:
        trail, way = trail
        exits.append(way)
    return exits[::-1]


def unseen_rooms(dungeon: Dungeon, survey: Survey) -> list[int]:
    """Those that a known exit leads to."""
    exits = (way.to for room in survey.rooms or [CAMP] for way in known_exits(dungeon, survey, room))
    return [room for room in dict.fromkeys(exits) if room not in survey.rooms]
