"""Rebuilding state from events, and taking it back to before a voided turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from pbem.engine.dice import Rolled
from pbem.engine.events import Act, Event
from pbem.engine.state import Campaign

if TYPE_CHECKING:
    from pbem.engine.table import Table

StateAt = Callable[[int], Campaign[Any]]
"""Gives a fresh copy of the state as it was just after an earlier event."""


class TurnVoided(Act):
    """The state goes back to event `back_to`. The events since stay in the log, and no longer count."""

    turn: int
    back_to: int
    why: str
    reopened: bool = False
    """Players may change their orders, so the turn will run on the next streams and not the same ones."""
    message: ClassVar[bool] = True

    def carry_out(self, table: Table[Any]) -> None:
        table.upgrade_world()  # The void may have undone that.

    def tell(self) -> str:
        return f"The referee voided turn {self.turn}: {self.why}"


def replay(campaign: Campaign[Any], events: Iterable[Event], state_at: StateAt) -> None:
    for event in events:
        if type(event) is TurnVoided:
            _rewind(campaign, state_at(event.back_to), same_streams=not event.reopened)
        campaign.seq += 1
        if type(event) is not Rolled:  # They are half of a log, and change nothing.
            event.apply(campaign)


def _rewind(campaign: Campaign[Any], earlier: Campaign[Any], *, same_streams: bool) -> None:
    # Mailed commitments, creation rolls, questions and the referee's words cannot be taken back.
    earlier.seq, earlier.streams = campaign.seq, campaign.streams
    earlier.creation_rolls = campaign.creation_rolls
    earlier.questions, earlier.questions_asked = campaign.questions, campaign.questions_asked
    earlier.words, earlier.rulings_made = campaign.words, campaign.rulings_made
    earlier.rules_before, earlier.rules = earlier.rules, campaign.rules
    earlier.settings = campaign.settings | earlier.settings
    earlier.before_last_turn = 0
    campaign.become(earlier)
    for streams in campaign.streams.values():
        if streams.spent and same_streams:
            streams.turn, streams.promised = streams.spent, streams.turn
        streams.spent = None
