"""Making the export's keyholes and one-way doors into doors that a party can get through."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pbem.engine.text import plural
from pbem.games.swords.content.maps import reachable
from pbem.games.swords.content.onepage.layout import DOUBLE, PLAIN, Layout, Space, Way
from pbem.games.swords.content.onepage.notes import Meaning, is_key

Meanings = Mapping[Space, Sequence[Meaning]]


def fit_locks(layout: Layout, meanings: Meanings, assumed: list[str]) -> dict[Way, int]:
    """Locks each door that a note gives keyholes, and returns how many each has."""
    holes = {}
    for space in layout.spaces:
        for note, meaning in zip(space.notes, meanings.get(space, ()), strict=True):
            if not meaning.keyholes:
                continue
            if way := _door_meant(space, meaning):
                way.kind, holes[way] = "locked", meaning.keyholes
            else:
                assumed.append(f'No door fits the note "{note.text}", so none is locked for it.')
    return holes


def _door_meant(space: Space, meaning: Meaning) -> Way | None:
    """The one on the wall that is named, and by choice the double door, which is the generator's gate."""
    fitting = {}
    for way in space.ways:
        if way.door and way.kind in PLAIN:
            outward = 1 if way.ends[0] is space else -1
            faces = (way.door.dir.x * outward, way.door.dir.y * outward) == meaning.facing
            if faces or (way.door.type == DOUBLE and not meaning.facing):
                fitting[way] = way.door.type == DOUBLE, way.kind == "door"
    return max(fitting, key=fitting.__getitem__, default=None)


def cut_keys(
    layout: Layout,
    meanings: Meanings,
    holes: Mapping[Way, int],
    names: Mapping[Space, str],
    assumed: list[str],
) -> None:
    """Walks in from the entrance. Each lock takes keys that can be had by then, and no door is left that
    keeps a party out for good."""
    passed: set[Way] = set()
    used = Counter[str]()

    def onward(space: Space) -> list[Space]:
        return [way.beyond(space) for way in space.ways if way in passed or _opens(way, space)]

    while True:
        reached = reachable(layout.entrance, onward)
        near = [space for space in layout.spaces if space in reached]
        ways = [(space, way) for space in near for way in space.ways if way not in passed]
        locks = [(space, way) for space, way in ways if way.kind == "locked"]
        bars = [(space, way) for space, way in ways if way.beyond(space) not in reached]
        if not (locks or bars):
            return
        space, way = (locks or bars)[0]
        door = f"The door from {names[space]} to {names[way.beyond(space)]}"
        passed.add(way)
        if way.kind == "barred":
            way.ends = way.ends[::-1]
            assumed.append(f"{door} opens from the near side, since nothing else leads beyond it.")
            continue
        items = (item for each in near for m in meanings.get(each, ()) for item in (*m.items, *m.hidden))
        way.keys = tuple((Counter(filter(is_key, items)) - used).elements())[: holes[way]]
        used.update(way.keys)
        has = f"{door} has {plural(holes[way], 'keyhole')}"
        if not way.keys:
            way.kind = "stuck"
            assumed.append(f"{has}, but no key lies on this side of it, so it is a stuck door.")
        elif len(way.keys) < holes[way]:
            assumed.append(f"{has}, but opens to the {plural(len(way.keys), 'key')} on this side of it.")


def _opens(way: Way, space: Space) -> bool:
    return way.kind != "locked" and (way.kind != "barred" or way.ends[1] is space)
