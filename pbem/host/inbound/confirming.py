"""Asking for `CONFIRM code` before acting on mail that might be forged."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pbem.engine.errors import Refused
from pbem.host.campaign.players import player_at
from pbem.host.core.identity import codes_in
from pbem.host.core.keys import CODE_LIFE, new_code
from pbem.host.core.sitting import Sitting
from pbem.mail.incoming import Incoming
from pbem.store import inbox
from pbem.store.database import Session
from pbem.store.statuses import CampaignStatus, ConfirmationKind
from pbem.store.tables import Confirmation, InboxMail, Person


def await_code(session: Session, now: datetime, campaign_id: int, kind: ConfirmationKind, **what: Any) -> str:
    """Note what is to be done on confirmation, as further fields of `Confirmation`. Return the code."""
    inbox.drop_old_codes(session, campaign_id, now - CODE_LIFE)
    code, expiry = new_code(), now + CODE_LIFE
    session.add(Confirmation(code=code, campaign_id=campaign_id, kind=kind, expires_at=expiry, **what))
    return code


def redeem(sitting: Sitting, person: Person, code: str) -> Confirmation:
    asked = sitting.session.get(Confirmation, code)
    if not asked or asked.person_id != person.id:
        raise Refused(
            "Nothing waits for that code. It may have been used already, or the referee may have dealt with "
            "that mail. If not, check its letters, and send it in a reply to the mail that gave it."
        )
    if asked.expires_at < sitting.now:
        raise Refused(f"That code ran out after {CODE_LIFE.days} days. Send the order again.")
    sitting.session.delete(asked)
    sitting.session.flush()
    if asked.inbox_id:  # A mail that was held twice must still be read only once.
        inbox.drop_codes_for(sitting.session, asked.inbox_id, person_id=person.id)
    return asked


def vouches_for_sender(sitting: Sitting, person: Person, mail: Incoming) -> bool:
    """Whether a mail confirms an earlier one from its own address.

    Nobody can write from an address that only forwards, but the code shows that he reads its mail.
    """
    for asked in _good_codes(sitting, mail, ConfirmationKind.MAIL):
        if asked.person_id == person.id and mail.sender:
            return sitting.session.get_one(InboxMail, asked.inbox_id).sender == mail.sender
    return False


def join_code(sitting: Sitting, mail: Incoming) -> Confirmation | None:
    """The code in a mail that lets its sender into this campaign now."""
    hosting, known = sitting.hosting, player_at(sitting, mail.sender)
    if not hosting.open or hosting.status is CampaignStatus.ENDED or (known and not sitting.has_left(known)):
        return None
    codes = _good_codes(sitting, mail, ConfirmationKind.JOIN)
    return next((asked for asked in codes if asked.lines == [mail.sender]), None)


def _good_codes(sitting: Sitting, mail: Incoming, kind: ConfirmationKind) -> Iterator[Confirmation]:
    for asked in filter(None, (sitting.session.get(Confirmation, code) for code in codes_in(mail))):
        if asked.kind is kind and asked.campaign_id == sitting.hosting.id and asked.expires_at >= sitting.now:
            yield asked
