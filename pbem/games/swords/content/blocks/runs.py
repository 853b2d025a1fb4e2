"""Gathers the lines of a page into runs of figures, with the prose that lies between them."""

import re
from dataclasses import dataclass, field

from pbem.games.swords.content.blocks.labels import FIGURES, Field, cut
from pbem.games.swords.content.blocks.lines import Line
from pbem.games.swords.content.blocks.naming import parted

NOTE = re.compile(r"(?![Nn]ame\b)[^\W\d][^:.|]{1,39}(?::| \|)(?! ?$)")
"""A line with a heading of its own, as in `Poison: Causes death`."""

_ARMOUR = {"armour", "ascending"}
_RUNS_ON = re.compile(r"(?:[,;/+&(]|\b(?:or|and|x|plus))$")
_CARRIES_ON = re.compile(r"[a-z(+]|(?:Fly|Swim|Burrow) \d|\d+(?:d\d|['\"])")
_RANK = re.compile(r"level \d+ [a-z]", re.I)
"""`Level 3 Knight` is a name, if the next line gives the level again."""
_LONGEST_JOINED = 2000


@dataclass
class Run:
    """The figures of one foe, or of several side by side."""

    before: list[Line]
    """Back to the run before, whose `after` they are too."""
    lines: list[Line] = field(default_factory=list)
    after: list[Line] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)


def runs_in(lines: list[Line]) -> list[Run]:
    runs, between = [Run([])], list[Line]()
    for line in _joined(lines):
        if line.kind not in ("row", "entry"):
            between.append(line)
            continue
        run, keys = runs[-1], _keys(line)
        is_near = all(each.kind == "blank" or NOTE.match(each.text) for each in between)
        if run.lines and line.kind == "row" and is_near and not keys & run.keys:
            run.lines += [_as_special(each) for each in between if each.text]
        else:
            runs.append(run := Run(between))
        run.lines.append(line)
        run.keys |= keys
        between = []
    return _whole(runs[1:], between)


def _keys(line: Line) -> set[str]:
    if line.label and line.ruled and len(line.cells) == 1:
        return {line.key}.intersection(FIGURES)
    text = parted(line.text)[2] if line.kind == "entry" else line.flat
    return {found.key for found in cut(text)}.intersection(FIGURES)


def _as_special(line: Line) -> Line:
    """A row among the figures, whose label pbem does not know."""
    return Line(line.number, "row", "", (line.text.replace(" |", ":", 1),), Field("special", "Special", ""))


def _whole(runs: list[Run], last: list[Line]) -> list[Run]:
    """Mends a block that a stray line has cut in two. What is too little for a block is prose."""
    whole: list[Run] = []
    between, is_parted = list[Line](), True
    for run in runs:
        between += run.before
        is_parted |= run.lines[0].kind == "entry" or any(
            each.kind in ("break", "heading") for each in run.before
        )
        if not is_parted and len(run.keys) > 1 and not run.keys & {*whole[-1].keys, *_ARMOUR, "hit_dice"}:
            whole[-1].lines += run.lines
            whole[-1].keys |= run.keys
        elif len(run.keys - {"bonus"}) > 1 or run.keys & _ARMOUR:
            if whole:
                whole[-1].after = between
            whole.append(Run(between, run.lines, keys=run.keys))
            between, is_parted = [], False
        else:
            between += run.lines
    if whole:
        whole[-1].after = between + last
    return whole


def _joined(lines: list[Line]) -> list[Line]:
    """Puts back on a row what was wrapped, and what was pasted from a table with a line for each cell."""
    joined = [Line(0, "blank")]
    width, stacking = 1, False
    for line in lines:
        last = joined[-1]
        if _RANK.match(last.text) and _keys(last) == {"hit_dice"} <= _keys(line):
            last = joined[-1] = Line(last.number, "text", last.text)
        sets_width = last.key in _ARMOUR
        has_room = len(last.cells) < width or (sets_width and re.match(r"-?\d", line.text))
        if stacking and (line.kind == "text" or line.text.lower() == "special") and has_room:
            joined[-1] = last._replace(cells=(*last.cells, line.text), ruled=True)
            width = len(joined[-1].cells) if sets_width else width
        elif _continues(last, line):
            joined[-1], stacking = Line(last.number, last.kind, f"{last.flat} {line.text}"), False
        elif not (stacking and line.kind == "blank" and not last.cells):
            joined.append(line)
            # Beside an armour class on its label's own line, an empty row is only empty.
            width = int(not line.cells) if line.key in _ARMOUR else width
            stacking = bool(line.label and not line.cells and width)
    return joined[1:]


def _continues(last: Line, line: Line) -> bool:
    if last.kind not in ("row", "entry") or line.kind not in ("text", "entry") or line.ruled or last.ruled:
        return False
    if len(last.text) > _LONGEST_JOINED or (line.kind == "entry" and _keys(line) & _keys(last)):
        return False
    is_open = last.text.count("(") > last.text.count(")") or _RUNS_ON.search(last.text)
    ends_in_label = any(not found.value for found in cut(last.text)[-1:])
    return bool(is_open or ends_in_label or (_CARRIES_ON.match(line.text) and not last.text.endswith(".")))
