"""The rulings that take back what one did to a fighter."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.names import quoted
from pbem.games.swords.events.bases import State
from pbem.games.swords.state import Fighter

_MENDED = (
    "swd",
    "max_swd",
    "arms_bought",
    "today",
    "goods",
    "kit",
    "spot",
    "places",
    "bound_for",
    "last_dungeon",
)
"""What `SET` and `MOVE` put back, and what changes along with that."""


def reversal(name: str, before: State, after: State, now: State) -> list[str]:
    was, became, fighter = (each.world.fighters.get(name) for each in (before, after, now))
    if not (was and became):
        raise Refused(
            "It was a matter of life and death. REVIVE brings a fighter back, whole but with no goods or map."
        )
    if not fighter:
        raise Refused(f"{name} is dead or retired.")
    mended = replace(became, **{field: getattr(was, field) for field in _MENDED})
    if replace(after.world, fighters=after.world.fighters | {name: mended}) != before.world:
        raise Refused("No ruling reverses it. Make others that mend what it did.")
    return [f"SET {quoted(name)} {each}" for each in _changes(was, became, fighter)]


def _changes(was: Fighter, became: Fighter, fighter: Fighter) -> Iterator[str]:
    most = fighter.max_swd + was.max_swd - became.max_swd
    if most != fighter.max_swd:
        yield f"max_swd {most}"
    if was.swd != became.swd:  # He may have regrown some since, or lost more.
        yield f"arms {max(0, min(most, fighter.swd + was.swd - became.swd))}"
    if was.arms_bought != became.arms_bought:
        yield f"arms_bought {fighter.arms_bought + was.arms_bought - became.arms_bought}"
    given, taken = became.goods - was.goods, was.goods - became.goods
    if not fighter.goods.covers(given):
        raise Refused(f"It gave {given}, and {fighter.name} no longer has all of that. TAKE what is left.")
    goods = fighter.goods - given + taken
    for field in ("gold", "potions", "torches"):
        if getattr(goods, field) != getattr(fighter.goods, field):
            yield f"{field} {getattr(goods, field)}"
    for field, held, due in (
        ("tags", fighter.goods.swords, goods.swords),
        ("things", fighter.goods.things, goods.things),
    ):
        if due != held:
            yield f"{field} {', '.join(due) or 'none'}"
    if was.spot != became.spot:
        if fighter.spot != became.spot or not was.spot.at:
            raise Refused(f"{fighter.name} was on the road, or has moved since. MOVE him where he should be.")
        yield f"place {was.spot.at}"
