"""The roll log as JSON, CSV or a table, and one roll explained in full."""

import csv
import json
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from rich.cells import cell_len, set_cell_size

from pbem.audit.rolls import Related, RollRecord
from pbem.engine.dice import dice_text
from pbem.engine.events import REFEREE
from pbem.engine.json_forms import roll_json, stream_json, who_rolled
from pbem.engine.story import Block, Bullets, Facts, Grid, Prose, Section
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.engine.text import one_line

_CSV_COLUMNS = (
    *("id", "turn", "day", "stream", "purpose", "n", "actor", "target", "sides", "faces", "modifiers"),
    *("total", "against", "under", "natural", "success", "order", "rule", "outcome", "voided"),
    "notation",
)
_MOST_DICE_EXPLAINED = 20


def write_json(out: TextIO, records: Iterable[RollRecord]) -> None:
    """One roll a line. The rolls come first, so that they need not be held in memory."""
    streams: dict[str, StreamRevealed] = {}
    out.write('{"rolls": [')
    for record in records:
        out.write(f"{',' if streams else ''}\n  {json.dumps(_record_json(record))}")
        streams[record.stream.stream] = record.stream
    listed = ",".join(f"\n  {json.dumps(stream_json(stream))}" for stream in streams.values())
    out.write(f'\n ],\n "streams": [{listed}\n ]}}\n')


def write_csv(out: TextIO, records: Iterable[RollRecord]) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    for record in records:
        row = _record_json(record) | {"notation": record.roll.notation}
        row["modifiers"] = "; ".join(f"{m.why} {m.value:+}" for m in record.roll.modifiers)
        writer.writerow(_cell(row[column]) for column in _CSV_COLUMNS)


def write_table(out: TextIO, records: Iterable[RollRecord]) -> None:
    """Padded cell by cell, since rich's `Table` takes fifty times as long, and a log may hold many rolls."""
    rows = [["Id", "Turn", "Day", "Purpose", "Who", "Roll"]]
    for record in records:
        roll = record.roll
        arithmetic = roll.arithmetic() + (" (voided)" if record.voided else "")
        cells = (record.id, record.turn, roll.day, roll.purpose, who_rolled(record.roll), arithmetic)
        rows.append([one_line(str(cell)) for cell in cells])
    if len(rows) == 1:
        out.write("No roll matches.\n")
        return
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        out.write("  ".join(map(set_cell_size, row, widths)).rstrip() + "\n")


def explain(record: RollRecord, printed: Sequence[str]) -> list[Section]:
    """All that a referee needs to settle a dispute over one roll. `printed` says where mails numbered it."""
    roll = record.roll
    facts = [
        ("When", f"Turn {record.turn}, day {roll.day}"),
        ("Who", who_rolled(record.roll)),
        ("Order", roll.order or "None: the rules called for it"),
        ("Rule", f"{roll.purpose}: {record.rule}" if record.rule else roll.purpose),
        ("Roll", roll.arithmetic()),
    ]
    facts.append(("Mailed as", "; ".join(printed) or "No mail to a player numbers it"))
    if record.voided:
        facts.append(("Voided", "The referee voided the turn, so this roll no longer counts"))
    return [
        Section(f"Roll {record.id}", [Facts(facts)]),
        Section("What came of it", _outcome(record)),
        Section("How to work out the faces", _derivation(record)),
    ]


def related_text(related: Related) -> str:
    return f"{related.how} roll {related.id}, for {related.roll.purpose}: {related.roll.arithmetic()}."


def _outcome(record: RollRecord) -> list[Block]:
    if record.outcome:
        return [Bullets(record.outcome)]
    if not record.recorded:
        return [Prose("The log does not record what came of this roll. The turn's reports tell the story.")]
    return [Prose("Nothing changed by this roll alone.")]


def _derivation(record: RollRecord) -> list[Block]:
    roll, stream = record.roll, record.stream
    dice = list(zip(roll.sides, roll.faces, strict=True))[:_MOST_DICE_EXPLAINED]
    blocks: list[Block] = [
        Facts(
            [
                ("Stream", stream.stream),
                ("Commitment", stream.commitment),
                ("Seed", stream.seed),
                ("Input", json.dumps(stream.input, ensure_ascii=False)),
            ]
        ),
        Prose(
            "The commitment is the SHA-256 of the seed. The key is the HMAC-SHA256 of the input, keyed with "
            "the seed. For each die, take the HMAC-SHA256 of its message, keyed with the key, and read the "
            "first 8 bytes as a big-endian number. Divide by the sides: the face is the remainder plus 1."
        ),
        Grid(
            ("Die", "Message", "Face"),
            [
                (dice_text([die]), f"{roll.purpose}:{roll.n}:{i}:{die}:0", face)
                for i, (die, face) in enumerate(dice)
            ],
        ),
    ]
    if stream.late:
        blocks.append(Prose("The input was written before this stream's commitment was out."))
    if owner_of(stream.stream) == REFEREE:
        blocks.append(Prose("This seed is the referee's. It gives away other hidden rolls of its turn."))
    return blocks


def _record_json(record: RollRecord) -> dict[str, Any]:
    return roll_json(record.roll, record.id, record.turn) | {
        "order": record.roll.order,
        "rule": record.rule,
        "outcome": record.outcome,
        "outcome_recorded": record.recorded,
        "voided": record.voided,
    }


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).lower()
    text = one_line(" ".join(map(str, value)) if isinstance(value, list) else str(value))
    # A spreadsheet would run a cell that begins like a formula.
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
