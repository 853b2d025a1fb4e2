"""Telling a referee's story from his rulings. "Roll for it" and "Give him the key" are story."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.errors import Refused
from pbem.engine.reading import signatures
from pbem.engine.reading.draft import MAX_LINES
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.grammar import tidy
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.tokens import shouts
from pbem.engine.reading.wrapping import LIST_ITEM, was_wrapped
from pbem.engine.rulings.answer import IN_SECRET
from pbem.engine.text import MAX_STORY, PARAGRAPH, QUOTATION, one_line, straight_quotes

_LONGEST = 2 * MAX_STORY
"""Enough to refuse it by."""
_SIGNATURE_LINES = 12
_WORDS_OF_A_RULING = 8
_NEVER_STORY = re.compile(
    r"narrate |answer \d|tell [^:.!?]{1,60}:|announce:|roll secret|(?:status|help)\W*$", re.IGNORECASE
)
_ONE_WORD = ("RUN", "PAUSE", "RESUME", "REDO", "UNDO", "STATUS", "HELP", "CONFIRM")
_UNKNOWN_VERB = re.compile(r"[A-Z]{4,} [^:]*$")
_NUMBERED = re.compile(r'answer:? "?[0-9]+"?', re.IGNORECASE)
_SECRET_FOR = re.compile(
    r"(?i:(?:in )?(?:secret|private)(?:ly)?(?: note| message| bit)?,? (?:for|to)) "
    r"(?:(?i:you|her|him)|([^:.!?]{1,60}?))(?: only| alone)? ?(?::| [–—-](?= ))"
)
_ASIDE_BEGINS = re.compile(rf"""(?<=[.!?"']) (?=[(\[]?(?:{IN_SECRET.pattern}|{_SECRET_FOR.pattern}))""")
_THING_FIRST = re.compile(r"(give|take) (.{1,200}) (?:to|from|off) ([^.]{1,60})\.?", re.IGNORECASE)
_PLEASE = re.compile(r",? (?:please|thanks)[.!]?$", re.IGNORECASE)
_ENDS_SENTENCE = (".", "!", "?", '"', "'", "…", ":", ",")
_BECAUSE = re.compile(r",? (?:WHY|BECAUSE|[Bb]ecause):? ")


@dataclass
class _Passage:
    """Words for one audience."""

    heading: str
    """The start of the ruling that they make. It is empty if he has typed that himself."""
    paragraphs: list[str]

    def text(self, part: slice = slice(None)) -> str:
        return f"{self.heading} {PARAGRAPH.join(self.paragraphs[part])}".strip()[:_LONGEST]


class Letter:
    """One mail of a referee's."""

    def __init__(self, own: Sequence[str], sees: Recogniser, heading: str) -> None:
        """`heading` begins the ruling that plain words are, such as `ANSWER 3`. It may be empty."""
        self._sees, self._heading = sees, heading
        self._parts: list[Line | _Passage] = []
        self._plain: _Passage | None = None
        """Where plain words go. After a secret, that is where the secret went."""
        self._open: _Passage | None = None
        self.loose: list[str] = []
        """Paragraphs that are for nobody in particular."""
        body, self._signature = _parted(own)
        above = ""
        for paragraph in _paragraphs(body, sees):
            for text in _parted_at_aside(paragraph) if heading or self._open else [paragraph]:
                self._take(text, is_quoted=above.endswith(":") and " " not in text)
                above = text
            if len(self._parts) > MAX_LINES:
                raise Refused(f"A mail is limited to {MAX_LINES} order lines. None of this one was taken.")

    def findings(self) -> list[Finding]:
        parts = (each if isinstance(each, Line) else self._settled(each) for each in self._parts)
        return [*parts, *(Remark(line) for line in self._signature if not _is_advert(line))]

    def _take(self, text: str, *, is_quoted: bool) -> None:
        """A single word that follows a colon is what somebody says, even if it is HELP."""
        in_prose = bool(self._heading or self._open or any(len(each.split()) > 3 for each in self.loose))
        after_ruling = bool(self._parts) and isinstance(self._parts[-1], Line) and not self._open
        aside = text.lstrip("([")
        mark = _SECRET_FOR.match(aside) or IN_SECRET.match(aside)
        words = aside[mark.end() :].strip().removesuffix(")" * (aside != text)) if mark else ""
        if mark and mark.re is _SECRET_FOR and mark[1]:
            text, mark = f"TELL {mark[1]}: {words}".strip(), None
        if text in ("", QUOTATION):
            self._open = None if text else self._open
        elif not (is_quoted and in_prose) and (lines := _ruling(text, self._sees, after_ruling, in_prose)):
            runs_on = lines[0].order and lines[0].order.runs_on
            self._open = _Passage("", [lines[0].text]) if runs_on else None
            self._parts += [self._open] if self._open else lines
        elif mark and (heading := self._secret_heading()):
            self._parts.append(secret := _Passage(heading, [words] if words else []))
            self._open, self._plain = secret, secret if self._heading else None
        elif self._open:
            self._open.paragraphs.append(text)
        elif self._heading:
            if not self._plain:
                self._parts.append(plain := _Passage(self._heading, []))
                self._plain = plain
            self._open = self._plain
            self._open.paragraphs.append(text)
        else:
            self.loose.append(text)

    def _secret_heading(self) -> str:
        """For the one whose question is being answered, or else for the only reader."""
        typed = self._open.text() if self._open else ""
        answer = _NUMBERED.match(typed) or _NUMBERED.match(self._heading)
        return f"{answer[0]} SECRET" if answer else self._heading

    def _settled(self, passage: _Passage) -> Finding:
        """Amid an answer, it is not known where a `TELL` of several paragraphs ends."""
        text, first = passage.text(), 1 + passage.text(slice(1)).endswith(":")
        if self._heading and not (passage.heading or _NUMBERED.match(text)) and passage.paragraphs[first:]:
            rest = replace(passage, heading=self._heading).text(slice(first, None))
            why = (
                "Nothing of this was sent, since all but its first paragraph could be for the player instead."
            )
            return Unsure(text, why, [[text], [passage.text(slice(first)), rest]])
        return Line(text, self._sees.book.kind_of(text))


def _parted_at_aside(paragraph: str) -> list[str]:
    heading = _NUMBERED.match(paragraph)
    found = _ASIDE_BEGINS.search(paragraph, heading.end() + 1 if heading else 0)
    return [paragraph[: found.start()], paragraph[found.end() :]] if found else [paragraph]


def _ruling(text: str, sees: Recogniser, after_ruling: bool, in_prose: bool) -> list[Line]:
    """Amid story it takes capitals, or else a bare line that can be nothing but a ruling."""
    line = tidy(text)
    kind = sees.book.kind_of(line)
    if not kind:
        is_slip = sees.is_shouted(line) or (_UNKNOWN_VERB.match(line) and not line.endswith(_ENDS_SENTENCE))
        is_story = (in_prose and line.isupper()) or IN_SECRET.match(line)
        return [Line(line, None)] if is_slip and not is_story else []
    ruling, *reason = [line] if kind.free_text else _BECAUSE.split(_PLEASE.sub("", line), 1)
    if (turned := _THING_FIRST.fullmatch(ruling)) and not sees.parses(ruling):
        ruling = next(filter(sees.parses, [turned.expand(r"\1 \3 \2")]), ruling)
    found = [Line(ruling, kind), *(Line(f"WHY {why}", sees.book.orders["WHY"]) for why in reason)]
    is_bare = not line.endswith(_ENDS_SENTENCE)
    if not in_prose:
        return found if sees.verb_of(line) else []
    if shouts(line):  # "RUN!" is story, as is a line in quotes.
        return found if kind.runs_on or not (line.endswith("!") or text[0] in "\"'") else []
    if kind.verb == "WHY":
        return found if after_ruling and not line.endswith("?") else []
    is_terse = is_bare and not kind.free_text and len(ruling.split()) <= _WORDS_OF_A_RULING
    return found if (is_terse or _NEVER_STORY.match(line)) and sees.parses(ruling.rstrip("?")) else []


def _paragraphs(lines: Sequence[str], sees: Recogniser) -> Iterator[str]:
    """Each line as he typed it, before his mail program wrapped it."""
    whole = previous = ""
    for raw in lines:
        line = straight_quotes(one_line(raw[:_LONGEST]))
        wraps = whole and line and line != QUOTATION and was_wrapped(previous, line)
        if wraps and not LIST_ITEM.match(line) and not _stands_alone(whole, line, sees):
            whole = f"{whole} {line}"[:_LONGEST]
        else:
            if whole and not (line == QUOTATION and whole.endswith(" wrote:")):
                yield whole
            whole = line
        previous = raw.rstrip()
    if whole:
        yield whole


def _stands_alone(above: str, line: str, sees: Recogniser) -> bool:
    kind = sees.book.kind_of(above)
    if (kind and shouts(above) and not kind.free_text and sees.parses(above)) or IN_SECRET.match(line):
        return True
    begins_anew = shouts(line) or above.endswith(_ENDS_SENTENCE[:3])
    return bool(begins_anew and _ruling(line, sees, after_ruling=False, in_prose=True))


def _parted(own: Sequence[str]) -> tuple[list[str], list[str]]:
    """The letter and its signature. A row of dashes or a "Thank you" with more story below it is story."""
    lines = [line for line in own if not signatures.is_banner(line) or len(line.split()) > 60]
    banners = [line for line in own if line not in lines] if len(lines) < len(own) else []
    typed = [at for at, line in enumerate(lines) if line.strip() and line != QUOTATION][-_SIGNATURE_LINES:]
    for place, at in enumerate(typed):
        below = [lines[each].strip() for each in typed[place + 1 :]]
        is_delimiter = lines[at].strip() == "--" and not any(map(shouts, below))
        if is_delimiter or (signatures.signs_off(lines[at].strip()) and all(map(_in_signature, below))):
            return lines[:at], [lines[at].strip(), *below, *banners]
    if typed[1:] and _is_bare_name(lines[typed[-1]].strip()) and lines[typed[-2]].rstrip()[-1] in ").!?\"'”":
        return lines[: typed[-1]], [lines[typed[-1]].strip(), *banners]
    return lines, banners


def _is_advert(line: str) -> bool:
    """Such as "Sent from my iPhone"."""
    return signatures.is_banner(line) and len(line.split()) <= 6


def _is_bare_name(line: str) -> bool:
    return line.istitle() and " " not in line and signatures.is_name(line) and line.upper() not in _ONE_WORD


def _in_signature(line: str) -> bool:
    if signatures.is_contact(line) or signatures.signs_off(line):
        return True
    return (
        signatures.fits_signature(line) and not (shouts(line) and " " in line) and line[-1] not in ".!?\"'”"
    )
