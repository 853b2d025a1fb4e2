from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from pbem.games.swords.content.parts import Amount
from pbem.games.swords.odds import (
    PLAIN,
    Sword,
    Target,
    attack_odds,
    best_split,
    chance_foe_hits,
    chance_to_hit,
    chance_to_kill,
    odds_table,
)

OFFENSIVE, VICIOUS = Sword(attack=3), Sword(die=8)
GOBLIN, OGRE = Target(13, Amount(1, 8, -1)), Target(14, Amount(4, 8, 1))
RAT = Target(12, Amount(1, 4))


def damage(dice):
    return sum((d(sides) for sides in dice), Die([0]))


def points_left(amount, wounds):
    rolled = (damage([amount.sides] * amount.count) + amount.plus).clip(1, None)
    return (rolled - wounds).reroll(lambda left: left <= 0, depth="inf")


@cache
def worth(swords, target):
    """What `best_split` is to make the most of, worked out by icepool."""
    if not swords:
        return 0
    hit = (d(12) + len(swords) + sum(sword.attack for sword in swords) >= target.armour).probability(True)
    dealt, left = damage(sword.die for sword in swords), points_left(target.hit_points, target.wounds)
    taken = sum(left.probability(hp) * Fraction(dealt.clip(None, hp).mean()) / hp for hp in left.outcomes())
    return target.threat * hit * ((dealt >= left).probability(True) + taken) / 2


def test_the_chance_to_hit_agrees_with_icepool():
    for swords, bonus, armour in product(range(1, 19), (0, 3, 6), range(8, 24)):
        assert chance_to_hit(swords, bonus, armour) == (d(12) + swords + bonus >= armour).probability(True)
    assert chance_to_hit(0, 0, 5) == 0


def test_a_foe_always_hits_on_20_and_misses_on_1():
    for bonus, armour in product(range(-1, 12), range(34)):
        hits = [face == 20 or (face > 1 and face + bonus >= armour) for face in range(1, 21)]
        assert chance_foe_hits(bonus, armour) == Die(hits).probability(True)


@pytest.mark.parametrize("dice", [[6], [6, 8, 6], [6] * 9 + [8, 8]])
@pytest.mark.parametrize(
    ("points", "wounds"),
    [
        (Amount(plus=7), 0),
        (Amount(plus=20), 9),
        (Amount(1, 8, -1), 0),
        (Amount(4, 8, 1), 0),
        (Amount(4, 8, 1), 15),
    ],
)
def test_the_chance_to_kill_agrees_with_icepool(dice, points, wounds):
    assert chance_to_kill(dice, points, wounds) == (damage(dice) >= points_left(points, wounds)).probability(
        True
    )


def test_five_swords_with_an_offensive_one_hit_an_ogre_on_a_six():
    odds = attack_odds([OFFENSIVE, *[PLAIN] * 4], OGRE)
    assert odds.hit == Fraction(7, 12)
    assert odds.kill == odds.hit * (5 @ d(6) >= 4 @ d(8) + 1).probability(True)


def test_the_table_gives_the_best_swords_first():
    table = odds_table([PLAIN, VICIOUS, OFFENSIVE], GOBLIN)
    assert [(row.swords, row.hit * 12) for row in table] == [(1, 4), (2, 5), (3, 6)]
    assert table[1] == attack_odds([OFFENSIVE, VICIOUS], GOBLIN)


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(
    st.lists(st.sampled_from([PLAIN, PLAIN, OFFENSIVE, VICIOUS]), max_size=6),
    st.lists(
        st.sampled_from([GOBLIN, RAT, OGRE, OGRE._replace(wounds=16, threat=3), Target(20, Amount(plus=2))]),
        min_size=1,
        max_size=4,
    ),
)
def test_no_split_does_more_than_the_best(swords, targets):
    def total(split):
        shares = (tuple(sorted(swords[at] for at in share)) for share in split)
        return sum(map(worth, shares, targets))

    def split_by(choice):
        return [[at for at, chosen in enumerate(choice) if chosen == n] for n in range(len(targets))]

    best = best_split(tuple(swords), tuple(targets))
    assert sorted(at for share in best for at in share) == list(range(len(swords)))
    most = max(total(split_by(choice)) for choice in product(range(len(targets)), repeat=len(swords)))
    assert total(best) >= most - Fraction(1, 100_000)


def test_a_horde_and_a_fistful_of_odd_swords_still_get_every_sword_given_out():
    swords = tuple(Sword(n % 5, 4 + n % 7) for n in range(30))
    split = best_split(swords, (RAT,) * 200 + (OGRE,))
    assert sorted(at for share in split for at in share) == list(range(30))
