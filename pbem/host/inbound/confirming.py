"""Asking for `CONFIRM code` before acting on mail that might be forged."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, delete

from pbem.engine.errors import Refused
from pbem.host.core.identity import codes_in
from pbem.host.core.keys import new_code
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import may_answer, post
from pbem.mail.incoming import Incoming
from pbem.store.tables import Confirmation, InboxMail, Person

CODE_LIFE = timedelta(days=14)


def await_code(
    session: Session,
    now: datetime,
    campaign_id: int,
    kind: str,
    *,
    person: Person | None = None,
    mail: InboxMail | None = None,
    lines: Sequence[str] = (),
) -> str:
    """Note what is to be done on confirmation, and return the code."""
    old = col(Confirmation.campaign_id) == campaign_id, col(Confirmation.expires_at) < now - CODE_LIFE
    session.connection().execute(delete(Confirmation).where(*old))
    asked = Confirmation(
        code=new_code(),
        campaign_id=campaign_id,
        person_id=person.id if person else None,
        inbox_id=mail.id if mail else None,
        kind=kind,
        lines=list(lines),
        expires_at=now + CODE_LIFE,
    )
    session.add(asked)
    return asked.code


def redeem(sitting: Sitting, person: Person, code: str) -> Confirmation:
    asked = sitting.session.get(Confirmation, code)
    if not asked or asked.person_id != person.id:
        raise Refused(
            "Nothing waits for that code. If it has not been used already, "
            "check its letters, and send it in a reply to the mail that gave it."
        )
    if asked.expires_at < sitting.now:
        raise Refused(f"That code ran out after {CODE_LIFE.days} days. Send the order again.")
    sitting.session.delete(asked)
    sitting.session.flush()
    if asked.inbox_id:  # A mail that was held twice must still be read only once.
        twins = col(Confirmation.inbox_id) == asked.inbox_id, col(Confirmation.person_id) == person.id
        sitting.session.connection().execute(delete(Confirmation).where(*twins))
    return asked


def vouches_for_sender(sitting: Sitting, person: Person, mail: Incoming) -> bool:
    """Whether a mail confirms an earlier one from its own address.

    Nobody can write from an address that only forwards, but the code shows that he reads its mail.
    """
    for code in codes_in(mail):
        asked = sitting.session.get(Confirmation, code)
        if asked and (asked.kind, asked.person_id) == ("mail", person.id) and asked.expires_at >= sitting.now:
            return (
                bool(mail.sender) and sitting.session.get_one(InboxMail, asked.inbox_id).sender == mail.sender
            )
    return False


def hold(sitting: Sitting, person: Person, row: InboxMail, lines: Sequence[str], *, has_key: bool) -> None:
    """Keep a mail, with its arrival time, and ask the registered address whether it is genuine."""
    code = await_code(sitting.session, sitting.now, sitting.hosting.id, "mail", person=person, mail=row)
    row.status = "held"
    row.note = "It has a key but comes from an unknown address." if has_key else "It has no valid key."
    if may_answer(sitting, person, "notice"):
        context: dict[str, Any] = {"code": code, "sender": row.sender, "has_key": has_key, "lines": lines}
        post(sitting, person, "notices/held", **context).is_answer = True
