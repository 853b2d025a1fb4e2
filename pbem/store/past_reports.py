"""The reports that the outbox still has for a player."""

from collections.abc import Iterator

from sqlmodel import Session, col, select

from pbem.store.statuses import OutboxStatus
from pbem.store.tables import OutboxMail, Person

_MOST = 50


def past_reports(session: Session, person: Person) -> Iterator[OutboxMail]:
    """And welcomes, the latest in play first. A welcome comes before the report of its turn."""
    query = select(OutboxMail.id).where(
        OutboxMail.person_id == person.id,
        col(OutboxMail.kind).in_(("report", "welcome")),
        OutboxMail.status != OutboxStatus.CANCELLED,
    )
    latest_first = col(OutboxMail.turn).desc(), col(OutboxMail.kind), col(OutboxMail.id).desc()
    for number in session.exec(query.order_by(*latest_first).limit(_MOST)).all():
        yield session.get_one(OutboxMail, number)
