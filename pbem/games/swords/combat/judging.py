"""Sizing up a fight by a cheap formula, from what the party can see.

`benchmarks/judging.py` holds the two limits against simulated fights.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import fsum
from operator import add
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.games.swords.changes import Change
from pbem.games.swords.combat.monsters import doubled_mean
from pbem.games.swords.content.abilities import BluntOnly, Breathes, Guarded, Quiver, Ripostes, Vomits
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Adventure, Attack, Foe
from pbem.games.swords.rules.rolling import SwordsTable, armour_of
from pbem.games.swords.state import Bands, Fighter

GOOD_PERIL = 7, 5
"""The share of his arms that the worst-placed fighter would lose with bad luck, as a fraction."""
HARD_STRAIN = 1, 10
"""The same with average luck."""


class Judgement(NamedTuple):
    good: bool
    """About a 2% chance of dying, or less."""
    hard: bool
    """Won less than 9 times in 10."""


class _Arithmetic(NamedTuple):
    ratio: Callable[[Any, Any], Any]
    total: Callable[[Iterable[Any]], Any]


_EXACT = _Arithmetic(Fraction, sum)
# Version 1 used floats, and Python's `sum` of them has rounded less since 3.12.
_FLOATS_UNTIL_3_11 = _Arithmetic(lambda a, b: a / b, lambda terms: reduce(add, terms, 0))
_FLOATS_SINCE_3_12 = _FLOATS_UNTIL_3_11._replace(total=fsum)


class _Stance(NamedTuple):
    swd: int
    armour: int
    attack: int


def size_up(table: SwordsTable, fighters: Sequence[Fighter], bands: Bands) -> Judgement:
    """What the rules go by."""
    sides = table.world.adventure, fighters, bands
    if table.campaign.has(Change.EXACT_ODDS):
        return judge(*sides)
    return table.either(judge(*sides, _FLOATS_UNTIL_3_11), judge(*sides, _FLOATS_SINCE_3_12))


def judge(
    adventure: Adventure, fighters: Sequence[Fighter], bands: Bands, by: _Arithmetic = _EXACT
) -> Judgement:
    stances = tuple(
        _Stance(each.swd, armour_of(adventure, each), sum(adventure.tags[tag].attack for tag in each.wielded))
        for each in fighters
    )
    allies = tuple(adventure.foes[hired.fights_as] for each in fighters for hired in each.hirelings)
    return _judge(stances, allies, tuple((adventure.foes[band.foe], band.count) for band in bands), by)


@lru_cache(maxsize=4096)
def _judge(
    fighters: tuple[_Stance, ...], allies: tuple[Foe, ...], foes: tuple[tuple[Foe, int], ...], by: _Arithmetic
) -> Judgement:
    foes = tuple((_as_judged(kind), count) for kind, count in foes)
    size, half = len(fighters) + len(allies), by.ratio(1, 2)
    elapsed, exposures = 0, []
    for kind, count in foes:
        hit_points = doubled_mean(kind.hit_points)
        pace = by.total(_kills_a_round(fighter, kind.armour, hit_points, count, by) for fighter in fighters)
        pace += by.total(_harm(ally, kind.armour, by) * 2 / hit_points for ally in allies)
        rounds = count / max(pace, by.ratio(1, 50))
        # They fall one by one, and half the time the party strikes first.
        exposures.append(count * max(half, elapsed + rounds * (count + 1) / (2 * count) - half))
        elapsed += rounds
    heaviest = max((blow.damage.most for kind, _ in foes for blow in kind.attacks), default=0)
    strain = peril = 0
    for fighter in fighters:
        harms = [_harm(kind, fighter.armour, by) for kind, _ in foes]
        loss = by.total(harm * exposure for harm, exposure in zip(harms, exposures, strict=True)) / size
        flurry = by.total(harm * count for harm, (_, count) in zip(harms, foes, strict=True)) / size
        arms = fighter.swd or half
        strain = max(strain, loss / arms)
        peril = max(peril, (loss + flurry + heaviest * half) / arms)
    return Judgement(peril <= by.ratio(*GOOD_PERIL), strain > by.ratio(*HARD_STRAIN))


def armour_on_guard(kind: Foe) -> int:
    guarded = kind.has(Guarded)
    return kind.armour + (guarded.armour if guarded else 0)


def _as_judged(kind: Foe) -> Foe:
    """A foe with no abilities that is about as dangerous. It errs toward caution."""
    attacks, hp = list(kind.attacks), kind.hp
    for ability in kind.abilities:
        match ability:
            case Ripostes():
                attacks += kind.attacks[:1]
            case Vomits():
                attacks.append(Attack("vomit", ability.harm))
            case Quiver():
                attacks.append(Attack("arrow", ability.damage))
            case Breathes():
                attacks.append(Attack("breath", Amount(plus=kind.hit_points.most)))
            case BluntOnly():
                hp = (kind.hit_points.least + kind.hit_points.most) * 3 // 4
    return replace(kind, armour=armour_on_guard(kind), attacks=tuple(attacks), hp=hp)


def _kills_a_round(fighter: _Stance, armour: int, hit_points: int, count: int, by: _Arithmetic) -> Any:
    def pace(targets: int) -> Any:
        swords = by.ratio(fighter.swd, targets)
        hit = by.ratio(min(12, max(0, 13 + swords + by.ratio(fighter.attack, targets) - armour)), 12)
        return targets * hit * min(1, 6 * swords / hit_points)

    return max(map(pace, range(1, min(count, fighter.swd, 4) + 1)), default=0)


def _harm(kind: Foe, armour: int, by: _Arithmetic) -> Any:
    """The damage that one of these does in an average round."""
    hit = by.ratio(min(19, max(1, 21 - armour + kind.attack_bonus)), 20)
    return hit * sum(doubled_mean(blow.damage) for blow in kind.attacks) / 2
