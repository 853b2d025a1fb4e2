"""Listing and changing a campaign's settings."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pbem.engine.errors import concerning
from pbem.engine.events import REFEREE
from pbem.engine.game import Game
from pbem.engine.registry import default_settings
from pbem.engine.settings import ENGINE_SETTINGS, Setting, show_value
from pbem.engine.words import match_name
from pbem.host.campaign.deadlines import (
    plan_reminder,
    review_readiness,
    set_deadline,
)
from pbem.host.campaign.players import register
from pbem.host.campaign.rulings import make_ruling
from pbem.host.core.host import Host
from pbem.host.core.keys import new_key
from pbem.host.core.schedule import Schedule, read_zone, spoken
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.outbox import post_to_players, welcome_referee
from pbem.host.outbound.resending import readdress_unsent
from pbem.mail.addresses import parse_address
from pbem.store import people

OPTIONS = {
    "open": Setting(False, "Whether anyone may JOIN by mail."),
    "early": Setting(True, "Whether a turn runs early once all are READY."),
    "reminder_hours": Setting(24, "How long before the deadline to remind; 0 for never.", high=720),
    "hold_hours": Setting(0, "How long a due turn waits for answers to its DO orders.", high=720),
    "forward": Setting(True, "Whether each DO is mailed to the referee as it comes, for a plain reply."),
}
"""Settings that are the host's business, and that no rule reads."""
_WHEN = {"deadline", "timezone"}


def read_schedule(deadline: str, zone: str, started: datetime) -> Schedule:
    with concerning("timezone"):
        zone = read_zone(zone)
    with concerning("deadline"):
        return Schedule.parse(deadline, zone, started)


def rule_settings(game: Game[Any, Any]) -> dict[str, Setting]:
    """Those that the rules read, which change by a ruling."""
    return {**ENGINE_SETTINGS, **game.settings}


def settings_of(sitting: Sitting) -> list[tuple[str, str, str]]:
    """Each setting's name, value and meaning."""
    hosting, values = sitting.hosting, default_settings(sitting.game) | sitting.campaign.settings
    rules, referee = rule_settings(sitting.game), sitting.person(REFEREE)
    return [
        ("deadline", hosting.schedule, "When turns run."),
        ("timezone", hosting.timezone, "The zone of that time."),
        ("referee", referee.address if referee else "", "Who gets digests and alerts."),
        *((name, show_value(getattr(hosting, name)), option.help) for name, option in OPTIONS.items()),
        *((name, show_value(values[name]), setting.help) for name, setting in rules.items()),
    ]


def change_settings(
    host: Host, campaign: Which, values: Mapping[str, str], why: str, now: datetime
) -> list[str]:
    """Change all of them or none. Return how each now stands, in sentences."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        hosting, names = sitting.hosting, [row[0] for row in settings_of(sitting)]
        wanted = {match_name(name.replace("-", "_"), names, "setting"): values[name] for name in values}
        if wanted.keys() & _WHEN:
            when = wanted.get("deadline", hosting.schedule), wanted.get("timezone", hosting.timezone)
            _reschedule(sitting, read_schedule(*when, hosting.started_at))
        for name, value in wanted.items():
            with concerning(name):
                _change(sitting, name, value, why)
        told = [f"{name} is now {value}." for name, value, _ in settings_of(sitting) if name in wanted]
        if wanted.keys() & _WHEN:
            told.append(
                f"Orders for turn {hosting.turn} close on {spoken(hosting.deadline, hosting.timezone)}."
            )
        return told


def _change(sitting: Sitting, name: str, value: str, why: str) -> None:
    if name == "referee":
        _change_referee(sitting, parse_address(value))
    elif name in OPTIONS:
        setattr(sitting.hosting, name, OPTIONS[name].read(name, value))
        if name == "reminder_hours":
            plan_reminder(sitting.hosting)
        review_readiness(sitting)
    elif name not in _WHEN:
        make_ruling(sitting, f"HOUSE {name} {value}", why)


def _change_referee(sitting: Sitting, address: str) -> None:
    referee = sitting.person(REFEREE) or register(sitting, REFEREE, address)
    referee.key = new_key()
    people.move(sitting.session, referee, address)
    readdress_unsent(sitting.host, sitting.session, sitting.now, referee)
    welcome_referee(sitting, referee)


def _reschedule(sitting: Sitting, schedule: Schedule) -> None:
    hosting = sitting.hosting
    hosting.schedule, hosting.timezone = str(schedule), schedule.zone.key
    now = sitting.now
    if hosting.opened_at > now:  # The clock ran fast, and all that it dated is wrong.
        hosting.started_at, hosting.opened_at, hosting.reminded = min(hosting.started_at, now), now, False
        hosting.last_cutoff = hosting.last_cutoff and min(hosting.last_cutoff, now)
        set_deadline(sitting, sitting.schedule.next_after(now))
    elif hosting.deadline > now:
        set_deadline(sitting, sitting.schedule.moved_from(hosting.deadline, now))
    else:  # A turn that is due already keeps its cutoff.
        return
    post_to_players(sitting, "notices/deadline")
