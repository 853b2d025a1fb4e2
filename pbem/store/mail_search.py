"""Mail of both directions in one order: by time, then incoming before outgoing, then by id."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import literal, select, tuple_, union, union_all
from sqlmodel import Session, and_, col, func, or_

from pbem.store.addresses import gmail_forms
from pbem.store.mail import mails_by
from pbem.store.tables import Address, Confirmation, InboxMail, OutboxMail

INCOMING = "incoming"


class Place(NamedTuple):
    """Where a mail stands in that order. It keeps its meaning if the mail is erased."""

    time: datetime
    outgoing: bool
    id: int


@dataclass(frozen=True)
class Wanted:
    campaign_id: int | None = None
    status: str | None = None
    kind: str | None = None
    words: str = ""
    """Part of an address, in lower case. With it, only its mail is wanted, and that of `people`."""
    people: Collection[int] = ()


def place_of(row: InboxMail | OutboxMail) -> Place:
    return (
        Place(row.arrived_at, False, row.id)
        if isinstance(row, InboxMail)
        else Place(row.queued_at, True, row.id)
    )


def people_at(session: Session, words: str) -> set[int]:
    """Those who have, or were ever written to at, an address with these words in it."""
    known = _addresses().subquery()
    return set(session.scalars(select(known.c.person_id).where(_has(known.c.address, words))))


def search(
    session: Session,
    wanted: Wanted,
    limit: int,
    *,
    skip: int = 0,
    beyond: Place | None = None,
    newer: bool = False,
) -> list[InboxMail | OutboxMail]:
    """From the latest back, or from a place: back, or else on to `newer` mail. The nearest comes first."""
    both = union_all(_incoming(wanted), _outgoing(wanted)).subquery()
    query = select(both).order_by(*(column if newer else column.desc() for column in both.c))
    if beyond:
        values = beyond.time, int(beyond.outgoing), beyond.id
        edge = tuple_(*(literal(value, column.type) for value, column in zip(values, both.c, strict=True)))
        query = query.where(tuple_(*both.c) > edge if newer else tuple_(*both.c) < edge)
    places = session.connection().execute(query.offset(skip).limit(limit)).all()
    came = mails_by(session, InboxMail, "id", [number for _, outgoing, number in places if not outgoing])
    went = mails_by(session, OutboxMail, "id", [number for _, outgoing, number in places if outgoing])
    return [went[number] if outgoing else came[number] for _, outgoing, number in places]


def _incoming(wanted: Wanted) -> Any:
    person, campaign = col(InboxMail.person_id), col(InboxMail.campaign_id)
    query = select(col(InboxMail.arrived_at), literal(0), col(InboxMail.id))
    query = query.where(literal(wanted.kind in (None, INCOMING)), *_of_status(InboxMail, wanted))
    if wanted.campaign_id:
        # A player's mail that was ignored lies in no campaign, and must be found all the same.
        unfiled = and_(literal(bool(wanted.words)), campaign.is_(None))
        held_for = _held_for(Confirmation.campaign_id == wanted.campaign_id)
        query = query.where(or_(campaign == wanted.campaign_id, held_for, unfiled))
    if wanted.words:
        known, sender = _addresses().subquery(), col(InboxMail.sender)
        from_them = sender.in_(select(known.c.address).where(known.c.person_id.in_(wanted.people)))
        nobodys = and_(person.is_(None), or_(from_them, _has(InboxMail.subject, wanted.words)))
        held_for = _held_for(col(Confirmation.person_id).in_(wanted.people))
        query = query.where(or_(_has(sender, wanted.words), person.in_(wanted.people), held_for, nobodys))
    return query


def _outgoing(wanted: Wanted) -> Any:
    query = select(col(OutboxMail.queued_at), literal(1), col(OutboxMail.id))
    same = {name: value for name in ("campaign_id", "kind") if (value := getattr(wanted, name))}
    query = query.filter_by(**same).where(*_of_status(OutboxMail, wanted))
    if wanted.words:
        theirs = col(OutboxMail.person_id).in_(wanted.people)
        query = query.where(or_(_has(OutboxMail.recipient, wanted.words), theirs))
    return query


def _of_status(table: Any, wanted: Wanted) -> Sequence[Any]:
    return [table.status == wanted.status] if wanted.status else []


def _held_for(asked: Any) -> Any:
    """A mail is filed under one campaign, but may be held for several."""
    return col(InboxMail.id).in_(select(col(Confirmation.inbox_id)).where(asked))


def _addresses() -> Any:
    written_to = select(col(OutboxMail.person_id), col(OutboxMail.recipient))
    present = select(col(Address.person_id), col(Address.address))
    return union(present, written_to.where(col(OutboxMail.person_id).is_not(None)))


def _has(column: Any, words: str) -> Any:
    forms = [func.replace(column, ".", "") == each for each in gmail_forms(words)]
    return or_(func.lower(column).contains(words, autoescape=True), *forms)
