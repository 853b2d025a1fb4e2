"""Mail that is to go out, or has gone."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, func, or_, select, update

from pbem.store.statuses import OutboxStatus
from pbem.store.tables import OutboxMail, Person

_IS_QUEUED = col(OutboxMail.status) == OutboxStatus.QUEUED
_LATEST_FIRST = col(OutboxMail.id).desc()


def due(session: Session, now: datetime) -> Sequence[int]:
    ready = or_(col(OutboxMail.retry_at).is_(None), col(OutboxMail.retry_at) <= now)
    return session.exec(select(OutboxMail.id).where(_IS_QUEUED, ready).order_by(col(OutboxMail.id))).all()


def count_sent(session: Session, since: datetime) -> int:
    gone = col(OutboxMail.status).in_((OutboxStatus.SENT, OutboxStatus.BOUNCED))
    return session.exec(select(func.count()).where(gone, col(OutboxMail.sent_at) > since)).one()


def answered_at(session: Session, since: datetime, **same: object) -> Sequence[datetime]:
    """When each answer with these values was queued."""
    query = select(OutboxMail.queued_at).filter_by(is_answer=True, **same)
    return session.exec(query.where(OutboxMail.queued_at > since)).all()


def last_sent_to(session: Session, addresses: Sequence[str], since: datetime) -> OutboxMail | None:
    query = select(OutboxMail).where(
        col(OutboxMail.recipient).in_(addresses), col(OutboxMail.sent_at) > since
    )
    return session.exec(query.order_by(_LATEST_FIRST)).first()


def last_of(session: Session, person: Person, kinds: Sequence[str], turn: int = 0) -> OutboxMail | None:
    """Someone's last mail of these kinds that was not cancelled, in one turn or else the latest."""
    query = select(OutboxMail).filter_by(person_id=person.id, **({"turn": turn} if turn else {}))
    query = query.where(col(OutboxMail.kind).in_(kinds), OutboxMail.status != OutboxStatus.CANCELLED)
    return session.exec(query.order_by(col(OutboxMail.turn).desc(), _LATEST_FIRST)).first()


def cancel(session: Session, why: str, **same: object) -> None:
    """Whatever is still queued and has these values."""
    unsent = update(OutboxMail).filter_by(**same).where(_IS_QUEUED)
    session.exec(unsent.values(status=OutboxStatus.QUEUED.to(OutboxStatus.CANCELLED), note=why))
