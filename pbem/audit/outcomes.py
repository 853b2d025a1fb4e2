"""What came of each roll, and which rolls decided an event.

An `act` is the events of one act, the `Act` first. A place is an index into it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pbem.engine.causes import roll_before
from pbem.engine.dice import Rolled
from pbem.engine.events import Act, Event
from pbem.engine.game import Game
from pbem.engine.meanings import Meanings, Seen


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
    meanings, recorded = game.dice_meanings if game else Meanings(), _records_causes(act)
    rolls = {place: event for place, event in enumerate(act) if type(event) is Rolled}
    found = {place: Outcome(recorded=recorded and game is not None) for place in rolls}
    for place, event in enumerate(act) if rolls else ():
        if place in rolls:
            callers = meanings.called_by.get(rolls[place].purpose, ())
            for cause in causes(act, place) if recorded else roll_before(act, place, *callers):
                found[cause].led_to.append(place)
        elif (dice := causes(act, place)) and (told := event.tell_of_dice(act, dice)):
            for cause in dice:
                found[cause].told.append(told)
                found[cause].along_with += dice
    for place, outcome in found.items():
        roll = rolls[place]
        if outcome.along_with:
            outcome.along_with = sorted({*outcome.along_with} - {place, *outcome.led_to})
        if meaning := meanings.words.get(roll.purpose):
            led_to = [rolls[each] for each in outcome.led_to]
            if said := meaning(Seen(roll, act, place, led_to, bool(outcome.told), recorded)):
                outcome.told.insert(0, said)
    return found


def causes(act: Sequence[Event], place: int) -> list[int]:
    """The places of the rolls that decided an event, the die that gave the amount first.

    Where the act records no causes, they are only those that are certain.
    """
    if not _records_causes(act):
        return act[place].surely_caused_by(act, place)
    # A log is shown whether or not it verifies, so a cause may lead anywhere.
    named = [place - back for back in act[place].pbem_causes]
    return [at for at in named if 0 < at < place and type(act[at]) is Rolled]


def _records_causes(act: Sequence[Event]) -> bool:
    return bool(act) and isinstance(first := act[0], Act) and first.pbem_causes_version > 0
