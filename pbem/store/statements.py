"""Statements that are built once. Building one takes longer than running it, and each mail needs dozens."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session
from sqlmodel.sql.expression import SelectOfScalar

T = TypeVar("T")


def found(
    session: Session, query: SelectOfScalar[T], same: Mapping[str, object], **values: object
) -> Sequence[T]:
    """Run a query that is a constant, for the rows with the `same` values in these columns.

    `values` are for its own parameters.
    """
    shape = tuple((name, value is None) for name, value in same.items())
    return session.exec(_narrowed(query, shape), params={**same, **values}).all()


@cache
def _narrowed(query: SelectOfScalar[Any], shape: tuple[tuple[str, bool], ...]) -> SelectOfScalar[Any]:
    return query.filter_by(**{name: None if is_null else bindparam(name) for name, is_null in shape})
