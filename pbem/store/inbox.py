"""Mail that has come in, and the codes that held mail and risky orders wait for."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, func, or_, select

from pbem.store import outbox
from pbem.store.people import REFEREES
from pbem.store.statuses import UNTAKEN, CampaignStatus, ConfirmationKind, InboxStatus
from pbem.store.tables import Confirmation, FetchedFile, Hosting, InboxMail, Person

_IS_NEW = InboxMail.status == InboxStatus.NEW
_IS_HELD = InboxMail.status == InboxStatus.HELD
_WITHOUT_MESSAGE = defer(InboxMail.packed)  # type: ignore[arg-type]
_BATCH = 500
_BY_ARRIVAL = col(InboxMail.arrived_at), col(InboxMail.id)
_FILES = select(FetchedFile.name)
_IN_LOBBY = select(InboxMail.id).where(_IS_NEW, col(InboxMail.campaign_id).is_(None)).order_by(*_BY_ARRIVAL)
_FIRST_TWO = select(InboxMail).where(_IS_NEW, InboxMail.campaign_id == bindparam("campaign"))
_FIRST_TWO = _FIRST_TWO.order_by(*_BY_ARRIVAL).limit(2)
_CAME_IN_TIME = InboxMail.arrived_at <= bindparam("until")
_ITS_REFEREES = select(Person.id).where(Person.campaign_id == bindparam("campaign"), REFEREES)
_TAKEABLE = {
    CampaignStatus.RESTORED: _FIRST_TWO.where(_CAME_IN_TIME),
    CampaignStatus.RUNNING: _FIRST_TWO.where(or_(_CAME_IN_TIME, col(InboxMail.person_id).in_(_ITS_REFEREES))),
}


def fetched_files(session: Session) -> set[str]:
    return set(session.connection().scalars(_FILES).all())


def last_fingerprint(session: Session, sender: str, since: datetime) -> str:
    query = select(InboxMail.fingerprint).where(InboxMail.sender == sender, InboxMail.arrived_at > since)
    return session.exec(query.order_by(col(InboxMail.id).desc())).first() or ""


def last_arrival(session: Session) -> datetime | None:
    return session.exec(select(func.max(InboxMail.arrived_at))).one()


def in_lobby(session: Session) -> Sequence[int]:
    """The new mail that belongs to no campaign yet."""
    return session.exec(_IN_LOBBY).all()


def takeable(session: Session, hosting: Hosting) -> Sequence[InboxMail]:
    """A campaign's first two messages that may be taken now. The referee's never wait for a turn."""
    until = hosting.restored_at if hosting.status is CampaignStatus.RESTORED else hosting.deadline
    query = _TAKEABLE.get(hosting.status, _FIRST_TWO)
    return session.exec(query, params={"campaign": hosting.id, "until": until}).all()


def missing_from(session: Session, other: Session) -> Iterator[InboxMail]:
    """The mail in another database that this one lacks."""
    here = set(session.exec(select(InboxMail.fingerprint)))
    listed = other.exec(select(InboxMail.id, InboxMail.fingerprint).order_by("id"))
    return (other.get_one(InboxMail, number) for number, fingerprint in listed if fingerprint not in here)


def bytes_stored(session: Session, since: datetime, *, untaken: bool = False, **same: object) -> int:
    query = select(func.sum(func.length(InboxMail.packed))).select_from(InboxMail).filter_by(**same)
    query = query.where(InboxMail.status != InboxStatus.DONE) if untaken else query
    return session.exec(query.where(InboxMail.arrived_at > since)).one() or 0


def ignored(session: Session, **same: object) -> Sequence[tuple[int, int]]:
    """The id and stored size of each mail that came to nothing, the latest first."""
    query = select(InboxMail.id, func.length(InboxMail.packed)).filter_by(**same)
    query = query.where(col(InboxMail.status).in_((InboxStatus.IGNORED, InboxStatus.MALFORMED)))
    return session.exec(query.order_by(col(InboxMail.id).desc())).all()


def erase(session: Session, numbers: Sequence[int]) -> None:
    for start in range(0, len(numbers), _BATCH):
        batch = numbers[start : start + _BATCH]
        session.exec(delete(Confirmation).where(col(Confirmation.inbox_id).in_(batch)))
        session.exec(delete(InboxMail).where(col(InboxMail.id).in_(batch)))


def held_in_vain(session: Session, came_before: datetime, now: datetime) -> Sequence[InboxMail]:
    good = select(Confirmation.code).where(
        Confirmation.inbox_id == InboxMail.id, Confirmation.expires_at >= now
    )
    query = select(InboxMail).options(_WITHOUT_MESSAGE)
    return session.exec(query.where(_IS_HELD, InboxMail.arrived_at < came_before, ~good.exists())).all()


def awaiting_codes(
    session: Session, campaign_id: int, since: datetime, now: datetime
) -> Sequence[tuple[Person, Confirmation, InboxMail]]:
    """Who was asked about each held mail, and for which code. The latest come first."""
    query = (
        select(Person, Confirmation, InboxMail)
        .options(_WITHOUT_MESSAGE)
        .where(
            Confirmation.person_id == Person.id,
            Confirmation.inbox_id == InboxMail.id,
            Confirmation.campaign_id == campaign_id,
            Confirmation.expires_at >= now,
            InboxMail.arrived_at > since,
            _IS_HELD,
        )
    )
    return session.exec(query.order_by(col(InboxMail.id).desc())).all()


def codes_of(
    session: Session, person_id: int, kind: ConfirmationKind, now: datetime
) -> Sequence[Confirmation]:
    """Those that have not run out, the oldest first."""
    query = (
        select(Confirmation).filter_by(person_id=person_id, kind=kind).where(Confirmation.expires_at >= now)
    )
    return session.exec(query.order_by(col(Confirmation.expires_at))).all()


def read_in_turn(session: Session, person_id: int, turn: int) -> Sequence[InboxMail]:
    return session.exec(
        select(InboxMail).options(_WITHOUT_MESSAGE).filter_by(person_id=person_id, turn=turn)
    ).all()


def of_open_turn(session: Session, hosting: Hosting) -> list[tuple[str, InboxMail]]:
    """What was read for it, came for it or still waits, latest first, with each player whose it may be."""
    query = select(Person.player, InboxMail).options(_WITHOUT_MESSAGE).where(Person.campaign_id == hosting.id)
    his = InboxMail.person_id == Person.id
    came = InboxMail.arrived_at > (hosting.last_cutoff or hosting.started_at)
    unread = col(InboxMail.status).in_((InboxStatus.NEW, InboxStatus.MALFORMED))
    waits = col(InboxMail.status).in_(UNTAKEN)
    asked = Confirmation.person_id == Person.id, Confirmation.inbox_id == InboxMail.id
    ways = (his, InboxMail.turn == hosting.turn), (his, came, unread), (his, waits), (*asked, _IS_HELD)
    found = {(row.id, player): row for way in ways for player, row in session.exec(query.where(*way))}
    latest_first = sorted(found, key=lambda key: (found[key].arrived_at, key), reverse=True)
    return [(player, found[number, player]) for number, player in latest_first]


def count_joiners(session: Session) -> int:
    """How many held mails ask to join a campaign. Any other is held for someone who has a place."""
    return session.exec(select(func.count()).where(_IS_HELD, col(InboxMail.person_id).is_(None))).one()


def asked_about(session: Session, inbox_id: int) -> Sequence[Person]:
    asked = select(Confirmation.person_id).where(Confirmation.inbox_id == inbox_id)
    return session.exec(select(Person).where(col(Person.id).in_(asked)).order_by("id")).all()


def topic_of(inbox_id: int) -> str:
    """That of the mail which asks for its code."""
    return f"held {inbox_id}"


def drop_codes_for(session: Session, inbox_id: int, **same: object) -> None:
    outbox.cancel(session, "Its code is no longer needed.", topic=topic_of(inbox_id), **same)
    session.exec(delete(Confirmation).filter_by(inbox_id=inbox_id, **same))


def drop_old_codes(session: Session, campaign_id: int, expired_before: datetime) -> None:
    old = delete(Confirmation).where(col(Confirmation.expires_at) < expired_before)
    session.exec(old.filter_by(campaign_id=campaign_id))
