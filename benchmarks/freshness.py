"""How much of the story a reader has had before."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

SHORTEST = 5
"""Words in a sentence that counts."""
_LEAD = re.compile(r"^Days? [0-9]+(?:-[0-9]+)?: ")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][”\"])\s+")
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b")

Stories = Sequence[Sequence[str]]
"""The `story` of each of one reader's reports, oldest first."""


class Repetition(NamedTuple):
    repeated: int
    sentences: int

    @property
    def share(self) -> float:
        return self.repeated / max(1, self.sentences)


def repeated_sentences(stories: Stories, names: Iterable[str], last: float = 0.25) -> list[tuple[str, bool]]:
    """Each sentence of the `last` share of the reports, blanked, and whether he had had it by then."""
    longest_first = sorted(names, key=len, reverse=True)
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
    had: set[str] = set()
    found = []
    for turn, story in enumerate(stories):
        for text in (each for paragraph in story for each in _SENTENCE_END.split(_LEAD.sub("", paragraph))):
            blanked = _NUMBER.sub("#", named.sub("@", text).lower())
            if len(blanked.split()) >= SHORTEST:
                if turn >= len(stories) * (1 - last):
                    found.append((blanked, blanked in had))
                had.add(blanked)
    return found


def repetition(readers: Iterable[Stories], names: Iterable[str], last: float = 0.25) -> Repetition:
    """Over the readers of one campaign, whose fighters had these names."""
    names = list(names)
    found = [again for stories in readers for _, again in repeated_sentences(stories, names, last)]
    return Repetition(sum(found), len(found))
