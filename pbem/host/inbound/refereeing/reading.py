"""Telling a referee's story from his rulings. "Roll for it" and "Give him the key" are story."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pbem.engine.errors import Refused
from pbem.engine.order import Order
from pbem.engine.reading import signatures
from pbem.engine.reading.draft import MAX_LINES
from pbem.engine.reading.findings import Line, Remark
from pbem.engine.reading.grammar import tidy
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.tokens import shouts
from pbem.engine.reading.wrapping import LIST_ITEM, was_wrapped
from pbem.engine.rulings.answer import IN_SECRET, Answer
from pbem.engine.text import MAX_STORY, PARAGRAPH, QUOTATION, one_line, straight_quotes

_LONGEST = 2 * MAX_STORY
"""Enough to refuse it by."""
_SIGNATURE_LINES = 12
_WORDS_OF_A_RULING = 8
_NEVER_STORY = re.compile(
    r"narrate |answer \d|tell [^:.!?]{1,60}:|announce:|roll secret|(?:status|help)\W*$", re.IGNORECASE
)
_ENDS_SENTENCE = (".", "!", "?", '"', "'", "…", ":", ",")
_BECAUSE = re.compile(r",? (?:WHY|BECAUSE|[Bb]ecause):? ")


@dataclass
class Letter:
    lines: list[Line] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    """Paragraphs that are for nobody in particular."""
    left_out: list[Remark] = field(default_factory=list)
    """His signature."""


def read_letter(own: Sequence[str], sees: Recogniser, heading: str) -> Letter:
    """`heading` begins the ruling that plain words are, such as `ANSWER 3`. It may be empty."""
    body, signature = _parted(own)
    letter, open_at, in_prose = Letter(left_out=list(map(Remark, signature))), None, bool(heading)
    lines = letter.lines
    for text in _paragraphs(body, sees):
        if text == QUOTATION:
            open_at, in_prose = None, bool(heading)
            continue
        if ruling := _ruling(text, sees, lines[-1].order if lines and open_at is None else None, in_prose):
            lines += ruling
            runs_on = bool(ruling[-1].order and ruling[-1].order.runs_on)
            open_at, in_prose = len(lines) - 1 if runs_on else None, runs_on or bool(heading)
        elif (secret := IN_SECRET.match(text)) and (above := _heading_at(lines, open_at) or heading):
            aside = text if above.startswith(Answer.verb) else text[secret.end() :]
            lines.append(Line(f"{above} {aside}", sees.book.kind_of(above)))
            open_at = len(lines) - 1
        elif open_at is not None:
            lines[open_at] = replace(lines[open_at], text=(lines[open_at].text + PARAGRAPH + text)[:_LONGEST])
        elif heading:
            lines.append(Line(f"{heading} {text}", sees.book.kind_of(heading)))
            open_at = len(lines) - 1
        else:
            letter.loose.append(text)
            in_prose |= len(text.split()) > 3
        if len(lines) > MAX_LINES:
            raise Refused(f"A mail is limited to {MAX_LINES} order lines. None of this one was taken.")
    letter.lines = _joined(lines, heading)
    return letter


def _heading_at(lines: list[Line], at: int | None) -> str:
    """Of the answer to a numbered question that is being written there."""
    found = re.match(r'answer:? "?(\d+)', lines[at].text, re.IGNORECASE) if at is not None else None
    return f'{Answer.verb} "{found[1]}"' if found else ""


def _joined(lines: list[Line], heading: str) -> list[Line]:
    """Plain words that rulings or quotations have parted are one story. Those after a secret are secret."""
    joined: list[Line] = []
    last = None
    for line in lines:
        words = line.text.removeprefix(f"{heading} ") if heading else line.text
        if words == line.text:
            joined.append(line)
        elif last is None or IN_SECRET.match(words):
            last = len(joined)
            joined.append(line)
        else:
            joined[last] = replace(joined[last], text=(joined[last].text + PARAGRAPH + words)[:_LONGEST])
    return joined


def _ruling(text: str, sees: Recogniser, above: type[Order] | None, in_prose: bool) -> list[Line]:
    """Amid story it takes capitals, or else a bare line that can be nothing but a ruling."""
    line = tidy(text)
    kind = sees.book.kind_of(line)
    if not kind:
        return [Line(line, None)] if sees.is_shouted(line) and not (in_prose and line.isupper()) else []
    ruling, *reason = [line] if kind.free_text else _BECAUSE.split(line, 1)
    found = [Line(ruling, kind), *(Line(f"WHY {why}", sees.book.orders["WHY"]) for why in reason)]
    is_bare = not line.endswith(_ENDS_SENTENCE)
    if not in_prose:
        return found if sees.verb_of(line) else []
    if shouts(line):  # "RUN!" is story, as is a line in quotes.
        return found if kind.runs_on or not (line.endswith("!") or text[0] in "\"'") else []
    if kind.verb == "WHY":
        return found if above and not line.endswith("?") else []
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
    return bool(begins_anew and _ruling(line, sees, None, in_prose=True))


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
    return lines, banners


def _in_signature(line: str) -> bool:
    if signatures.is_contact(line) or signatures.signs_off(line):
        return True
    return (
        signatures.fits_signature(line) and not (shouts(line) and " " in line) and line[-1] not in ".!?\"'”"
    )
