"""The lines of a page of monsters, each told from the others by its shape, and freed of Markdown."""

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pbem.engine.markup import without_escapes
from pbem.games.swords.content.blocks.labels import LABEL, TRIM, Field, cut
from pbem.games.swords.content.notation import plain_signs

LONGEST_LINE = 5000

Kind = Literal["blank", "break", "heading", "text", "row", "entry"]

_ADDRESS = r"(?=[^ ()]*[#/.:]|[A-Za-z]\w+[ )(])(?:[^ ()'\"]|\([^ ()]{0,80}\)){1,300}"
_MARKUP = [
    (re.compile(pattern), kept)
    for pattern, kept in (
        (r"^(?:> ?)+|^[-*+•▶►▪●] (?=\S)", ""),
        (r"!?\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
        (rf"!?\[([^\[\]]{{0,200}})\]\({_ADDRESS}(?: \"[^\"]{{0,200}}\")?\)", r"\1"),
        (r"(?i)<br ?/?>", " "),
        (r"(?i)</?(?:b|i|u|p|em|strong|span|div|sup|small)\b[^<>]{0,200}>|`", ""),
        # The stars after Hit Dice follow a figure, so they open no emphasis.
        (r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*,;_])(.{1,300}?)(?<![\s\\])\1(?!\*(?!\1))", r"\2"),
        (r"\\([^\w\s])", r"\1"),
    )
]
_COLUMN_GAP = re.compile(r" *\t *| {2,}")
_DIVIDER = re.compile(r"[ |:+=-]*\|[ |:+=-]*")
_BREAK = re.compile(r"@+\w*@+|([-=*_~#] ?)\1{2,}[-=*_~#]?")
_VARIETY = re.compile(
    r"(?:small|medium|large|huge|giant|normal|common|lesser|greater|young|adult|old|war|riding|draft|wild|dire"
    r"|black|white|red|green|blue|gold|brown|gr[ae]y|air|earth|fire|water|hill|stone|frost|cloud|storm|sea"
    r"|cave|wood|bone|iron|bronze|amber|clay|flesh|crystal|rock)$",
    re.I,
)
_CHAPTER = re.compile(r".?$|.*\b(?:monsters?|bestiary|creatures|foes|chapter|appendix)\b", re.I)
_STARTS = ("armour", "ascending", "hit_dice", "hp")
_MAY_START = re.compile(r"ac(?![a-z])|hd|hp|hit [dp]|armo|def|le?ve?l", re.I)  # Far quicker than LABEL.
_A_FIGURE = re.compile(
    r"[ :=.|]*(?:[-+.<]? ?[\d½¼]|d\d|as |none|unarm|leather|chain|plate|(?-i:[A-Z]\w{0,2}\d))", re.I
)


class Line(NamedTuple):
    """A `row` starts with a label, and an `entry` with a name that has figures after it."""

    number: int
    kind: Kind
    text: str = ""
    cells: tuple[str, ...] = ()
    """Its columns, if it has any. Those of a row come after its label."""
    label: Field | None = None
    ruled: bool = False
    """Bars or tabs part its columns, which leaves no doubt of them as spaces do."""

    @property
    def key(self) -> str:
        return self.label.key if self.label else ""

    @property
    def flat(self) -> str:
        """As if it had no columns."""
        if not self.label:
            return self.text
        cells = [f"{cell.rstrip(':')}:" if label_of(cell) else cell for cell in self.cells[:-1]]
        return " ".join([f"{self.label.label}:", *cells, *self.cells[-1:]])


def plain(text: str) -> str:
    text = plain_signs(text)
    for markup, kept in _MARKUP:
        text = markup.sub(kept, text)
    return plain_signs(html.unescape(text) if re.search(r"&#?\w+;", text) else text)


def label_of(cell: str) -> Field | None:
    """The field that a cell names, if it holds a label and nothing else."""
    label = re.sub(r" \(\w+\)$", "", cell.strip(TRIM))
    found = LABEL.match(f"{label}: 1")
    return Field(str(found.lastgroup), label, "") if found and found.end() == len(label) else None


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    headings: dict[int, str] = {}
    for number, written in enumerate(without_escapes(text).splitlines(), 1):
        written = written[:LONGEST_LINE].replace("\xa0", " ").rstrip(" ")
        is_underline = lines and re.fullmatch("={3,}|-{3,}", written)
        if is_underline and lines[-1].kind == "text" and is_title(lines[-1].text):
            lines[-1] = lines[-1]._replace(kind="heading")
        elif not _DIVIDER.fullmatch(written):
            lines.append(line := _line(number, written))
            if line.kind == "heading":
                depth = len(written) - len(written.lstrip("#"))
                headings = {n: text for n, text in headings.items() if n < depth}
                lines[-1] = line._replace(text=_under(line.text, [*headings.values()][-1:]))
                headings[depth] = line.text
    return list(_turned(lines))


def _under(heading: str, above: list[str]) -> str:
    """`Small`, under `Herd Animal`, is no name by itself."""
    is_variety = above and _VARIETY.match(heading) and not _CHAPTER.match(above[0])
    return f"{above[0]}, {heading}" if is_variety else heading


