"""What came of each roll, and which rolls decided an event.

An `act` is the events of one act, the `Act` first. A place is an index into it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.game import Game


@dataclass(slots=True)
class Outcome:
    told: list[str] = field(default_factory=list)
    """What came of the roll, in sentences."""
    led_to: list[int] = field(default_factory=list)
    """The places of the rolls that it called for, as a hit calls for damage."""
    along_with: list[int] = field(default_factory=list)
    """The places of other rolls that shared in the result, such as the save that halved the harm."""
    recorded: bool = False
    """The act records causes, so an empty `told` means that nothing came of the roll."""


def outcomes(act: Sequence[Event], game: Game[Any, Any] | None = None) -> Mapping[int, Outcome]:
    """By the place of each roll. Pass the `game`: only it has words for a miss, or for initiative."""
    return {place: Outcome() for place, event in enumerate(act) if type(event) is Rolled}


def causes(act: Sequence[Event], place: int) -> list[int]:
    """The places of the rolls that decided an event, the die that gave the amount first."""
    return []
