"""The notation of phrasings.

    "Explore {named_place}"
    GO {place}; EXPLORE <- (explore|delve into) {place} [again]
        <- raid {place}

Right of the arrow is a pattern: words, `(one|of these)`, `[optional]`, `{slot}`, and `*` for several.
Left of it is what the words stand for, with `;` between orders. A line that begins with the arrow stands
for the same as the one above it, and a line with no arrow stands for its own words. One that begins with
`...` goes on from the one above. One in double quotes is an example for `HELP`, and may have slots of names.
The first word of a name stands for it, except in a slot whose name ends in `_phrase`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

_PIECE = re.compile(r"\{\w+\}|[][()|*]|[^][()|*{}\s]+")
_CONTINUED = re.compile(r"\n *\.\.\. ")
_EXAMPLE = re.compile(r'^ *"(.*)"$', re.MULTILINE)


class Trust(IntEnum):
    """How much else must be understood before a reading is acted on. Otherwise the player is asked."""

    SURE = 0
    IN_ITS_SENTENCE = 1
    IN_ITS_MAIL = 2
    """Written as `~` before the orders, for words that ordinary talk has too."""
    NEVER = 3
    """Written as `?`."""


@dataclass(frozen=True)
class Slot:
    name: str

    @cached_property
    def term(self) -> str:
        """`{order2}` is a second `{order}`."""
        return self.name.rstrip("0123456789")


@dataclass(frozen=True)
class Choice:
    """Runs of parts, of which one must match. A plain string is a word."""

    runs: tuple[tuple[Part, ...], ...]
    repeats: bool = False

    @cached_property
    def by_first_word(self) -> dict[str, list[tuple[Part, ...]]]:
        """Runs that begin with anything but a word are under the empty string."""
        index: dict[str, list[tuple[Part, ...]]] = {"": []}
        for run in self.runs:
            index.setdefault(run[0] if run and isinstance(run[0], str) else "", []).append(run)
        return index


Part = str | Slot | Choice


@dataclass(frozen=True)
class Phrasing:
    pattern: Choice
    template: str | None
    trust: Trust = Trust.SURE
    cost: int = 0
    """Of two readings of the same words, the cheaper wins."""

    @cached_property
    def nests(self) -> bool:
        """Whether it holds another order."""
        return "{order" in (self.template or "") or "{single" in (self.template or "")


@cache
def phrasings_in(text: str) -> tuple[Phrasing, ...]:
    """Raises `ValueError` for a pattern whose brackets do not pair."""
    found: list[Phrasing] = []
    template, trust = "", Trust.SURE
    for line in filter(str.strip, _CONTINUED.sub(" ", _EXAMPLE.sub("", text)).split("\n")):
        left, arrow, right = line.rpartition("<-")
        if left := left.strip():
            trust = {"~": Trust.IN_ITS_MAIL, "?": Trust.NEVER}.get(left[0], Trust.SURE)
            template = left.lstrip("~? ")
        pieces = [*_PIECE.findall(right), "\n"][::-1]
        try:
            pattern = _choice(pieces, "\n")
        except IndexError:
            raise ValueError(f"The brackets of this phrasing do not pair: {line.strip()}") from None
        found.append(Phrasing(pattern, template, trust) if arrow else Phrasing(pattern, None))
    return tuple(found)


def examples_in(text: str) -> list[str]:
    return _EXAMPLE.findall(text)


def _choice(pieces: list[str], closer: str) -> Choice:
    """Takes from the end of the list, up to the closing bracket."""
    runs: list[list[Part]] = [[]]
    while (piece := pieces.pop()) != closer:
        run = runs[-1]
        if piece == "|":
            runs.append([])
        elif piece == "*":
            run[-1] = Choice(((run[-1],),), repeats=True)
        elif piece in "([":
            run.append(_choice(pieces, ")" if piece == "(" else "]"))
        elif piece in ")]":
            raise IndexError
        else:
            run.append(Slot(piece[1:-1]) if piece[0] == "{" else piece.lower())
    return Choice(tuple(map(tuple, runs)) + ((),) * (closer == "]"))
