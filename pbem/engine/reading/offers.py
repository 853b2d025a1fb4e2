"""Answering a mail by the number or the label of something that it offered."""

from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from functools import cache, reduce

from pbem.engine.likeness import words_of
from pbem.engine.reading.clauses import Clause, Clauses
from pbem.engine.reading.findings import Finding, Line, Unsure
from pbem.engine.reading.patterns import phrasings_in
from pbem.engine.reading.tokens import QUERY, STOP, forms_of
from pbem.engine.story import Suggestion

_PICK = """
    {number} <- {lead} [{choosing}] [{button}|no [.]] {number} {trail}
    {ordinal} <- {lead} [{choosing}] [the] {ordinal} (one|option|choice|suggestion) {trail}
    0 <- (yes|yeah|yep|y|yup|aye|do (it|that)|go ahead|that one) [,] [do (it|that)|go ahead] {trail}
      <- [yes|yeah|yep] [,] that is (what i meant|right|the one) {trail}
"""
_BETWEEN = (".", ",", "-", "and", "then", "plus")
_LONGEST_HINT, _FEWEST_LETTERS = 10, 5
"""A hint has no more than so many words, and shares at least so many letters with a label."""
_COMMON = {
    "the",
    "and",
    "for",
    "with",
    "them",
    "him",
    "her",
    "his",
    "your",
    "you",
    "out",
    "that",
    "off",
    "all",
}


class Offers:
    """What a reply may pick from. Most pick nothing, so it is fetched only when asked for."""

    def __init__(
        self,
        offered: Callable[[], tuple[Sequence[Suggestion], str]] = lambda: ((), ""),
        suggested: Callable[[], Sequence[Suggestion]] = tuple,
    ) -> None:
        self.offered = cache(offered)
        """The buttons of the mail that it answers, and any reason why their numbers may not count."""
        self._suggested = cache(suggested)
        """What else may be asked for by its label."""

    def is_outdated(self, verb: str, line: str) -> bool:
        """Whether a line picks by number among this verb's buttons, which are no longer on offer."""
        if not line.rstrip(".! ")[-1:].isdigit():
            return False
        then = {line for each in self.offered()[0] for line in each.orders if line.startswith(f"{verb} ")}
        return bool(then - {line for each in self._suggested() for line in each.orders})

    def hinted_at(self, line: str, verbs: Collection[str]) -> list[Suggestion]:
        """The buttons with these verbs whose labels have most words in common with a short remark."""
        typed = {form for word in words_of(line[:200]) if len(word) > 2 for form in forms_of(word)} - _COMMON
        if len(line.split()) > _LONGEST_HINT or not (typed and verbs):
            return []
        buttons = [each for each in self._suggested() if each.orders[0].partition(" ")[0] in verbs]
        shared = [
            sum(len(w) for w in words_of(b.label) if not typed.isdisjoint(forms_of(w))) for b in buttons
        ]
        return [
            button for button, n in zip(buttons, shared, strict=True) if n == max(shared) >= _FEWEST_LETTERS
        ]

    def by_label(self, line: str) -> Suggestion | None:
        typed = [word for word in words_of(line[:200]) if word not in ("please", "thanks")]
        numbered, doubt = self.offered()
        current = (*(() if doubt else numbered), *self._suggested())
        return next((each for each in current if typed in _wordings(each.label)), None)


def _wordings(label: str) -> list[list[str]]:
    """A label may be typed without the remark in brackets that ends it."""
    return [[*words_of(label)], [*words_of(label.rpartition(" (")[0] or label)]]


def picked(clauses: Clauses, offers: Offers) -> list[Finding]:
    """What a line comes to if it is only numbers, such as "2 and 5 please", or a yes. Otherwise nothing."""
    numbers, is_whole = _numbers(clauses)
    if not numbers or not (is_whole or clauses.words.holds("button", 0, min(8, len(clauses.words.tokens)))):
        return []
    (numbered, doubt), typed = offers.offered(), clauses.words.line
    everything = [each.orders for each in numbered]
    if 0 in numbers and (len(numbers) > 1 or not everything):
        return []
    if numbers == [0] and len(everything) > 1:
        return [Unsure(typed, "More than one thing was offered.", everything)]
    if max(numbers) > len(everything):
        return [Unsure(typed, doubt or "The mail that you answered offers no such number.", everything)]
    orders = _merged([everything[max(number - 1, 0)] for number in numbers])
    if doubt or not is_whole:
        return [Unsure(typed, doubt or "There is more to this than a number.", [orders])]
    return [Line(order, clauses.words.lexicon.book.kind_of(order), typed, offered=True) for order in orders]


def picked_beside(clauses: Clauses, offers: Offers) -> tuple[str, str] | None:
    """The numbers that begin or end a line, as in "3 and stay here", and then the rest of it.

    They count beside orders, or as a sentence of their own.
    """
    words, parts = clauses.words, list(clauses)

    def is_number(clause: Clause) -> bool:
        picks = words.phrased(phrasings_in(_PICK), clause.start)
        return "-" not in clause.links and any(p.end == clause.end and p.value != "0" for p in picks)

    others = [at for at, each in enumerate(parts) if each.readings or not is_number(each)]
    meant = [at for at in others if not parts[at].is_padding] or others
    if not others or len(others) == len(parts):
        return None
    first, last = meant[0], meant[-1]
    numbers = [each for at, each in enumerate(parts) if at not in others and not first < at < last]
    stops = [STOP in each.links for each in (*parts[first:][:1] * bool(first), *parts[last + 1 :][:1])]
    is_read = all(each.readings or each.is_padding for each in parts[first : last + 1])
    is_retraction = words.covers("retraction", parts[first].start, parts[last].end)
    is_apart = all(stops) or is_read or is_retraction
    if not (numbers and is_apart and offers.offered()[0]) or QUERY in (token.word for token in words.tokens):
        return None
    return " and ".join(words.typed(n.start, n.end) for n in numbers), words.typed(
        parts[first].start, parts[last].end
    )


def _numbers(clauses: Clauses) -> tuple[list[int], bool]:
    """Those that a line begins with, and whether it has nothing else. A yes is 0."""
    words, at, numbers = clauses.words, 0, []
    while at < len(words.tokens):
        if found := max(words.phrased(phrasings_in(_PICK), at), default=None):
            numbers.append(int(found.value))
            at = found.end
        elif words.word(at) in _BETWEEN:
            at += 1
        elif (end := max(each.end for each in words.slot("padding", at))) > at:
            at = end
        else:
            break
    picks = numbers[1:] if numbers[1:] and not numbers[0] else numbers
    return list(dict.fromkeys(picks)), at == len(words.tokens)


def _merged(plans: Sequence[Sequence[str]]) -> list[str]:
    """Several offers as one plan. What they share is done once, so that no step is doubled."""

    def merge(first: list[str], second: Sequence[str]) -> list[str]:
        spans = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
        return [
            x for how, a, b, c, d in spans for x in (*first[a:b], *(() if how == "equal" else second[c:d]))
        ]

    return reduce(merge, plans, [])
