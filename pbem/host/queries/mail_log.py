"""What came in and went out, and what became of it."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.text import QUOTATION
from pbem.host.core.host import Host
from pbem.host.core.sitting import StoredCampaign
from pbem.host.inbound.fetching import reread
from pbem.host.outbound.outbox import as_sent
from pbem.host.queries.mail_fate import Fate, fate_of, fates_of, is_amiss, why_unanswered
from pbem.host.queries.mail_search import Filters, Paging, find_rows
from pbem.store import outbox
from pbem.store.campaigns import find_hosting
from pbem.store.database import Session
from pbem.store.mail import count_stuck, find_mails, mails_by
from pbem.store.mail_search import INCOMING
from pbem.store.tables import InboxMail, OutboxMail

Row = InboxMail | OutboxMail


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
    rule: str = ""
    """The admission rule that decided an incoming mail's status."""
    outcome: str = ""
    """What became of it, in plain words."""
    amiss: bool = False
    """It came in, and some of it does not count."""
    answer: str = ""
    """The id of its receipt, or of another answer to it."""
    voided: bool = False
    """It tells of a run of its turn that no longer counts."""
    instead: str = ""
    """Then, the id of the same reader's mail from the run that does."""

    @property
    def fate(self) -> str:
        return f"{self.status} ({self.rule})" if self.rule else self.status


@dataclass(frozen=True)
class MailFile:
    """One mail, with all that bears on it."""

    line: MailLine
    row: Row
    fate: Fate | None
    """Of an incoming mail."""
    related: list[tuple[str, MailLine]]
    """Other mails, each after what it is to this one."""
    unanswered: str
    """Why an incoming mail has no answer among those."""


class MailPage(NamedTuple):
    lines: list[MailLine]
    """The latest first."""
    newer: str
    older: str
    """For the `Paging` of the pages on either side, if there are any."""


def find_page(host: Host, filters: Filters, paging: Paging) -> MailPage:
    with host.database.reading() as session:
        found = find_rows(session, filters, paging)
        return MailPage(lines_of(session, found.rows), found.newer, found.older)


def list_mail(host: Host, limit: int = 100, **filters: str | None) -> list[MailLine]:
    """The latest mail in both directions that fits these `Filters`, oldest first."""
    return find_page(host, Filters(**filters), Paging(limit)).lines[::-1]


def list_reports(stored: StoredCampaign, turn: int) -> list[MailLine]:
    """A turn's reports and digests, with those of any run that was voided."""
    rows = find_mails(stored.session, OutboxMail, campaign_id=stored.hosting.id, turn=turn)
    return lines_of(stored.session, [row for row in reversed(rows) if row.tells_of_run])


def stuck_mail(host: Host) -> dict[str, int]:
    with host.database.reading() as session:
        return count_stuck(session)


def find_mail(host: Host, mail_id: str) -> MailFile:
    with host.database.reading() as session:
        row = find_row(session, mail_id)
        others = list(_related(session, row))
        line, *lines = lines_of(session, [row, *(other for _, other in others)])
        related = [(what, each) for (what, _), each in zip(others, lines, strict=True)]
        if isinstance(row, OutboxMail):
            return MailFile(line, row, None, related, "")
        return MailFile(line, row, fate_of(session, row), related, "" if line.answer else why_unanswered(row))


def find_lines(host: Host, mail_ids: Sequence[str]) -> list[MailLine]:
    with host.database.reading() as session:
        return lines_of(session, [find_row(session, mail_id) for mail_id in mail_ids])


def raw_of(row: Row) -> bytes:
    return zlib.decompress(row.packed)


def text_of(row: Row) -> str:
    """An outgoing mail's text, or an incoming one's with its quotation marked."""
    if isinstance(row, OutboxMail):
        return as_sent(row).text
    mail = reread(row)
    return mail.problem or "\n".join(
        [*(line for line in mail.own if line != QUOTATION), *(f"> {line}" for line in mail.quoted)]
    )


def find_row(session: Session, mail_id: str) -> Row:
    found = re.fullmatch(r"(in|out)[-: ]?([0-9]{1,15})", mail_id.strip().lower())
    table: type[Row] = InboxMail if found and found[1] == "in" else OutboxMail
    row = session.get(table, int(found[2])) if found else None
    if not isinstance(row, InboxMail | OutboxMail):
        raise Refused(f'There is no mail "{mail_id}". Ids are such as in-7 and out-12 (`pbem mail list`).')
    return row


def lines_of(session: Session, rows: Sequence[Row]) -> list[MailLine]:
    hostings = {
        number: find_hosting(session, number) for number in {row.campaign_id for row in rows} if number
    }
    came = [row for row in rows if isinstance(row, InboxMail)]
    fates = fates_of(session, came)
    answers = mails_by(session, OutboxMail, "message_id", [row.answer for row in came])
    standing_run = cache(partial(outbox.standing_run, session))
    lines = []
    for row in rows:
        campaign = hostings[row.campaign_id].name if row.campaign_id else ""
        same = row.turn, row.subject, row.status, row.note
        if isinstance(row, InboxMail):
            answer = id_of(answers[row.answer]) if row.answer in answers else ""
            line = MailLine(id_of(row), row.arrived_at, campaign, row.sender, INCOMING, *same, row.rule)
            lines.append(replace(line, outcome=fates[row.id].gist, amiss=is_amiss(row), answer=answer))
        else:
            line = MailLine(
                id_of(row), row.queued_at, campaign, row.recipient, row.kind, *same, outcome=row.note
            )
            if row.tells_of_run and row.run != (run := standing_run(row.campaign_id, row.turn)):
                line = _as_voided(session, line, row, run)
            lines.append(line)
    return lines


def id_of(row: Row) -> str:
    return f"{'in' if isinstance(row, InboxMail) else 'out'}-{row.id}"


def _as_voided(session: Session, line: MailLine, row: OutboxMail, standing_run: int | None) -> MailLine:
    same = {"campaign_id": row.campaign_id, "turn": row.turn, "person_id": row.person_id, "run": standing_run}
    instead = [id_of(each) for each in find_mails(session, OutboxMail, 1, kind=row.kind, **same)]
    outcome = f"This run of turn {row.turn} was voided, and does not count."
    return replace(line, outcome=outcome, voided=True, instead="".join(instead))


def _sent_as(session: Session, message_id: str) -> Sequence[OutboxMail]:
    return find_mails(session, OutboxMail, message_id=message_id) if message_id else ()


def _related(session: Session, row: Row) -> Iterator[tuple[str, Row]]:
    if isinstance(row, InboxMail):
        yield from (
            ("Receipt" if each.kind == "receipt" else "Answer", each)
            for each in _sent_as(session, row.answer)
        )
        yield from (("Replaced by", find_row(session, each)) for each in fate_of(session, row).replaced_by)
        return
    yield from (("Answers", each) for each in find_mails(session, InboxMail, answer=row.message_id))
    yield from (("Sent again as", each) for each in _sent_as(session, row.copied_as))
