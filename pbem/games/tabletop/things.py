"""The entries of a list, which may be counted: `3 torches`, `a rope`, `oil x2`."""

import re
from typing import NamedTuple

from pbem.engine.text import fold
from pbem.engine.words import NUMBER_WORDS

MAX_COUNT = 999_999_999
_NUMBER = rf"[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)}"
_MEASURE = r"(?:foot|feet|ft|inch|yards?|m|metres?|meters?|lbs?|kg|level|handed|sided)\b"
_BEFORE = re.compile(rf"({_NUMBER}) ?(?:[x×] | more | (?!{_MEASURE}))(.+)", re.IGNORECASE)
_AFTER = re.compile(r"(.+?) (?:[x×] ?([0-9]{1,9})|\(([0-9]{1,9})\))", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:an?|another|the|my|some|all(?: of)?(?: my| the)?) (?=.)", re.IGNORECASE)
_HEAD = re.compile(r"\w+(?= of | ?\(|$)")
_PLAIN_PLURAL = re.compile(r"(\w+(?:ch|sh|ss))es|(\w+(?<![su])(?<![ivxo]e)(?<!i))s")


class Thing(NamedTuple):
    noun: str
    number: int | None
    """None if no number was given."""

    @property
    def stem(self) -> str:
        """The same for the singular and the plural."""
        return re.sub(r"(?<=\w\w)(?:ves|fe|ff?|ies|ie|y|es|e|s+(?:es)?)\b", "", fold(self.noun))

    @property
    def is_plural(self) -> bool:
        head = _HEAD.search(self.noun)
        return bool(head and re.search("[^su]s$", head[0].lower()))

    def __str__(self) -> str:
        """With `x` where the noun could not surely be made to fit the number."""
        if self.number is None:
            return self.noun
        if self.number == 1 and not self.is_plural:
            return f"1 {self.noun}"
        if self.number > 1:
            return f"{self.number:,} {self.noun}" if self.is_plural else f"{self.noun} x{self.number}"
        head = _HEAD.search(self.noun)
        if head and (one := _PLAIN_PLURAL.fullmatch(head[0])):
            return f"1 {self.noun[: head.start()]}{one[1] or one[2]}{self.noun[head.end() :]}"
        return f"{self.noun} x1"


def thing_in(text: str) -> Thing:
    if found := _BEFORE.fullmatch(text):
        word = found[1].lower()
        number = NUMBER_WORDS[word] if word in NUMBER_WORDS else int(word.replace(",", ""))
        return Thing(re.sub("(?i)^of (?:my|the) (?=.)", "", found[2]), number)
    if found := _AFTER.fullmatch(text):
        return Thing(found[1], int(found[2] or found[3]))
    if found := _ARTICLE.match(text):
        return thing_in(text[found.end() :])
    return Thing(text, None)