def is_title(text: str) -> bool:
    """Whether a line could be a name."""
    text = text.rstrip(":")
    is_sentence = text.endswith((".", "!", "?", ",", ";")) or ": " in text or len(text.split()) > 8
    return len(text) <= 60 and bool(re.search(r"[^\W\d_]{2}", text)) and not is_sentence


def _line(number: int, written: str) -> Line:
    text = plain(written)
    if not text or _BREAK.fullmatch(plain_signs(written)):
        return Line(number, "break" if written.strip() and plain_signs(written).strip("> `") else "blank")
    heading = re.match(r"(#{1,6})(?: |(?=[A-Z][a-z]{3}))(.*?)[ #]*$", text)
    ruled = "|" in text or "\t" in written.strip()
    if "|" in text:
        cells = tuple(map(plain, re.split(r"(?<!\\)\|", re.sub(r"^[> ]*\||\|$", "", written.strip()))))
    else:
        cells = tuple(map(plain, _COLUMN_GAP.split(written.strip()))) if len(text) < 400 or ruled else (text,)
    if "|" in text:
        text = " | ".join(cells).strip(" |")
    first_cell = re.sub(r"^\[|\]? ?[(\[].*", "", cells[0]) if ruled else cells[0]
    if len(text) > 1 and (label := label_of(first_cell)):  # D and M are also types of treasure.
        return Line(number, "row", text, cells[1:], label, ruled)
    if (first := LABEL.match(text)) and _is_row(text, first):
        head = cut(cells[0])
        columns = (head[0].value, *cells[1:]) if len(head) == 1 else ()
        return Line(number, "row", text, columns, head[0]._replace(value="") if columns else None, ruled)
    if heading and not _has_figures(heading[2]):
        return Line(number, "heading", plain(heading[2]))
    kind: Kind = "entry" if _has_figures(text) else "text"
    return Line(number, kind, heading[2] if heading else text, cells if cells[1:] else (), ruled=ruled)


def _is_row(text: str, label: re.Match[str]) -> bool:
    """A sentence may start with a label, and so may a name: "Speed Demon: AC 5"."""
    rest = text[label.end() :]
    if re.match(r"(?: \(\w+\))? ?:", rest) or _A_FIGURE.match(rest):
        return True
    if re.match(r"[^:,;]*[:(] ?(?:AC|HD)\b", rest):
        return False
    is_short = len(text.split()) < 16 and not text.endswith(".")
    return rest.startswith(" ") and text[0].isupper() and (is_short or len(cut(text)) > 2)


def _has_figures(text: str) -> bool:
    """Whether it is a name and then figures, or has them in a book's shorthand anywhere."""
    labels = list(LABEL.finditer(text)) if _MAY_START.search(text) else []
    starts = [each for each in labels if each.lastgroup in _STARTS and _A_FIGURE.match(text, each.end())]
    if not starts:
        return False
    head = text[: starts[0].start()]
    is_named = is_title(re.split(r"[:(\[;]", head)[0].rstrip(TRIM)) and not re.search(r" [a-z]+ $", head)
    if is_named and (labels[1:] or head.rstrip().endswith(":") or (": " in head and text.endswith(";"))):
        return True
    return len({each.lastgroup for each in starts if len(each[0]) < 4}) > 1


def _turned(lines: list[Line]) -> Iterator[Line]:
    """Turns a table that has its labels along the top into one that has them down the side."""
    at = 0
    while at < len(lines):
        top, end = _all_cells(lines[at]), at + 1
        is_header = len(top) < 2 * sum(bool(label_of(cell)) for cell in top) > 2
        while is_header and end < len(lines) and _is_values(_all_cells(lines[end])):
            end += 1
        if end == at + 1:
            yield lines[at]
        else:
            yield from _rows(lines[at].number, top, [_all_cells(line) for line in lines[at + 1 : end]])
        at = end


def _all_cells(line: Line) -> tuple[str, ...]:
    return (line.label.label, *line.cells) if line.label else line.cells


def _is_values(cells: tuple[str, ...]) -> bool:
    return len(cells) > 1 and not any(map(label_of, cells[:2]))


def _rows(number: int, top: tuple[str, ...], foes: list[tuple[str, ...]]) -> Iterator[Line]:
    names = next((n for n, cell in enumerate(top) if re.match(r"(?i)name|monster|creature|foe|$", cell)), 0)
    for n, heading in sorted(enumerate(top), key=lambda column: column[0] != names):
        cells, label = tuple("".join(foe[n : n + 1]) for foe in foes), label_of(heading)
        if n == names and not label:
            yield Line(number, "text", " | ".join(cells), ("Name", *cells), ruled=True)
            continue
        key = "special" if re.match("(?i)note|abilit", heading) else "other"
        # An empty cell here is a foe with no such figure, and not one that shares its neighbour's.
        cells = tuple(cell or " " for cell in cells)
        yield Line(
            number, "row", f"{heading}: {' | '.join(cells)}", cells, label or Field(key, heading, ""), True
        )
