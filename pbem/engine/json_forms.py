"""The JSON forms of characters, streams and rolls, which other programs rely on."""

from collections.abc import Callable
from typing import Any

from pbem.engine.dice import Rolled
from pbem.engine.events import REFEREE
from pbem.engine.game import Game
from pbem.engine.names import THE_REFEREE, poses_as_referee, shown
from pbem.engine.plans import plan_of
from pbem.engine.state import Campaign, Character
from pbem.engine.streams import StreamRevealed, owner_of


def character_json(
    game: Game[Any, Any], campaign: Campaign[Any], character: Character, address: str | None
) -> dict[str, Any]:
    plan = plan_of(game, campaign, character.player) if character.alive else []
    return {
        "name": character.name,
        "player": address,
        "alive": character.alive,
        "description": character.description,
        "orders": [step.text for step in plan],
        **game.sheet(campaign, character.name),
    }


def stream_json(stream: StreamRevealed, *, with_seed: bool = True) -> dict[str, Any]:
    return {
        "id": stream.stream,
        "commitment": stream.commitment,
        "seed": stream.seed if with_seed else None,
        "input": stream.input if with_seed else None,
        "between_turns": stream.between,
    }


def roll_json(roll: Rolled, number: int, turn: int) -> dict[str, Any]:
    return {
        "id": number,
        "turn": turn,
        "day": roll.day,
        "stream": roll.stream,
        "purpose": roll.purpose,
        "n": roll.n,
        "actor": roll.actor,
        "target": roll.target,
        "sides": list(roll.sides),
        "faces": list(roll.faces),
        "modifiers": [{"why": modifier.why, "value": modifier.value} for modifier in roll.modifiers],
        "total": roll.total,
        "against": roll.against,
        "under": roll.under,
        "natural": roll.natural,
        "success": roll.success,
        **({"notation": roll.notation} if roll.notation else {}),
        **({"repeat": list(roll.repeat)} if roll.repeat else {}),
    }


def who_rolled(roll: Rolled) -> str:
    """The actor and any target. The referee uses a player's dice only upon somebody."""
    referees = owner_of(roll.stream) == REFEREE or (roll.actor == THE_REFEREE and roll.target)
    actor = shown(roll.actor) if poses_as_referee(roll.actor) and not referees else roll.actor
    return f"{actor} on {roll.target}" if roll.target else actor


def roll_text(roll: Rolled) -> str:
    return f"day {roll.day}, {roll.purpose}, {who_rolled(roll)}: {roll.arithmetic()}"


def roll_line(roll: Rolled, number: int, text: Callable[[Rolled], str] = roll_text) -> str:
    """A roll as mails print it, and as `verify` expects to find it there."""
    return f"#{number} {text(roll)}"
