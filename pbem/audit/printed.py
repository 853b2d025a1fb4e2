"""Checking that a mail prints what its `report.json` says, since the print is what a player reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pbem.audit.mail_parts import Part, Printed, squeezed
from pbem.audit.mailed import Mailed
from pbem.audit.printed_sheet import check_sheet
from pbem.audit.verdict import Disagreement, Verdict
from pbem.engine.dice import Rolled
from pbem.engine.json_forms import roll_line
from pbem.engine.names import shown
from pbem.engine.story import Grid
from pbem.engine.text import listed, one_line
from pbem.reports.wording import WORDING

_ROLL_LINE = re.compile(r"#[0-9]+ day [0-9]+, ")
_BAR = re.compile(r"\|[#+x.]*\|")
"""Of a chart in the text part, where it stands between a label and its note."""


def check_mail(
    printed: Printed,
    report: Mapping[str, Any],
    mailed: Mailed,
    rolls: Sequence[Rolled],
    tables: Sequence[Grid],
    verdict: Verdict,
) -> list[str]:
    """Return a sentence on the printed matter for which there is no check, for the caller to place."""
    if printed.excuse:
        verdict.unchecked.append(
            f"Anything that the mail prints, be it rolls, sheet or story. {printed.excuse}"
        )
        return []
    check_printed(printed, mailed, rolls)
    found = [
        [
            *_check_wording(part, report, mailed.printed.get(part.key, ())),
            *check_sheet(part, report),
            *(f'the table headed "{" ".join(each.header)}"' for each in tables if _check_table(part, each)),
        ]
        for part in printed.parts
    ]
    same = [each for each in found[0] if each in found[-1]]
    named = [f"the {each}" if each in WORDING else each for each in same]
    also = f" So too {listed(named)}." if named else ""
    verdict.checked.append(f"The mail prints the same rolls, seeds and inputs as its report.json.{also}")
    rest = [key for key in WORDING[:2] if key not in same] + ["any news"] * ("gazette" not in same)
    return [
        f"The rest of the mail's print, which was compared with nothing: {', '.join([*rest, 'advice'])}, "
        "messages, maps, whatever on the sheet is not named above, and any words that were added."
    ]


def check_printed(printed: Printed, report: Mailed, rolls: Sequence[Rolled]) -> None:
    """The dice, which every template must print."""
    due = []
    for number, roll in enumerate(rolls, 1):
        line = roll_line(roll, number)
        # 1.0.0 did not mark a character who could pass for the referee.
        due.append((one_line(line), line.replace(shown(roll.actor), roll.actor, 1)))
    for part in printed.parts:
        has_all = part.key == "text" or not printed.attached
        _compare_rolls(f"The mail's {part.name}", part.text, due, has_all=has_all)
    if printed.attached:
        _compare_rolls("rolls.txt", printed.attached, due, has_all=True)
    _check_streams(printed.parts[0], report)


def _compare_rolls(where: str, text: str, rolls: Sequence[tuple[str, str]], *, has_all: bool) -> None:
    lines, remaining = map(one_line, text.splitlines()), iter(rolls)
    for line in filter(_ROLL_LINE.match, lines):
        if not (forms := next(remaining, None)):
            raise Disagreement(f'{where} prints a roll that report.json lacks: "{line[:200]}".')
        whole, right = squeezed(line), [squeezed(form) for form in forms]
        while whole not in right:  # A mail program may have broken the line.
            if not any(form.startswith(whole) for form in right) or (more := next(lines, None)) is None:
                raise Disagreement(f'{where} prints "{line[:200]}", where report.json has "{forms[0]}".')
            whole += squeezed(more)
    if has_all and (forms := next(remaining, None)):
        raise Disagreement(f'{where} leaves out the roll "{forms[0]}".')


def _check_streams(part: Part, report: Mailed) -> None:
    needed = [("the chain", report.chain), ("the next commitment", report.next_commitment)]
    for stream in report.own_streams:
        needed.append((f"the commitment of stream {stream.id}", stream.commitment))
        needed.append((f"the seed of stream {stream.id}", stream.seed or ""))
        needed += [(f"the input of stream {stream.id}", line) for line in (stream.input or "").split("\n")]
    text = squeezed(part.text)
    for what, value in needed:
        if squeezed(value) not in text:
            raise Disagreement(f'The mail does not print {what} as report.json has it: "{value[:200]}".')


def _check_wording(part: Part, report: Mapping[str, Any], keys: Sequence[str]) -> Iterator[str]:
    """Gives the keys that were compared: those that this part printed in full when it was sent."""
    text = squeezed(part.text)
    for key in WORDING:
        if key in keys and isinstance(paragraphs := report.get(key), list):
            for paragraph in map(str, paragraphs):
                if squeezed(paragraph) not in text:
                    raise Disagreement(
                        f"The mail's {part.name} does not print the {key} as report.json has it: "
                        f'"{paragraph[:300]}"'
                    )
            yield key


def _check_table(part: Part, table: Grid) -> bool:
    """Whether it is there. A template may leave a table out, but one that is there must be right."""
    header = " ".join(table.header)
    whole = " ".join([header, *(str(cell) for row in table.rows for cell in row)])
    words = f"{one_line(_BAR.sub(' ', part.text))} "
    if header in words and f"{whole} " not in words:
        raise Disagreement(
            f'In the mail\'s {part.name}, the table headed "{header}" disagrees with report.json.'
        )
    return header in words
