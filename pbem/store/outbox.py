"""Mail that is to go out, or has gone."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, func, or_, select, update
from sqlmodel.sql.expression import SelectOfScalar

from pbem.store.statements import found
from pbem.store.statuses import UNDELIVERED, Blame, CampaignStatus, Lane, OutboxStatus
from pbem.store.tables import Hosting, OutboxMail, Person

_IS_QUEUED = col(OutboxMail.status) == OutboxStatus.QUEUED
_WENT_ASTRAY = col(OutboxMail.status).in_((OutboxStatus.FAILED, OutboxStatus.BOUNCED))
_IS_UNDELIVERED = col(OutboxMail.status).in_(UNDELIVERED)
_LATEST_FIRST = col(OutboxMail.id).desc()
_WITHOUT_MESSAGE = select(OutboxMail).options(defer(OutboxMail.packed))  # type: ignore[arg-type]
_IS_LAST_REPORT = (
    OutboxMail.campaign_id == Hosting.id,
    OutboxMail.turn == Hosting.turn - 1,
    OutboxMail.kind == "report",
    OutboxMail.lane == Lane.REPORT,
)
_WHOLE = select(OutboxMail).where(_IS_QUEUED)
_QUEUED = _WITHOUT_MESSAGE.where(_IS_QUEUED).order_by("id")
_SENT_BY_LANE = (
    select(OutboxMail.lane, func.count())
    .where(col(OutboxMail.status).in_(list(OutboxStatus)))  # For the index.
    .where(OutboxMail.sent_at > bindparam("since"), OutboxMail.sent_at <= bindparam("until"))
    .group_by(OutboxMail.lane)
)
_ANSWERS: Any = select(OutboxMail.queued_at, OutboxMail.recipient).where(
    col(OutboxMail.is_answer), OutboxMail.queued_at > bindparam("since")
)
_NOTE_SENT = (
    update(OutboxMail)
    .filter_by(id=bindparam("number"))
    .values(status=OutboxStatus.SENT, note="", attempts=OutboxMail.attempts + 1, sent_at=bindparam("now"))
)


def queued(session: Session, **same: object) -> Sequence[OutboxMail]:
    """The oldest first. The message itself is loaded only when a row is asked for it."""
    return found(session, _QUEUED, same)


def still_queued(session: Session, number: int) -> OutboxMail | None:
    """With its message."""
    return next(iter(found(session, _WHOLE, {"id": number})), None)


def undelivered(session: Session) -> Sequence[OutboxMail]:
    """In the order of play. A copy of an old report has a later id than the reports after it."""
    return session.exec(_WITHOUT_MESSAGE.where(_IS_UNDELIVERED).order_by("turn", "id")).all()


def astray(session: Session, **same: object) -> Sequence[OutboxMail]:
    """What has failed or bounced at an address that is still its reader's."""
    his = Person.id == OutboxMail.person_id, Person.address == OutboxMail.recipient
    query = _WITHOUT_MESSAGE.filter_by(**same).where(_WENT_ASTRAY, *his)
    return session.exec(query.order_by(col(OutboxMail.id))).all()


def count_written(session: Session, since: datetime, **same: object) -> int:
    query = select(func.count()).select_from(OutboxMail).filter_by(**same)
    return session.exec(query.where(OutboxMail.queued_at > since)).one()


def count_queued(session: Session, lane: Lane) -> int:
    return session.exec(select(func.count()).where(_IS_QUEUED, OutboxMail.lane == lane)).one()


def count_sent(session: Session, since: datetime, until: datetime) -> Counter[Lane]:
    """What the server took, whatever became of it later."""
    counts = session.exec(_SENT_BY_LANE, params={"since": since, "until": until})
    return Counter({Lane(lane): count for lane, count in counts})


def count_readers(session: Session, due_by: datetime) -> int:
    """How many people are in the campaigns whose turn is due by then."""
    due = Hosting.status == CampaignStatus.RUNNING, Hosting.deadline <= due_by
    return session.exec(select(func.count()).select_from(Person).join(Hosting).where(*due)).one()


def last_reports(session: Session, campaign_id: int) -> Sequence[OutboxMail]:
    """The players' reports of a campaign's last turn, less the cancelled ones and those asked for again."""
    query = _WITHOUT_MESSAGE.where(*_IS_LAST_REPORT, Hosting.id == campaign_id)
    return session.exec(query.where(OutboxMail.status != OutboxStatus.CANCELLED)).all()


def _with_last_reports(*such: Any) -> SelectOfScalar[Hosting]:
    whose = select(OutboxMail.campaign_id).where(*such, *_IS_LAST_REPORT).correlate(None)
    query = select(Hosting).where(Hosting.status == CampaignStatus.RUNNING, col(Hosting.id).in_(whose))
    return query.order_by("id")


