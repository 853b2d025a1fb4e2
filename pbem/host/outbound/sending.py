"""Sending what is queued, at least once, and so that no one mail holds up the rest."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby

from pbem.host.core.host import Host
from pbem.host.core.outages import FETCHING, SENDING, watching
from pbem.host.outbound.ration import Ration
from pbem.host.outbound.refusals import LIMIT_WAIT, blame_the_mail, is_due, record_refusal
from pbem.host.outbound.troubles import OF_THE_QUEUE, troubles
from pbem.mail.errors import Refusal, Undelivered
from pbem.mail.transport import maildir, smtp
from pbem.store import outbox
from pbem.store.statuses import Blame, Lane
from pbem.store.tables import OutboxMail

_SURELY_A_LIMIT = 3
"""After this many recipients in a row have met a sending limit, the rest of their lane waits untried."""

Carrier = Callable[[OutboxMail], None]


@contextmanager
def open_carrier(host: Host) -> Iterator[Carrier]:
    mail = host.config.mail
    if mail.smtp:
        with smtp.connect(mail.smtp, host.home) as server:
            yield lambda row: server.send(mail.address, row.recipient, zlib.decompress(row.packed))
        return

    def to_maildir(row: OutboxMail) -> None:
        name = f"{row.id:08}.{row.message_id[1:21]}.{row.kind}.eml"
        maildir.deliver(host.outbox, zlib.decompress(row.packed), name)

    yield to_maildir


def send_queued(host: Host, now: datetime, count: Callable[[], None]) -> None:
    """Send all that is due, and `count` each that goes. If the server is no use, raise `MailboxError`."""
    if not Round.due(host, now):
        return
    with host.database.lock("send"):
        if due := Round.due(host, now):
            with watching(host, SENDING, now), open_carrier(host) as carrier:
                while due:  # A failure queues an alert, which should go too.
                    due.send(carrier, count)
                    due = Round.due(host, now)


@dataclass
class Round:
    """One pass over the queue.

    A reply does not say reliably whether it is about one mail or the whole account. The next mail
    does: if the server takes that, the fault lay with those that it has just refused.
    """

    host: Host
    now: datetime
    rows: Sequence[OutboxMail]
    ration: Ration
    refused: dict[int, Undelivered] = field(default_factory=dict)
    """Since the server last took a mail."""

    @classmethod
    def due(cls, host: Host, now: datetime) -> "Round | None":
        with host.database.reading() as session:
            rows = outbox.queued(session)
            if any(row.blame is Blame.HOST and row.lane is not Lane.STRANGER for row in rows):
                rows = [row for row in rows if row.lane is not Lane.STRANGER]
            if not any(is_due(row, now) for row in rows):
                return None
            ration = Ration.left(host, session, now)
        allowed = {lane for lane in Lane if ration.allows(lane)}
        rows = [row for row in rows if row.lane in allowed]
        if not any(is_due(row, now) for row in rows):
            return None
        rows = [row for row in rows if is_due(row, now) or _is_in_doubt(row)]
        return cls(host, now, sorted(rows, key=_place), ration)

    def send(self, carrier: Carrier, count: Callable[[], None]) -> None:
        for (may_lapse, *_), rows in groupby(self.rows, _place):
            group = list(rows)
            if may_lapse:
                self._drop_lapsed(group)
            self._send_group(carrier, group, count)

    def _drop_lapsed(self, alerts: Sequence[OutboxMail]) -> None:
        lasting = {trouble.topic for trouble in troubles(self.host, self.now, [FETCHING])}
        with self.host.database.writing() as session:
            for topic in {row.topic for row in alerts} - lasting:
                outbox.cancel(session, "The trouble was over before this could be sent.", topic=topic)

    def _send_group(self, carrier: Carrier, rows: Sequence[OutboxMail], count: Callable[[], None]) -> None:
        limited: set[str] = set()
        for tried, row in enumerate(rows, 1):
            failure = self._try(carrier, row.id, count) if self.ration.allows(row.lane) else None
            if not self.refused:
                limited.clear()
            elif failure and failure.refusal is Refusal.LIMIT and not _is_known_to_fail(row):
                limited.add(row.recipient)
            if len(limited) == _SURELY_A_LIMIT:
                with self.host.database.writing() as session:
                    outbox.put_off(session, [r.id for r in rows[tried:]], str(failure), self.now + LIMIT_WAIT)
                return

    def _try(self, carrier: Carrier, number: int, count: Callable[[], None]) -> Undelivered | None:
        with self.host.database.reading() as session:
            row = outbox.still_queued(session, number)
        if row is None:  # Cancelled or erased in the meantime.
            return None
        try:
            carrier(row)
        except Undelivered as failure:
            record_refusal(self.host, self.now, number, failure)
            self.refused[number] = failure
            return failure
        self.ration.sent[row.lane] += 1
        with self.host.database.writing() as session:
            outbox.note_sent(session, number, self.now)
        count()
        while self.refused:
            blame_the_mail(self.host, self.now, *self.refused.popitem())
        return None


def _is_in_doubt(row: OutboxMail) -> bool:
    """Such mail leads every round, for the rest to show whose fault it is. A bounced one is shown nothing."""
    return row.blame in (Blame.UNKNOWN, Blame.HOST) and not row.sent_at and row.lane is not Lane.STRANGER


def _is_known_to_fail(row: OutboxMail) -> bool:
    return row.blame is Blame.MAIL and row.lane is not Lane.STRANGER


def _place(row: OutboxMail) -> tuple[bool, bool, bool, int]:
    """The alert of a lasting trouble comes last, since the rest may end that trouble."""
    may_lapse = row.lane is Lane.ALERT and bool(row.topic)
    return may_lapse, row.topic in OF_THE_QUEUE, not _is_in_doubt(row), row.lane.rank
