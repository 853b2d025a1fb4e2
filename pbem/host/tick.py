"""Doing everything that is due, once. Safe at any time, twice, or from several processes."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pbem.engine.errors import Refused
from pbem.host.campaign.deadlines import LATE, awaits_reports, remind, review_readiness
from pbem.host.campaign.turns import is_held, resolve, tell_of_delay
from pbem.host.core.host import Host
from pbem.host.core.outages import FETCHING, outages
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.inbound.fetching import JustRead, fetch
from pbem.host.inbound.intake import Intake
from pbem.host.inbound.keeping import tidy_up
from pbem.host.outbound.alerts import Trouble, alert
from pbem.host.outbound.all_clear import give_all_clear
from pbem.host.outbound.receipts import send_owed_receipts
from pbem.host.outbound.refusals import review_bounces
from pbem.host.outbound.sending import send_queued
from pbem.host.outbound.troubles import troubles, unreadable
from pbem.mail.errors import MailboxError
from pbem.mail.transport.imap import Line
from pbem.store import outbox
from pbem.store.campaigns import Busy, any_due, due_campaigns, is_to_run
from pbem.store.database import OperationalError
from pbem.store.inbox import takeable
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Hosting

log = logging.getLogger("pbem")
_LAST_CALL = timedelta(hours=1)
_PATIENCE = timedelta(minutes=15)


@dataclass
class Tick:
    """What a tick did."""

    taken: int = 0
    turns: list[tuple[str, int]] = field(default_factory=list)
    sent: int = 0
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Trouble that stops nobody's game, when the referee is alerted to it."""

    def count_sent(self) -> None:
        self.sent += 1


def tick(
    host: Host, now: datetime, stopping: Callable[[], bool] = lambda: False, line: Line | None = None
) -> Tick:
    done, intake, fetched = Tick(), Intake(host, now), True
    try:
        intake.just_read = fetch(host, now, line)
    except MailboxError as error:
        fetched = False
        done.failures.append(str(error))
        _alert_if_lasting(host, now)
    done.taken += intake.take_lobby_mail()
    if fetched:
        review_bounces(host, now)
    with host.database.reading() as session:
        due = due_campaigns(session, now, now + _LAST_CALL)
    for campaign_id, timely in due:
        if not stopping():
            _serve(intake, campaign_id, done, fetched=fetched, timely=bool(timely))
    if done.turns:
        tidy_up(host, now)
    if done.taken:
        done.taken += intake.take_lobby_mail()
    for fault in host.templates.take_faults():
        text = f"{fault}\nThe bundled templates were used instead."
        alert(host, now, Trouble("templates", "a template is broken", text))
    flush(host, now, done)
    return done


def answer_stored_mail(host: Host, now: datetime, just_read: JustRead | None = None) -> Tick:
    """Take what is stored and send the receipts, without fetching or running a turn."""
    done = Tick(taken=Intake(host, now, just_read or {}).take_stored_mail())
    flush(host, now, done)
    return done


def run_turn(host: Host, campaign: Which, turn: int, now: datetime) -> Tick:
    """Run the open turn now, with all mail that has arrived for it."""
    with sit(host, campaign, now) as sitting:
        _require_open(sitting, turn)
        campaign_id = sitting.hosting.id
    intake = Intake(host, now, fetch(host, now))
    done = Tick(taken=intake.take_lobby_mail())
    while not done.turns:
        done.taken += intake.take_campaign_mail(campaign_id, wait=True)
        with sit(host, campaign, now) as sitting:
            _require_open(sitting, turn)
            if _run_as_asked(sitting):
                done.turns.append((sitting.hosting.name, turn))
    done.taken += intake.take_campaign_mail(campaign_id, wait=True)
    flush(host, now, done)
    return done


def flush(host: Host, now: datetime, done: Tick) -> None:
    """Send what is queued, and tell of whatever has not gone."""
    for last_pass in (False, True):  # The second sends the alerts and the new deadlines of the first.
        try:
            send_queued(host, now, done.count_sent)
        except MailboxError:  # It is among the troubles.
            last_pass = True
        moved = _allow_for_late_reports(host, now) if done.sent else False
        found = troubles(host, now)
        cleared = give_all_clear(host, now, found)
        found = [trouble for trouble in found if trouble.topic != FETCHING]
        raised = [trouble for trouble in found if alert(host, now, trouble)]
        if last_pass or not (moved or raised or cleared):
            break
    done.failures += [str(trouble) for trouble in found if trouble.grave]
    done.warnings += host.alerts
    host.alerts.clear()


