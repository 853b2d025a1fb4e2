"""Doing everything that is due, once. Safe at any time, twice, or from several processes."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlalchemy.exc import OperationalError
from sqlmodel import and_, col, or_, select

from pbem.engine.errors import Refused
from pbem.host.campaign.deadlines import remind, review_readiness
from pbem.host.campaign.turns import is_held, resolve, tell_of_delay
from pbem.host.core.host import Host
from pbem.host.core.sitting import Busy, Sitting, look, sit
from pbem.host.inbound.admission import take_campaign_mail, take_lobby_mail, takeable
from pbem.host.inbound.fetching import fetch
from pbem.host.inbound.receipts import send_owed_receipts
from pbem.host.outbound.alerts import alert
from pbem.host.outbound.sending import send_queued
from pbem.mail.errors import MailboxError
from pbem.store.tables import Hosting, InboxMail

log = logging.getLogger("pbem")
_LAST_CALL = timedelta(hours=1)
_PATIENCE = timedelta(minutes=15)
_HAS_MAIL = col(Hosting.id).in_(select(InboxMail.campaign_id).where(InboxMail.status == "new"))
_TIMELY = or_(
    col(Hosting.deadline) <= bindparam("now"),
    col(Hosting.early_at) <= bindparam("now"),
    col(Hosting.remind_at) <= bindparam("now"),
    and_(col(Hosting.receipts_owed), col(Hosting.deadline) <= bindparam("soon")),
)
_DUE = (
    select(Hosting.id, _TIMELY)
    .where(or_(and_(Hosting.status == "running", _TIMELY), _HAS_MAIL))
    .order_by(col(Hosting.deadline), col(Hosting.id))
)


@dataclass
class Tick:
    """What a tick did."""

    taken: int = 0
    turns: list[tuple[str, int]] = field(default_factory=list)
    sent: int = 0
    failures: list[str] = field(default_factory=list)


def tick(host: Host, now: datetime, stopping: Callable[[], bool] = lambda: False) -> Tick:
    done, fetched = Tick(), True
    try:
        fetch(host, now)
    except MailboxError as error:
        fetched = False
        done.failures.append(str(error))
        alert(host, now, "fetching", "the mailbox cannot be read", f"{error} No turn runs until it can be.")
    done.taken += take_lobby_mail(host, now)
    for campaign_id, timely in _due_campaigns(host, now):
        if not stopping():
            _serve(host, now, campaign_id, done, fetched=fetched, timely=timely)
    if done.taken:
        done.taken += take_lobby_mail(host, now)
    for fault in host.templates.take_faults():
        text = f"{fault}\nThe bundled templates were used instead."
        alert(host, now, "templates", "a template is broken", text)
    flush(host, now, done)
    return done


def answer_stored_mail(host: Host, now: datetime) -> Tick:
    """Take what is stored and send the receipts, without fetching or running a turn."""
    done = Tick(taken=take_lobby_mail(host, now))
    with host.database.reading() as session:
        campaigns = session.exec(select(Hosting.id).where(_HAS_MAIL)).all()
    for campaign_id in campaigns:
        done.taken += take_campaign_mail(host, now, campaign_id, wait=True)
    flush(host, now, done)
    return done


def run_turn(host: Host, campaign: str, turn: int, now: datetime) -> Tick:
    """Run the open turn now, with all mail that has arrived for it."""
    with look(host, campaign, now) as sitting:
        _require_open(sitting, turn)
        campaign_id = sitting.hosting.id
    fetch(host, now)
    done = Tick(taken=take_lobby_mail(host, now))
    while not done.turns:
        done.taken += take_campaign_mail(host, now, campaign_id, wait=True)
        with sit(host, campaign_id, now) as sitting:
            _require_open(sitting, turn)
            if not takeable(sitting.session, sitting.hosting):
                resolve(sitting, min(now, sitting.hosting.deadline))
                done.turns.append((sitting.hosting.name, turn))
    done.taken += take_campaign_mail(host, now, campaign_id, wait=True)
    flush(host, now, done)
    return done


def flush(host: Host, now: datetime, done: Tick) -> None:
    try:
        done.sent += send_queued(host, now)
    except MailboxError as error:
        done.failures.append(f"{error} The mail stays queued.")


def _require_open(sitting: Sitting, turn: int) -> None:
    hosting = sitting.hosting
    sitting.require_live()
    if hosting.status == "restored":
        raise Refused(
            f"{hosting.name} was restored, and is paused. Run `pbem campaign resume {hosting.name}` first."
        )
    if turn != hosting.turn:
        state = "has run already" if 0 < turn < hosting.turn else "is not open"
        raise Refused(f"Turn {turn} of {hosting.name} {state}. The open turn is {hosting.turn}.")


def _due_campaigns(host: Host, now: datetime) -> list[tuple[int, bool]]:
    """Those with mail or something due, and whether it is the clock that calls for each."""
    with host.database.reading() as session:
        rows = session.connection().execute(_DUE, {"now": now, "soon": now + _LAST_CALL})
        return [(campaign_id, bool(timely)) for campaign_id, timely in rows]


def _serve(host: Host, now: datetime, campaign_id: int, done: Tick, *, fetched: bool, timely: bool) -> None:
    try:
        done.taken += take_campaign_mail(host, now, campaign_id)
        if not timely:
            return
        with sit(host, campaign_id, now, wait=False) as sitting:
            name, turn = sitting.hosting.name, sitting.hosting.turn
            ran = sitting.hosting.status == "running" and _keep_time(sitting, fetched=fetched)
        if ran:
            done.turns.append((name, turn))
            done.taken += take_campaign_mail(host, now, campaign_id)
    except Busy:
        pass
    except OperationalError:
        raise
    except Exception as error:
        done.failures.append(_record_failure(host, now, campaign_id, error))


def _keep_time(sitting: Sitting, *, fetched: bool) -> bool:
    """Do what the clock asks of one campaign, and return whether its turn ran."""
    hosting, now = sitting.hosting, sitting.now
    if hosting.early_at:
        review_readiness(sitting)
    if hosting.receipts_owed and now >= hosting.deadline - _LAST_CALL:
        send_owed_receipts(sitting)
    due = now >= min(hosting.deadline, hosting.early_at or hosting.deadline)
    if not fetched:
        if now >= hosting.deadline + _PATIENCE:
            tell_of_delay(sitting, "mailbox")
        return False
    hosting.failure = ""  # If it fails again, this is rolled back with the rest.
    if not due:
        if hosting.remind_at and now >= hosting.remind_at:
            remind(sitting)
        return False
    if takeable(sitting.session, hosting) or is_held(sitting):
        return False
    resolve(sitting, min(now, hosting.deadline))
    return True


def _record_failure(host: Host, now: datetime, campaign_id: int, error: Exception) -> str:
    """The transaction was rolled back, so the campaign is as it was."""
    cause = str(error) if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
    with host.database.writing() as session:
        hosting = session.get_one(Hosting, campaign_id)
        if hosting.failure != cause[:1000]:
            log.debug("The turn failed here:", exc_info=error)
        hosting.failure = cause[:1000]
    subject = f"turn {hosting.turn} of {hosting.name} failed"
    text = f"{cause}\nNothing has changed, and no order is lost. Each tick tries again, on the same dice."
    alert(host, now, f"turn {hosting.turn} of {campaign_id}", subject, text, campaign_id=campaign_id)
    if hosting.status == "running" and now >= hosting.deadline and not hosting.delay_told:
        try:
            with sit(host, campaign_id, now) as sitting:
                if sitting.hosting.turn == hosting.turn:  # Another machine may have managed it.
                    tell_of_delay(sitting, "failed")
        except Exception as further:  # Whatever stopped the turn may stop this too.
            log.debug("The players could not be told:", exc_info=further)
    return f"Turn {hosting.turn} of {hosting.name} failed, and nothing was changed: {cause}"
