"""What was made of a mail, kept in its row so that the referee can be told years later."""

from collections import Counter
from datetime import datetime
from typing import Literal

import msgspec

from pbem.engine.state import Letter
from pbem.host.inbound.reply import Reply
from pbem.reports.receipt import Receipt
from pbem.store.tables import InboxMail

PointKind = Literal["refusal", "mistake", "doubt", "not read", "quoted", "warning", "to confirm"]
_LONGEST_LINE = 300


class Point(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that the receipt pointed out. The kinds are stored."""

    kind: PointKind
    line: str = ""
    """The sender's words."""
    why: str = ""


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    seq: int
    """How long the log was afterwards, which tells in what order mails were read."""
    letter: Letter | None = None
    """Its plan and standing orders, as they were logged."""
    took_nothing: bool = False
    missed: datetime | None = None
    """When the turn closed that it seems to have been meant for."""
    points: tuple[Point, ...] = ()
    unlisted: int = 0
    """How many more lines were not read."""


def reading_of(row: InboxMail) -> Reading | None:
    """None if it has not been read, or was read by an older pbem."""
    return msgspec.convert(row.reading, Reading) if row.reading else None


def points_in(receipt: Receipt) -> Counter[Point]:
    found: list[tuple[PointKind, str, str]] = [
        *(("refusal", "", why) for why in filter(None, [receipt.refusal])),
        *(("mistake", each.line, each.reason) for each in receipt.mistakes),
        *(("doubt", each.typed, each.why) for each in receipt.doubts),
        *(("not read", line, "") for line in receipt.not_read),
        *(("quoted", line, "") for line in receipt.quoted),
        *(("warning", "", why) for why in receipt.warnings),
        *(("to confirm", line, "") for each in receipt.to_confirm for line in each.lines),
    ]
    return Counter(Point(kind, _short(line), why) for kind, line, why in found)


def record(
    reply: Reply, row: InboxMail, letter: Letter | None, earlier: Counter[Point], *, late: bool
) -> None:
    """A receipt may answer several mails, so leave out its `earlier` points and those of the others."""
    sitting = reply.sitting
    others = Counter(point for other in filter(None, map(reading_of, reply.read)) for point in other.points)
    reading = Reading(
        seq=sitting.campaign.seq,
        letter=letter,
        took_nothing=reply.receipt.took_nothing,
        missed=sitting.hosting.last_cutoff if late else None,
        points=tuple((points_in(reply.receipt) - (earlier | others)).elements()),
        unlisted=reply.receipt.more_not_read,
    )
    row.turn, row.reading = sitting.campaign.turn, msgspec.to_builtins(reading)
    reply.read.append(row)


def _short(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
