"""The rolls that many rules share: tests, saves, amounts, and the referee's hidden dice."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from pbem.engine.dice import Modifier, Rolled
from pbem.engine.events import REFEREE
from pbem.engine.names import THE_REFEREE
from pbem.engine.table import Table
from pbem.games.swords.content.abilities import Varies
from pbem.games.swords.content.parts import Amount, Group
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.stocking import pick
from pbem.games.swords.state import Band, Bands, Fighter, World

T = TypeVar("T")
SwordsTable: TypeAlias = Table[World]
MOST_IN_A_BAND = 100


def tag_modifiers(adventure: Adventure, tags: Sequence[str], effect: str) -> list[Modifier]:
    """One modifier for each of these swords that has the effect, since tags stack."""
    return [Modifier(tag, value) for tag in tags if (value := getattr(adventure.tags[tag], effect))]


def armour_of(adventure: Adventure, fighter: Fighter) -> int:
    return fighter.swd + sum([adventure.tags[tag].armour for tag in fighter.wielded])


def roll_test(
    table: SwordsTable,
    fighter: Fighter,
    what: str,
    *,
    climbing: bool = False,
    purpose: str = "test",
    bonuses: Sequence[Modifier] = (),
) -> bool:
    modifiers = [*tag_modifiers(table.world.adventure, fighter.wielded, "test"), *bonuses]
    if climbing:
        modifiers += tag_modifiers(table.world.adventure, fighter.wielded, "climb")
    return _check(table, fighter, purpose, what, modifiers, under=True)


def roll_save(
    table: SwordsTable,
    fighter: Fighter,
    what: str,
    *,
    purpose: str = "save",
    bonuses: Sequence[Modifier] = (),
) -> bool:
    modifiers = [*tag_modifiers(table.world.adventure, fighter.wielded, "save"), *bonuses]
    return _check(table, fighter, purpose, what, modifiers, under=False)


def passing_faces(needed: int, *, under: bool) -> int:
    """How many faces of the d20 pass a test (`under`) or a save, against his SWD less the modifiers."""
    return min(19, max(1, needed)) if under else min(20, max(0, 21 - needed))


def _check(
    table: SwordsTable,
    fighter: Fighter,
    purpose: str,
    what: str,
    modifiers: Sequence[Modifier],
    *,
    under: bool,
) -> bool:
    """A d20 against his SWD. Only when he rolls `under` it does a natural 1 or 20 settle it."""
    roll = table.roll(
        fighter.player,
        purpose,
        (20,),
        actor=fighter.name,
        target=what or None,
        modifiers=modifiers,
        against=fighter.swd,
        under=under,
        passes_on=1 if under else None,
        fails_on=20 if under else None,
    )
    return bool(roll.success)


def roll_to_hit(
    table: SwordsTable,
    owner: str,
    purpose: str,
    actor: str,
    bonuses: Sequence[Modifier],
    target: str,
    armour: int,
) -> Rolled:
    return table.roll(
        owner,
        purpose,
        (20,),
        actor=actor,
        target=target,
        modifiers=bonuses,
        against=armour,
        passes_on=20,
        fails_on=1,
    )


def roll_amount(
    table: SwordsTable, owner: str, purpose: str, amount: Amount, actor: str, target: str | None = None
) -> int:
    """An amount, never below zero. A fixed one needs no dice."""
    if not amount.count:
        return max(0, amount.least)
    modifiers = (Modifier("bonus", amount.plus),) if amount.plus else ()
    sides = (amount.sides,) * amount.count
    roll = table.roll(owner, purpose, sides, actor=actor, target=target, modifiers=modifiers)
    return max(0, amount.total(sum(roll.faces)))


def hidden_die(table: SwordsTable, purpose: str, sides: int, actor: str = THE_REFEREE) -> int:
    return table.roll(REFEREE, purpose, (sides,), actor=actor).faces[0]


def hidden_check(table: SwordsTable, purpose: str, in_six: int, actor: str) -> Rolled:
    return table.roll(REFEREE, purpose, (6,), actor=actor, against=in_six, under=True)


def hidden_chance(table: SwordsTable, purpose: str, in_six: int, actor: str) -> bool:
    return bool(hidden_check(table, purpose, in_six, actor).success)


def hidden_pick(table: SwordsTable, purpose: str, entries: Sequence[T], actor: str = THE_REFEREE) -> T:
    return pick(lambda sides: hidden_die(table, purpose, sides, actor), entries)


def roll_bands(table: SwordsTable, groups: Sequence[Group]) -> Bands:
    """How many of each foe there are. One that varies is replaced by a row of its table."""
    if not groups:
        return ()
    bands: list[Band] = []
    for band in _count(table, groups):
        if (varies := table.world.adventure.foes[band.foe].has(Varies)) and (
            rows := [row for row in varies.rows if row]
        ):
            for _ in range(band.count):
                bands += _count(table, hidden_pick(table, "ability", rows, band.foe))
        else:
            bands.append(band)
    return merged(bands)


def _count(table: SwordsTable, groups: Sequence[Group]) -> Bands:
    counts = [roll_amount(table, REFEREE, "encounter", group.count, group.foe) for group in groups]
    return merged([Band(group.foe, max(1, count)) for group, count in zip(groups, counts, strict=True)])


def merged(bands: Sequence[Band]) -> Bands:
    """One band for each kind of foe."""
    counts: dict[str, int] = {}
    for band in bands:
        counts[band.foe] = counts.get(band.foe, 0) + band.count
    return tuple([Band(foe, min(count, MOST_IN_A_BAND)) for foe, count in counts.items()])
