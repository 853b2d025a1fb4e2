"""Getting mail into the inbox table. A message is stored, raw, before it counts as fetched."""

import zlib
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, func, select

from pbem.host.core.host import CREATED, Host
from pbem.host.core.identity import claim_of, names_campaign, people_at, returned_mail, wanted_campaign
from pbem.host.core.schedule import iso
from pbem.mail.incoming import Incoming, read_message
from pbem.mail.transport import imap, maildir
from pbem.store.facts import recall_all, recall_time, remember
from pbem.store.tables import FetchedFile, InboxMail

_COPIES_WITHIN = timedelta(hours=1)
_WITH_FINGERPRINT = select(InboxMail.id).where(InboxMail.fingerprint == bindparam("fingerprint"))


def fetch(host: Host, now: datetime) -> None:
    """Read the mailbox to its end, or raise `MailboxError`. After it, all that arrived by `now` is stored."""
    with host.database.lock("fetch"):
        if host.config.mail.imap:
            _fetch_imap(host, now)
        else:
            _fetch_maildir(host, now)


def deliver(host: Host, raw: bytes, now: datetime, size: int | None = None) -> bool:
    """Store one piped message. Return whether it was new and ours to keep."""
    mail = read_message(raw, size)
    try:
        with host.database.writing() as session:
            arrived = _arrival(session, mail.received or now, now)
            return _store(
                session, mail, raw, size or len(raw), arrived, host.config.mail.dedicated is not False
            )
    except IntegrityError:
        with host.database.reading() as session:  # Two copies came down two pipes at once.
            if _is_stored(session, mail, arrived):
                return False
        raise


def _fetch_imap(host: Host, now: datetime) -> None:
    settings = host.config.mail.imap
    assert settings
    prefix = f"imap {settings.user} {settings.host} "
    with host.database.reading() as session:
        cursors = {
            name: imap.Cursor(*map(int, at.split())) for name, at in recall_all(session, prefix).items()
        }
        since = min(recall_time(session, CREATED) or now, now).replace(microsecond=0)
    for fetched in imap.fetch(settings, host.home, cursors, since):
        mail = read_message(fetched.raw, fetched.size)
        with host.database.writing() as session:
            if not fetched.junk or claim_of(session, mail):
                _store(
                    session,
                    mail,
                    fetched.raw,
                    fetched.size,
                    _arrival(session, fetched.arrived, now),
                    host.dedicated,
                )
            remember(session, prefix + fetched.folder, f"{fetched.cursor.uidvalidity} {fetched.cursor.uid}")


def _fetch_maildir(host: Host, now: datetime) -> None:
    known = host.known_files()
    for file in maildir.waiting(host.inbox, known):
        mail = read_message(file.raw, file.size)
        with host.database.writing() as session:
            if not session.get(FetchedFile, file.name):
                _store(
                    session, mail, file.raw, file.size, _arrival(session, file.arrived, now), host.dedicated
                )
                session.add(FetchedFile(name=file.name))
        known.add(file.name)


def _arrival(session: Session, stamped: datetime, now: datetime) -> datetime:
    """Never in the future. Yet if our clock has gone back, new orders must not seem older than the last."""
    if stamped <= now:
        return stamped
    latest = session.exec(select(func.max(InboxMail.arrived_at))).one()
    return min(stamped, max(now, latest or now))


def _store(
    session: Session, mail: Incoming, raw: bytes, size: int, arrived: datetime, dedicated: bool
) -> bool:
    if mail.ours or _is_stored(session, mail, arrived):
        return False
    claim = claim_of(session, mail)
    if not (dedicated or claim or _concerns_us(session, mail, arrived)):
        return False
    row = InboxMail(
        fingerprint=_fingerprint(mail, arrived),
        arrived_at=arrived,
        sender=mail.sender[:320],
        subject=mail.subject[:200],
        size=size,
        packed=zlib.compress(raw, 1),
    )
    if claim and not mail.robot:
        row.campaign_id, row.person_id = claim.campaign_id, claim.person.id if claim.person else None
    session.add(row)
    return True


def _concerns_us(session: Session, mail: Incoming, arrived: datetime) -> bool:
    if mail.robot:
        return returned_mail(session, mail, arrived) is not None
    # "Join meeting", in a colleague's mail to the referee, must not be answered by the game.
    return bool(people_at(session, mail.sender)) or names_campaign(session, wanted_campaign(mail))


def _fingerprint(mail: Incoming, arrived: datetime) -> str:
    # With neither header, only its arrival tells this week's "REST 7" from last week's.
    return mail.fingerprint if mail.message_id or mail.date else f"{mail.fingerprint} {iso(arrived)}"


def _is_stored(session: Session, mail: Incoming, arrived: datetime) -> bool:
    if session.exec(_WITH_FINGERPRINT, params={"fingerprint": _fingerprint(mail, arrived)}).first():
        return True
    if mail.message_id or mail.date:
        return False
    # It is a second copy if it comes soon after the first, with no other mail of his between them.
    recent = InboxMail.sender == mail.sender, col(InboxMail.arrived_at) > arrived - _COPIES_WITHIN
    last = session.exec(
        select(InboxMail.fingerprint).where(*recent).order_by(col(InboxMail.id).desc())
    ).first()
    return last is not None and last.startswith(mail.fingerprint)
