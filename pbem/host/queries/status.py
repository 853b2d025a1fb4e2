"""Looking at campaigns and their players."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import select

from pbem.engine.errors import Refused
from pbem.engine.json_forms import character_json
from pbem.engine.turns import TurnEnded, TurnStarted
from pbem.host.campaign.deadlines import has_orders, is_away
from pbem.host.core.host import Host
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import Sitting
from pbem.store.tables import Hosting


@dataclass(frozen=True)
class PlayerLine:
    player: str
    address: str
    character: str
    status: str
    has_orders: bool
    ready: bool


def list_campaigns(host: Host) -> list[Hosting]:
    with host.database.reading() as session:
        return list(session.exec(select(Hosting).order_by(Hosting.name)))


def list_players(sitting: Sitting) -> list[PlayerLine]:
    lines = []
    for player, seat in sitting.campaign.seats.items():
        person, alive = sitting.people.get(player), sitting.campaign.living(player)
        if person or seat.status != "left":
            away = person and seat.status == "playing" and is_away(person, sitting.now)
            lines.append(
                PlayerLine(
                    player,
                    person.address if person else "",
                    alive.name if alive else "",
                    "away" if away else seat.status,
                    has_orders(sitting, player),
                    bool(person and person.ready),
                )
            )
    return lines


def show(sitting: Sitting, turn: int | None = None) -> dict[str, Any]:
    """The state now, or as a turn ended, in the form of `show --json`."""
    campaign, deadline = sitting.campaign, iso(sitting.hosting.deadline)
    if turn is not None:
        ended_at, deadline = _end_of(sitting, turn)
        campaign = sitting.log.state(ended_at)
    addresses = {player: person.address for player, person in sitting.people.items()}
    return {
        "campaign": sitting.hosting.name,
        "game": campaign.game,
        "status": shown_status(sitting.hosting),
        "turn": campaign.turn,
        "day": campaign.day,
        "deadline": deadline,
        "characters": [
            character_json(sitting.game, campaign, character, addresses.get(character.player))
            for character in campaign.characters.values()
        ],
        "questions": [
            {"id": q.id, "character": q.character, "turn": q.turn, "text": q.text}
            for q in campaign.questions
            if not q.answered
        ],
    }


def shown_status(hosting: Hosting) -> str:
    return "paused" if hosting.status == "restored" else hosting.status


def delay_of(hosting: Hosting, now: datetime) -> str:
    """Why a campaign is not moving on, if it is not."""
    if hosting.status == "restored":
        return "restored; waits for `campaign resume`"
    if hosting.failure:
        return f"failed: {hosting.failure}"
    if hosting.status != "running":
        return ""
    if hosting.held_until:
        return "held for the referee's answers"
    return "due; waits for a tick that can read the mailbox" if hosting.deadline <= now else ""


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
