"""Reading the words of one order, forgivingly."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING

from pbem.engine.addressees import (
    Addressees,
    Heads,
    Reading,
    TwoReadings,
    are_characters,
    in_quotes,
    one_a_player,
)
from pbem.engine.errors import Misspelt as Misspelt
from pbem.engine.errors import Refused
from pbem.engine.likeness import alike
from pbem.engine.names import MAX_NAME, RESERVED, called_by
from pbem.engine.text import MAX_TEXT as MAX_TEXT
from pbem.engine.text import fold, listed

if TYPE_CHECKING:
    from pbem.engine.reading.grammar import Book

_TOKEN = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|<=|>=|[<>=,;]|[^\s<>=,;]+")
_NUMBER = re.compile(r"[+-]?[0-9][0-9,]{0,14}")
_JOINER = re.compile(r"^(?:[,;/] ?|and |then )+", re.IGNORECASE)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBER_WORDS = {
    word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen twenty".split())
} | {"thirty": 30, "forty": 40, "fifty": 50}


def without_stop(text: str) -> str:
    """The text less its closing full stop. An ellipsis stays."""
    while text.endswith(".") and not text.endswith(".."):
        text = text[:-1].rstrip()
    return text


def match_name(typed: str, options: Iterable[str], what: str) -> str:
    """The option that `typed` names, in whole or by a unique beginning, whatever its case and accents."""
    names = {fold(option): option for option in options}
    key = fold(typed).strip("\"'")
    if not key:
        raise Refused(f"Say which {what}." + _choices(list(names.values())))
    bare = key.removeprefix("the ")
    for exact in (fold(typed), key, bare, f"the {bare}", bare.removesuffix("s"), bare.removesuffix("es")):
        if exact in names:
            return names[exact]
    begun = [option for name, option in names.items() if name.removeprefix("the ").startswith(bare)]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Misspelt(f'"{typed}" could be {listed(begun[:6], "or")}. Write more of the name.', typed, begun)
    unknown = f'No {what} called "{typed[:60]}" is known.'
    if near := alike(typed, names.values()):
        raise Misspelt(f"{unknown} Did you mean {listed(near[:6], 'or')}?", typed, near)
    if close := difflib.get_close_matches(bare[:60], names, n=1, cutoff=0.65):
        raise Misspelt(f"{unknown} Did you mean {names[close[0]]}?")
    raise Refused(unknown + _choices(list(names.values())))


def _choices(options: list[str]) -> str:
    return f" Choose {listed(options, 'or')}." if 0 < len(options) <= 12 else ""


class Words:
    """What follows an order's verb. Each method takes from the front, or raises `Refused`."""

    def __init__(self, text: str, book: Book) -> None:
        self.book = book
        self._campaign = book.campaign if book else None
        self._text = text
        self._tokens = list(_TOKEN.finditer(text.rstrip(".!,; ")))
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._tokens)

    def peek(self) -> str:
        """The next word in capitals, or nothing at the end."""
        return self._tokens[self._at][0].upper() if self else ""

    def take(self, *keywords: str) -> bool:
        """Pass over the next word if it is one of these, which are in capitals."""
        found = self.peek() in keywords
        self._at += found
        return found

    def word(self, what: str) -> str:
        """The next word as it was typed."""
        if not self:
            raise Refused(f"Say {what}.")
        self._at += 1
        return self._tokens[self._at - 1][0]

    def maybe_number(self, what: str, low: int, high: int) -> int | None:
        """A number such as `3`, `three` or `1,000`, if one comes next."""
        word = self.peek().lower().replace("−", "-")
        number = int(word.replace(",", "")) if _NUMBER.fullmatch(word) else NUMBER_WORDS.get(word)
        if number is None:
            return None
        if not low <= number <= high:
            raise Refused(f"The {what} must be from {low:,} to {high:,}, not {number:,}.")
        self._at += 1
        return number

    def number(self, what: str, low: int, high: int) -> int:
        number = self.maybe_number(what, low, high)
        if number is None:
            raise Refused(f"Give the {what} as a whole number.")
        return number

    def until(self, *keywords: str) -> Words:
        """The words before the first of these keywords, which is left in place, or else all the rest."""
        start = self._at
        while self and self.peek() not in keywords:
            self._at += self._quoted_character() or 1
        return Words(self._between(start, self._at), self.book)

    def split(self, *keywords: str) -> list[Words]:
        """All the rest, as the parts between these keywords."""
        parts = [self.until(*keywords)]
        while self.take(*keywords):
            parts.append(self.until(*keywords))
        return [part for part in parts if part]

    def rest(self) -> str:
        """All the rest as it was typed, less closing punctuation."""
        start, self._at = self._at, len(self._tokens)
        return self._between(start, self._at)

    def name(self, options: Iterable[str], what: str) -> str:
        """The option that all the rest names."""
        options = dict.fromkeys(options)
        if self and (addressees := self._addressees(options, what, {})):
            return self._addressee(addressees, options, what, whole=True)
        return match_name(self.rest(), options, what)

    def leading_name(
        self, options: Iterable[str], what: str, aliases: Mapping[str, str] | None = None
    ) -> str:
        """The option that the next few words name, taking as many of them as fit.

        Among characters it never guesses: a line that could be for either of two players is refused.
        `aliases` are further spellings, to be typed in full, for what may stand in a character's place.
        """
        options = dict.fromkeys(options)
        if addressees := self._addressees(options, what, aliases or {}):
            name = self._addressee(addressees, options, what, whole=False)
        else:
            name = match_name(self._longest_fit(options, what), options, what)
        self.take(",")
        return name

    def _addressees(
        self, options: Collection[str], what: str, aliases: Mapping[str, str]
    ) -> Addressees | None:
        if self._campaign and (aliases or are_characters(options, self._campaign)):
            return Addressees(self._campaign, options, what, aliases)
        return None

    def _addressee(self, addressees: Addressees, options: Collection[str], what: str, *, whole: bool) -> str:
        heads = [head for head in self._heads() if not whole or self._at + head[0] == len(self._tokens)]
        if exact := addressees.exactly(heads):
            readings = [exact]
        else:
            readings = addressees.in_full(heads)
            ahead = copy(self)
            typed = ahead.rest().removesuffix(":") if whole else ahead._longest_fit(options, what)
            length = ahead._at - self._at
            if all(reading.length < length for reading in readings):
                try:  # It may be a name cut short. One in quotes never is, nor is a word such as "all".
                    if not readings and (in_quotes(typed) or fold(typed) in (*RESERVED, "the")):
                        raise addressees.unknown(in_quotes(typed) or typed)
                    name = called_by(typed, options) or match_name(typed, options, what)
                    readings.append(addressees.reading(name, length))
                except Refused:
                    if not readings:
                        raise
        return self._take_one(one_a_player(readings))

    def _take_one(self, readings: list[Reading]) -> str:
        """`Book.parse` tries each of several in turn. A barred one is tried with another's name."""
        if readings[0].barred:
            raise Refused(readings[0].barred)
        taken = [each for each in readings if len(readings) == 1 or each in self.book.assumed]
        if not taken:
            raise TwoReadings(readings)
        self._at += taken[0].length
        return readings[0].name if taken[0].barred else taken[0].name

    def _heads(self) -> Heads:
        start = self._tokens[self._at].start() if self else 0
        ends = [(n, token.end()) for n, token in enumerate(self._tokens[self._at :], 1)]
        if ends and (last := len(self._text.rstrip())) > ends[-1][1]:  # A name may end in a stop.
            ends.append((len(ends), last))
        return [(n, self._text[start:end]) for n, end in ends if end - start <= 4 * MAX_NAME]

    def _quoted_character(self) -> int:
        """How many of the next words are a character's name in quotes. No keyword is looked for in one."""
        if not (self._campaign and self.peek().startswith('"')):
            return 0
        exact = Addressees(self._campaign, (), "character", {}).exactly(self._heads())
        return exact.length if exact else 0

    def _longest_fit(self, options: Iterable[str], what: str) -> str:
        """The most words that begin an option, or else one word."""
        # A name may end in a quote or a stop, as Bob "the Knife" and Bob Jr. do.
        names = [f"{form} " for name in map(fold, options) for form in (name, name.rstrip(".!"))]
        longest = max(map(len, names), default=0)
        for end in range(min(len(self._tokens), self._at + longest), self._at + 1, -1):
            whole = fold(self._between(self._at, end)).rstrip(":")
            forms = (form for form in (whole, whole.strip("\"':")) if len(form) < longest)
            if typed := next((form for form in forms if any(n.startswith(f"{form} ") for n in names)), ""):
                self._at = end
                return typed
        return self.word(f"which {what}").rstrip(":")

    def text(self, what: str, most: int = MAX_TEXT) -> str:
        """All the rest as free text, with its punctuation."""
        if not (text := self.ahead()):
            raise Refused(f"Say {what}.")
        if len(text) > most:
            raise Refused(f"Free text is limited to {most:,} characters an order; this has {len(text):,}.")
        self._at = len(self._tokens)
        return text

    def ahead(self) -> str:
        """All the rest as it was typed, which stays to be taken."""
        return self._text[self._tokens[self._at].start() :].strip() if self else ""

    def end(self) -> None:
        if self:
            left = self.rest()
            another = self.book.find(_JOINER.sub("", left))
            mend = " Put each order on a line of its own." if another else ""
            raise Refused(f'"{left[:60]}" is not understood here.{mend}')

    def _between(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()] if end > start else ""
