"""Every mistake in a file, gathered so that one reading shows them all."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.text import fold, listed, one_line

# Guessing is slow, and past this many mistakes nobody is reading the guesses.
_MOST_GUESSES = 200


class Where(NamedTuple):
    """An entry's address, such as `pit.toml: dungeon "The Pit", room "Gate", exits`."""

    source: str
    path: tuple[str, ...] = ()

    def at(self, step: str) -> "Where":
        return Where(self.source, (*self.path, step))

    def entry(self, kind: str, name: object, number: int) -> "Where":
        """An entry of a list, by its name if it has one."""
        return self.at(f"{kind} {quoted(name) if isinstance(name, str) and name else number}")

    def __str__(self) -> str:
        return f"{self.source}: {', '.join(self.path)}" if self.path else self.source


class Mistakes:
    def __init__(self) -> None:
        self._lines: dict[str, None] = {}

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, where: Where, cause_and_mend: str) -> None:
        self._lines[one_line(f"{where}: {cause_and_mend}")] = None

    def unknown(self, where: Where, what: str, written: str, known: Collection[str], mend: str = "") -> str:
        """Notes a name that is not among the known ones. Returns the likeliest meant, or ""."""
        folded = {fold(name): name for name in known} if len(self) < _MOST_GUESSES else {}
        close = get_close_matches(fold(written[:80]), folded, n=1, cutoff=0.7)
        guess = folded[close[0]] if close else ""
        if guess:
            mend = f"Did you mean {quoted(guess)}?"
        elif not mend:
            mend = f"Use {listed(list(known), 'or')}."
        self.add(where, f"There is no {what} {quoted(written)}. {mend}")
        return guess

    def refuse_if_any(self) -> None:
        if self._lines:
            raise Refused("\n".join(self._lines))


def quoted(value: object) -> str:
    text = one_line(str(value)[:200])
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'
