"""From the lines that a player wrote to orders, doubts and remarks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pbem.engine.errors import Refused
from pbem.engine.order import Order, Step
from pbem.engine.orders.also import Also
from pbem.engine.orders.do import Do
from pbem.engine.reading import signatures
from pbem.engine.reading.clauses import Clauses
from pbem.engine.reading.draft import MAX_LINES
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.grammar import COMMENT_IN_PROSE, tidy
from pbem.engine.reading.judging import (
    MAYBE,
    Judge,
    Sentence,
    casts_doubt_above,
    casts_doubt_below,
    findings_in,
)
from pbem.engine.reading.offers import Offers, picked, picked_beside
from pbem.engine.reading.patterns import Trust
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.tokens import shouts
from pbem.engine.reading.wrapping import LONGEST_LINE
from pbem.engine.text import PARAGRAPH, QUOTATION, straight_quotes

IN_PROSE = "This was taken as part of the text above it, and not as orders."
SECOND_THOUGHTS = "The mail has second thoughts, so nothing was done about this."
NEAR_A_CHOICE = "This may be your answer to the week's choice, but it was not clear enough to count."
_MOST_HINTS = 8
_ITEM = re.compile(r"([1-9])[.)] +\S")
_GOES_ON = re.compile(r"(?:oh,? |ps:? )?(?:and|plus)\b", re.IGNORECASE)


class Reader:
    """Reads one mail's unwrapped lines."""

    def __init__(self, recogniser: Recogniser, offers: Offers | None = None) -> None:
        self._sees, self._book, self._offers = recogniser, recogniser.book, offers or Offers()
        self._found: list[Finding | Sentence] = []
        self._in_prose = self._after_blank = self._signed = self._in_list = False
        self._under_heading = False
        """A line such as "If Bob agrees:" holds for the paragraph below it."""
        self._adds = False
        """The mail begins "And then", so it goes on from the plan that stands."""
        self._last = ""
        self._in_prose_too: list[Finding] = []

    def read(self, lines: Iterable[str]) -> list[Finding]:
        """Raises `Refused` if there are too many orders."""
        lines, orders = list(lines), 0
        for number, line in enumerate(lines):
            before = len(self._found)
            self._take(line, lines[number + 1 : number + 3])
            orders += sum(isinstance(each, Line) for each in self._found[before:])
            if orders > MAX_LINES:
                break
        found = self._with_hints([*self._settled(), *self._in_prose_too])
        if sum(isinstance(each, Line) for each in found) > MAX_LINES:
            raise Refused(f"A mail is limited to {MAX_LINES} order lines. None of this one was taken.")
        return found

    def _take(self, line: str, following: Sequence[str]) -> None:
        if not line or line == QUOTATION:
            self._after_blank = True
            self._under_heading &= self._last.endswith(":")
            self._in_prose &= not line
            return
        self._sees.clauses.cache_clear()  # A line that is repeated counts towards the limit again.
        text, item = tidy(line) or line, _ITEM.match(line)
        # No list begins with a later number, so that is a button's.
        if item and not (self._in_list or self._in_prose or item[1] == "1" or self._offers.by_label(text)):
            text = f"{item[1]}, {text}" if self._offers.offered()[0] and not shouts(text) else text
        self._in_list |= bool(item)
        if text.startswith("#") and not text[1:2].isdigit():
            return
        if self._introduces_quotation(text, following):
            self._in_prose = False
        elif self._closes(line, text, following):
            self._in_prose, self._signed = False, bool(self._found)
        elif self._in_prose and not self._ends_prose(text):
            self._run_on(line)
            self._mind_orders_in_prose(text)
        else:
            self._in_prose = False
            self._found += self._in_signature(text) if self._signed else self._read(text)
        self._after_blank, self._last = False, text

    def _introduces_quotation(self, text: str, following: Sequence[str]) -> bool:
        if not text.endswith(":") or next(filter(None, following), "") != QUOTATION:
            return False
        return text.endswith(" wrote:") or not (self._sees.verb_of(text) or self._sees.reads(text))

    def _closes(self, line: str, text: str, following: Sequence[str]) -> bool:
        """Whether a line is a sign-off, a banner or the writer's name."""
        if not self._sees.verb_of(text) and (signatures.signs_off(line) or signatures.is_banner(text)):
            return True
        if not signatures.is_name(text) or self._sees.is_shouted(text) or self._sees.is_exact(text):
            return False
        if self._in_prose:
            return all(signatures.fits_signature(each) or signatures.is_banner(each) for each in following)
        clauses = self._sees.clauses(text)
        unread = clauses and not any(each.readings or each.is_padding for each in clauses)
        return bool(self._found and unread) and not self._offers.by_label(text)

    def _ends_prose(self, text: str) -> bool:
        if self._sees.is_shouted(text):
            return True
        order = self._sees.verb_of(text)
        if order is None or not self._sees.is_exact(text):
            return False
        # Under DO, a paragraph may well begin "Say that I sent you" or "Test the lock".
        above = self._found[-1]
        new_paragraph = self._after_blank and isinstance(above, Line) and shouts(above.text)
        return not (order.free_text and new_paragraph and text[0].isupper()) or self._sees.reads(text)

    def _run_on(self, line: str) -> None:
        above = self._found[-1]
        assert isinstance(above, Line)
        joined = COMMENT_IN_PROSE.sub("", above.text) + (PARAGRAPH if self._after_blank else " ")
        self._found[-1] = replace(above, text=(joined + straight_quotes(line))[:LONGEST_LINE], ran_on=True)

    def _mind_orders_in_prose(self, text: str) -> None:
        """Words for a fellow player are seldom followed by a paragraph that is nothing but a plan."""
        above = self._found[-1]
        is_speech = isinstance(above, Line) and not shouts(above.text) and above.order is not Do
        if is_speech and self._after_blank and self._sees.reads(text):
            orders = [
                x
                for clause in self._sees.clauses(text) or ()
                for each in clause.readings[:1]
                for x in each.orders
            ]
            self._in_prose_too.append(Unsure(text, IN_PROSE, [orders]))

    def _in_signature(self, text: str) -> list[Finding | Sentence]:
        """Below the writer's name, what could be "Test Manager" is passed over, as is what is not read."""
        if self._sees.is_shouted(text) or not signatures.fits_signature(text):
            return self._read(text)
        order = self._sees.verb_of(text)
        titled = text[0].isupper() and len(text) < 40 and not any(map(str.isdigit, text))
        if order and order.free_text and titled and (signatures.is_name(text) or not order.runs_on):
            return []
        if self._sees.is_exact(text) or self._offers.by_label(text):
            return self._read(text)
        readings = (each for clause in self._sees.clauses(text) or () for each in clause.readings)
        is_meant = any(each.sound and each.trust < Trust.IN_ITS_MAIL for each in readings)
        return self._read(text) if is_meant or (text[0].islower() and " " in text) else []

    def _read(self, text: str) -> list[Finding | Sentence]:
        sees = self._sees
        order = sees.verb_of(text)
        is_exact = sees.is_exact(text) and (shouts(text) or not self._under_heading)
        if not (is_exact and shouts(text)) and (offer := self._offers.by_label(text)):
            return [Line(each, self._book.kind_of(each), text, offered=True) for each in offer.orders]
        if is_exact and order and order.numbers_buttons and self._offers.is_outdated(order.verb, text):
            return [Unsure(text, "That number was for a past turn's choice. Answer the latest report.", [])]
        if is_exact or (order and order.free_text and (shouts(text) or order.runs_on)):
            self._in_prose = self._runs_on(order, text)
            return [Line(text, order)]
        if signatures.is_contact(text) and not ((order and shouts(text)) or sees.reads(text)):
            return []
        if clauses := sees.clauses(text.partition(" #")[0] if order else text):
            return [*picked(clauses, self._offers)] or self._beside(clauses) or self._sentences(text, clauses)
        return [Line(text, order) if order and shouts(text) else Remark(text)]

    def _beside(self, clauses: Clauses) -> list[Finding | Sentence]:
        parted = picked_beside(clauses, self._offers)
        numbers = parted and self._sees.clauses(parted[0])
        if not (parted and numbers):
            return []
        picks, rest = picked(numbers, self._offers), self._read(parted[1])
        return [*picks, *rest] if clauses.words.line.startswith(parted[0][:1]) else [*rest, *picks]

    def _with_hints(self, found: list[Finding]) -> list[Finding]:
        """A remark that is near a button's words may be the answer, if the mail has no other."""
        verbs = {order.verb for order in self._book.orders.values() if order.numbers_buttons}
        taken = [each.text for each in found if isinstance(each, Line)]
        taken += [line for each in found if isinstance(each, Unsure) for way in each.choices for line in way]
        verbs -= {line.partition(" ")[0].upper() for line in taken}
        for at, each in enumerate(found[:_MOST_HINTS]):
            if isinstance(each, Remark) and (near := self._offers.hinted_at(each.text, verbs)):
                found[at] = Unsure(each.text, NEAR_A_CHOICE, [button.orders for button in near])
                break
        return found

    def _runs_on(self, order: type[Order] | None, text: str) -> bool:
        inner = self._book.kind_of(text.partition(" ")[2]) if order is Also else order
        return bool(inner and inner.runs_on)

    def _sentences(self, text: str, clauses: Clauses) -> list[Finding | Sentence]:
        sentences, order = Judge(clauses).sentences(), self._sees.verb_of(text)
        readings = [each[0] for sentence in sentences for _, each in sentence.parts]
        is_sound = any(reading.sound for reading in readings)
        if self._sees.is_shouted(text) and not (is_sound and _is_whole(clauses, order)):
            return [Line(text, order)]
        if self._found and casts_doubt_above(clauses):
            self._doubt_above(sentences)
        if text.endswith(":") and not is_sound and casts_doubt_below(clauses):
            self._under_heading = True
            return [Remark(text)]
        if order and order.guarded and not readings and len(text.split()) < 3:
            return [Line(text, order)]
        if len(readings) == len(sentences) == 1 and order and not (is_sound or self._under_heading):
            return [Line(text, order)]
        for sentence in sentences if self._under_heading else ():
            sentence.doubt = sentence.doubt or MAYBE
        if readings and _GOES_ON.match(text) and all(isinstance(each, Remark) for each in self._found):
            self._adds = True
        if sentences and not readings:
            return [Remark(text)]
        return [*sentences]

    def _doubt_above(self, sentences: Sequence[Sentence]) -> None:
        """Second thoughts hold back the mail's orders, except those in capitals."""
        for at, each in enumerate(self._found):
            if isinstance(each, Sentence):
                each.doubt = each.doubt or SECOND_THOUGHTS
            elif isinstance(each, Line) and not shouts(each.text) and self._sees.parses(each.text):
                self._found[at] = Unsure(each.text, SECOND_THOUGHTS, [[each.text]], fits_plan=True)
        for sentence in sentences:
            sentence.doubt = sentence.doubt or SECOND_THOUGHTS

    def _settled(self) -> Iterator[Finding]:
        amid_talk = any(
            isinstance(each, Remark) or (isinstance(each, Sentence) and each.unread) for each in self._found
        )
        for each in self._found:
            if isinstance(each, Sentence):
                yield from map(self._added, findings_in(each, self._book, amid_talk=amid_talk))
            else:
                yield self._added(each)

    def _added(self, found: Finding) -> Finding:
        if not (self._adds and isinstance(found, Line) and issubclass(found.order or Order, Step)):
            return found
        return Line(f"{Also.verb} {found.text}", Also, found.typed or found.text, found.ran_on)


def _is_whole(clauses: Clauses, order: type[Order] | None) -> bool:
    """What follows a verb in capitals is part of the order, unless a dash or a full stop sets it apart."""
    unread = (each for each in clauses if not (each.readings or each.is_padding))
    return (
        all({".", "?", "-", "because", "so"} & {*each.links} or not each.start for each in unread)
        or not order
    )
