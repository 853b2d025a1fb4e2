"""Reading mail in a game where a player's words are his move: what is no order is his `DO`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pbem.engine.errors import Refused
from pbem.engine.order import Bookkeeping, Creation, Order, Throw
from pbem.engine.orders.do import Do
from pbem.engine.reading import signatures
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.judging import Sentence
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import LONGEST_READ
from pbem.engine.reading.tokens import shouts
from pbem.engine.text import PARAGRAPH, QUOTATION, fold, straight_quotes

_SENTENCE_END = re.compile(r"""(?:(?<=\D!)|(?<!\bvs\.)(?<=[.?])|(?<=[.!?]["')])) """)
_ORDER_ENDS = re.compile(r"(?<=[0-9]\.) |(?<=\.) (?=(?:I|We|Then)\b)")
_GREETING = re.compile(r"(?:hi|hello|hey|dear|good (?:morning|evening))\b[\w ]{0,30}[,.!]?", re.IGNORECASE)
_SUM_GOES_ON = re.compile(r",? ?(?:[+*/×−–-]|(?:plus|minus|and add)\b)", re.IGNORECASE)
_SPEECH = re.compile(r'"[^"]*"')
_GROUPS = "party", "everyone", "everybody"


class FreeFormReader(Reader):
    """For a player with a living character. Nothing of his story is dropped, or taken for a speech."""

    _typed = ""

    def read(self, lines: Iterable[str]) -> list[Finding]:
        """Story joins the `DO` above it, or else makes one."""
        deeds: list[Line] = []
        rest: list[Finding] = []
        for each in super().read([piece for line in lines for piece in self._pieces(line)]):
            if isinstance(each, Line) and _is_deed(each.order):
                deeds.append(each)
            elif not isinstance(each, Remark):
                rest.append(each)
            elif deeds:
                joint = PARAGRAPH if " " in deeds[-1].text else " "
                deeds[-1] = replace(deeds[-1], text=deeds[-1].text + joint + each.text)
            elif any(map(str.isalnum, each.text)):
                deeds.append(Line(f"{Do.verb} {each.text}", Do))
        return [*deeds, *rest]

    def _pieces(self, line: str) -> list[str]:
        """A line, cut round each roll or change of sheet whose verb is in capitals."""
        order = self._book.kind_of(line[:200])
        verbs = "|".join(word for word, kind in self._book.spellings.items() if issubclass(kind, Bookkeeping))
        if not verbs or (order and order.runs_on and not _is_deed(order) and shouts(line)):
            return [line]
        # Among other capitals a verb is only a shout, as in "I yell DROP IT".
        cut = rf"(?:^|[,;]? (?:and |then )?| ?[(\[])(?=(?:{verbs}):? (?![A-Z]{{2,}}\b(?! ?[:=+-]? ?[0-9])))"
        outside_speech = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
        first, *orders = re.split(cut + outside_speech, straight_quotes(line))
        pieces = [first] * any(map(str.isalpha, first))
        for piece in orders:
            closing = re.match(r"([^(\[]*?)[)\]][.,; ]*", piece)
            kind = self._book.kind_of(piece[:200])
            ends = _SENTENCE_END if kind and kind.free_text else _ORDER_ENDS
            pieces += [closing[1], piece[closing.end() :]] if closing else ends.split(piece, 1)
        return [piece for piece in pieces if piece] if orders else [line]

    def _take(self, line: str, following: Sequence[str]) -> None:
        self._typed = straight_quotes(
            line
        )  # Tidying would take the quotes off a speech, and the sign off -3.
        super()._take(line, following)

    def _closes(self, line: str, text: str, following: Sequence[str]) -> bool:
        """A line such as "Charge" is taken for his name only at the foot of a mail that has no story."""
        if signatures.is_name(text) and not (self._in_prose or signatures.signs_off(line)):
            story = (
                each
                for each in self._found
                if isinstance(each, Remark) or (isinstance(each, Line) and _is_deed(each.order))
            )
            below = (
                each for each in following if each not in ("", QUOTATION) and not signatures.is_banner(each)
            )
            if any(story) or not all(
                signatures.is_name(each) or signatures.is_contact(each) for each in below
            ):
                return False
        return not self._without_verb(text) and super()._closes(line, text, following)

    def _in_signature(self, text: str) -> list[Finding | Sentence]:
        return self._read(text) if self._without_verb(text) else super()._in_signature(text)

    def _runs_on(self, order: type[Order] | None, text: str) -> bool:
        return not _is_deed(order) and super()._runs_on(order, text)

    def _with_hints(self, found: list[Finding]) -> list[Finding]:
        return found

    def _read(self, text: str) -> list[Finding | Sentence]:
        if self._typed.startswith('"') and not self._offers.by_label(text):
            return [Remark(self._typed)]
        if re.match(r"[+−–-][0-9]", self._typed):
            return [self._without_verb(self._typed) or Remark(self._typed)]
        if self._sees.verb_of(text) and (shouts(text) or self._is_addressed(text)):
            return super()._read(text)
        is_contact = signatures.is_contact(text) and signatures.fits_signature(text)
        if _GREETING.fullmatch(text) or (
            is_contact and not (self._without_verb(text) or self._sees.reads(text))
        ):
            return []
        sentences = [text] if self._without_verb(text) else _sentences_in(text)
        return [*self._told(sentences)]

    def _told(self, sentences: Sequence[str]) -> Iterator[Finding]:
        """Amid a story, only bookkeeping and orders in capitals are carried out."""
        readings = [self._sentence(each, alone=len(sentences) == 1) for each in sentences]
        is_story = not all(self._is_sure(each) for found in readings for each in found)
        story = []
        for sentence, found in zip(sentences, readings, strict=True):
            kept = [each for each in found if not is_story or self._stands_in_story(each)]
            yield from kept
            if not (found and all(self._says_all(each, is_story=is_story) for each in found)):
                story.append(sentence)
                yield from self._hints(sentence, kept)
        if story:
            yield Remark(" ".join(story))

    def _hints(self, sentence: str, kept: Sequence[Finding]) -> list[Unsure]:
        """He is told if what is left of a sentence looks like a roll or a change, since none is made."""
        lines = [each for each in kept if isinstance(each, Line)]
        if len(lines) < len(kept) or len(sentence) > LONGEST_READ:
            return []
        rest = _SPEECH.sub("", sentence)
        for line in lines:
            rest = rest.replace(line.typed or sentence, "")
        kinds = (kind for kind in self._book.orders.values() if issubclass(kind, Bookkeeping))
        hints = (kind.hint(rest, self._sees.lexicon.view) for kind in kinds)
        return [Unsure(sentence, hint, []) for hint in hints if hint][:1]

    def _sentence(self, text: str, *, alone: bool) -> list[Finding]:
        """A "yes" may well answer the referee, so it picks no button that is only a suggested `DO`."""
        if short := self._without_verb(text):
            return [short]
        if '"' in text and not self._sees.is_exact(text):
            return [Remark(text)]
        found = [
            _whole(each, text) for each in Reader(self._sees, self._offers if alone else None).read([text])
        ]
        is_deed = any(isinstance(each, Line) and _is_deed(each.order) for each in found)
        return [Remark(text)] if is_deed and any(map(str.isalpha, text)) else found

    def _is_addressed(self, text: str) -> bool:
        """Such as "describe: tall" or "Tell Bob to wait", unlike "Describe the room" or "Tell me more"."""
        verb, _, rest = fold(text[:200]).partition(" ")
        order, hearers = self._sees.verb_of(text), (name for name, _ in self._sees.lexicon.names("hearer"))
        heads = tuple(fold(name).partition(" ")[0] for name in (*hearers, *_GROUPS))
        is_speech = verb == "tell" and re.split(r"[ ,:]", rest.removeprefix("the "))[0] in heads
        return bool(order and order.free_text and (verb.endswith(":") or is_speech))

    def _without_verb(self, text: str) -> Line | None:
        if issubclass(self._book.kind_of(text[:200]) or Order, Bookkeeping):
            return None
        for order in self._book.orders.values():
            if issubclass(order, Bookkeeping) and (
                full := order.without_verb(text.rstrip(".!"), self._sees.lexicon.view)
            ):
                return Line(full, order, text)
        return None

    def _parsed(self, line: Line) -> Order | None:
        try:
            return self._book.parse(line.text, self._sees.lexicon.view)
        except Refused:
            return None

    def _is_sure(self, found: Finding) -> bool:
        """Whether it is a sound order that could hardly be a sentence of the story."""
        if not (isinstance(found, Line) and (order := self._parsed(found))):
            return False
        typed = found.typed or found.text
        if found.offered or shouts(typed) or re.match(r"[\w ]+[:=]", typed):
            return True
        if isinstance(order, Bookkeeping):
            return not order.could_be_story(self._sees.lexicon.view)
        return not order.free_text

    def _stands_in_story(self, found: Finding) -> bool:
        """Faulty or doubtful bookkeeping is queried only if it has a number, and so looks meant."""
        if isinstance(found, Unsure):
            kinds = [self._book.kind_of(text) or Order for way in found.choices for text in way]
            return (
                bool(kinds)
                and _has_number(found.typed)
                and all(issubclass(kind, Bookkeeping) for kind in kinds)
            )
        if not (isinstance(found, Line) and found.order):
            return False
        if issubclass(found.order, Bookkeeping):
            return self._is_sure(found) or (_has_number(found.text) and not self._parsed(found))
        return self._is_sure(found) and shouts(found.typed or found.text)

    def _says_all(self, found: Finding, *, is_story: bool) -> bool:
        """Whether the referee has no need of its words. He has of "I wait" or "Where am I?"."""
        if not (isinstance(found, Line) and found.order):
            return False
        if issubclass(found.order, Creation):
            return True
        if issubclass(found.order, Bookkeeping):
            more = found.order.tells_more
            if more and not shouts(found.typed) and re.search(more, found.typed, re.IGNORECASE):
                return False
            is_notation = re.search(r"\b[0-9]*d[0-9]|\w [+-][0-9]+$", found.typed or found.text)
            return self._is_sure(found) or bool(is_notation and self._stands_in_story(found))
        is_exact = found.offered or not found.typed or shouts(found.typed)
        return is_exact and (not is_story or self._stands_in_story(found))


def _is_deed(order: type[Order] | None) -> bool:
    return issubclass(order or Order, Do)


def _sentences_in(text: str) -> list[str]:
    """A speech in quotes stays whole."""
    sentences: list[str] = []
    for each in _SENTENCE_END.split(text):
        if sentences and sentences[-1].count('"') % 2:
            sentences[-1] += f" {each}"
        else:
            sentences.append(each)
    return sentences


def _whole(found: Finding, sentence: str) -> Finding:
    """A roll is never made without the part of its sum that could not be read: "roll 1d20 + strr"."""
    if isinstance(found, Line) and found.typed and issubclass(found.order or Order, Throw):
        rest = sentence.partition(found.typed)[2]
        if _SUM_GOES_ON.match(rest):
            return Line(f"{found.text.partition(' FOR ')[0]}{rest}", found.order, found.typed + rest)
    return found


def _has_number(text: str) -> bool:
    return any(map(str.isdigit, text))
