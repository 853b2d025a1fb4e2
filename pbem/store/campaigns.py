"""Finding and locking campaigns."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, and_, col, func, or_, select

from pbem.engine.errors import Refused
from pbem.store.statements import found
from pbem.store.statuses import CampaignStatus, InboxStatus
from pbem.store.tables import Hosting, InboxMail

IS_LIVE = col(Hosting.status).in_((CampaignStatus.RUNNING, CampaignStatus.PAUSED))
_HAS_MAIL = col(Hosting.id).in_(select(InboxMail.campaign_id).where(InboxMail.status == InboxStatus.NEW))
_IS_TO_RUN = and_(IS_LIVE, col(Hosting.run_asked))
_TO_RUN = select(Hosting.id).where(_IS_TO_RUN)
_ANY = select(Hosting)
_LOCKED = {
    # What the session read before it had the lock may be out of date.
    wait: _ANY.with_for_update(key_share=True, skip_locked=not wait).execution_options(populate_existing=True)
    for wait in (False, True)
}
_IS_TIMELY = or_(
    *(col(moment) <= bindparam("now") for moment in (Hosting.deadline, Hosting.early_at, Hosting.remind_at)),
    and_(col(Hosting.receipts_owed), Hosting.deadline <= bindparam("soon")),
)
_DUE = (
    select(Hosting.id, _IS_TIMELY)
    .where(or_(and_(Hosting.status == CampaignStatus.RUNNING, _IS_TIMELY), _HAS_MAIL, _IS_TO_RUN))
    .order_by("deadline", "id")
)


class Busy(Exception):
    """Another process has this campaign."""


def find_hosting(session: Session, campaign: str | int, *, lock: bool = False, wait: bool = True) -> Hosting:
    """By name or id. A lock lasts to the transaction's end; without `wait`, one that is taken is `Busy`."""
    same = {"id": campaign} if isinstance(campaign, int) else {"name": campaign.strip().lower()}
    if hosting := next(iter(found(session, _LOCKED[wait] if lock else _ANY, same)), None):
        return hosting
    if not wait:
        raise Busy
    names = [hosting.name for hosting in all_hostings(session)[:20]]
    mend = f"There are: {', '.join(names)}." if names else "Start one (`pbem campaign new NAME`)."
    raise Refused(f'There is no campaign called "{campaign}". {mend}')


def all_hostings(session: Session) -> Sequence[Hosting]:
    return session.exec(select(Hosting).order_by(Hosting.name)).all()


def names_campaign(session: Session, name: str | None) -> bool:
    return bool(name and session.exec(select(Hosting.id).where(Hosting.name == name)).first())


def open_to_join(session: Session, name: str) -> Hosting | None:
    """With no name, the only open campaign is meant."""
    query = select(Hosting).where(col(Hosting.open), IS_LIVE)
    rows = session.exec(query.where(Hosting.name == name) if name else query.limit(2)).all()
    return rows[0] if len(rows) == 1 else None


def any_restored_since(session: Session, moment: datetime) -> bool:
    return bool(session.exec(select(Hosting.id).where(col(Hosting.restored_at) >= moment)).first())


def first_started(session: Session) -> datetime | None:
    return session.exec(select(func.min(Hosting.started_at))).one()


def any_due(session: Session, by: datetime) -> bool:
    due = select(Hosting.id).where(Hosting.status == CampaignStatus.RUNNING, Hosting.deadline <= by)
    return bool(session.exec(due).first())


def is_to_run(session: Session, campaign_id: int) -> bool:
    return bool(found(session, _TO_RUN, {"id": campaign_id}))


def campaigns_with_mail(session: Session) -> Sequence[int]:
    return session.exec(select(Hosting.id).where(_HAS_MAIL)).all()


def due_campaigns(session: Session, now: datetime, soon: datetime) -> Sequence[tuple[int, bool | None]]:
    """Those with mail or something due, and whether the clock calls for each."""
    return session.exec(_DUE, params={"now": now, "soon": soon}).all()
