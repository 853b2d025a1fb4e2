"""Looking at campaigns and their players."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.json_forms import character_json
from pbem.engine.plans import plan_of, sent_orders
from pbem.engine.questions import waiting
from pbem.engine.turns import TurnEnded, TurnStarted
from pbem.engine.upgrade import with_later_settings
from pbem.host.campaign.deadlines import has_orders, is_away
from pbem.host.core.host import Host
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import Sitting
from pbem.store.campaigns import all_hostings
from pbem.store.people import other_addresses
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Hosting


@dataclass(frozen=True)
class PlayerLine:
    player: str
    address: str
    character: str
    status: str
    has_orders: bool
    ready: bool
    other_addresses: list[str]
    """Those from which he may also write."""


@dataclass(frozen=True)
class Plan:
    player: PlayerLine
    sent: bool
    """Whether he has written for this turn. If not, the steps carry over from an earlier one."""
    steps: list[str]
    standing: list[str]
    later: list[str]
    """What he has sent for the next turn, as he may have before this one was reopened."""


def list_campaigns(host: Host) -> list[Hosting]:
    with host.database.reading() as session:
        return list(all_hostings(session))


def list_players(sitting: Sitting) -> list[PlayerLine]:
    lines, people, others = [], sitting.people(), other_addresses(sitting.session, sitting.hosting.id)
    for player, seat in sitting.campaign.seats.items():
        person, alive = people.get(player), sitting.campaign.living(player)
        if person or seat.status != "left":
            away = person and seat.status == "playing" and is_away(person, sitting.now)
            address, ready = (person.address, person.ready) if person else ("", False)
            character = alive.name if alive else ""
            status = "away" if away else seat.status
            sent = has_orders(sitting, player)
            lines.append(PlayerLine(player, address, character, status, sent, ready, others[player]))
    return lines


def list_plans(sitting: Sitting) -> list[Plan]:
    plans = []
    for line in list_players(sitting):
        sent = sent_orders(sitting.campaign, line.player)
        steps = plan_of(sitting.game, sitting.campaign, line.player, sent)
        standing = [order.text for order in sent.orders if order.standing]
        later = [
            order.text
            for order in sent_orders(sitting.campaign, line.player, sitting.campaign.turn + 1).orders
        ]
        plans.append(Plan(line, bool(sent.letters), [step.text for step in steps], standing, later))
    return plans


def show(sitting: Sitting, turn: int | None = None) -> dict[str, Any]:
    """The state now, or as a turn ended, in the form of `show --json`."""
    campaign, deadline = sitting.campaign, iso(sitting.hosting.deadline)
    if turn is not None:
        ended_at, deadline = _end_of(sitting, turn)
        campaign = sitting.log.state(ended_at)
    addresses = {player: person.address for player, person in sitting.people().items()}
    with with_later_settings(sitting.game, campaign):
        characters = [
            character_json(sitting.game, campaign, character, addresses.get(character.player))
            for character in campaign.characters.values()
        ]
    return {
        "campaign": sitting.hosting.name,
        "game": campaign.game,
        "status": shown_status(sitting.hosting),
        "turn": campaign.turn,
        "day": campaign.day,
        "deadline": deadline,
        "characters": characters,
        **sitting.game.world_json(campaign),
        "questions": [
            {"id": q.id, "character": q.character, "turn": q.turn, "text": q.text} for q in waiting(campaign)
        ],
    }


def shown_status(hosting: Hosting) -> str:
    return CampaignStatus.PAUSED if hosting.status is CampaignStatus.RESTORED else hosting.status


def delay_of(hosting: Hosting, now: datetime) -> str:
    """Why a campaign is not moving on, if it is not."""
    if hosting.status is CampaignStatus.RESTORED:
        return "restored; waits to be resumed (`pbem campaign resume`)"
    if hosting.failure:
        return f"failed: {hosting.failure}"
    if hosting.status is not CampaignStatus.RUNNING:
        return ""
    if hosting.held_until:
        return "held for the referee's answers"
    return "due; if it does not run soon, check the host (`pbem doctor`)" if hosting.deadline <= now else ""


def _end_of(sitting: Sitting, turn: int) -> tuple[int, str]:
    """The event at which a turn ended, and the deadline that it set."""
    if not 0 < turn < sitting.campaign.turn:
        raise Refused(f"Turn {turn} has not been run. The open turn is {sitting.campaign.turn}.")
    ended_at, deadline = 0, ""
    for seq, event in enumerate(sitting.log.events(), 1):
        if isinstance(event, TurnStarted | TurnEnded) and event.turn == turn:
            ended_at = seq
            deadline = event.next_deadline if isinstance(event, TurnStarted) else deadline
    return ended_at, deadline
