"""Words for the story, which speaks to its reader."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pbem.engine.phrases import Told
from pbem.engine.text import is_proper, listed, plural
from pbem.games.swords.phrases import say

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_SECOND_PERSON = re.compile(r"\byour?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Voice:
    reader: str

    def name(self, name: str) -> str:
        return "you" if name == self.reader else name

    def arms(self, lost: Mapping[str, int]) -> str:
        """`3 of your arms and 2 of Osric's`."""
        shares = [
            f"{n} of " + ("your" if name == self.reader else f"{name}'s") for name, n in self._first(lost)
        ]
        return listed([f"{shares[0]} arms", *shares[1:]])

    def addressed(self, text: str) -> str:
        """A sentence in the past tense that begins with the reader's own fighter is addressed to him."""
        rest = text.removeprefix(f"{self.reader} ")
        if rest == text or not rest[:1].islower():
            return text
        return f"You were {rest[4:]}" if rest.startswith("was ") else f"You {rest}"

    def about(self, actor: str, text: str) -> str:
        """An adventure's words on what befell one fighter, less any that would make it the reader."""
        if actor == self.reader:
            return text
        return " ".join(each for each in _SENTENCE_END.split(text) if not _SECOND_PERSON.search(each))

    def _first(self, lost: Mapping[str, int]) -> list[tuple[str, int]]:
        return sorted(lost.items(), key=lambda entry: entry[0] != self.reader)


def spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def some(count: int, noun: str) -> str:
    """`three days`."""
    return f"{spelt(count)} {plural(count, noun).partition(' ')[2]}"


def the(foes: Told) -> str:
    """Foes that have been spoken of already: `the goblins and the ogre`."""
    if isinstance(foes, str):
        return foes
    if isinstance(bands := foes.facts.get("bands"), tuple):
        return listed([the(band) for band in bands])
    if foes.key not in ("one-foe", "many-foes"):
        return say(foes)
    name = str(foes.facts.get("foes") or foes.facts["foe"])
    return name if is_proper(name) else f"the {name}"


def days_text(first: int, last: int) -> str:
    return f"Days {first}-{last}" if last > first else f"Day {first}"
