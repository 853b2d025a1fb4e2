"""Whom a referee's words would reach. Mail cannot be taken back, so any that seem meant for others wait."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pbem.engine.company import short_names
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE
from pbem.engine.names import quoted
from pbem.engine.reading.findings import Unsure
from pbem.engine.reading.grammar import Book
from pbem.engine.rulings.answer import Answer
from pbem.engine.rulings.narrate import Narrate
from pbem.engine.secrecy import FOR_ALL, aside_in
from pbem.engine.text import PARAGRAPH, gist, paragraphs
from pbem.host.campaign.rulings import whom
from pbem.host.core.sitting import Sitting

_CALLS = re.compile(r"[ ,:(]*(?:(?:for|to) )?((?:[A-Z][\w'-]*+ ?){1,3})(?:[,:)]|[–—-] )")
_SENTENCE_END = re.compile(r"""[.!?…]["')]? (?=.)""")
_YOU = re.compile(r"\byou\b", re.IGNORECASE)
TO_ALL = "TELL everyone:"


@dataclass(frozen=True)
class Speech:
    """A ruling that is only words."""

    heading: str
    paragraphs: Sequence[str]
    readers: tuple[str, ...]
    question: int = 0

    @property
    def is_private(self) -> bool:
        return len(self.readers) == 1 and EVERYONE not in self.readers

    def ruling(self, start: int = 0, end: int | None = None, heading: str = "") -> list[str]:
        """Some of its paragraphs as a ruling, or none if they are none."""
        words = PARAGRAPH.join(self.paragraphs[start:end])
        return [f"{heading or self.heading} {words}"] if words else []

    def with_aside(self, at: int, part: slice, heading: str) -> list[str]:
        """As rulings, with a part of one paragraph under another heading."""
        text = self.paragraphs[at]
        before, after = text[: part.start].strip(), text[part.stop or len(text) :]
        head = [*self.paragraphs[:at], *filter(None, [before])]
        tail = [*filter(None, [after]), *self.paragraphs[at + 1 :]]
        aside = f"{heading} {text[part].strip()}"
        return [*replace(self, paragraphs=head).ruling(), aside, *replace(self, paragraphs=tail).ruling()]


class Readers:
    def __init__(self, sitting: Sitting, book: Book) -> None:
        self._sitting, self._campaign, self._book = sitting, sitting.campaign, book.verbatim()

    def speech(self, text: str) -> Speech | None:
        """None for any other ruling, and for one that is refused."""
        if not issubclass(self._book.kind_of(text[:200]) or object, Answer | Narrate):
            return None
        try:
            said = self._book.parse(text, self._campaign)
        except Refused:
            return None
        if isinstance(said, Answer):
            heading = f'ANSWER "{said.question}"' + " SECRET" * said.secret
            return Speech(heading, paragraphs(said.answer), said.audience(self._campaign), said.question)
        assert isinstance(said, Narrate)
        heading = f"TELL {said.hearers.removesuffix(':')}:" if said.hearers else "NARRATE"
        return Speech(heading, paragraphs(said.words), said.audience(self._campaign))

    def telling(self, player: str) -> str:
        """The heading of words for him alone."""
        return f"TELL {quoted(self._sitting.label(player))}:"

    def label(self, rulings: Sequence[str]) -> str:
        """For a button: who would read what."""
        parts = []
        for text in rulings:
            if not (said := self.speech(text)):
                return "; ".join(rulings)
            who = whom(self._sitting, said.readers) + " alone" * said.is_private
            answers = f", on question {said.question}" if said.question and len(rulings) == 1 else ""
            parts.append(f'To {who}{answers}: "{gist(said.paragraphs[0], 30)}"')
        return " ".join(parts)

    def named_in(self, text: str) -> list[str]:
        """The players whose living characters it names. "Your brother" is not Brother Odo."""
        words = (word for word in re.findall(r"[\w-]+", text) if word[0].isupper() and word != "The")
        names = (self._names.get(word.lower()) for word in words)
        return [*dict.fromkeys(self._campaign.characters[name].player for name in names if name)]

    def doubt(self, text: str) -> Unsure | None:
        """The ways to send it, if a paragraph seems to be for other readers than it would have."""
        if not (said := self.speech(text)):
            return None
        for at, paragraph in enumerate(said.paragraphs):
            if meant := self._meant_for(said, paragraph):
                sign, headings = meant
                why = f'This was not sent, since "{_whole_words(sign)}" may mean that it is for others.'
                ways = {tuple(way): None for way in _ways(said, at, sign, headings)}
                return Unsure(PARAGRAPH.join(said.paragraphs), why, [*ways, [text]])
        return None

    def _meant_for(self, said: Speech, paragraph: str) -> tuple[re.Match[str], list[str]] | None:
        """The words that say so, and the heading for each reader whom they may mean."""
        asker = said.readers[:1] if said.question else ()
        if hint := aside_in(paragraph):
            called = None if hint[0].endswith("from") else _CALLS.match(paragraph, hint.end())
            called = called or _CALLS.match(paragraph)
            named = self.named_in(f"{hint[0]} {called[1] if called else ''}")
            if (named or asker) and not said.is_private:
                named = [*named, *asker, *self.named_in(paragraph)[-2:]]
            if players := [each for each in dict.fromkeys(named) if (each,) != said.readers]:
                return hint, [self._alone(said, each) for each in players]
        if (called := _CALLS.match(paragraph)) and _YOU.search(paragraph) and EVERYONE not in said.readers:
            named = self.named_in(called[1])
            if named and named[0] not in said.readers:
                return called, [self._alone(said, named[0])]
        if said.is_private and self._campaign.living_names()[1:] and (hint := FOR_ALL.match(paragraph)):
            return hint, [TO_ALL]
        return None

    def _alone(self, said: Speech, player: str) -> str:
        if said.question and player == said.readers[0]:
            return f'ANSWER "{said.question}" SECRET'
        return self.telling(player)

    @cached_property
    def _names(self) -> dict[str, str]:
        return short_names(self._campaign.living_names())


def _ways(said: Speech, at: int, sign: re.Match[str], headings: Sequence[str]) -> Iterator[list[str]]:
    """An aside may go on to the end, or be all of it. Or else it is a paragraph's end, or one sentence."""
    ends = [0, *(end.end() for end in _SENTENCE_END.finditer(sign.string)), len(sign.string)]
    start = max(end for end in ends[:-1] if end <= sign.start() + 4)
    stop = min(end for end in ends if end >= sign.end() and end > start)
    for heading in headings:
        if heading != TO_ALL:
            yield said.ruling(0, at) + said.ruling(at, heading=heading)
        yield said.with_aside(at, slice(start, None), heading)
    if headings[0] != TO_ALL:
        yield said.with_aside(at, slice(start, stop), headings[0])
        yield said.ruling(heading=headings[0])


def _whole_words(hint: re.Match[str]) -> str:
    rest = re.match(r"\w*", hint.string[hint.end() :])
    return f"{hint[0]}{rest[0] if rest else ''}".lstrip(".!?\"'([* ")
