"""How much of the story a reader has had before: `python -m benchmarks.freshness [YEARS]`.

Each year is 52 turns of the default adventure, played by the demo's six players.
"""

import re
import sys
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from pbem.engine.story import Prose
from pbem.games.swords.game import Swords
from pbem.testing import Rehearsal

PLAYERS, TURNS = 6, 52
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


def play_year(seed: str) -> tuple[list[list[list[str]]], list[str]]:
    """Each reader's stories, and every fighter's name."""
    play = Rehearsal(Swords(), seed=seed)
    readers: dict[str, list[list[str]]] = {play.join(): [] for _ in range(PLAYERS)}
    for _ in range(TURNS):
        play.play_demo_turn()
        for player, stories in readers.items():
            story = play.account(player).story
            blocks = (block for section in story.sections for block in section.blocks)
            stories.append([story.headline, *(block.text for block in blocks if isinstance(block, Prose))])
    return list(readers.values()), list(play.campaign.characters)


def main(years: int) -> None:
    counts, lengths = [], []
    for year in range(years):
        readers, names = play_year(f"year {year}")
        counts.append(repetition(readers, names))
        lengths += [len(" ".join(story).split()) for stories in readers for story in stories]
    whole = Repetition(*map(sum, zip(*counts, strict=True)))
    print(f"Had before, in the last quarter: {whole.share:.0%} of {whole.sentences:,} sentences")
    print(f"Words in a story: median {median(lengths):.0f}, most {max(lengths):,}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
