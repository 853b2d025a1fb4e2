"""Checking that a mail prints what its `report.json` says, since the print is what a player reads."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from pbem.audit.mailed import Mailed
from pbem.audit.verdict import Disagreement
from pbem.engine.dice import Rolled
from pbem.engine.json_forms import roll_line
from pbem.engine.names import shown
from pbem.engine.story import Grid
from pbem.engine.text import one_line

_ROLL_LINE = re.compile(r"#[0-9]+ day [0-9]+, ")
_BAR = re.compile(r"\|[#+x.]*\|")
"""Of a chart in the text part, where it stands between a label and its note."""
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class Printed:
    """A mail's text part, its HTML part and its `rolls.txt`."""

    text: str
    html: str
    attached: str = ""


def check_printed(printed: Printed, report: Mailed, rolls: Sequence[Rolled]) -> None:
    expected = [one_line(roll_line(roll, number)) for number, roll in enumerate(rolls, 1)]
    # 1.0.0 did not mark a character who could pass for the referee.
    unmarked = {
        line.replace(shown(r.actor), r.actor, 1): line for line, r in zip(expected, rolls, strict=True)
    }
    _compare("The mail's text", _roll_lines(printed.text.splitlines(), unmarked), expected)
    if printed.attached:
        _compare("rolls.txt", _roll_lines(printed.attached.splitlines(), unmarked), expected)
    if printed.html:
        lines = _roll_lines(map(html.unescape, _TAG.split(printed.html)), unmarked)
        _compare("The mail's HTML", lines, expected[: len(lines)] if printed.attached else expected)

    needed = [("the chain", report.chain), ("the next commitment", report.next_commitment)]
    for stream in report.own_streams:
        needed.append((f"the commitment of stream {stream.id}", stream.commitment))
        needed.append((f"the seed of stream {stream.id}", stream.seed or ""))
        needed += [(f"the input of stream {stream.id}", line) for line in (stream.input or "").split("\n")]
    text = _squeezed(printed.text)
    for what, value in needed:
        if _squeezed(value) not in text:
            raise Disagreement(f'The mail does not print {what} as report.json has it: "{value[:200]}".')


def check_table(printed: Printed, table: Grid) -> None:
    """A template may leave a table out, but one that is there must be right."""
    header = " ".join(table.header)
    whole = " ".join([header, *(str(cell) for row in table.rows for cell in row)])
    text = _BAR.sub(" ", printed.text)
    for part, words in (("text", text), ("HTML", html.unescape(_TAG.sub(" ", printed.html)))):
        words = f"{one_line(words)} "
        if header in words and f"{whole} " not in words:
            raise Disagreement(
                f'In the mail\'s {part}, the table headed "{header}" disagrees with report.json.'
            )


def _squeezed(text: str) -> str:
    """Without spaces, so that it makes no difference where long lines were broken."""
    return one_line(text).replace(" ", "")


def _roll_lines(lines: Iterable[str], former: Mapping[str, str]) -> list[str]:
    return [former.get(line, line) for line in map(one_line, lines) if _ROLL_LINE.match(line)]


def _compare(part: str, lines: Sequence[str], expected: Sequence[str]) -> None:
    for line, due in zip_longest(lines, expected):
        if line is None:
            raise Disagreement(f'{part} leaves out the roll "{due}".')
        if due is None:
            raise Disagreement(f'{part} prints a roll that report.json lacks: "{line[:200]}".')
        if line != due:
            raise Disagreement(f'{part} prints "{line[:200]}", where report.json has "{due}".')
