"""Matching phrasings against the words of one line."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from pbem.engine.likeness import SLIP, beginnings, may_begin
from pbem.engine.reading.english import BREAKS, FILLERS, NO_MESSAGE, PRONOUNS, WEEKDAYS
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.reading.patterns import Choice, Part, Phrasing, Slot, Trust
from pbem.engine.reading.tokens import MARKS, QUERY, STOP, Token, forms_of
from pbem.engine.words import NUMBER_WORDS

_LONGEST_ARGUMENTS = 24
_MOST_VALUES = 12
_MOST_REPEATS = 6
_FIELD = re.compile(r"\{(\w+)(?:([-+*])([0-9]+))?\}")
_DICE = re.compile("[0-9]*d[0-9%]")
_SUMS = {"-": operator.sub, "+": operator.add, "*": operator.mul}


class Found(NamedTuple):
    """What the words up to `end` stand for. Several orders are on lines of their own."""

    end: int
    value: str
    cost: int = 0
    trust: Trust = Trust.SURE


class _Progress(NamedTuple):
    at: int
    slots: tuple[tuple[str, Found], ...] = ()


class Matcher:
    def __init__(self, line: str, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.line, self.tokens, self.lexicon = line, tokens, lexicon
        self.finders: dict[str, Callable[[int], Iterable[Found]]] = {
            "number": self._number,
            "name": self._name,
            "any": self._any,
            "aside": self._aside,
            "text": self._text,
            "dice": self._dice,
            "question": self._question,
            "end": self._end,
        }
        """The slots that no pattern could describe."""
        self._forms = [forms_of(token.word) for token in tokens] + [()]
        self._found: dict[tuple[str, int], list[Found]] = {}

    def typed(self, start: int, end: int) -> str:
        return self.line[self.tokens[start].start : self.tokens[end - 1].end] if end > start else ""

    def word(self, at: int) -> str:
        """The line ends in a full stop, whether or not one was typed."""
        return self.tokens[at].word if at < len(self.tokens) else STOP

    def slot(self, term: str, at: int) -> list[Found]:
        """Every way in which a slot matches from here."""
        if (term, at) not in self._found:
            if term in self.finders:
                found = self.finders[term](at)
            elif (phrasings := self.lexicon.phrasings(term)) is not None:
                found = self.phrased(phrasings, at)
            else:
                found = self._named(term, at)
            self._found[term, at] = list(dict.fromkeys(found))
        return self._found[term, at]

    def covers(self, term: str, start: int, end: int) -> bool:
        return any(found.end == end for found in self.slot(term, start))

    def holds(self, term: str, start: int, end: int) -> bool:
        return any(found.end <= end for at in range(start, end) for found in self.slot(term, at))

    def phrased(self, phrasings: Iterable[Phrasing], start: int) -> Iterator[Found]:
        for phrasing in phrasings:
            for end, slots in self._choose(phrasing.pattern, _Progress(start), start):
                cost = phrasing.cost + sum(found.cost for _, found in slots)
                trust = max([phrasing.trust, *(found.trust for _, found in slots)])
                if phrasing.template is None:
                    yield Found(end, self.typed(start, end), cost, trust)
                else:
                    values = {name: found.value for name, found in slots}
                    for value in filled(phrasing.template, values, self.lexicon):
                        yield Found(end, value, cost, trust)

    def _choose(self, choice: Choice, sofar: _Progress, start: int) -> list[_Progress]:
        if choice.repeats:
            reached, furthest = [sofar], {sofar.at}
            for each in islice(reached, _MOST_REPEATS):
                for further in self._run(choice.runs[0], each, start):
                    if further.at not in furthest:
                        furthest.add(further.at)
                        reached.append(further)
            return reached
        index = choice.by_first_word
        ends: list[_Progress] = []
        for run in index[""]:
            ends += self._run(run, sofar, start)
        for at in self._past_fillers(sofar.at, start):
            for form in self._forms[at]:
                for run in index.get(form, ()):
                    ends += self._run(run[1:], _Progress(at + 1, sofar.slots), start)
        return ends

    def _run(self, run: Sequence[Part], sofar: _Progress, start: int) -> list[_Progress]:
        ways = [sofar]
        for part in run:
            ends: list[_Progress] = []
            for way in ways:
                ends += self._step(part, way, start)
            if not ends:
                return ends
            ways = list(dict.fromkeys(ends)) if len(ends) > 1 else ends
        return ways

    def _step(self, part: Part, sofar: _Progress, start: int) -> list[_Progress]:
        if isinstance(part, Choice):
            return self._choose(part, sofar, start)
        places = self._past_fillers(sofar.at, start)
        if not isinstance(part, Slot):
            return [_Progress(at + 1, sofar.slots) for at in places if part in self._forms[at]]
        if part.term in ("text", "any", "aside"):
            places = places[:1]
        return [
            _Progress(each.end, (*sofar.slots, (part.name, each)))
            for at in places
            for each in self.slot(part.term, at)
        ]

    def _past_fillers(self, at: int, start: int) -> range:
        """Where the next part may begin. Little words are passed over, but not at a pattern's start."""
        last = at
        while start < at and last < at + 3 and self.word(last) in FILLERS:
            last += 1
        return range(at, last + 1)

    def _named(self, term: str, at: int) -> Iterator[Found]:
        ahead = range(at, min(at + _LONGEST_ARGUMENTS, len(self.tokens)))
        first, joined = self.word(at), self.word(at) + self.word(at + 1)
        for spelling, value in self.lexicon.names(term) if first not in MARKS else ():
            if joined == spelling.lower():  # Autocorrect parts a word in two.
                yield Found(at + 2, value, SLIP)
            if not may_begin(first, spelling):
                continue
            # A mark may stand within a name only where the name has one, as St. Ives does.
            places = (n for n in ahead if self.word(n) not in MARKS or self.tokens[n].typed not in spelling)
            within = list(islice(places, len(spelling)))
            for count, cost in beginnings(map(self.word, within), spelling):
                # One word is enough for a name, but many a phrase begins with a word of everyday talk.
                if count > 1 or " " not in spelling or not term.endswith("_phrase"):
                    yield Found(within[count - 1] + 1, value, cost)

    def _number(self, at: int) -> Iterator[Found]:
        word = self.word(at).replace(",", "")
        if word in NUMBER_WORDS or (word.isascii() and word.isdigit() and len(word) < 10):
            yield Found(at + 1, str(NUMBER_WORDS.get(word, word)))

    def _name(self, at: int) -> Iterator[Found]:
        """A new name: words that begin with capitals, as in Ann or Zoë the Bold."""
        for end, token in enumerate(self.tokens[at : at + 5], at + 1):
            if token.typed[0].isupper() and token.word not in (*PRONOUNS, *WEEKDAYS):
                yield Found(end, self.typed(at, end))
            elif end == at + 1 or token.word not in ("the", "of", "von", "van", "de"):
                return

    def _any(self, at: int) -> Iterator[Found]:
        """Whatever an order's own parser may make of the next words. A pronoun would pass for a name."""
        for end, token in enumerate(self.tokens[at : at + _LONGEST_ARGUMENTS], at + 1):
            if token.word in (STOP, QUERY) or (token.word in PRONOUNS and not token.typed.isupper()):
                return
            if token.word not in MARKS:
                yield Found(end, self.typed(at, end))

    def _aside(self, at: int) -> Iterator[Found]:
        """Whatever words there are up to the end of the clause."""
        for end, token in enumerate(self.tokens[at : at + _LONGEST_ARGUMENTS], at + 1):
            if token.word in MARKS or token.word in BREAKS:
                return
            yield Found(end, self.typed(at, end))

    def _text(self, at: int) -> Iterator[Found]:
        if at < len(self.tokens) and self.word(at) not in (*MARKS, *NO_MESSAGE):
            yield Found(len(self.tokens), self.line[self.tokens[at - 1].end if at else 0 :].strip())

    def _dice(self, at: int) -> Iterator[Found]:
        """Dice and their label, to the end of the sentence. A `!` that touches a number is the dice's."""
        if _DICE.match(self.word(at)):
            end = next(n for n in range(at, len(self.tokens) + 1) if self._ends_dice(n))
            explodes = (
                self.line.startswith("!", self.tokens[end - 1].end) and self.word(end - 1)[-1].isdigit()
            )
            rest = self.line[self.tokens[at].start :]
            yield Found(len(self.tokens), rest) if explodes else Found(end, self.typed(at, end).rstrip(", "))

    def _ends_dice(self, at: int) -> bool:
        word = self.word(at)
        return word in (STOP, QUERY, "then") or (word == "and" and self.tokens[at].typed != "+")

    def _question(self, at: int) -> Iterator[Found]:
        """The rest of a sentence that ends in a question mark."""
        end = next(n for n in range(at, len(self.tokens) + 1) if self.word(n) in (STOP, QUERY))
        if self.word(end) == QUERY:
            yield Found(end, self.typed(at, end))

    def _end(self, at: int) -> Iterator[Found]:
        if all(token.word in MARKS for token in self.tokens[at:]):
            yield Found(at, "")


def filled(template: str, values: Mapping[str, str], lexicon: Lexicon) -> Iterator[str]:
    """Each thing that a template may stand for.

    A slot of names that the pattern did not fill stands for each of its names in turn, so `GO {home}` needs
    no place to be typed. An order is repeated for each line of a value that has several.
    """
    unfilled = {name: lexicon.values(name) for name, *_ in _FIELD.findall(template) if name not in values}
    for chosen in islice(product(*unfilled.values()), _MOST_VALUES):
        known = {**values, **dict(zip(unfilled, chosen, strict=True))}
        yield "\n".join(line for part in template.split(";") for line in _lines(part, known))


def _lines(part: str, values: Mapping[str, str]) -> Iterator[str]:
    pieces = _FIELD.split(part)
    choices = [[pieces[0]]]
    for name, sign, by, after in zip(*[iter(pieces[1:])] * 4, strict=True):
        value = str(_SUMS[sign](int(values[name]), int(by))) if sign else values[name]
        choices += [value.split("\n"), [after]]
    return (" ".join("".join(chosen).split()) for chosen in product(*choices))
