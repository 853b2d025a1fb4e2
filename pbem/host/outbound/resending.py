"""Sending a mail again as a fresh one, since providers drop a Message-ID that they have seen."""

import zlib
from dataclasses import replace
from datetime import datetime
from urllib.parse import quote

from pbem.host.core.host import Host
from pbem.host.core.keys import KEY
from pbem.host.outbound.outbox import Stamp, as_sent, queue_plain, reply_address
from pbem.mail.headers import Headers
from pbem.mail.parts import parse_head, split_message
from pbem.reports.envelope import PROMISE_HEADER
from pbem.store import outbox
from pbem.store.database import Session
from pbem.store.mail import find_mails
from pbem.store.statuses import UNDELIVERED, Lane, OutboxStatus
from pbem.store.tables import InboxMail, OutboxMail, Person


def resend(host: Host, session: Session, now: datetime, row: OutboxMail) -> OutboxMail:
    """A copy of undelivered mail takes its place."""
    copy = copy_of(host, session, now, row)
    if row.status in UNDELIVERED:
        copy.blame = row.blame
        session.flush()
        row.mark(OutboxStatus.CANCELLED, f"Sent afresh as out-{copy.id}. {row.note}".strip())
        for answered in find_mails(session, InboxMail, answer=row.message_id):
            answered.answered_by(copy)
    elif row.lane is Lane.REPORT:  # No turn waits for a second copy.
        copy.lane = Lane.RECEIPT
    return copy


def copy_of(host: Host, session: Session, now: datetime, row: OutboxMail) -> OutboxMail:
    """Queue it for the person's present address, with his present key."""
    person, head, sent = _reader(session, row), _head(row), as_sent(row)
    old_key, stamp = KEY.search(row.message_id), Stamp()
    if person and old_key:
        reply_to = reply_address(host, person.key)

        def renewed(text: str) -> str:
            links = (f"mailto:{quote(address, '@+')}" for address in (head["Reply-To"], reply_to))
            return text.replace(next(links), next(links)).replace(old_key[0], person.key)

        sent = replace(sent, text=renewed(sent.text), html=renewed(sent.html))
        unsubscribe = renewed(head.get("List-Unsubscribe", "").strip("<>"))
        stamp = Stamp(person.key, reply_to, unsubscribe, head.get(PROMISE_HEADER, ""))
    stamp = stamp._replace(in_reply_to=head.get("In-Reply-To", ""))
    copy = queue_plain(
        host, session, now, person.address if person else row.recipient, sent, row.lane, row.kind, stamp
    )
    for name in ("campaign_id", "person_id", "about_id", "turn", "run", "topic", "is_answer"):
        setattr(copy, name, getattr(row, name))
    row.copied_as = copy.message_id
    return copy


def is_outdated(host: Host, session: Session, row: OutboxMail) -> bool:
    """Whether its reader's address or key has changed since it was written."""
    person, head = _reader(session, row), _head(row)
    if not person:
        return False
    now = person.address, reply_address(host, person.key)
    return (head["To"], head["Reply-To"]) != now or person.key not in row.message_id


def readdress_unsent(host: Host, session: Session, now: datetime, person: Person) -> None:
    for row in outbox.queued(session, person_id=person.id):
        if is_outdated(host, session, row):
            resend(host, session, now, row)


def _reader(session: Session, row: OutboxMail) -> Person | None:
    return session.get(Person, row.person_id) if row.person_id else None


def _head(row: OutboxMail) -> Headers:
    return parse_head(split_message(zlib.decompress(row.packed))[0])
