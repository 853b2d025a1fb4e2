"""Maps: a player's, of the levels that he is exploring, and the referee's, of everything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pbem.engine.events import Event
from pbem.engine.story import Block, Facts, Grid, Picture, Prose, Section
from pbem.games.swords.content.schema import Adventure, Dungeon, Exit, Room
from pbem.games.swords.delving.paths import known_exits
from pbem.games.swords.events.dungeon import RoomEntered, RoomSearched, room_label, room_name
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.keys import SHUT
from pbem.games.swords.same import Same
from pbem.games.swords.state import Bands, Contents, Site, Survey, World, bands_text, doorway
from pbem.games.swords.telling.drawing import Look, Plot, draw_map
from pbem.games.swords.view import View

_WAYS = {kind: f" ({kind})" for kind in ("stuck", "climb", "secret", "stairs", *SHUT)}
_KEY = (
    "? marks a room not yet seen, and red one with foes. Amber ways are stuck, blue a climb, purple secret."
)
_SHUT_KEY = " Red ways are locked, and green ones barred on one side."
_OUT = ", and a way out"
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
            maps.append(_level_map(Same(view.adventure), name, level, rooms, survey.secrets, survey.opened))
    return maps


@lru_cache(maxsize=256)
def _level_map(
    adventure: Same[Adventure],
    name: str,
    level: int,
    rooms: tuple[tuple[int, Bands], ...],
    secrets: tuple[tuple[int, int], ...],
    opened: tuple[tuple[int, int], ...],
) -> Section:
    """Those who delve together have the same map, which is made once."""
    dungeon, seen, doors = adventure.value.dungeons[name], dict(rooms), Survey(secrets=secrets)
    plots, lines, beyond = [], [], {}
    for number, foes in rooms:
        room = dungeon.rooms[number]
        if room.level == level:
            exits = _as_they_stand(number, known_exits(dungeon, doors, number), opened)
            is_way_out = room.way_out or number == dungeon.entrance
            look: Look = "foes" if foes else "entrance" if is_way_out else "seen"
            plots.append(Plot(number, look, exits))
            beyond.update({way.to: way.to in seen for way in exits})
            held = f" [{bands_text(adventure.value, foes)}]" if foes else ""
            ways = ", ".join(_way(way, "" if way.to in seen else "?") for way in exits)
            lines.append(
                f"{number} {room_name(room.name, number)}{held}: to {ways or 'nowhere'}{_OUT * room.way_out}"
            )
    drawn = {plot.room for plot in plots}
    plots += [
        Plot(room, "elsewhere" if is_seen else "unseen", [])
        for room, is_seen in beyond.items()
        if room not in drawn
    ]
    title = f"Map of {dungeon.name}: {dungeon.levels[level - 1].name}"
    return Section(title, [Picture(f"{title}. {_key(plots)}", lines, _Drawing(plots))])


def full_maps(world: World) -> list[Section]:
    """Every level of every dungeon, with what each room holds now."""
    sections = []
    for dungeon in world.adventure.dungeons.values():
        for number, level in enumerate(dungeon.levels, 1):
            rooms = [room for room in dungeon.rooms.values() if room.level == number]
            title = f"{dungeon.name}: {level.name} (depth {level.depth})"
            notes = [Prose(dungeon.notes, "Your notes")] * bool(dungeon.notes and number == 1)
            sections.append(Section(title, [*notes, *_full_level(world, dungeon, rooms, title)]))
    return sections


def _full_level(world: World, dungeon: Dungeon, rooms: list[Room], title: str) -> list[Block]:
    site = world.sites.get(dungeon.name) or Site()
    plots, lines, rows = [], [], []
    for room in rooms:
        contents, exits = site.rooms.get(room.number), _as_they_stand(room.number, room.exits, site.forced)
        look: Look = "foes" if (contents or room).foes else "seen" if contents else "unseen"
        plots.append(Plot(room.number, look, exits))
        name = room_name(room.name, room.number)
        lines.append(
            f"{room.number} {name}: to {', '.join(map(_way, exits)) or 'nowhere'}{_OUT * room.way_out}"
        )
        rows.append((room.number, name, holds(world, room, contents)))
    elsewhere = [way.to for room in rooms for way in room.exits if dungeon.rooms[way.to].level != room.level]
    plots += [Plot(room, "elsewhere", []) for room in dict.fromkeys(elsewhere)]
    notes = [
        (room_label(room.name, room.number), " ".join(said))
        for room in rooms
        if (said := [*filter(None, [room.notes]), *_shut_doors(world, dungeon, room)])
    ]
    return [
        Picture(f"Map of {title}. {_key(plots)}", lines, _Drawing(plots)),
        Grid(("Room", "Name", "Holds"), rows),
        *[Facts(notes)] * bool(notes),
    ]


def _shut_doors(world: World, dungeon: Dungeon, room: Room) -> Iterator[str]:
    for way in room.exits:
        if way.kind not in SHUT or world.is_open(dungeon.name, room.number, way.to):
            continue
        if way.opens_from == room.number:
            yield f"The barred door to {way.to} opens from this side."
        elif way.kind == "locked" and room.number < way.to:
            needs = Goods(things=way.keys) or "your UNLOCK"
            bearers = [
                name for name, each in world.fighters.items() if set(way.keys) & set(each.goods.things)
            ]
            yield f"The door to {way.to} needs {needs}."
            yield from (f"{name} has a key to it." for name in bearers)


def _as_they_stand(room: int, exits: Sequence[Exit], opened: Sequence[tuple[int, int]]) -> list[Exit]:
    """A locked or barred door that has been opened is a door like any other."""
    return [Exit(w.to, "door") if w.kind in SHUT and doorway(room, w.to) in opened else w for w in exits]


def _key(plots: Sequence[Plot]) -> str:
    return _KEY + _SHUT_KEY * any(way.kind in SHUT for plot in plots for way in plot.exits)


def holds(world: World, room: Room, contents: Contents | None) -> str:
    """A room that nobody has entered has no contents yet, only what its adventure says."""
    now = contents or room
    written = ", ".join(f"{group.count} {group.foe}" for group in room.foes)
    parts = [
        bands_text(world.adventure, contents.foes) if contents and not contents.foes_due else written,
        "treasure" if now.treasure else "",
        "hidden treasure" if now.hidden else "",
        f"trap: {now.trap.name}" if now.trap else "",
        f"oddity: {now.special.name}" if now.special else "",
        "halts the party" if room.halts else "",
    ]
    return "; ".join(filter(None, parts)) or "-"


def _way(way: Exit, mark: str = "") -> str:
    return f"{way.to}{mark}{_WAYS.get(way.kind, '')}"
