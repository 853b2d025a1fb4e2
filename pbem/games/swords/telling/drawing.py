"""Drawing a level as a small palette PNG. Its own parchment ground makes it legible on light and dark."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Literal, NamedTuple

from pbem.games.swords.content.schema import Exit
from pbem.games.swords.telling.layout import COLUMNS, lay_out

if TYPE_CHECKING:
    from PIL.Image import Image

Look = Literal["seen", "entrance", "foes", "unseen", "elsewhere"]
Colour = tuple[int, int, int]


class Plot(NamedTuple):
    room: int
    look: Look
    exits: list[Exit]


_CELL, _BOX = (80, 64), (52, 36)
_GROUND, _INK = (244, 236, 216), (52, 42, 32)
_FILLS: dict[Look, Colour] = {
    "seen": (255, 253, 246),
    "entrance": (190, 224, 180),
    "foes": (240, 160, 148),
    "unseen": _GROUND,
    "elsewhere": (206, 200, 188),
}
_LINES = {
    "stuck": (204, 128, 0),
    "climb": (40, 104, 196),
    "secret": (148, 64, 176),
    "locked": (196, 32, 40),
    "barred": (0, 132, 120),
    "stairs": (128, 120, 108),
}
_SHADES = 4
"""From each fill toward the ink, to smooth the figures."""


def _shade(fill: Colour, step: int) -> Colour:
    red, green, blue = (tone + (ink - tone) * step // _SHADES for tone, ink in zip(fill, _INK, strict=True))
    return red, green, blue


_PALETTE = [_GROUND, _INK, *_LINES.values(), *(_shade(f, n) for f in _FILLS.values() for n in range(_SHADES))]


def draw_map(plots: Sequence[Plot]) -> bytes:
    from PIL import Image, ImageDraw  # Slow to import, and most commands draw nothing.

    cells = lay_out({plot.room: [way.to for way in plot.exits] for plot in plots})
    columns, rows = zip(*cells.values(), strict=True)
    left = (COLUMNS - 1 - max(columns) - min(columns)) * _CELL[0] // 2
    centres = {
        room: (left + x * _CELL[0] + _CELL[0] // 2, (y - min(rows)) * _CELL[1] + _CELL[1] // 2)
        for room, (x, y) in cells.items()
    }
    image = Image.new("P", (COLUMNS * _CELL[0], (max(rows) - min(rows) + 1) * _CELL[1]))
    image.putpalette([tone for colour in _PALETTE for tone in colour])
    pen = ImageDraw.Draw(image)
    for plot in plots:
        for way in plot.exits:
            start, end = sorted((centres[plot.room], centres[way.to]))
            pen.line(_passage(start, end), _PALETTE.index(_LINES.get(way.kind, _INK)), width=3)
    for plot in plots:
        x, y = centres[plot.room]
        image.paste(_tile(plot.room, plot.look), (x - _BOX[0] // 2, y - _BOX[1] // 2))
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _passage(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """Straight between neighbours. A longer way keeps to the gaps between rooms, so as to pass under none."""
    (x1, y1), (x2, y2) = start, end
    if x2 - x1 <= _CELL[0] and abs(y2 - y1) <= _CELL[1]:
        return [start, end]
    across, down = _CELL[0] // 2 - 5, (_CELL[1] // 2 - 5) * (1 if y2 >= y1 else -1)
    if y1 == y2:
        return [start, (x1 + across, y1 + down), (x2 - across, y2 + down), end]
    lane = x2 - across if x2 > x1 else x1 + across
    return [start, (x1 + across, y1 + down), (lane, y1 + down), (lane, y2 - down), end]


@lru_cache(maxsize=1024)
def _tile(room: int, look: Look) -> Image:
    from PIL import Image, ImageDraw, ImageFont

    label = f"{room}?" if look == "unseen" else str(room)
    ink = Image.new("L", _BOX)
    pen = ImageDraw.Draw(ink)
    pen.rectangle((0, 0, _BOX[0] - 1, _BOX[1] - 1), outline=128 if look == "unseen" else 255, width=2)
    pen.text(
        (_BOX[0] / 2, _BOX[1] / 2), label, 255, ImageFont.load_default(22 if len(label) < 4 else 16), "mm"
    )
    shades = [_PALETTE.index(_shade(_FILLS[look], (tone * _SHADES + 127) // 255)) for tone in range(256)]
    return Image.frombytes("P", _BOX, ink.point(shades).tobytes())
