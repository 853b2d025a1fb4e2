"""Opening, pausing and resuming campaigns, and announcing to their players."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from pbem.engine.errors import Refused, concerning
from pbem.engine.events import REFEREE
from pbem.engine.registry import default_settings, find_game
from pbem.engine.text import listed
from pbem.engine.turns import CampaignOpened, StreamsRetired
from pbem.engine.words import MAX_TEXT, match_name
from pbem.host.campaign.deadlines import (
    open_turn,
    review_readiness,
    set_deadline,
    withdraw_old_word,
)
from pbem.host.campaign.players import register
from pbem.host.campaign.settings import OPTIONS, read_schedule, rule_settings
from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.outbox import post_to_players, welcome_referee
from pbem.library import read_content
from pbem.mail.addresses import parse_address
from pbem.store.campaigns import names_campaign
from pbem.store.database import Session
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Hosting


@concerning("name")
def _read_name(session: Session, name: str) -> str:
    name = name.strip().lower()
    if not re.fullmatch(r"[^\W_][\w-]{0,39}", name):
        raise Refused(
            f'"{name}" cannot name a campaign. Use up to 40 letters, digits, - and _, as in friday-swords.'
        )
    if names_campaign(session, name):
        raise Refused(f"There is a campaign called {name} already. Choose another name.")
    return name


def add_hosting(session: Session, name: str, game: str, schedule: str, zone: str, now: datetime) -> Hosting:
    name, parsed = _read_name(session, name), read_schedule(schedule, zone, now)
    hosting = Hosting(
        name=name,
        game=game,
        schedule=str(parsed),
        timezone=parsed.zone.key,
        started_at=now,
        opened_at=now,
        deadline=parsed.next_after(now),
    )
    session.add(hosting)
    session.flush()
    return hosting


@dataclass(frozen=True)
class Setup:
    """What a referee chooses for a new campaign, as he typed it."""

    game: str = "swords"
    adventure: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    referee: str | None = None
    deadline: str = "fri 18:00"
    timezone: str = "UTC"
    demo_seed: str | None = None


def new_campaign(host: Host, name: str, setup: Setup, now: datetime) -> Hosting:
    game, reproducible = find_game(setup.game), setup.demo_seed is not None
    known, values = OPTIONS | rule_settings(game), default_settings(game)
    with host.database.writing() as session:
        hosting = add_hosting(session, name, setup.game, setup.deadline, setup.timezone, now)
        hosting.demo_seed = setup.demo_seed
        for typed, text in setup.settings.items():
            key = match_name(typed, known, "setting")
            if key in OPTIONS:
                setattr(hosting, key, known[key].read(key, text))
            else:
                values[key] = known[key].read(key, text)
        sitting = Sitting(host, session, hosting, now)
        sitting.play(CampaignOpened(hosting.name, setup.game, game.rules_version, values, reproducible))
        if adventure := setup.adventure or game.default_adventure:
            sitting.play(read_content(game, adventure, sitting.campaign.world))
        if referee := setup.referee or host.config.referee:
            register(sitting, REFEREE, parse_address(referee))
        open_turn(sitting, hosting.deadline)
        for person in sitting.referees():
            welcome_referee(sitting, person)
        sitting.close()
    return hosting


def pause(host: Host, campaign: Which, now: datetime) -> None:
    with sit(host, campaign, now) as sitting:
        if sitting.hosting.status is not CampaignStatus.RUNNING:
            sitting.require_live()
            raise Refused(f"{sitting.hosting.name} is paused already.")
        sitting.hosting.mark(CampaignStatus.PAUSED)
        sitting.hosting.early_at = None
        withdraw_old_word(sitting)
        post_to_players(sitting, "notices/paused")


def resume(host: Host, campaign: Which, now: datetime) -> Hosting:
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        hosting = sitting.hosting
        if hosting.status is CampaignStatus.RUNNING:
            raise Refused(f"{hosting.name} is not paused.")
        restored, fresh = hosting.status is CampaignStatus.RESTORED, sitting.schedule.fair_after(now)
        hosting.mark(CampaignStatus.RUNNING)
        if restored:
            _require_addresses(sitting)
            sitting.seeds.discard_all()
            sitting.play(StreamsRetired())
            open_turn(sitting, fresh)
        elif hosting.deadline < now + sitting.schedule.usual_turn / 2:
            set_deadline(sitting, max(fresh, hosting.deadline))
        review_readiness(sitting)
        post_to_players(sitting, "notices/resumed", restored=restored, day=sitting.campaign.day)
        return hosting


def _require_addresses(sitting: Sitting) -> None:
    seats, name, known = sitting.campaign.seats, sitting.hosting.name, sitting.people()
    missing = [player for player, seat in seats.items() if seat.status != "left" and player not in known]
    if missing:
        names = [seats[player].character or player for player in missing]
        raise Refused(
            f"{name} cannot resume without an address for {listed(names)}. Give each an address "
            f'(`pbem player set {name} "{names[0]}" --email ADDRESS`), or remove him (`pbem player remove`).'
        )


def announce(host: Host, campaign: Which, text: str, now: datetime) -> int:
    """Mail every player now. Return how many there are."""
    if not text.strip() or len(text) > MAX_TEXT:
        raise Refused(f"An announcement has from 1 to {MAX_TEXT:,} characters.")
    with sit(host, campaign, now) as sitting:
        if sitting.hosting.status is CampaignStatus.RESTORED:
            raise Refused(
                f"{sitting.hosting.name} was restored, and sends nothing until it is resumed "
                "(`pbem campaign resume`)."
            )
        return post_to_players(sitting, "notices/announcement", paragraphs=text.strip().splitlines())
