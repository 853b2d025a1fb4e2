"""Names and plain descriptions for rooms that the export only draws."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, product

from pbem.games.swords.content.onepage.export import Export, Rect
from pbem.games.swords.content.onepage.layout import Space

_FEATURES = re.compile(
    r"""\b(altar|basket|book|cage|carving|chest|crate|doll|fountain|fresco|gate|idol|lectern|locker|machine
    |mirror|mosaic|mural|painting|pedestal|pentagram|pool|puddle|sarcophagus|sculpture|statue|tapestry|throne
    |trunk|well)\b""",
    re.X,
)
_ADJECTIVES = """
    Dusty Quiet Cold Dim Bare Grey Low High Cracked Echoing Sooty Mossy Narrow Vaulted Tiled Crumbling Musty
    Draughty Pale Black Old Still Rough Sunken
"""


class Namer:
    """A name says only what can be seen in the room. Each is different, and none begins with another."""

    def __init__(self, export: Export, rooms: Sequence[Space]) -> None:
        self._water = {point.cell for point in export.water}
        self._columns = {point.cell for point in export.columns}
        self._middle = [
            sum(axis) // len(rooms) for axis in zip(*(_centre(r.rect) for r in rooms), strict=True)
        ]
        self._taken: set[str] = set()

    def name(self, space: Space, seen: str, role: str = "") -> str:
        name = next(name for name in self._names(space, seen, role) if name not in self._taken)
        self._taken.add(name)
        return name

    def describe(self, space: Space) -> str:
        rect = space.rect
        if space.is_corridor:
            return "Passages meet here." if space.ways[2:] else "A short passage."
        shape = (
            f"A round room, {rect.w * 10} feet across"
            if rect.rotunda
            else f"A room of {rect.w * 10} by {rect.h * 10} feet"
        )
        wet = self._wet(rect)
        has = ["columns"] * self._has_columns(rect) + ["water on the floor"] * bool(wet)
        return f"{shape}{', with ' * bool(has)}{' and '.join(has)}."

    def _names(self, space: Space, seen: str, role: str) -> Iterator[str]:
        rect, nouns = space.rect, _nouns(space)
        firsts = [role] * bool(role) + [word.title() for word in _FEATURES.findall(seen)]
        if not space.is_corridor:
            firsts += ["Pillared"] * self._has_columns(rect)
            firsts += ["Flooded"] * (2 * self._wet(rect) > rect.w * rect.h)
        firsts.append(self._quarter(rect))
        yield from (f"{first} {nouns[0]}" for first in firsts)
        adjectives = _ADJECTIVES.split()
        turned = len(self._taken) % len(adjectives)
        adjectives = adjectives[turned:] + adjectives[:turned]
        yield from (f"{first} {noun}" for noun, first in product(nouns, adjectives))
        yield from (
            f"{one} {other} {nouns[0]}" for one, other in product(adjectives, repeat=2) if one != other
        )
        yield from (f"{nouns[0]} {number}" for number in count(1000))

    def _wet(self, rect: Rect) -> int:
        return len(self._water.intersection(rect.cells))

    def _has_columns(self, rect: Rect) -> bool:
        return not self._columns.isdisjoint(rect.cells)

    def _quarter(self, rect: Rect) -> str:
        east, south = (own - middle for own, middle in zip(_centre(rect), self._middle, strict=True))
        if abs(east) > abs(south):
            return "East" if east > 0 else "West"
        return "South" if south > 0 else "North"


def _centre(rect: Rect) -> tuple[int, int]:
    return rect.x + rect.w // 2, rect.y + rect.h // 2


def _nouns(space: Space) -> tuple[str, ...]:
    short, long = sorted((space.rect.w, space.rect.h))
    if short == 1:
        return ("Junction", "Crossing") if space.ways[2:] else ("Passage", "Corridor")
    if space.rect.rotunda:
        return "Rotunda", "Dome"
    if long >= 2 * short:
        return "Gallery", "Arcade"
    if short * long >= 25:
        return "Hall", "Court"
    return ("Chamber", "Vault") if short * long > 9 else ("Cell", "Closet")
