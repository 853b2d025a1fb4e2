"""Getting mail into the inbox table. A message is stored, raw, before it counts as fetched."""

import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta

from pbem.host.core.host import CREATED, Host
from pbem.host.core.identity import Claim, claim_of, returned_mail, wanted_campaign
from pbem.host.core.schedule import iso
from pbem.mail.incoming import Incoming, read_message
from pbem.mail.transport import imap, maildir
from pbem.store import inbox, people
from pbem.store.campaigns import names_campaign
from pbem.store.database import IntegrityError, Session
from pbem.store.facts import recall_all, recall_time, remember
from pbem.store.mail import find_mails
from pbem.store.tables import FetchedFile, InboxMail

_COPIES_WITHIN = timedelta(hours=1)
_MOST_TEXT_KEPT = 2_000_000

JustRead = dict[str, Incoming]
"""Mail that has just been stored, by its row's fingerprint, so that taking it need not parse it again."""


def fetch(host: Host, now: datetime) -> JustRead:
    """Read the mailbox to its end, or raise `MailboxError`. After it, all that arrived by `now` is stored."""
    just_read, text = {}, 0
    with host.database.lock("fetch"):
        for stored, mail in (_fetch_imap if host.config.mail.imap else _fetch_maildir)(host, now):
            if stored and (text := text + len(mail.text)) <= _MOST_TEXT_KEPT:
                just_read[stored] = mail
    return just_read


def deliver(host: Host, raw: bytes, now: datetime, size: int | None = None) -> JustRead:
    """Store one piped message, if it is new and ours to keep."""
    mail, dedicated = read_message(raw, size), host.config.mail.dedicated is not False
    try:
        with host.database.writing() as session:
            arrived = _arrival(session, mail.received or now, now)
            stored = _store(session, mail, raw, size or len(raw), arrived, dedicated)
    except IntegrityError:
        with host.database.reading() as session:  # Two copies came down two pipes at once.
            if _is_stored(session, mail, arrived):
                return {}
        raise
    return {stored: mail} if stored else {}


def reread(row: InboxMail) -> Incoming:
    return read_message(zlib.decompress(row.packed), row.size)


def file_under(row: InboxMail, claim: Claim | None) -> None:
    """Put a mail in the queue of the campaign that it claims, or else in the lobby."""
    row.campaign_id = claim.campaign_id if claim else None
    row.person_id = claim.person.id if claim and claim.person else None


def _fetch_imap(host: Host, now: datetime) -> Iterator[tuple[str, Incoming]]:
    settings = host.config.mail.imap
    assert settings
    prefix = f"imap {settings.user} {settings.host} "
    with host.database.reading() as session:
        cursors = {
            name: imap.Cursor(*map(int, at.split())) for name, at in recall_all(session, prefix).items()
        }
        since = min(recall_time(session, CREATED) or now, now).replace(microsecond=0)
    for fetched in imap.fetch(settings, host.home, cursors, since):
        stored, mail = "", read_message(fetched.raw, fetched.size)
        with host.database.writing() as session:
            if not fetched.junk or claim_of(session, mail):
                arrived = _arrival(session, fetched.arrived, now)
                stored = _store(session, mail, fetched.raw, fetched.size, arrived, host.dedicated)
            remember(session, prefix + fetched.folder, f"{fetched.cursor.uidvalidity} {fetched.cursor.uid}")
        yield stored, mail


def _fetch_maildir(host: Host, now: datetime) -> Iterator[tuple[str, Incoming]]:
    with host.database.reading() as session:
        known = inbox.fetched_files(session)
    for file in maildir.waiting(host.inbox, known):
        stored, mail = "", read_message(file.raw, file.size)
        with host.database.writing() as session:
            if not session.get(FetchedFile, file.name):
                arrived = _arrival(session, file.arrived, now)
                stored = _store(session, mail, file.raw, file.size, arrived, host.dedicated)
                session.add(FetchedFile(name=file.name))
        yield stored, mail


def _arrival(session: Session, stamped: datetime, now: datetime) -> datetime:
    """Never in the future. Yet if our clock has gone back, new orders must not seem older than the last."""
    if stamped <= now:
        return stamped
    return min(stamped, max(now, inbox.last_arrival(session) or now))


def _store(
    session: Session, mail: Incoming, raw: bytes, size: int, arrived: datetime, dedicated: bool
) -> str:
    """Return the new row's fingerprint, or nothing if the mail is not kept."""
    if mail.ours or _is_stored(session, mail, arrived):
        return ""
    claim = claim_of(session, mail)
    if not (dedicated or claim or _concerns_us(session, mail, arrived)):
        return ""
    row = InboxMail(
        fingerprint=_fingerprint(mail, arrived),
        arrived_at=arrived,
        sender=mail.sender[:320],
        subject=mail.subject[:200],
        size=size,
        packed=zlib.compress(raw, 1),
    )
    file_under(row, None if mail.robot else claim)
    session.add(row)
    return row.fingerprint


def _concerns_us(session: Session, mail: Incoming, arrived: datetime) -> bool:
    if mail.robot:
        return returned_mail(session, mail, arrived) is not None
    # "Join meeting", in a colleague's mail to the referee, must not be answered by the game.
    return bool(people.at(session, mail.sender)) or names_campaign(session, wanted_campaign(mail))


def _fingerprint(mail: Incoming, arrived: datetime) -> str:
    # With neither header, only its arrival tells this week's "REST 7" from last week's.
    return mail.fingerprint if mail.message_id or mail.date else f"{mail.fingerprint} {iso(arrived)}"


def _is_stored(session: Session, mail: Incoming, arrived: datetime) -> bool:
    if find_mails(session, InboxMail, fingerprint=_fingerprint(mail, arrived)):
        return True
    if mail.message_id or mail.date:
        return False
    # It is a second copy if it comes soon after the first, with no other mail of his between them.
    return inbox.last_fingerprint(session, mail.sender, arrived - _COPIES_WITHIN).startswith(mail.fingerprint)
