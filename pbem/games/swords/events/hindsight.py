"""Which rolls did a wound, in a log that does not say. Each case follows from the order of events."""

from collections.abc import Sequence

from pbem.engine.causes import roll_before, rolls_before
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.phrases import Phrase
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.dungeon import TrapSprung
from pbem.games.swords.events.journeys import Witnessed


def wound_dice(act: Sequence[Event], place: int, name: str, *past: type[Event]) -> list[int]:
    """Those of the wound at this place, its amount first. Events of the kinds `past` may lie between.

    A die that came to no harm may be followed by a fixed harm, which has none. So a die counts only if
    nothing can have cancelled it, or if any later harm would have needed a roll of its own.
    """
    lessened: list[tuple[int, Rolled]] = []
    for at, roll in rolls_before(act, place, Witnessed, GoodsSpent, *past):
        if roll.purpose == "foe-damage" and roll.target == name:
            hit = roll_before(act, at, "foe-attack", "defence")
            return [at, *(each for each, _ in lessened), *hit] if hit else []
        if roll.purpose == "harm" and roll.target == name:
            return _harm_dice(act, at, roll, at_once=at == place - 1)
        if lessened or roll.actor != name or not (roll.purpose == "shield" or roll.target == "the vomit"):
            break
        lessened.append((at, roll))
    return []


def _harm_dice(act: Sequence[Event], at: int, harm: Rolled, *, at_once: bool) -> list[int]:
    before = act[at - 1]
    if type(before) is TrapSprung:
        return [at, *roll_before(act, at - 1, "save")]
    if harm.total < 2:  # Halved, it would be none.
        return []
    saved = type(before) is Witnessed and type(before.text) is Phrase and before.text.key == "saved"
    return [at, *roll_before(act, at - 1, "save")] if saved and at_once else [at]
