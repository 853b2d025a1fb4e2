"""Moving deadlines, and what happens as one draws near."""

from datetime import datetime, timedelta

from pbem.engine.plans import plan_of, sent_orders
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import post
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Person

EARLY_DELAY = timedelta(minutes=10)


def set_deadline(sitting: Sitting, deadline: datetime) -> None:
    hosting = sitting.hosting
    hosting.deadline, hosting.held_until, hosting.delay_told = deadline, None, False
    lead = min(timedelta(hours=hosting.reminder_hours), (deadline - hosting.opened_at) / 2)
    hosting.remind_at = deadline - lead if lead > timedelta() and not hosting.reminded else None


def open_turn(sitting: Sitting, deadline: datetime) -> None:
    """Start the clock for the turn that the log now has open."""
    hosting = sitting.hosting
    hosting.turn, hosting.opened_at = sitting.campaign.turn, sitting.now
    hosting.reminded, hosting.early_at, hosting.failure = False, None, ""
    set_deadline(sitting, deadline)
    for person in sitting.people().values():
        person.ready = False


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
    """Write once a turn to those who have no orders."""
    hosting, game, campaign = sitting.hosting, sitting.game, sitting.campaign
    hosting.remind_at, hosting.reminded = None, True
    for person in sitting.players("playing"):
        if not (person.ready or is_away(person, sitting.now) or has_orders(sitting, person.player)):
            alive = campaign.living(person.player)
            suggestions = game.suggest(game.view(campaign, person.player)) if alive else []
            post(sitting, person, "reminder", "reminder", suggestions=suggestions)
