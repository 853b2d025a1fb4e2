"""Maps: a player's, of the levels that he is exploring, and the referee's, of everything."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pbem.engine.events import Event
from pbem.engine.story import Block, Grid, Picture, Section
from pbem.games.swords.content.schema import Adventure, Dungeon, Exit, Room
from pbem.games.swords.delving.paths import known_exits
from pbem.games.swords.events.dungeon import RoomEntered, RoomSearched, room_name
from pbem.games.swords.same import Same
from pbem.games.swords.state import Bands, Contents, Survey, World, bands_text
from pbem.games.swords.telling.drawing import Look, Plot, draw_map
from pbem.games.swords.view import View

_WAYS = {"stuck": " (stuck)", "climb": " (climb)", "secret": " (secret)", "stairs": " (stairs)"}
_KEY = (
    "? marks a room not yet seen, and red one with foes. Amber ways are stuck, blue a climb, purple secret."
)
_MOST_LEVELS = 4


@dataclass(frozen=True)
class _Drawing:
    """Unlike a partial, two that would draw the same are equal."""

    plots: list[Plot]

    @cached_property
    def _png(self) -> bytes:
        return draw_map(self.plots)

    def __call__(self) -> bytes:
        return self._png


def explored_maps(view: View, events: Sequence[Event] = ()) -> list[Section]:
    """Each level that these events took him to, or else the one where he last saw something new."""
    fighter, dungeons = view.fighter, view.adventure.dungeons
    visits = [
        e for e in events if (type(e) is RoomEntered or type(e) is RoomSearched) and view.name in e.names
    ]
    latest_first = dict.fromkeys((e.dungeon, dungeons[e.dungeon].rooms[e.room].level) for e in visits[::-1])
    levels = [*latest_first][:_MOST_LEVELS] or [
        (fighter.last_dungeon, fighter.survey(fighter.last_dungeon).level)
    ]
    maps = []
    for name, level in sorted(levels):
        survey = fighter.survey(name)
        if rooms := tuple([(number, note.foes) for number, note in survey.rooms.items()]):
            maps.append(_level_map(Same(view.adventure), name, level, rooms, survey.secrets))
    return maps


@lru_cache(maxsize=256)
def _level_map(
    adventure: Same[Adventure],
    name: str,
    level: int,
    rooms: tuple[tuple[int, Bands], ...],
    secrets: tuple[tuple[int, int], ...],
) -> Section:
    """Those who delve together have the same map, which is made once."""
    dungeon, seen, doors = adventure.value.dungeons[name], dict(rooms), Survey(secrets=secrets)
    plots, lines, beyond = [], [], {}
    for number, foes in rooms:
        room = dungeon.rooms[number]
        if room.level == level:
            exits = known_exits(dungeon, doors, number)
            look: Look = "foes" if foes else "entrance" if number == dungeon.entrance else "seen"
            plots.append(Plot(number, look, exits))
            beyond.update({way.to: way.to in seen for way in exits})
            held = f" [{bands_text(adventure.value, foes)}]" if foes else ""
            ways = ", ".join(_way(way, "" if way.to in seen else "?") for way in exits)
            lines.append(f"{number} {room_name(room.name, number)}{held}: to {ways or 'nowhere'}")
    drawn = {plot.room for plot in plots}
    plots += [
        Plot(room, "elsewhere" if is_seen else "unseen", [])
        for room, is_seen in beyond.items()
        if room not in drawn
    ]
    title = f"Map of {dungeon.name}: {dungeon.levels[level - 1].name}"
    return Section(title, [Picture(f"{title}. {_KEY}", lines, _Drawing(plots))])


def full_maps(world: World) -> list[Section]:
    """Every level of every dungeon, with what each room holds now."""
    sections = []
    for dungeon in world.adventure.dungeons.values():
        for number, level in enumerate(dungeon.levels, 1):
            rooms = [room for room in dungeon.rooms.values() if room.level == number]
            title = f"{dungeon.name}: {level.name} (depth {level.depth})"
            sections.append(Section(title, _full_level(world, dungeon, rooms, title)))
    return sections


def _full_level(world: World, dungeon: Dungeon, rooms: list[Room], title: str) -> list[Block]:
    opened = world.sites[dungeon.name].rooms if dungeon.name in world.sites else {}
    plots, lines, rows = [], [], []
    for room in rooms:
        contents = opened.get(room.number)
        look: Look = "foes" if (contents or room).foes else "seen" if contents else "unseen"
        plots.append(Plot(room.number, look, list(room.exits)))
        name = room_name(room.name, room.number)
        lines.append(f"{room.number} {name}: to {', '.join(map(_way, room.exits)) or 'nowhere'}")
        rows.append((room.number, name, holds(world, room, contents)))
    elsewhere = [way.to for room in rooms for way in room.exits if dungeon.rooms[way.to].level != room.level]
    plots += [Plot(room, "elsewhere", []) for room in dict.fromkeys(elsewhere)]
    return [
        Picture(f"Map of {title}. {_KEY}", lines, _Drawing(plots)),
        Grid(("Room", "Name", "Holds"), rows),
    ]


def holds(world: World, room: Room, contents: Contents | None) -> str:
    """A room that nobody has entered has no contents yet, only what its adventure says."""
    now = contents or room
    written = ", ".join(f"{group.count} {group.foe}" for group in room.foes)
    parts = [
        bands_text(world.adventure, contents.foes) if contents else written,
        "treasure" if now.treasure else "",
        "hidden treasure" if now.hidden else "",
        f"trap: {now.trap.name}" if now.trap else "",
        f"oddity: {now.special.name}" if now.special else "",
    ]
    return "; ".join(filter(None, parts)) or "-"


def _way(way: Exit, mark: str = "") -> str:
    return f"{way.to}{mark}{_WAYS.get(way.kind, '')}"
