"""Listing and counting mail, in either direction."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from sqlalchemy.orm import defer
from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from pbem.store.statements import found
from pbem.store.statuses import UNDELIVERED, UNTAKEN
from pbem.store.tables import InboxMail, OutboxMail

M = TypeVar("M", InboxMail, OutboxMail)
_BATCH = 500


def find_mails(session: Session, table: type[M], limit: int | None = None, **same: object) -> Sequence[M]:
    """The latest first. The message itself is loaded only when a row is asked for it."""
    return found(session, _latest(table, limit), same)


@cache
def _latest(table: Any, limit: int | None) -> SelectOfScalar[Any]:
    return select(table).options(defer(table.packed)).order_by(table.id.desc()).limit(limit)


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
