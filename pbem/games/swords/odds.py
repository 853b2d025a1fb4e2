"""Exact odds for one round of a fight, and the split of swords that does most.

There are no floats here, so every platform chooses the same split.
"""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain, product
from math import prod
from operator import add, sub
from typing import NamedTuple

from pbem.games.swords.content.parts import Amount

# A sure kill, in the whole numbers that splits are compared by.
_KILL = 1 << 24
# How many ways of choosing among the tagged swords are searched: enough for five offensive and five vicious.
_MOST_CHOICES = 36


class Sword(NamedTuple):
    """What one sword adds to the attack roll, beyond its own +1, and its damage die."""

    attack: int = 0
    die: int = 6


class Target(NamedTuple):
    """A living foe. Known hit points are `Amount(plus=n)`; else give its Hit Dice and its wounds so far.

    `threat` is what killing it is worth beside the other targets.
    """

    armour: int
    hit_points: Amount
    wounds: int = 0
    threat: int = 1


class Odds(NamedTuple):
    """The chances of one attack. `kill` includes the chance to miss."""

    swords: int
    hit: Fraction
    kill: Fraction


PLAIN = Sword()
_Tagged = tuple[Sword, ...]


def chance_to_hit(swords: int, bonus: int, armour: int) -> Fraction:
    """That d12 + swords + bonus reaches the armour. No swords make no attack."""
    return Fraction(_hitting_faces(swords, bonus, armour), 12)


def chance_foe_hits(bonus: int, armour: int) -> Fraction:
    """That d20 + bonus reaches a fighter's armour, where a natural 20 hits and a natural 1 misses."""
    return Fraction(min(19, max(1, 21 - armour + bonus)), 20)


def chance_to_kill(dice: Sequence[int], hit_points: Amount, wounds: int = 0) -> Fraction:
    """That a hit with dice of these sizes kills a foe which has lived through `wounds`."""
    ways = _ways(tuple(sorted(dice)))
    left = _left(hit_points, wounds)
    kills = sum(weight * sum(ways[points:]) for points, weight in left)
    return Fraction(kills, sum(ways) * sum(weight for _, weight in left))


def attack_odds(swords: Sequence[Sword], target: Target) -> Odds:
    """The chances when exactly these swords go to the target."""
    hit = chance_to_hit(len(swords), sum(sword.attack for sword in swords), target.armour)
    kill = chance_to_kill([sword.die for sword in swords], target.hit_points, target.wounds)
    return Odds(len(swords), hit, hit * kill)


def odds_table(swords: Sequence[Sword], target: Target) -> list[Odds]:
    """The chances with one sword, two, and so on up to all, giving the best swords first."""
    best_first = sorted(swords, reverse=True)
    return [attack_odds(best_first[:count], target) for count in range(1, len(swords) + 1)]


@lru_cache(maxsize=1024)
def best_split(swords: tuple[Sword, ...], targets: tuple[Target, ...]) -> tuple[tuple[int, ...], ...]:
    """For each target, the positions in `swords` of those that it gets. Every sword is given out.

    The split has the greatest expected worth. An attack is worth its target's threat, half for the chance
    to kill and half for the share of its remaining hit points taken, so that wearing down a giant counts.
    """
    if len(targets) <= 1:
        return (tuple(range(len(swords))),) * len(targets)
    tagged, loose = _sort_swords(swords)
    # Unhurt foes go last: that end of the search is then the same from round to round, and remembered.
    order = sorted(range(len(targets)), key=lambda n: _search_order(targets[n]))
    waiting = tuple(targets[n] for n in order)
    split: list[tuple[int, ...]] = [()] * len(targets)
    for n in order:
        taken, plain = _first_share(waiting, tuple(swords[at] for at in tagged), len(loose))
        share, loose, waiting = loose[:plain], loose[plain:], waiting[1:]
        for sword in taken:
            share.append(next(at for at in tagged if swords[at] == sword))
            tagged.remove(share[-1])
        split[n] = tuple(sorted(share))
        if not tagged and not loose:
            break
    return tuple(split)


def _hitting_faces(swords: int, bonus: int, armour: int) -> int:
    return min(12, max(0, 13 + swords + bonus - armour)) if swords else 0


def _search_order(target: Target) -> tuple[int, ...]:
    return -target.wounds, target.hit_points.most, target.armour, -target.threat


def _sort_swords(swords: tuple[Sword, ...]) -> tuple[list[int], list[int]]:
    """The positions of the swords to place one by one, best first, and of those to count as plain."""
    tagged = [at for at, sword in enumerate(swords) if sword != PLAIN]
    tagged.sort(key=swords.__getitem__, reverse=True)
    while prod(count + 1 for count in Counter(swords[at] for at in tagged).values()) > _MOST_CHOICES:
        tagged.pop()
    return tagged, [at for at in range(len(swords)) if at not in tagged]


