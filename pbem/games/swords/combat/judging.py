"""Sizing up a fight by a cheap formula, from what the party can see.

`benchmarks/judging.py` holds the two limits against simulated fights. The formula uses only the four
operations, which every platform rounds alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pbem.games.swords.combat.monsters import doubled_mean
from pbem.games.swords.combat.sizing import as_judged
from pbem.games.swords.content.schema import Adventure, Foe
from pbem.games.swords.rules.rolling import armour_of
from pbem.games.swords.state import Bands, Fighter

GOOD_PERIL = 1.4
HARD_STRAIN = 0.1


class Judgement(NamedTuple):
    strain: float
    """The share of his arms that the worst-placed fighter can expect to lose."""
    peril: float
    """The same with bad luck, when blows come thick and heavy."""

    @property
    def good(self) -> bool:
        """About a 2% chance of dying, or less."""
        return self.peril <= GOOD_PERIL

    @property
    def hard(self) -> bool:
        """Won less than 9 times in 10."""
        return self.strain > HARD_STRAIN


class _Stance(NamedTuple):
    swd: int
    armour: int
    attack: int


def judge(adventure: Adventure, fighters: Sequence[Fighter], bands: Bands) -> Judgement:
    stances = tuple(
        _Stance(each.swd, armour_of(adventure, each), sum(adventure.tags[tag].attack for tag in each.wielded))
        for each in fighters
    )
    allies = tuple(adventure.foes[hired.fights_as] for each in fighters for hired in each.hirelings)
    return _judge(stances, allies, tuple((adventure.foes[band.foe], band.count) for band in bands))


@lru_cache(maxsize=4096)
def _judge(
    fighters: tuple[_Stance, ...], allies: tuple[Foe, ...], foes: tuple[tuple[Foe, int], ...]
) -> Judgement:
    foes = tuple((as_judged(kind) if kind.abilities else kind, count) for kind, count in foes)
    size = len(fighters) + len(allies)
    elapsed, exposures = 0.0, []
    for kind, count in foes:
        pace = sum(_kills_a_round(fighter, kind, count) for fighter in fighters)
        pace += sum(_harm(ally, kind.armour) * 2 / doubled_mean(kind.hit_points) for ally in allies)
        rounds = count / max(pace, 0.02)
        # They fall one by one, and half the time the party strikes first.
        exposures.append(count * max(0.5, elapsed + rounds * (count + 1) / (2 * count) - 0.5))
        elapsed += rounds
    heaviest = max((blow.damage.most for kind, _ in foes for blow in kind.attacks), default=0)
    strain = peril = 0.0
    for fighter in fighters:
        harms = [_harm(kind, fighter.armour) for kind, _ in foes]
        loss = sum(harm * exposure for harm, exposure in zip(harms, exposures, strict=True)) / size
        flurry = sum(harm * count for harm, (_, count) in zip(harms, foes, strict=True)) / size
        arms = max(fighter.swd, 0.5)
        strain = max(strain, loss / arms)
        peril = max(peril, (loss + flurry + heaviest / 2) / arms)
    return Judgement(strain, peril)


def _kills_a_round(fighter: _Stance, kind: Foe, count: int) -> float:
    def pace(targets: int) -> float:
        swords = fighter.swd / targets
        hit = min(12, max(0, 13 + swords + fighter.attack / targets - kind.armour)) / 12
        return targets * hit * min(1, 6 * swords / doubled_mean(kind.hit_points))

    return max(map(pace, range(1, min(count, fighter.swd, 4) + 1)), default=0)


def _harm(kind: Foe, armour: int) -> float:
    """The damage that one of these does in an average round."""
    hit = min(19, max(1, 21 - armour + kind.attack_bonus)) / 20
    return hit * sum(doubled_mean(blow.damage) for blow in kind.attacks) / 2
