"""Following the mail that one piece of work has queued."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, func, select

from pbem.store.statuses import Lane
from pbem.store.tables import OutboxMail


def last_queued(session: Session) -> int:
    return session.exec(select(func.max(OutboxMail.id))).one() or 0


def statuses(session: Session, numbers: range, queued_at: datetime) -> Sequence[tuple[str, str]]:
    """With their notes. The time tells them from what another process has queued meanwhile."""
    query = select(OutboxMail.status, OutboxMail.note).where(
        col(OutboxMail.id).between(numbers.start, numbers.stop - 1),
        OutboxMail.queued_at == queued_at,
        OutboxMail.lane != Lane.ALERT,
    )
    return session.exec(query).all()
