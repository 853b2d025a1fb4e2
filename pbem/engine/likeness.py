"""Whether typed words stand for a name: by any distinctive word of it, and across one slip."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from pbem.engine.text import fold

IN_PART, SLIP = 1, 5
"""What it costs a reading to leave out some of a name, and to mend a word."""
_LINKS = frozenset(["a", "an", "the", "of", "my", "and", "in", "on", "at", "to", "for", "with"])
# Alone, these name nothing in particular, and they are too common to be slips.
_COMMON = _LINKS | frozenset(
    re.split(
        r"\s+",
        """me you him her it us them this that there here then than they their those these what when
        one all some any more own other not now out off back down well will room place thing town home""",
    )
)


@lru_cache(maxsize=2**15)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", fold(name).replace("'", "")))


def one_slip(typed: str, word: str) -> bool:
    """One letter is wrong, missing or extra, or two are swapped."""
    if abs(len(typed) - len(word)) > 1 or typed == word:
        return False
    same = next(n for n, (a, b) in enumerate(zip_longest(typed, word)) if a != b)
    a, b = typed[same:], word[same:]
    return a[1:] in (b[1:], b) or a == b[1:] or a[1::-1] + a[2:] == b


def _cost(typed: str, word: str) -> int | None:
    singulars = (typed, typed.removesuffix("s"), typed.removesuffix("es"))
    if word in singulars:
        return 0
    if len(word) < 4 or typed in _COMMON or (typed[0] != word[0] and len(word) < 6):
        return None
    completed = typed[:-2] == word  # Autocorrect makes Hilton of Hilt.
    return SLIP if completed or any(one_slip(each, word) for each in singulars) else None


@lru_cache(maxsize=2**15)
def may_begin(typed: str, name: str) -> bool:
    """If not, nothing that starts with this word has any `beginnings`."""
    return any(_cost(typed, word) is not None for word in words_of(name))


def beginnings(typed: Iterable[str], name: str) -> Iterator[tuple[int, int]]:
    """How many of the typed words can stand for the name, and at what cost. There may be several answers."""
    words = words_of(name)
    wanted = {word for word in words if word not in _LINKS}
    left, slips, distinctive = iter(words), 0, False
    for count, each in enumerate(typed, 1):
        fits = ((word, cost) for word in left if (cost := _cost(each, word)) is not None)
        word, cost = next(fits, ("", 0))
        if not word or (slips := slips + cost) > SLIP:
            return
        wanted.discard(word)
        distinctive |= word not in _COMMON and len(word) > 2 and not word.isdigit()
        if not wanted or (distinctive and word not in _LINKS):
            yield count, slips + IN_PART * bool(wanted)


def alike(typed: str, names: Iterable[str]) -> list[str]:
    """The names that all of these words fit best."""
    words: Sequence[str] = [word for word in words_of(typed[:200]) if word not in _LINKS]
    costs = {name: cost for name in names for count, cost in beginnings(words, name) if count == len(words)}
    return [name for name, cost in costs.items() if cost == min(costs.values())]
