"""Foes that stand side by side in one block: how many, what each is called, and which figures are whose."""

import re

from pbem.games.swords.content.blocks.labels import FIGURES, TRIM, Block, cut, split_outside_brackets
from pbem.games.swords.content.blocks.lines import Line, is_title, label_of
from pbem.games.swords.content.blocks.naming import title_among
from pbem.games.swords.content.blocks.runs import Run

_NEXT_VALUE = re.compile(
    r"(?<![,/+:x-])(?<!\bor)(?<!\bto)(?<!and)(?<!hp)(?<!fly)(?<!swim)(?<!ored) (?=-?\d|½)", re.I
)
_DITTO = re.compile(r"""(?:"|''|same|ditto)$""", re.I)
_NO_NAME = re.compile(r"(?:name|stat(?:istic)?s?|values?|attributes?|details?|fields?|property|-*)$", re.I)


def width_of(run: Run) -> int:
    rows = [line for line in run.lines if line.key in FIGURES and _has_one_label(line)]
    ruled = [len(line.cells) for line in rows if line.ruled and any(line.cells[1:])]
    if any(line.ruled for line in rows):
        return max(ruled) if ruled[1:] else 1
    widths = {line.key: len(_columns(line)) for line in rows}
    return max(1, min(widths.get("hit_dice", 1), max(widths.get("armour", 1), widths.get("ascending", 1))))


def header_of(run: Run) -> tuple[int, list[str]]:
    """Where, among the lines before the figures, the names of the columns start, and those names."""
    width, before = width_of(run), run.before
    end = max((n + 1 for n, line in enumerate(before) if line.kind != "blank"), default=0)
    if not end or before[end - 1].kind != "text":
        return end, []
    top = before[end - 1]
    if width == 1:
        names = [cell for cell in top.cells if not _NO_NAME.match(cell)]
        return (end - 1, names[-1:]) if top.ruled and top.cells else (end, [])
    if len(top.cells) >= width:
        return end - 1, list(top.cells[-width:])
    if any(line.ruled for line in run.lines):
        stacked = [each.text for each in before[max(0, end - width) : end] if each.kind == "text"]
        return (end - width, stacked) if sum(map(is_title, stacked)) == width else (end, [])
    is_header = len(top.text.split()) == width and title_among(before[: end - 1]) is not None
    return (end - 1, top.text.split()) if is_header else (end, [])


def deal(line: Line, blocks: list[Block]) -> None:
    """Gives each foe its column of a row. A row with one value is for them all."""
    if not (line.label and _has_one_label(line) and (blocks[1:] or line.ruled or line.key == "special")):
        for block in blocks:
            block.take(*cut(line.flat))
        return
    cells = _columns(line) if line.key in FIGURES and len(line.cells) < len(blocks) else list(line.cells)
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or len(blocks) == 1 or (len(cells) != len(blocks) and line.key not in FIGURES):
        is_own = line.key == "special" and len(cells) == len(blocks)
        cells = cells if is_own else [re.sub(r"^-+ (.+) -+$", r"\1", " ".join(filled))] * len(blocks)
    elif len(cells) < len(blocks) or any(cells[len(blocks) :]):
        for block in blocks:
            block.fault = (
                f"Its row {line.label.label} has {len(cells)} columns, and others have {len(blocks)}. "
                "Give each foe a value, with a tab or | between them."
            )
    for n, (block, cell) in enumerate(zip(blocks, cells, strict=False)):
        if n and _DITTO.match(cell):
            cells[n] = cells[n - 1]
        if cells[n].strip():
            block.take(line.label._replace(value=cells[n].rstrip(TRIM)))


def _columns(line: Line) -> list[str]:
    """Where spaces part the columns, there may be only one between two of them."""
    if line.ruled:
        return list(line.cells)
    return [column for cell in line.cells for column in split_outside_brackets(_NEXT_VALUE, cell)]


def _has_one_label(line: Line) -> bool:
    """Unlike `Armor Class: 6    No. Appearing: 1-6`, and `| AC | 6 | ML | 8 |`."""
    if line.key == "special":
        return True
    labelled = (label_of(cell.partition(":")[0]) for cell in line.cells if ":" in cell)
    return not (any(labelled) or any(cell[1:] and label_of(cell) for cell in line.cells[1:-1:2]))