_WITH_UNDELIVERED_REPORTS = _with_last_reports(_IS_UNDELIVERED)
_WITH_REPORTS_SENT_LATE = _with_last_reports(
    OutboxMail.status == OutboxStatus.SENT,
    OutboxMail.sent_at == bindparam("now"),
    Hosting.opened_at < bindparam("opened_before"),
)


def with_undelivered_reports(session: Session) -> Sequence[Hosting]:
    return session.exec(_WITH_UNDELIVERED_REPORTS).all()


def with_reports_sent_late(session: Session, now: datetime, opened_before: datetime) -> Sequence[Hosting]:
    return session.exec(_WITH_REPORTS_SENT_LATE, params={"now": now, "opened_before": opened_before}).all()


def another_went_after(session: Session, row: OutboxMail, until: datetime) -> bool:
    """Whether a mail to someone else went after this one and by then, and has not come back."""
    others = select(OutboxMail.sent_at, OutboxMail.id).where(
        OutboxMail.status == OutboxStatus.SENT,
        col(OutboxMail.sent_at).between(row.sent_at, until),
        OutboxMail.recipient != row.recipient,
    )
    return any(sent_at != row.sent_at or number > row.id for sent_at, number in session.exec(others))


def answered_at(session: Session, since: datetime, **same: object) -> Sequence[tuple[datetime, str]]:
    """When each answer with these values was queued, and for whom."""
    return found(session, _ANSWERS, same, since=since)


def last_sent_to(session: Session, addresses: Sequence[str], since: datetime) -> Sequence[OutboxMail]:
    """The latest first."""
    query = _WITHOUT_MESSAGE.where(col(OutboxMail.recipient).in_(addresses), col(OutboxMail.sent_at) > since)
    return session.exec(query.order_by(_LATEST_FIRST).limit(100)).all()


def last_of(session: Session, person: Person, kinds: Sequence[str], turn: int = 0) -> OutboxMail | None:
    """Someone's last mail of these kinds that was not cancelled or voided, in one turn or else the latest."""
    query = select(OutboxMail).filter_by(person_id=person.id, **({"turn": turn} if turn else {}))
    query = query.where(col(OutboxMail.kind).in_(kinds), OutboxMail.status != OutboxStatus.CANCELLED)
    # A report of the open turn is from a run that was voided.
    open_turn = select(Hosting.turn).filter_by(id=person.campaign_id).scalar_subquery()
    query = query.where(or_(col(OutboxMail.kind) != "report", col(OutboxMail.turn) < open_turn))
    latest = col(OutboxMail.turn).desc(), col(OutboxMail.run).desc(), _LATEST_FIRST
    return session.exec(query.order_by(*latest)).first()


def standing_run(session: Session, campaign_id: int | None, turn: int) -> int | None:
    """The run of a turn that counts, or None if it has been voided and is open again."""
    if turn >= session.get_one(Hosting, campaign_id).turn:
        return None
    query = select(func.max(OutboxMail.run)).filter_by(campaign_id=campaign_id, turn=turn)
    return session.exec(query).one()


def is_voided(session: Session, row: OutboxMail) -> bool:
    return row.tells_of_run and row.run != standing_run(session, row.campaign_id, row.turn)


def note_sent(session: Session, number: int, now: datetime) -> None:
    """Whatever its status has become meanwhile, since the server's word overrules ours."""
    session.connection().execute(_NOTE_SENT, {"number": number, "now": now})


def put_off(session: Session, numbers: Sequence[int], why: str, until: datetime) -> None:
    """Let these wait with a mail that met the provider's limit, untried."""
    untried = update(OutboxMail).where(col(OutboxMail.id).in_(numbers), _IS_QUEUED)
    session.exec(untried.values(note=why, retry_at=until))
    session.exec(untried.where(col(OutboxMail.blame) != Blame.MAIL).values(blame=Blame.HOST))


def cancel(session: Session, why: str, **same: object) -> None:
    """Whatever has these values and has not been delivered, so that no retry can send it."""
    unsent = update(OutboxMail).filter_by(**same).where(_IS_UNDELIVERED)
    note = func.trim(f"{why} " + col(OutboxMail.note))
    session.exec(unsent.values(status=OutboxStatus.CANCELLED, note=note))


def erase_answers_to_strangers(session: Session, before: datetime) -> None:
    old = delete(OutboxMail).where(col(OutboxMail.queued_at) < before)
    session.exec(old.filter_by(person_id=None, lane=Lane.STRANGER))
