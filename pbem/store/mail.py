"""Listing and counting mail, in either direction."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from sqlalchemy.orm import defer
from sqlmodel import Session, col, func, select

from pbem.store.statuses import UNDELIVERED, UNTAKEN
from pbem.store.tables import InboxMail, OutboxMail

M = TypeVar("M", InboxMail, OutboxMail)
_BATCH = 500


def find_mails(session: Session, table: type[M], limit: int | None = None, **same: object) -> Sequence[M]:
    """The latest first. The message itself is loaded only when a row is asked for it."""
    query = select(table).options(defer(table.packed)).filter_by(**same)  # type: ignore[arg-type]
    return session.exec(query.order_by(col(table.id).desc()).limit(limit)).all()


def mails_by(session: Session, table: type[M], column: str, values: Sequence[object]) -> dict[Any, M]:
    """Those with one of these values in a unique column, by that value. Their messages are not loaded."""
    query = select(table).options(defer(table.packed))  # type: ignore[arg-type]
    batches = (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
    rows = (row for batch in batches for row in session.exec(query.where(getattr(table, column).in_(batch))))
    return {getattr(row, column): row for row in rows}


def count_stuck(session: Session) -> Counter[str]:
    """How much mail has not got through, by status."""
    counts: Counter[str] = Counter()
    for status, stuck in (col(OutboxMail.status), UNDELIVERED), (col(InboxMail.status), UNTAKEN):
        query = select(status, func.count()).where(status.in_(stuck)).group_by(status)
        counts.update(dict(session.exec(query).all()))
    return counts
