"""What a player is offered to tap: the answers to a dilemma, and plans."""

from typing import Any

from pbem.engine.characters import free_name
from pbem.engine.game import Game
from pbem.engine.plans import sent_orders
from pbem.engine.state import Campaign
from pbem.engine.story import Dilemma, Option, Suggestion


def suggestions_for(
    game: Game[Any, Any], campaign: Campaign[Any], player: str, view: Any
) -> list[Suggestion]:
    """The game's plans for the living, and a new character for anyone else."""
    if campaign.living(player):
        return game.suggest(view)
    name = free_name(campaign, player)
    return [Suggestion(f"Play as {name}", [f"CREATE {name}"])]


def dilemma_for(game: Game[Any, Any], campaign: Campaign[Any], player: str, view: Any) -> Dilemma | None:
    return game.dilemma(view) if campaign.living(player) else None


def answer_to(dilemma: Dilemma | None, campaign: Campaign[Any], player: str) -> Option | None:
    """The option that his orders for this turn choose."""
    if dilemma is None:
        return None
    return dilemma.answer_in([order.text for order in sent_orders(campaign, player).orders])
