"""Getting mail into the inbox table. A message is stored, raw, before it counts as fetched."""

import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta

from pbem.host.core.host import CREATED, Host
from pbem.host.core.identity import Claim, claim_of, returned_mail, wanted_campaign
from pbem.host.core.outages import FETCHING, watching
from pbem.host.core.schedule import iso
from pbem.host.inbound.keeping import kept_of
from pbem.mail.incoming import Incoming, read_message
from pbem.mail.transport import imap, maildir
from pbem.store import inbox, people
from pbem.store.campaigns import first_started, names_campaign
from pbem.store.database import IntegrityError, Session
from pbem.store.facts import recall_all, recall_time, remember
from pbem.store.mail import find_mails
from pbem.store.tables import FetchedFile, InboxMail

PROBE = "pbem tests its reply address"
"""In the subject of a mail from the host to itself. The fact of this name has the last that arrived."""
LAST_READ = "mailbox read"
"""The fact of the minute in which the mailbox was last read to its end."""
_COPIES_WITHIN = timedelta(hours=1)
_MOST_TEXT_KEPT = 2_000_000

JustRead = dict[str, Incoming]
"""Mail that has just been stored, by its row's fingerprint, so that taking it need not parse it again."""


def fetch(host: Host, now: datetime, line: imap.Line | None = None) -> JustRead:
    """Read the mailbox to its end, or raise `MailboxError`. After it, all that arrived by `now` is stored.

    A `line` is left open for the next fetch.
    """
    just_read, text = {}, 0
    with host.database.lock("fetch"), watching(host, FETCHING, now), closing(imap.Line()) as once:
        fetched = _fetch_imap(host, now, line or once) if host.config.mail.imap else _fetch_maildir(host, now)
        for stored, mail in fetched:
            if stored and (text := text + len(mail.text)) <= _MOST_TEXT_KEPT:
                just_read[stored] = mail
        _note_read(host, now.replace(second=0, microsecond=0))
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


def _note_read(host: Host, minute: datetime) -> None:
    """However often it is polled, an idle host writes once a minute at most."""
    with host.database.reading() as session:
        known = recall_time(session, LAST_READ)
    if known != minute:
        with host.database.writing() as session:
            remember(session, LAST_READ, minute)


def _fetch_imap(host: Host, now: datetime, line: imap.Line) -> Iterator[tuple[str, Incoming]]:
    settings = host.config.mail.imap
    assert settings
    prefix = f"imap {settings.user} {settings.host} "
    with host.database.reading() as session:
        cursors = {
            name: imap.Cursor(*map(int, at.split())) for name, at in recall_all(session, prefix).items()
        }
        since = _beginning(session, now)
    for fetched in line.fetch(settings, host.home, cursors, since):
        mail = read_message(fetched.raw, fetched.size)
        with host.database.writing() as session:
            stored = _store_fetched(host, session, mail, fetched, now)
            remember(session, prefix + fetched.folder, f"{fetched.cursor.uidvalidity} {fetched.cursor.uid}")
        yield stored, mail


def _fetch_maildir(host: Host, now: datetime) -> Iterator[tuple[str, Incoming]]:
    with host.database.reading() as session:
        known, since = inbox.fetched_files(session), None if host.dedicated else _beginning(session, now)
    for file in maildir.waiting(host.inbox, known, since):
        stored, mail = "", read_message(file.raw, file.size)
        with host.database.writing() as session:
            if not session.get(FetchedFile, file.name):
                stored = _store_fetched(host, session, mail, file, now)
                session.add(FetchedFile(name=file.name))
        yield stored, mail


def _beginning(session: Session, now: datetime) -> datetime:
    """Whatever came to the mailbox before this cannot be the game's."""
    return min(filter(None, (recall_time(session, CREATED), first_started(session), now))).replace(
        microsecond=0
    )


def _store_fetched(
    host: Host, session: Session, mail: Incoming, found: imap.Fetched | maildir.Waiting, now: datetime
) -> str:
    arrived = _arrival(session, found.arrived, now)
    return _store(session, mail, found.raw, found.size, arrived, host.dedicated and not found.junk)


def _arrival(session: Session, stamped: datetime, now: datetime) -> datetime:
    """Never in the future. Yet if our clock has gone back, new orders must not seem older than the last."""
    if stamped <= now:
        return stamped
    return min(stamped, max(now, inbox.last_arrival(session) or now))


def _store(
    session: Session, mail: Incoming, raw: bytes, size: int, arrived: datetime, dedicated: bool
) -> str:
    """Return the new row's fingerprint, or nothing if the mail is not kept, or not all of it."""
    if mail.ours and PROBE in mail.subject:
        remember(session, PROBE, mail.subject)
    if mail.ours or _is_stored(session, mail, arrived):
        return ""
    claim = claim_of(session, mail)
    known = bool(claim) or _concerns_us(session, mail, arrived)
    if not (dedicated or known or _asks_to_join(session, mail)):
        return ""
    keyed = claim.person.id if claim and claim.person and not mail.robot else None
    kept = kept_of(session, mail, raw, arrived, keyed, known=known)
    row = InboxMail(
        fingerprint=_fingerprint(mail, arrived),
        arrived_at=arrived,
        sender=mail.sender[:320],
        subject=mail.subject[:200],
        size=size,
        packed=zlib.compress(kept, 1),
    )
    file_under(row, None if mail.robot else claim)
    session.add(row)
    return row.fingerprint if kept is raw else ""


def _concerns_us(session: Session, mail: Incoming, arrived: datetime) -> bool:
    if mail.robot:
        return returned_mail(session, mail, arrived) is not None
    return bool(people.at(session, mail.sender))


def _asks_to_join(session: Session, mail: Incoming) -> bool:
    # "Join meeting", in a colleague's mail to the referee, must not be answered by the game.
    return not mail.robot and names_campaign(session, wanted_campaign(mail))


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
