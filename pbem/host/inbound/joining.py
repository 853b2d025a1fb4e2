"""Asking someone who wants to join to confirm it. A stranger gets at most one answer a day."""

from datetime import datetime

from sqlmodel import Session, col, select

from pbem.host.core.host import Host
from pbem.host.inbound.confirming import await_code
from pbem.host.outbound.outbox import DAY, queue_plain
from pbem.mail.addresses import is_plain_address
from pbem.store.tables import Hosting, InboxMail, OutboxMail


def take_join(host: Host, session: Session, now: datetime, row: InboxMail, name: str) -> None:
    if not is_plain_address(row.sender):
        row.status, row.note = "ignored", "It asks to join, from an address that cannot be written to."
        return
    if ask_to_join(host, session, now, row.sender, name, row):
        row.status, row.note = "held", "It asks to join a campaign."
        return
    row.status, row.note = "ignored", "It asks to join a campaign that is not open."
    if not _recent_answers(session, now, row.sender):
        rendered = host.templates.render("notices/not_open", None, name=name)
        queue_plain(host, session, now, row.sender, rendered).is_answer = True


def ask_to_join(
    host: Host, session: Session, now: datetime, address: str, name: str, row: InboxMail | None = None
) -> bool:
    """Return whether the campaign is open. With no name, the only open one is meant."""
    query = select(Hosting).where(col(Hosting.open), col(Hosting.status).in_(("running", "paused")))
    found = session.exec(query.where(Hosting.name == name) if name else query.limit(2)).all()
    if len(found) != 1:
        return False
    last = max(_recent_answers(session, now, address), default=None)
    if last is None or last <= now:
        code = await_code(session, now, found[0].id, "join", mail=row, lines=[address])
        rendered = host.templates.render("notices/join", None, name=found[0].name, code=code)
        answer = queue_plain(host, session, now, address, rendered)
        answer.is_answer = True
        if last:  # He has had today's answer, but a mended typing mistake should not go unanswered for good.
            answer.queued_at = answer.retry_at = last + DAY
    return True


def _recent_answers(session: Session, now: datetime, address: str) -> list[datetime]:
    to_stranger = (
        OutboxMail.recipient == address,
        col(OutboxMail.person_id).is_(None),
        col(OutboxMail.is_answer),
    )
    return list(
        session.exec(select(OutboxMail.queued_at).where(*to_stranger, col(OutboxMail.queued_at) > now - DAY))
    )
