"""Reading the words of one order, forgivingly."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pbem.engine.errors import Refused
from pbem.engine.text import fold, listed

if TYPE_CHECKING:
    from pbem.engine.reading.grammar import Book

MAX_TEXT = 4000
_TOKEN = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|<=|>=|[<>=,;]|[^\s<>=,;]+")
_NUMBER = re.compile(r"[+-]?[0-9][0-9,]{0,14}")
_JOINER = re.compile(r"^(?:[,;/] ?|and |then )+", re.IGNORECASE)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBER_WORDS = {
    word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen twenty".split())
} | {"thirty": 30, "forty": 40, "fifty": 50}


class Misspelt(Refused):
    """A name is nearly right, so the line was surely meant as an order."""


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
        raise Misspelt(f'"{typed}" could be {listed(begun[:6], "or")}. Write more of the name.')
    unknown = f'No {what} called "{typed[:60]}" is known.'
    if close := difflib.get_close_matches(bare[:60], names, n=1, cutoff=0.65):
        raise Misspelt(f"{unknown} Did you mean {names[close[0]]}?")
    raise Refused(unknown + _choices(list(names.values())))


def _choices(options: list[str]) -> str:
    return f" Choose {listed(options, 'or')}." if 0 < len(options) <= 12 else ""


class Words:
    """What follows an order's verb. Each method takes from the front, or raises `Refused`."""

    def __init__(self, text: str, book: Book) -> None:
        self.book = book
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
        number = int(word.replace(",", "")) if _NUMBER.fullmatch(word) else _NUMBER_WORDS.get(word)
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
            self._at += 1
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
        return match_name(self.rest(), options, what)

    def leading_name(self, options: Iterable[str], what: str) -> str:
        """The option that the next few words name, taking as many of them as fit."""
        options = list(options)
        # A name may end in a quote or a stop, as Bob "the Knife" and Bob Jr. do.
        names = [f"{form} " for name in map(fold, options) for form in (name, name.rstrip(".!"))]
        longest = max(map(len, names), default=0)
        for end in range(min(len(self._tokens), self._at + longest), self._at + 1, -1):
            whole = fold(self._between(self._at, end)).rstrip(":")
            forms = (form for form in (whole, whole.strip("\"':")) if len(form) < longest)
            if typed := next((form for form in forms if any(n.startswith(f"{form} ") for n in names)), ""):
                self._at = end
                break
        else:
            typed = self.word(f"which {what}").rstrip(":")
        self.take(",")
        return match_name(typed, options, what)

    def text(self, what: str) -> str:
        """All the rest as free text, with its punctuation."""
        text = self._text[self._tokens[self._at].start() :].strip() if self else ""
        if not text:
            raise Refused(f"Say {what}.")
        if len(text) > MAX_TEXT:
            raise Refused(
                f"Free text is limited to {MAX_TEXT:,} characters an order; this has {len(text):,}."
            )
        self._at = len(self._tokens)
        return text

    def end(self) -> None:
        if self:
            left = self.rest()
            another = self.book.find(_JOINER.sub("", left))
            mend = " Put each order on a line of its own." if another else ""
            raise Refused(f'"{left[:60]}" is not understood here.{mend}')

    def _between(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()] if end > start else ""
