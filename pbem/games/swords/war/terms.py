"""What a choice would ask of these fighters. The rules and the report both go by this."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine.dice import Modifier
from pbem.engine.text import is_proper
from pbem.games.swords.annals import Annals, Offer
from pbem.games.swords.content.scenes import Choice, Costs, Scene
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.rolling import merged, passing_faces, tag_modifiers
from pbem.games.swords.state import Band, Bands, Fighter


class Share(NamedTuple):
    arms: int
    goods: Goods


_NO_SHARE = Share(0, Goods())


def shares_of(costs: Costs, fighters: Sequence[Fighter]) -> list[Share] | None:
    """What each would pay, or None if they cannot."""
    heads = len(fighters)
    if not (costs.arms or costs.gold or costs.potions or costs.things):
        return [_NO_SHARE] * heads
    arms = _apportioned(costs.arms * heads, [max(0, each.swd - 1) for each in fighters])
    purses = [each.goods.gold for each in fighters]
    gold = [costs.gold] * heads if min(purses) >= costs.gold else _apportioned(costs.gold * heads, purses)
    potions = _apportioned(costs.potions, [each.goods.potions for each in fighters])
    if arms is None or gold is None or potions is None:
        return None
    paid = [Goods(*each) for each in zip(gold, potions, strict=True)]
    for thing in (Goods(things=(name,)) for name in costs.things):
        holders = (n for n, each in enumerate(fighters) if each.goods.covers(paid[n] + thing))
        if (holder := next(holders, None)) is None:
            return None
        paid[holder] += thing
    return [Share(*each) for each in zip(arms, paid, strict=True)]


def _apportioned(cost: int, means: Sequence[int]) -> list[int] | None:
    """In proportion to their means. What does not divide falls on those who were nearest to paying it."""
    if cost > sum(means):
        return None
    parts = [cost * each // sum(means) if cost else 0 for each in means]
    if odd := cost - sum(parts):
        for n in sorted(range(len(means)), key=lambda n: -(cost * means[n] % sum(means)))[:odd]:
            parts[n] += 1
    return parts


def hindrance(choice: Choice) -> list[Modifier]:
    """A test is rolled under SWD, and a save over it."""
    return [Modifier("harder", choice.harder if choice.roll == "test" else -choice.harder)] * bool(
        choice.harder
    )


def twentieths(adventure: Adventure, fighter: Fighter, choice: Choice) -> int:
    """How many faces of the d20 would pass."""
    modifiers = [*tag_modifiers(adventure, fighter.wielded, choice.roll), *hindrance(choice)]
    needed = fighter.swd - sum(modifier.value for modifier in modifiers)
    return passing_faces(needed, under=choice.roll == "test")


def actor_for(adventure: Adventure, fighters: Sequence[Fighter], choice: Choice) -> Fighter:
    """Whoever has the best chance at its roll, or else the leader."""
    if choice.roll == "none":
        return fighters[0]
    return max(fighters, key=lambda fighter: twentieths(adventure, fighter, choice))


def foes_of(annals: Annals, scene: Scene, offer: Offer, choice: Choice, fighters: Sequence[Fighter]) -> Bands:
    """As they were last seen. One with a proper name comes once, and others for each fighter."""
    if choice.fights == "killer":
        tomb = annals.tombs.get(dict(offer.facts).get("friend", ""))
        return (Band(tomb.foe, 1),) if tomb else ()
    if choice.fights == "room" and scene.room:
        notes = (each.survey(scene.room.place).rooms.get(scene.room.room) for each in fighters)
        return next((note.foes for note in notes if note), ())
    counts = ((group, 1 if is_proper(group.foe) else len(fighters)) for group in choice.fight)
    return merged([Band(group.foe, group.count.least * times) for group, times in counts])


def days_of(offer: Offer, choice: Choice) -> int:
    """A fight takes a day, and so is no rest."""
    days = max(choice.costs.days, bool(choice.fight or choice.fights))
    return days if choice.default else days + offer.detour
