"""What came in and went out, and what became of it."""

import re
import zlib
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.host.core.sitting import find_hosting
from pbem.host.inbound.admission import reread
from pbem.host.outbound.outbox import as_sent
from pbem.store.tables import Hosting, InboxMail, OutboxMail, Person

Row = InboxMail | OutboxMail
_RETRIED = ("queued", "failed", "bounced")


@dataclass(frozen=True)
class MailLine:
    id: str
    """`in-7` or `out-12`."""
    time: datetime
    campaign: str
    address: str
    kind: str
    turn: int
    subject: str
    status: str
    note: str


def list_mail(
    host: Host,
    campaign: str | None = None,
    status: str | None = None,
    limit: int = 100,
    kind: str | None = None,
) -> list[MailLine]:
    """The latest mail in both directions, oldest first. Incoming mail is of the kind `incoming`."""
    with host.database.reading() as session:
        names = dict(session.exec(select(Hosting.id, Hosting.name)).all())
        same: dict[str, object] = {"campaign_id": find_hosting(session, campaign).id} if campaign else {}
        same |= {"status": status} if status else {}
        rows: list[Row] = []
        if kind in (None, "incoming"):
            came = select(InboxMail).options(defer(InboxMail.packed))  # type: ignore[arg-type]
            rows += session.exec(came.filter_by(**same).order_by(col(InboxMail.id).desc()).limit(limit))
        same |= {"kind": kind} if kind else {}
        went = select(OutboxMail).options(defer(OutboxMail.packed))  # type: ignore[arg-type]
        rows += session.exec(went.filter_by(**same).order_by(col(OutboxMail.id).desc()).limit(limit))
        lines = [_line(row, names.get(row.campaign_id or 0, "")) for row in reversed(rows)]
    return sorted(lines, key=lambda line: (line.time, line.kind != "incoming"))[-limit:]


def find_mail(host: Host, mail_id: str) -> tuple[MailLine, Row]:
    with host.database.reading() as session:
        row = _find(session, mail_id)
        return _line(row, session.get_one(Hosting, row.campaign_id).name if row.campaign_id else ""), row


def raw_of(row: Row) -> bytes:
    return zlib.decompress(row.packed)


def text_of(row: Row) -> str:
    """An outgoing mail's text, or an incoming one's with its quotation marked."""
    if isinstance(row, OutboxMail):
        return as_sent(row).text
    mail = reread(row)
    return mail.problem or "\n".join([*mail.own, *(f"> {line}" for line in mail.quoted)])


def retry(host: Host, mail_id: str | None) -> int:
    """Queue one mail again or, with no id, all that have not been delivered. Return how many."""
    with host.database.writing() as session:
        undelivered = select(OutboxMail).where(col(OutboxMail.status).in_(_RETRIED))
        rows: list[Row] = [_find(session, mail_id)] if mail_id else list(session.exec(undelivered))
        for row in rows:
            if isinstance(row, InboxMail):
                if row.status in ("done", "new"):
                    raise Refused(f"{mail_id} is {row.status}. Taking it again could repeat its orders.")
                # A note on a new mail marks it as released by the referee.
                row.status, row.note = "new", "The referee asked for it to be taken."
            else:
                person = session.get(Person, row.person_id) if row.person_id else None
                row.recipient = person.address if person else row.recipient
                row.status, row.retry_at, row.first_tried_at = "queued", None, None
        return len(rows)


def _find(session: Session, mail_id: str) -> Row:
    found = re.fullmatch(r"(in|out)[-: ]?([0-9]{1,15})", mail_id.strip().lower())
    row: Row | None = None
    if found:
        row = (
            session.get(InboxMail, int(found[2]))
            if found[1] == "in"
            else session.get(OutboxMail, int(found[2]))
        )
    if row is None:
        raise Refused(
            f'There is no mail "{mail_id}". `pbem mail list` shows the ids, such as in-7 and out-12.'
        )
    return row


def _line(row: Row, campaign: str) -> MailLine:
    if isinstance(row, InboxMail):
        return MailLine(
            f"in-{row.id}",
            row.arrived_at,
            campaign,
            row.sender,
            "incoming",
            0,
            row.subject,
            row.status,
            row.note,
        )
    return MailLine(
        f"out-{row.id}",
        row.queued_at,
        campaign,
        row.recipient,
        row.kind,
        row.turn,
        row.subject,
        row.status,
        row.note,
    )
