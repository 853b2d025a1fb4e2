"""Arranging a chronicle's public side: its chapters, and the news of each fighter."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from pbem.engine.story import Block, Bullets, Prose
from pbem.reports.chronicle.record import Chronicle, Turn

T = TypeVar("T")
TURNS_A_PAGE = 13


class Chapter(NamedTuple):
    """A season, or so much of one as fits a page."""

    page: str
    season: str
    turns: Sequence[Turn]


class Contents:
    """A name that the referee refused is left out, with the news that repeats it."""

    def __init__(self, chronicle: Chronicle) -> None:
        names_in, refused = _name_finder(chronicle.fighters), chronicle.refused_names
        self.fighters = [fighter for name, fighter in chronicle.fighters.items() if name not in refused]
        self.turns: dict[int, Turn] = {}
        self.mentions: dict[str, dict[int, list[str]]] = defaultdict(dict)
        """By fighter, and then by turn."""
        for turn in chronicle.turns:
            unfit = {name for name, turns in refused.items() if turn.number in turns}
            news = [line for line in turn.news if not names_in(line) & unfit]
            self.turns[turn.number] = replace(turn, news=news)
            for line in (*news, *_lines(turn.gazette)):
                for name in names_in(line):
                    if turn.number >= chronicle.fighters[name].joined:
                        self.mentions[name].setdefault(turn.number, []).append(line)
        self.chapters = _chapters(list(self.turns.values()))
        self.page_of = {turn.number: chapter.page for chapter in self.chapters for turn in chapter.turns}


def in_pages(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[start : start + TURNS_A_PAGE] for start in range(0, len(items), TURNS_A_PAGE)]


def _chapters(turns: Sequence[Turn]) -> list[Chapter]:
    *run, since = turns
    parts = [(name, part) for name, same in groupby(run, lambda t: t.season) for part in in_pages([*same])]
    season, last = parts.pop() if parts else ("", [])
    parts.append((season, [*last, since]))
    return [Chapter(f"gazette-{number}", *part) for number, part in enumerate(parts, 1)]


def _name_finder(names: Iterable[str]) -> Callable[[str], set[str]]:
    """Whole names only, and of two that begin alike the longer: `Runa 2` is no mention of `Runa`."""
    each = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"(?<!\w)(?:{each})(?!\w)")
    return lambda text: set(pattern.findall(text))


def _lines(gazette: Sequence[Block]) -> Iterator[str]:
    for block in gazette:
        if isinstance(block, Prose):
            yield block.text
        elif isinstance(block, Bullets):
            yield from block.items
