"""Sizing up a fight by a cheap formula, from what the party can see.

`benchmarks/judging.py` holds the two limits against simulated fights.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import fsum
from operator import add, mul
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.games.swords.changes import Change
from pbem.games.swords.combat.monsters import doubled_mean
from pbem.games.swords.content.abilities import (
    AGAIN_IN_SIX,
    Affliction,
    BluntOnly,
    Breathes,
    Guarded,
    Quiver,
    Ripostes,
    Vomits,
)
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Adventure, Attack, Foe
from pbem.games.swords.rules.rolling import SwordsTable, armour_of, passing_faces
from pbem.games.swords.state import Bands, Fighter

GOOD_PERIL = 7, 5
"""The share of his arms that the worst-placed fighter would lose with bad luck, as a fraction."""
HARD_STRAIN = 1, 10
"""The same with average luck."""
TOLL_STRAIN = 1, 4
"""How much an arm lost to a save counts toward that. Such losses vary less than those to blows."""
_MOST_TARGETS = 4


class Judgement(NamedTuple):
    good: bool
    """About a 2% chance of dying, or less."""
    hard: bool
    """Won less than 9 times in 10."""


class _Arithmetic(NamedTuple):
    ratio: Callable[[Any, Any], Any]
    total: Callable[[Iterable[Any]], Any]


def _total(terms: Iterable[Any]) -> Any:
    """Unlike `sum`, it spares a lone fraction the cost of being added to 0."""
    rest = iter(terms)
    return sum(rest, next(rest, 0))


_EXACT = _Arithmetic(lru_cache(maxsize=1024)(Fraction), _total)
# Version 1 used floats, and Python's `sum` of them has rounded less since 3.12.
_FLOATS_UNTIL_3_11 = _Arithmetic(lambda a, b: a / b, lambda terms: reduce(add, terms, 0))
_FLOATS_SINCE_3_12 = _FLOATS_UNTIL_3_11._replace(total=fsum)


class _Stance(NamedTuple):
    swd: int
    armour: int
    attack: int
    save: int


class _Toll(NamedTuple):
    """What a fighter can expect to lose by his saves."""

    arms: Any = 0
    turns: Any = 0


_Foes = tuple[tuple[Foe, int], ...]


def size_up(table: SwordsTable, fighters: Sequence[Fighter], bands: Bands) -> Judgement:
    """What the rules go by."""
    sides = table.world.adventure, fighters, bands
    if table.campaign.has(Change.EXACT_ODDS):
        return judge(*sides)
    return table.either(judge(*sides, _FLOATS_UNTIL_3_11), judge(*sides, _FLOATS_SINCE_3_12))


def judge(
    adventure: Adventure, fighters: Sequence[Fighter], bands: Bands, by: _Arithmetic = _EXACT
) -> Judgement:
    stances = tuple(_stance(adventure, each) for each in fighters)
    allies = tuple(adventure.foes[hired.fights_as] for each in fighters for hired in each.hirelings)
    return _judge(stances, allies, tuple((adventure.foes[band.foe], band.count) for band in bands), by)


def _stance(adventure: Adventure, fighter: Fighter) -> _Stance:
    tags = [adventure.tags[tag] for tag in fighter.wielded]
    attack, save = sum([tag.attack for tag in tags]), sum([tag.save for tag in tags])
    return _Stance(fighter.swd, armour_of(adventure, fighter), attack, save)


def chance_to_save(adventure: Adventure, fighter: Fighter) -> Fraction:
    return 1 - Fraction(_failing_faces(_stance(adventure, fighter)), 20)


def _failing_faces(fighter: _Stance) -> int:
    return 20 - passing_faces(fighter.swd - fighter.save, under=False)


@lru_cache(maxsize=1024)
def _judge(fighters: tuple[_Stance, ...], allies: tuple[Foe, ...], foes: _Foes, by: _Arithmetic) -> Judgement:
    foes = tuple((_as_judged(kind), count) for kind, count in foes)
    size, half = len(fighters) + len(allies), by.ratio(1, 2)
    exposures = _exposures(fighters, allies, foes, by)
    afflicts = any(kind.has(Affliction) for kind, _ in foes)
    tolls = [_toll(each, len(fighters), foes, exposures, by) if afflicts else _Toll() for each in fighters]
    if any(toll != _Toll() for toll in tolls):
        # The rest of the fight is judged as if the saves had all come first.
        fighters = tuple(map(_weakened, fighters, tolls))
        delay = by.total(toll.turns for toll in tolls) / len(fighters)
        exposures = _exposures(fighters, allies, foes, by, delay)
    heaviest = max((blow.damage.most for kind, _ in foes for blow in kind.attacks), default=0)
    strain, peril, bad_luck = 0, 0, heaviest * half
    for fighter, toll in zip(fighters, tolls, strict=True):
        harms = [_harm(kind, fighter.armour, by) for kind, _ in foes]
        loss = by.total(map(mul, harms, exposures)) / size
        flurry = by.total(harm * count for harm, (_, count) in zip(harms, foes, strict=True)) / size
        arms = fighter.swd or half
        strain = max(strain, (loss + toll.arms * by.ratio(*TOLL_STRAIN) if toll.arms else loss) / arms)
        peril = max(peril, (loss + flurry + bad_luck) / arms)
    return Judgement(peril <= by.ratio(*GOOD_PERIL), strain > by.ratio(*HARD_STRAIN))


def _exposures(
    fighters: Sequence[_Stance], allies: Sequence[Foe], foes: _Foes, by: _Arithmetic, elapsed: Any = 0
) -> list[Any]:
    """How many turns the foes of each kind get between them, if the party starts so many rounds late."""
    half, exposures = by.ratio(1, 2), []
    for kind, count in foes:
        hit_points = doubled_mean(kind.hit_points)
        pace = by.total(
            _kills_a_round(f.swd, f.attack, kind.armour, hit_points, min(count, _MOST_TARGETS), by)
            for f in fighters
        )
        if allies:
            pace += by.total(_harm(ally, kind.armour, by) * 2 / hit_points for ally in allies)
        rounds = count / max(pace, by.ratio(1, 50))
        # They fall one by one, and half the time the party strikes first.
        exposures.append(count * max(half, elapsed + rounds * (count + 1) / (2 * count) - half))
        elapsed += rounds
    return exposures


def _toll(fighter: _Stance, company: int, foes: _Foes, exposures: Sequence[Any], by: _Arithmetic) -> _Toll:
    fails = by.ratio(_failing_faces(fighter), 20)
    half, arms, turns = by.ratio(1, 2), 0, 0
    for (kind, count), exposure in zip(foes, exposures, strict=True):
        for ability in kind.abilities:
            if not isinstance(ability, Affliction):
                continue
            hit, blows = _hit(kind, fighter.armour, by), len(kind.carriers(ability))
            uses = _uses(ability, count, exposure, hit, blows, by) * by.ratio(ability.percent, 100)
            saves = uses * by.ratio(1, 1 if ability.all else company)
            failures = saves * fails
            held = min(1, failures) if ability.turns else 0
            turns = max(turns, held * by.ratio(doubled_mean(ability.turns), 2))
            harm = by.ratio(doubled_mean(ability.harm) if ability.harm else 0, 2)
            doses = held if ability.treacherous else failures * (1 + fails * ability.lingers)
            arms += doses * min(harm, fighter.swd // 2)
            arms += (saves - failures) * ability.halved * min(harm * half, fighter.swd // 2)
            if ability.helpless and kind.blows:
                arms += held * min(doubled_mean(kind.blows[0].damage), fighter.swd) * half
    return _Toll(arms, turns)


def _uses(ability: Affliction, count: int, exposure: Any, hit: Any, blows: int, by: _Arithmetic) -> Any:
    """How often so many foes use it, in so many turns."""
    match ability.on:
        case "sight":
            return 1 if ability.all else count
        case "death":
            return count
        case "hit":
            return exposure * min(1, hit * blows)
        case "turn":
            return min(exposure, count) + max(0, exposure - count) * by.ratio(AGAIN_IN_SIX, 6)


def _weakened(fighter: _Stance, toll: _Toll) -> _Stance:
    lost = min(round(toll.arms), max(0, fighter.swd - 1))
    return fighter._replace(swd=fighter.swd - lost, armour=fighter.armour - lost)


def armour_on_guard(kind: Foe) -> int:
    guarded = kind.has(Guarded)
    return kind.armour + (guarded.armour if guarded else 0)


@lru_cache(maxsize=256)
def _as_judged(kind: Foe) -> Foe:
    """The foe with its abilities, but for afflictions, turned into numbers. It errs toward caution."""
    attacks, hp = list(kind.attacks), kind.hp
    for ability in kind.abilities:
        match ability:
            case Ripostes():
                attacks += kind.blows[:1]
            case Vomits():
                attacks.append(Attack("vomit", ability.harm))
            case Quiver():
                attacks.append(Attack("arrow", ability.damage))
            case Breathes():
                attacks.append(Attack("breath", Amount(plus=kind.hit_points.most)))
            case BluntOnly():
                hp = (kind.hit_points.least + kind.hit_points.most) * 3 // 4
    return replace(kind, armour=armour_on_guard(kind), attacks=tuple(attacks), hp=hp)


@lru_cache(maxsize=4096)
def _kills_a_round(swd: int, attack: int, armour: int, hit_points: int, most: int, by: _Arithmetic) -> Any:
    """With his swords split among so many targets at `most`."""

    def pace(targets: int) -> Any:
        swords = by.ratio(swd, targets)
        hit = by.ratio(min(12, max(0, 13 + swords + by.ratio(attack, targets) - armour)), 12)
        return targets * hit * min(1, 6 * swords / hit_points)

    return max(map(pace, range(1, min(most, swd) + 1)), default=0)


@lru_cache(maxsize=1024)
def _harm(kind: Foe, armour: int, by: _Arithmetic) -> Any:
    """The damage that one of these does in an average round."""
    return _hit(kind, armour, by) * sum(doubled_mean(blow.damage) for blow in kind.blows) / 2


def _hit(kind: Foe, armour: int, by: _Arithmetic) -> Any:
    return by.ratio(min(19, max(1, 21 - armour + kind.attack_bonus)), 20)
