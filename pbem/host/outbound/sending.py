"""Sending what is queued, at least once."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbem.engine.events import REFEREE
from pbem.host.core.host import Host
from pbem.host.outbound.alerts import alert
from pbem.host.outbound.outbox import DAY
from pbem.mail.errors import MailboxError, Undelivered
from pbem.mail.transport import maildir, smtp
from pbem.store import outbox
from pbem.store.facts import recall_time, remember
from pbem.store.statuses import OutboxStatus
from pbem.store.tables import OutboxMail, Person

GIVE_UP_AFTER = timedelta(days=5)
_FIRST_WAIT, _LONGEST_WAIT, _QUOTA_WAIT = timedelta(minutes=1), timedelta(hours=4), timedelta(hours=1)
_QUOTA = "over quota at"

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


def send_queued(host: Host, now: datetime) -> int:
    """Send all that is due, and return how many went. If the server is no use, raise `MailboxError`."""
    if not _due(host, now):
        return 0
    sent = 0
    try:
        with host.database.lock("send"):
            if due := _due(host, now):
                with open_carrier(host) as carrier:
                    while due:  # A failure queues an alert, which should go too.
                        sent += _send_each(host, carrier, due, now)
                        due = _due(host, now)
    except MailboxError as error:
        alert(host, now, "sending", "mail cannot be sent", f"{error} The mail stays queued.")
        raise
    return sent


def _due(host: Host, now: datetime) -> Sequence[int]:
    """As much of it as the server's quota and `max_per_day` allow."""
    with host.database.reading() as session:
        due, most = outbox.due(session, now), host.config.mail.max_per_day
        if not due or ((over := recall_time(session, _QUOTA)) and over <= now < over + _QUOTA_WAIT):
            return []
        return due if most is None else due[: max(0, most - outbox.count_sent(session, now - DAY))]


def _send_each(host: Host, carrier: Carrier, due: Sequence[int], now: datetime) -> int:
    sent = 0
    for number in due:
        with host.database.reading() as session:
            row = session.get(OutboxMail, number)
        if row is None or row.status is not OutboxStatus.QUEUED:  # Cancelled or erased in the meantime.
            continue
        try:
            carrier(row)
        except Undelivered as failure:
            _record_failure(host, number, failure, now)
            if failure.quota:
                break
            continue
        with host.database.writing() as session:
            if row := session.get(OutboxMail, number):
                row.mark(OutboxStatus.SENT, "")
                row.attempts, row.sent_at = row.attempts + 1, now
        sent += 1
    return sent


def _record_failure(host: Host, number: int, failure: Undelivered, now: datetime) -> None:
    with host.database.writing() as session:
        row = session.get(OutboxMail, number)
        if row is None or row.status is not OutboxStatus.QUEUED:
            return
        row.note = str(failure)
        if failure.quota:
            remember(session, _QUOTA, now)
            return
        row.attempts, row.first_tried_at = row.attempts + 1, row.first_tried_at or now
        row.retry_at = now + min(_FIRST_WAIT * 2 ** min(row.attempts - 1, 20), _LONGEST_WAIT)
        if given_up := failure.permanent or now - row.first_tried_at >= GIVE_UP_AFTER:
            row.mark(OutboxStatus.FAILED, row.note)
    if given_up:
        report_dead_address(host, now, row)


def report_dead_address(host: Host, now: datetime, row: OutboxMail) -> None:
    with host.database.reading() as session:
        person = session.get(Person, row.person_id) if row.person_id else None
    if person is None:  # A stranger, or an alert that itself went nowhere.
        return
    change = "player set CAMPAIGN OLD --email NEW"
    if person.player == REFEREE:
        change = "campaign set CAMPAIGN referee NEW"
    subject = f"mail to {row.recipient} cannot be delivered"
    text = (
        f'"{row.subject}" did not reach {row.recipient}: {row.note}\n'
        f"If the address is wrong, run `pbem {change}`. To send it again, run `pbem mail retry out-{row.id}`."
    )
    alert(host, now, f"address {person.id}", subject, text, row.campaign_id, person.id)
