"""Finds the stat blocks on a page: on one line or several, in columns or a table, with prose between them."""

import re
from itertools import takewhile

from pbem.games.swords.content.blocks.columns import deal, header_of, width_of
from pbem.games.swords.content.blocks.labels import Block, cut
from pbem.games.swords.content.blocks.lines import Line, is_title, lines_of
from pbem.games.swords.content.blocks.naming import (
    name_on,
    parted,
    tidied,
    title_among,
    variant,
    within_prose,
)
from pbem.games.swords.content.blocks.runs import NOTE, Run, runs_in
from pbem.games.swords.content.notation import singular_of

_STRAY_POINTS = re.compile(
    r"\b(?:hp|hit points)[ :=]*(\d+)|[\d*½\]](?:[,;] | ?\()(\d+) ?(?:hp|hit points)\b", re.I
)


def block_on_one_line(text: str, line: int = 1) -> Block:
    name, aside, figures = parted(text)
    block = Block(tidied(name), line, aside=aside)
    block.take(*cut(figures))
    if not block.fields.keys() & {"hit_dice", "hp"} and (points := _STRAY_POINTS.search(figures)):
        block.fields["hp"] = points[1] or points[2]
    return block


def find_blocks(text: str) -> list[Block]:
    runs = runs_in(lines_of(text))
    titles = [
        None if run.lines[0].kind == "entry" else title_among(run.before[: header_of(run)[0]]) for run in runs
    ]
    blocks: list[Block] = []
    for run, title, next_title in zip(runs, titles, [*titles[1:], None], strict=False):
        # What lies between two blocks is the first one's, as far as the second one's name.
        after = takewhile(lambda line: line.kind not in ("break", "heading"), run.after[:next_title])
        words = [*([] if title is None else run.before[title + 1 : header_of(run)[0]]), *after]
        found = _entries(run) if run.lines[0].kind == "entry" else _side_by_side(run, title)
        for block in found:
            _describe(block, words, is_alone=len(found) == 1)
        blocks += found
    return blocks


def _describe(block: Block, words: list[Line], *, is_alone: bool) -> None:
    """A note under several foes may be meant for only one of them, so it makes no rule."""
    for line in words:
        if is_alone and line.kind == "row":
            block.take(*(found for found in cut(line.flat) if found.key == "special"))
        elif is_alone and NOTE.match(line.text):
            block.specials.append(line.text.replace(" |", ":", 1))
        block.prose.append(line.text)


def _side_by_side(run: Run, title: int | None) -> list[Block]:
    (top, columns), width = header_of(run), width_of(run)
    name = "" if title is None else name_on(run.before[title])
    blocks = [
        Block(name, (run.lines[0] if title is None else run.before[title]).number) for _ in range(width)
    ]
    for n, block in enumerate(blocks):
        if column := tidied("".join(columns[n : n + 1])):
            block.name = column if run.before[top].cells[:1] == ("Name",) else variant(name, column)
        elif width > 1:
            block.notes.assumed.append(f"it is column {n + 1} of {width}, which has no name of its own")
    for line in run.lines:
        deal(line, blocks)
    return blocks


def _entries(run: Run) -> list[Block]:
    text, number = run.lines[0].text, run.lines[0].number
    inline, blocks = list(within_prose(text)), [first := block_on_one_line(text, number)]
    if re.match(r"(?!1 )\d+(?:d\d+)? ", text) or re.match(r" ?\(x?(?!1\))[\dd-]+\)", first.aside):
        first.name = singular_of(first.name)
    if inline[1:] or (inline and (len(first.name.split()) > 4 or not is_title(first.name))):
        blocks = [block_on_one_line(f"{name}: {figures}", number) for name, figures in inline]
        for block in blocks:
            block.notes.assumed.append("its name, from the words before its figures")
    for line in run.lines[1:]:
        deal(line, blocks[-1:])
    return blocks