def _first_share(targets: tuple[Target, ...], tagged: _Tagged, plain: int) -> tuple[_Tagged, int]:
    """The tagged swords, and the number of plain ones, that the first target gets in the best split."""
    if len(targets) == 1:
        return tagged, plain
    size = plain // 6 * 6 + 6  # Rows come in a few lengths, to serve fighters of any SWD.
    best, share = -1, (tagged, plain)
    for taken, kept in _choices(tagged):
        here, later = _worths(targets[0], taken, size), _best_worths(targets[1:], kept, size)
        totals = list(map(add, here[plain::-1], later))
        if (most := max(totals)) > best:
            best, share = most, (taken, plain - totals.index(most))
    return share


@lru_cache(maxsize=4096)
def _best_worths(targets: tuple[Target, ...], tagged: _Tagged, size: int) -> tuple[int, ...]:
    """The worth of the best split of these tagged swords and 0, 1, 2 ... plain ones."""
    if len(targets) == 1:
        return _worths(targets[0], tagged, size)
    # Halving keeps the recursion shallow in a horde, and alike halves are worked out once.
    half = len(targets) // 2
    first, second = targets[:half], targets[half:]
    choices = [(taken, kept) for taken, kept in _choices(tagged) if first != second or taken >= kept]
    # By the number of plain swords, and within that by choice. `later` counts its plain swords down.
    here = list(chain(*zip(*[_best_worths(first, taken, size) for taken, _ in choices], strict=True)))
    later = list(chain(*zip(*[_best_worths(second, kept, size)[::-1] for _, kept in choices], strict=True)))
    return tuple([max(map(add, here, later[-(plain + 1) * len(choices) :])) for plain in range(size)])


@lru_cache(maxsize=1024)
def _choices(tagged: _Tagged) -> tuple[tuple[_Tagged, _Tagged], ...]:
    """Every way to take some of these swords and keep the rest, the most taken first."""
    held = Counter(tagged)

    def swords(counts: Sequence[int]) -> _Tagged:
        return tuple(kind for kind, count in zip(held, counts, strict=True) for _ in range(count))

    takings = product(*(range(count, -1, -1) for count in held.values()))
    return tuple((swords(taken), swords(list(map(sub, held.values(), taken)))) for taken in takings)


@lru_cache(maxsize=2048)
def _worths(target: Target, tagged: _Tagged, size: int) -> tuple[int, ...]:
    """The worth of attacking one target with these tagged swords and 0, 1, 2 ... plain ones."""
    bonus = sum(sword.attack for sword in tagged)
    dice, row = sorted(sword.die for sword in tagged), []
    for _ in range(size):
        hits = _hitting_faces(len(dice), bonus, target.armour)
        row.append(
            hits and hits * target.threat * _worth_of_hit(tuple(dice), target.hit_points, target.wounds)
        )
        insort(dice, PLAIN.die)
    return tuple(row)


@lru_cache(maxsize=4096)
def _worth_of_hit(dice: tuple[int, ...], hit_points: Amount, wounds: int) -> int:
    reaching, dealt = _damage(dice)
    left, top = _left(hit_points, wounds), len(reaching) - 1
    worth = sum(
        weight * (reaching[min(points, top)] + dealt[min(points, top)] // points) for points, weight in left
    )
    return worth // (2 * sum(weight for _, weight in left))


@lru_cache(maxsize=1024)
def _damage(dice: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """By hit points, scaled by `_KILL`: the chance that the dice reach them, and the mean number taken."""
    ways = _ways(dice)
    total = sum(ways)
    reaching = tuple(count * _KILL // total for count in accumulate(ways, sub, initial=total))
    return reaching, tuple(accumulate(reaching[1:], initial=0))


@lru_cache(maxsize=2048)
def _left(hit_points: Amount, wounds: int) -> tuple[tuple[int, int], ...]:
    """The hit points that a living foe may have left, each with its weight."""
    ways = _ways((hit_points.sides,) * hit_points.count)
    left = [(max(1, hit_points.total(faces)) - wounds, weight) for faces, weight in enumerate(ways)]
    return tuple((points, weight) for points, weight in left if points > 0 and weight) or ((1, 1),)


@lru_cache(maxsize=1024)
def _ways(dice: tuple[int, ...]) -> tuple[int, ...]:
    """The number of ways in which these dice make each total, from 0 up."""
    ways = [1]
    for sides in dice:
        below = list(accumulate(ways + [0] * (sides - 1), initial=0))
        ways = [count - below[max(0, total - sides)] for total, count in enumerate(below)]
    return tuple(ways)
