"""Moving deadlines, and what happens as one draws near."""

from datetime import datetime, timedelta
from typing import Any

from pbem.engine.plans import plan_of, sent_orders
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.held import held_mail
from pbem.host.outbound.late_reports import are_stuck, unreached_people, went_at
from pbem.host.outbound.outbox import DEADLINE, post, post_to_players
from pbem.reports.offers import answer_to, dilemma_for, suggestions_for
from pbem.store import outbox
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Hosting, Person

EARLY_DELAY = timedelta(minutes=10)
LATE = timedelta(hours=1)
"""Reports that go within this time of their turn never move the next deadline."""


def set_deadline(sitting: Sitting, deadline: datetime) -> None:
    hosting = sitting.hosting
    hosting.deadline, hosting.held_until, hosting.delay_told = deadline, None, False
    withdraw_old_word(sitting)


def withdraw_old_word(sitting: Sitting) -> None:
    """Withdraw what has yet to be delivered about the deadline, and plan the reminder anew."""
    session, hosting = sitting.session, sitting.hosting
    if hosting.reminded and outbox.queued(session, campaign_id=hosting.id, kind="reminder"):
        hosting.reminded = False
    outbox.cancel(session, "That deadline no longer stands.", topic=DEADLINE, campaign_id=hosting.id)
    plan_reminder(hosting)


def plan_reminder(hosting: Hosting) -> None:
    lead = min(timedelta(hours=hosting.reminder_hours), (hosting.deadline - hosting.opened_at) / 2)
    hosting.remind_at = hosting.deadline - lead if lead > timedelta() and not hosting.reminded else None


def open_turn(sitting: Sitting, deadline: datetime) -> None:
    """Start the clock for the turn that the log now has open."""
    hosting = sitting.hosting
    hosting.turn, hosting.opened_at = sitting.campaign.turn, sitting.now
    hosting.reminded, hosting.early_at, hosting.failure, hosting.run_asked = False, None, "", False
    set_deadline(sitting, deadline)
    for person in sitting.people().values():
        person.ready, person.spent = False, {}


def awaits_reports(sitting: Sitting) -> bool:
    """Whether the host has yet to send the last reports. If they went late, give the players more time."""
    hosting, now, fair_after = sitting.hosting, sitting.now, sitting.schedule.fair_after
    reports = outbox.last_reports(sitting.session, hosting.id)
    if are_stuck(reports):
        if now >= hosting.deadline and not hosting.delay_told:
            hosting.delay_told, unreached = True, unreached_people(sitting)
            for person in sitting.players():
                if person.id not in unreached:
                    post(sitting, person, "notices/delay", cause="reports")
        return True
    went, halfway = went_at(reports), hosting.opened_at + (hosting.deadline - hosting.opened_at) / 2
    if went and max(halfway, hosting.opened_at + LATE) < went <= now and fair_after(went) > hosting.deadline:
        set_deadline(sitting, fair_after(now))
        post_to_players(sitting, "notices/deadline")
        for referee in sitting.referees():
            post(sitting, referee, "notices/deadline")
    return False


def is_away(person: Person, moment: datetime) -> bool:
    return person.away_until is not None and moment < person.away_until


def awaited(sitting: Sitting) -> list[Person]:
    """Those who must still say `READY` for the turn to run early."""
    return [
        person
        for person in sitting.players("playing")
        if not person.ready and not is_away(person, sitting.now)
    ]


def review_readiness(sitting: Sitting) -> None:
    """Start or stop the short wait before an early turn."""
    hosting = sitting.hosting
    anyone = any(person.ready for person in sitting.players("playing"))
    if hosting.early and hosting.status is CampaignStatus.RUNNING and anyone and not awaited(sitting):
        hosting.early_at = hosting.early_at or sitting.now + EARLY_DELAY
    else:
        hosting.early_at = None


def has_orders(sitting: Sitting, player: str) -> bool:
    sent = sent_orders(sitting.campaign, player)
    return bool(sent.letters or plan_of(sitting.game, sitting.campaign, player, sent))


def remind(sitting: Sitting) -> None:
    """Write once a turn to those who have no orders, or whose mail is held."""
    hosting, game, campaign, held = sitting.hosting, sitting.game, sitting.campaign, held_mail(sitting)
    hosting.remind_at, hosting.reminded = None, True
    for person in sitting.players("playing"):
        sent = has_orders(sitting, person.player)
        if person.player in held or not (person.ready or is_away(person, sitting.now) or sent):
            view = game.view(campaign, person.player)
            dilemma = dilemma_for(game, campaign, person.player, view)
            context: dict[str, Any] = {
                "dilemma": None if answer_to(dilemma, campaign, person.player) else dilemma,
                "suggestions": suggestions_for(game, campaign, person.player, view),
                "held": held.get(person.player, ()),
                "has_orders": sent,
            }
            post(sitting, person, "reminder", "reminder", **context)