def _allow_for_late_reports(host: Host, now: datetime) -> bool:
    with host.database.reading() as session:
        late = outbox.with_reports_sent_late(session, now, now - LATE)
    for hosting in late:
        # If this cannot be done now, the tick that finds the turn due will do it.
        with suppress(Busy, Refused), sit(host, hosting.id, now, wait=False) as sitting:
            awaits_reports(sitting)
    return bool(late)


def _alert_if_lasting(host: Host, now: datetime) -> None:
    """Any mailbox fails a poll now and then. That is no matter, unless a turn is overdue."""
    with host.database.reading() as session:
        outage, overdue = outages(session).get(FETCHING), any_due(session, now - _PATIENCE)
    if outage and (overdue or now - outage.since >= _PATIENCE):
        alert(host, now, unreadable(outage))


def _require_open(sitting: Sitting, turn: int) -> None:
    hosting = sitting.hosting
    sitting.require_live()
    if hosting.status is CampaignStatus.RESTORED:
        raise Refused(
            f"{hosting.name} was restored, and is paused. "
            f"Resume it first (`pbem campaign resume {hosting.name}`)."
        )
    if turn != hosting.turn:
        state = "has run already" if 0 < turn < hosting.turn else "is not open"
        raise Refused(f"Turn {turn} of {hosting.name} {state}. The open turn is {hosting.turn}.")


def _serve(intake: Intake, campaign_id: int, done: Tick, *, fetched: bool, timely: bool) -> None:
    host, now = intake.host, intake.now
    try:
        done.taken += intake.take_campaign_mail(campaign_id)
        with host.database.reading() as session:
            is_asked = is_to_run(session, campaign_id)
        if not (timely or is_asked):
            return
        with sit(host, campaign_id, now, wait=False) as sitting:
            name, turn = sitting.hosting.name, sitting.hosting.turn
            if is_asked and sitting.hosting.run_asked:
                ran = fetched and _run_as_asked(sitting)
            else:
                ran = sitting.hosting.status is CampaignStatus.RUNNING and _keep_time(
                    sitting, fetched=fetched
                )
        if ran:
            done.turns.append((name, turn))
            done.taken += intake.take_campaign_mail(campaign_id)
    except Busy:
        pass
    except OperationalError:
        raise
    except Exception as error:
        done.failures.append(_record_failure(host, now, campaign_id, error))


def _run_as_asked(sitting: Sitting) -> bool:
    """Whatever the clock says, once no mail for the turn is left. The mailbox has just been read."""
    if takeable(sitting.session, sitting.hosting):
        return False
    resolve(sitting, min(sitting.now, sitting.hosting.deadline))
    return True


def _keep_time(sitting: Sitting, *, fetched: bool) -> bool:
    """Do what the clock asks of one campaign, and return whether its turn ran."""
    hosting, now = sitting.hosting, sitting.now
    if hosting.early_at:
        review_readiness(sitting)
    if hosting.receipts_owed and now >= hosting.deadline - _LAST_CALL:
        send_owed_receipts(sitting)
    if awaits_reports(sitting):
        return False
    if not fetched:
        if now >= hosting.deadline + _PATIENCE:
            tell_of_delay(sitting, "mailbox")
        return False
    hosting.failure = ""  # If it fails again, this is rolled back with the rest.
    if now < hosting.runs_at:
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
    due = hosting.run_asked or (hosting.status is CampaignStatus.RUNNING and now >= hosting.runs_at)
    subject = f"{'turn' if due else 'the mail for turn'} {hosting.turn} of {hosting.name} failed"
    text = f"{cause}\nNothing has changed, and no order is lost. Each tick tries again, on the same dice."
    alert(host, now, Trouble(f"turn {hosting.turn} of {campaign_id}", subject, text, campaign_id, grave=True))
    if due and now >= hosting.deadline and not hosting.delay_told:
        try:
            with sit(host, campaign_id, now) as sitting:
                if sitting.hosting.turn == hosting.turn:  # Another machine may have managed it.
                    tell_of_delay(sitting, "failed")
        except Exception as further:  # Whatever stopped the turn may stop this too.
            log.debug("The players could not be told:", exc_info=further)
    return f"{subject[0].upper()}{subject[1:]}, and nothing was changed: {cause}"
