"""How much of a mail is stored, and for how long, so that nobody can fill the disk."""

from datetime import datetime, timedelta

from pbem.host.core.host import Host
from pbem.host.core.keys import CODE_LIFE
from pbem.mail.incoming import Incoming
from pbem.mail.shortening import cut, without_attachments
from pbem.store import inbox, outbox
from pbem.store.database import Session
from pbem.store.statuses import InboxStatus

_KB, _MB = 2**10, 2**20
_WEEK = timedelta(days=7)
_ANY_MAIL = 32 * _KB
_GAME_MAIL, _GAME_MAIL_A_WEEK = 512 * _KB, 5 * _MB
"""For a mail that concerns a player but has no key, and for all those from one address."""
_KEYED_A_WEEK = 100 * _MB
_IGNORED_MAILS, _IGNORED_BYTES = 1_000, 5 * _MB


def kept_of(
    session: Session, mail: Incoming, raw: bytes, arrived: datetime, person_id: int | None, *, known: bool
) -> bytes:
    """All of it if `person_id` gives whose key it has. Else its words, and more of them if it is `known`."""
    if len(raw) <= _ANY_MAIL:
        return raw
    since = arrived - _WEEK
    if person_id and inbox.bytes_stored(session, since, person_id=person_id) < _KEYED_A_WEEK:
        return raw
    held = {"person_id": person_id} if person_id else {"sender": mail.sender}
    roomy = known and inbox.bytes_stored(session, since, untaken=True, **held) < _GAME_MAIL_A_WEEK
    most = _GAME_MAIL if roomy else _ANY_MAIL
    return raw if len(raw) <= most else cut(raw if mail.problem else without_attachments(raw), most)


def tidy_up(host: Host, now: datetime) -> None:
    """Give up on mail that was never confirmed, and keep only the latest of what was ignored."""
    with host.database.writing() as session:
        for row in inbox.held_in_vain(session, now - CODE_LIFE, now):
            row.mark(InboxStatus.IGNORED, f"It was neither confirmed nor taken within {CODE_LIFE.days} days.")
            outbox.cancel(session, "Its code has run out.", topic=inbox.topic_of(row.id))
        session.flush()
        size, excess = 0, []
        for count, (number, length) in enumerate(inbox.ignored(session), 1):
            size += length
            if count > _IGNORED_MAILS or size > _IGNORED_BYTES:
                excess.append(number)
        inbox.erase(session, excess)
        outbox.erase_answers_to_strangers(session, now - CODE_LIFE)


def purge(host: Host, now: datetime) -> tuple[int, int]:
    """Erase the ignored mail that is nobody's, and give its space back. Return how many, and their bytes."""
    with host.database.writing() as session:
        found = inbox.ignored(session, person_id=None)
        inbox.erase(session, [number for number, _ in found])
    tidy_up(host, now)
    host.database.shrink()
    return len(found), sum(length for _, length in found)
