"""From cells to rooms and the ways between them. A corridor that only joins two rooms becomes an exit."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.games.swords.content.onepage.export import Cell, Door, Export, Note, Rect
from pbem.games.swords.content.schema import ExitKind

WAY_OUT, DOUBLE, STAIRS_DOWN = 3, 5, 8
_KINDS: dict[int, ExitKind] = {
    0: "open",
    1: "door",
    2: "open",
    WAY_OUT: "open",
    4: "barred",
    DOUBLE: "door",
    6: "secret",
    7: "barred",
    STAIRS_DOWN: "stairs",
    9: "stairs",
}
PLAIN: tuple[ExitKind, ...] = ("open", "door", "stairs")
"""They cost nothing. Of two on one corridor, the later here is what the exit is called."""
_EASIEST_FIRST = (*PLAIN, "stuck", "locked", "barred", "secret")
_MOST_FORKS = 6


@dataclass(eq=False)
class Space:
    """A room or a stretch of corridor."""

    rect: Rect
    notes: list[Note] = field(default_factory=list)
    ways: list["Way"] = field(default_factory=list)
    outer_doors: list[Door] = field(default_factory=list)
    """Those that lead off the map."""

    @property
    def is_corridor(self) -> bool:
        return min(self.rect.w, self.rect.h) == 1 and not self.notes


@dataclass(eq=False)
class Way:
    ends: tuple[Space, Space]
    """A barred door opens from the second."""
    kind: ExitKind
    door: Door | None = None
    keys: tuple[str, ...] = ()

    def beyond(self, space: Space) -> Space:
        return self.ends[self.ends[0] is space]

    def lay(self) -> None:
        for end in self.ends:
            end.ways.append(self)

    def lift(self) -> None:
        for end in self.ends:
            end.ways.remove(self)


class Layout:
    def __init__(self, export: Export, assumed: list[str], left_out: list[str]) -> None:
        self._assumed, self._left_out = assumed, left_out
        doors = {(door.x, door.y) for door in export.doors}
        rects = [rect for rect in export.rects if rect.w * rect.h > 1 or (rect.x, rect.y) not in doors]
        self.spaces = [Space(rect) for rect in rects or export.rects[:1]]
        self._at: dict[Cell, Space] = {}
        self._join_floors(doors)
        self._hang(export.doors)
        for note in export.notes:
            self._pin(note)
        self.entrance = self._find_entrance()

    def in_walking_order(self) -> list[Space]:
        """Those that the entrance leads to. What lies behind secret doors comes last, to leave no gaps."""
        order = {self.entrance: None}
        for secretly in (False, True):
            for space in (waiting := list(order)):
                for way in space.ways:
                    if (beyond := way.beyond(space)) not in order and (secretly or way.kind != "secret"):
                        order[beyond] = None
                        waiting.append(beyond)
        return list(order)

    def simplify(self) -> None:
        reached = set(self.in_walking_order())
        for space in self.spaces:
            if space not in reached:
                notes = "".join(f' Its note was: "{note.text}"' for note in space.notes)
                self._left_out.append(f"No door leads to {_named(space.rect)}.{notes}")
        self.spaces, dead_ends = self.in_walking_order(), sum(map(self._is_dead_end, reached))
        for step in (self._shorten, self._merge):
            before = None
            while before != len(self.spaces):
                before = len(self.spaces)
                self.spaces = [each for each in self.spaces if not (each.is_corridor and step(each))]
        if dead_ends:
            self._left_out.append(f"Corridors that lead nowhere: {dead_ends}.")

    def doubled(self) -> Iterator[Way]:
        """Lifts all but the easiest of several ways between the same two rooms, and gives those lifted."""
        for space in self.spaces:
            joined = set()
            for way in sorted(space.ways, key=lambda way: _EASIEST_FIRST.index(way.kind)):
                if way.beyond(space) in joined:
                    way.lift()
                    yield way
                joined.add(way.beyond(space))

    def _join_floors(self, doors: set[Cell]) -> None:
        """The generator puts a wall or a door between any two, so those that touch are open to each other."""
        touching: dict[tuple[Space, Space], None] = {}
        for space in self.spaces:
            for x, y in space.rect.cells:
                for near in ((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                    if self._at.get(near, space) is not space and doors.isdisjoint([near, (x, y)]):
                        touching[self._at[near], space] = None
                self._at.setdefault((x, y), space)
        for ends in touching:
            Way(ends, "open").lay()

    def _hang(self, doors: list[Door]) -> None:
        cells = {(door.x, door.y) for door in doors}
        for door in doors:
            (dx, dy), name = door.dir.cell, f"The door at {door.x}, {door.y}"
            ahead = door.x + dx, door.y + dy
            if ahead in cells and ahead not in self._at:  # Two in a row need somewhere to stand between them.
                self._at[ahead] = Space(Rect(*ahead, 1, 1))
                self.spaces.append(self._at[ahead])
            near = self._at.get((door.x, door.y)) or self._at.get((door.x - dx, door.y - dy))
            far = self._at.get(ahead)
            if door.type not in _KINDS:
                self._assumed.append(
                    f"{name} is of the unknown type {door.type}, and is taken as a plain door."
                )
            if near and far and near is not far:
                Way((near, far), _KINDS.get(door.type, "door"), door).lay()
            elif (inside := near or far) and door.type in (WAY_OUT, STAIRS_DOWN):
                inside.outer_doors.append(door)
            else:
                self._left_out.append(f"{name} does not join two rooms.")

    def _pin(self, note: Note) -> None:
        (x, y), space = note.pos.cell, self._at.get(note.pos.cell)
        if space is None:
            space = min(self.spaces, key=lambda each: _distance(each.rect, x, y))
            self._assumed.append(f'The note "{note.text}" lies in no room, and is given to the nearest.')
        space.notes.append(note)

    def _find_entrance(self) -> Space:
        """The generator starts at 0, 0. Any other way out is a rear entrance."""
        outs = [(door, space) for space in self.spaces for door in space.outer_doors if door.type == WAY_OUT]
        if not outs:
            self._assumed.append("It has no way out, so the room nearest to 0, 0 is the entrance.")
            return min(self.spaces, key=lambda each: _distance(each.rect, 0, 0))
        door, space = min(outs, key=lambda out: abs(out[0].x) + abs(out[0].y))
        space.outer_doors.remove(door)
        return space

    def _is_dead_end(self, space: Space) -> bool:
        is_bare = space.is_corridor and not space.outer_doors and space is not self.entrance
        return is_bare and len(space.ways) == 1

    def _shorten(self, corridor: Space) -> bool:
        """Whether it has been done away with, as one that ends or that only joins two others."""
        ways, leads_off = list(corridor.ways), bool(corridor.outer_doors) or corridor is self.entrance
        if len(ways) == 1 and (ways[0].kind in PLAIN or not leads_off):
            self._absorb(corridor, ways[0])
            return True
        if leads_off or len(ways) != 2 or all(way.kind not in PLAIN for way in ways):
            return False
        self._absorb(corridor, min(ways, key=lambda way: _EASIEST_FIRST.index(way.kind)))
        return True

    def _merge(self, corridor: Space) -> bool:
        """Whether it has become part of the next corridor, so that forks close together are one room."""
        for way in corridor.ways:
            other = way.beyond(corridor)
            onward = [each.beyond(end) for end in way.ends for each in end.ways if each is not way]
            if way.kind in PLAIN and other.is_corridor and len(onward) == len(set(onward)) <= _MOST_FORKS:
                self._absorb(corridor, way)
                return True
        return False

    def _absorb(self, corridor: Space, through: Way) -> None:
        """Gives all that a corridor has to whatever lies beyond one of its ways."""
        heir = through.beyond(corridor)
        through.lift()
        heir.outer_doors += corridor.outer_doors
        if corridor is self.entrance:
            self.entrance = heir
        for way in list(corridor.ways):
            way.lift()
            first, second = (heir if end is corridor else end for end in way.ends)
            if first is not second:
                way.ends = first, second
                way.lay()


def _distance(rect: Rect, x: int, y: int) -> int:
    return max(rect.x - x, 0, x - rect.x - rect.w + 1) + max(rect.y - y, 0, y - rect.y - rect.h + 1)


def _named(rect: Rect) -> str:
    return f"the {rect.w} by {rect.h} space at {rect.x}, {rect.y}"
