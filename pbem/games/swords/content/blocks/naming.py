"""Whose figures these are: the name before a one-line block, or above one of several lines."""

import re
import unicodedata
from collections.abc import Iterator

from pbem.games.swords.content.blocks.labels import LABEL, TRIM
from pbem.games.swords.content.blocks.lines import Line, is_title
from pbem.games.swords.content.notation import singular_of

LONGEST_NAME = 60

_NO_NAME = re.compile(
    r"(?:game |combat )?stat(?:istic)?s?(?: ?blocks?)?$|description$|combat$|abilities$", re.I
)
_TYPE = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan)\b.*[-,;] ?"
    r"(?:lawful|neutral|chaotic|unaligned|any\b|alignment)[\w /]*$",
    re.I,
)
"""The line under a name in some books: `Large Monstrosity-Animal Intelligence-Neutral`."""
_HOW_MANY = re.compile(r"^(?:x ?(\d+)|(\d+) ?x) |[ (]+(?:x ?(\d+)|(\d+) ?x)\)?$")
_NAME_ROW = re.compile(r"(?:name|monster|creature)(?::| \|) ?(.+)", re.I)
_ASIDE = re.compile(r"[(\[]((?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*)[)\]]")
_COUNT = r"\d+(?:d\d+)?|an?|the|one|two|three|four|five|six|seven|eight|nine|ten|twelve"


def parted(text: str) -> tuple[str, str, str]:
    """Of one line: the name without any count, whatever follows it, and the figures."""
    text = re.sub(r"\*\*(?=[^\W\d])(.+?)\*\*", r"\1", text)
    starts = (each for each in LABEL.finditer(text) if each.lastgroup in ("armour", "ascending", "hit_dice"))
    start = next((each.start() for each in starts if not re.match(r"[:,)] ?[A-Z]", text[each.end() :])), None)
    head = text[: len(text) if start is None else start]
    first = re.split(
        r"[:(;|]| - |\[(?![^\[]*\])|,? (?=(?:hp|HP|MV|Mv):? ?\d)", head.lstrip("| "), maxsplit=1
    )[0]
    after = len(head) - len(head.lstrip("| ")) + len(first)
    # Some modules give the hit points or the move ahead of the armour.
    label = LABEL.search(text, after)
    aside, figures = text[after : label.start() if label else None], text[label.start() :] if label else ""
    for opening, closing in ("()", "[]"):
        if aside.count(opening) > aside.count(closing):
            figures = _unclosed(figures, opening, closing)
    return re.sub(r"^\d+(?:d\d+)? (?:x )?", "", first.strip(TRIM + "*-#[")), aside, figures


def tidied(name: str) -> str:
    """Without a bullet, a footnote's mark, a web page's anchor, or a count as in `Orcs x4`."""
    name = re.sub(r"[*†‡¶§\ufe0f]|\[ ?edit ?\]?|\{#[^{}]*\}|^\d+[.)] ", "", name)
    name = "".join(sign for sign in name if unicodedata.category(sign) not in ("So", "Co"))
    name = re.sub(r"""^[^\w("'\[]+""", "", " ".join(name.split())).rstrip(TRIM + "-#+~^")
    if count := _HOW_MANY.search(name):
        name = name.replace(count[0], "").strip(TRIM + "-")
        return singular_of(name) if count[count.lastindex or 0] != "1" else name
    return name


def _unclosed(text: str, opening: str, closing: str) -> str:
    """The text without the bracket that closes one opened before it."""
    depth = 0
    for at, sign in enumerate(text):
        depth += (sign == opening) - (sign == closing)
        if depth < 0:
            return f"{text[:at]}; {text[at + 1 :]}"
    return text


def within_prose(text: str) -> Iterator[tuple[str, str]]:
    """The name and figures of each block in a sentence: "Two orcs (AC 6; HD 1) guard a wolf (AC 7; HD 2)"."""
    start = 0
    for aside in _ASIDE.finditer(text):
        keys = {label.lastgroup for label in LABEL.finditer(aside[1])}
        if keys & {"armour", "ascending"} and keys & {"hit_dice", "hp"}:
            words = re.split(r"[.:;!?] ", _ASIDE.sub("", text[start : aside.start()]).strip(TRIM))[-1]
            *before, name = re.split(rf"\b({_COUNT}) ", words, flags=re.I)
            is_many = before and before[-1].lower() not in ("1", "a", "an", "the", "one")
            name = tidied(" ".join(name.split()[-4:]))
            yield singular_of(name) if is_many else name, aside[1]
            start = aside.end()


def title_among(lines: list[Line]) -> int | None:
    """Which of the lines before a block names it."""
    titles = [n for n, line in enumerate(lines) if line.kind in ("heading", "text") and _could_name(line)]
    start = max((n for n, line in enumerate(lines) if line.kind == "break"), default=-1)
    titles = [n for n in titles if n > start] or titles
    if named := [n for n in titles if _NAME_ROW.match(lines[n].text)]:
        return named[-1]
    # A name starts a paragraph, and a line of description seldom has capitals throughout.
    alone = [n for n in titles if n == 0 or lines[n - 1].kind != "text" or lines[n - 1].text.endswith(".")]
    capital = [
        n for n in alone if all(word[0].isupper() for word in re.findall(r"[^\W\d_]{4,}", lines[n].text))
    ]
    headings = [n for n in titles if lines[n].kind == "heading"]
    if not headings and titles and titles[-1] == len(lines) - 1 and titles[-1] - 1 not in alone:
        return titles[-1]
    return max([*headings, *capital] or alone or titles, default=None)


def _could_name(line: Line) -> bool:
    if _NAME_ROW.match(line.text):
        return True
    is_name = line.kind == "heading" or (is_title(line.text) and not _TYPE.match(line.text))
    return is_name and not _NO_NAME.match(line.text.rstrip(":"))


def name_on(line: Line) -> str:
    text = row[1] if (row := _NAME_ROW.match(line.text)) else line.text
    return tidied(text)


def variant(kind: str, column: str) -> str:
    """`Ant` and `Huge` make `Ant, Huge`. A column that is called `Huge Ant` needs no more."""
    head = singular_of(re.split(r"[,(]", kind)[0].strip().lower())
    if column in re.findall(r"\w+", kind):
        return column
    return column if not head or re.search(rf"\b{re.escape(head)}", column.lower()) else f"{kind}, {column}"
