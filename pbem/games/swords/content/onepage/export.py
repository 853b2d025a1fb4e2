"""The export as a file: its entries, and what is wrong with them."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from pbem.content.mistakes import Mistakes, Where, quoted
from pbem.content.reader import LONGEST_LIST
from pbem.engine.errors import Refused
from pbem.engine.text import one_line

LONGEST_SIDE = 200
MOST_CELLS = 200_000
LONGEST_TEXT = 1500
_AGAIN = "Export it again as JSON from the generator"

Cell = tuple[int, int]
Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Place = Annotated[float, Meta(ge=-1e6, le=1e6)]
Words = Annotated[str, Meta(max_length=LONGEST_TEXT)]
E = TypeVar("E")


class Point(Struct, frozen=True):
    x: Place
    y: Place

    @property
    def cell(self) -> Cell:
        return int(self.x // 1), int(self.y // 1)


class Rect(Struct, frozen=True):
    """A room, a corridor, or the one cell that a door stands in."""

    x: int
    y: int
    w: Side
    h: Side
    rotunda: bool = False

    @property
    def cells(self) -> list[Cell]:
        return [(x, y) for x in range(self.x, self.x + self.w) for y in range(self.y, self.y + self.h)]


class Door(Struct, frozen=True):
    x: int
    y: int
    dir: Point
    type: int = 0


class Note(Struct, frozen=True):
    text: Words
    pos: Point
    ref: Words | int = ""


class Export(Struct, frozen=True):
    title: str
    story: str
    rects: list[Rect]
    doors: list[Door]
    notes: list[Note]
    columns: list[Point]
    water: list[Point]


_SHAPES: dict[type, str] = {
    Rect: f'{{"x": 0, "y": 1, "w": 3, "h": 4}}, with sides from 1 to {LONGEST_SIDE}',
    Door: '{"x": 0, "y": 0, "dir": {"x": 0, "y": 1}, "type": 1}',
    Note: f'{{"text": "...", "pos": {{"x": 1.5, "y": 2}}}}, with at most {LONGEST_TEXT:,} characters',
    Point: '{"x": 1, "y": 2}',
}


def read_export(text: str, source: str) -> Export:
    """Or one `Refused`, with a line for each entry that cannot be read."""
    written, where, mistakes = _parse(text, source), Where(source), Mistakes()
    if not isinstance(written, dict) or not written.get("rects"):
        raise Refused(f'{source}: It has no "rects", so it is no One Page Dungeon export. {_AGAIN}.')
    title, story = (written.get(key) or "" for key in ("title", "story"))
    for key, words in (("title", title), ("story", story)):
        if not isinstance(words, str) or len(words) > LONGEST_TEXT:
            mistakes.add(where.at(key), f"Make it text in quotes, of at most {LONGEST_TEXT:,} characters.")
    export = Export(
        one_line(str(title)),
        one_line(str(story)),
        _entries(mistakes, where, written, "rects", Rect),
        _entries(mistakes, where, written, "doors", Door),
        _entries(mistakes, where, written, "notes", Note),
        _entries(mistakes, where, written, "columns", Point, MOST_CELLS),
        _entries(mistakes, where, written, "water", Point, MOST_CELLS),
    )
    if sum(rect.w * rect.h for rect in export.rects) > MOST_CELLS:
        mistakes.add(where.at("rects"), f"They cover over {MOST_CELLS:,} cells. Export a smaller dungeon.")
    mistakes.refuse_if_any()
    return export


def _parse(text: str, source: str) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        near = quoted(error.doc[max(0, error.pos - 25) : error.pos + 25])
        raise Refused(
            f"{source}: line {error.lineno}, column {error.colno}, near {near}: This is not JSON "
            f"({error.msg.removesuffix(' at')}). It may be cut short. {_AGAIN}."
        ) from None
    except (RecursionError, ValueError):
        raise Refused(f"{source}: It nests too deeply or has a huge number. {_AGAIN}.") from None


def _entries(
    mistakes: Mistakes,
    where: Where,
    written: dict[str, Any],
    key: str,
    kind: type[E],
    most: int = LONGEST_LIST,
) -> list[E]:
    entries = written.get(key) or []
    if not isinstance(entries, list) or len(entries) > most:
        mistakes.add(where.at(key), f"Make it a list in [brackets], of at most {most:,} entries.")
        return []
    sound = []
    for number, entry in enumerate(entries, 1):
        at = where.at(f"{key}, entry {number}")
        try:
            sound.append(read := msgspec.convert(entry, kind, strict=False))
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = re.sub(r"^(.*) - at `\$\.(.*)`$", r"\2: \1", str(error)).replace("`", "")
            mistakes.add(at, f"{cause}. Write it like {_SHAPES[kind]}, or export it again.")
        else:
            if isinstance(read, Door) and sorted(map(abs, (read.dir.x, read.dir.y))) != [0, 1]:
                mistakes.add(
                    at,
                    "Its dir is along no wall. Make one of x and y 0, and the other 1 or -1.",
                )
    return sound
