import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from pbem.audit.chance import binomial_tail
from pbem.audit.fairness import FALSE_ALARMS, Statistics, Tally
from tests.audit.campaigns import lake, void
from tests.audit.indexed import indexed

# A player's year: many of some dice, and too few of others for any large-sample test.
YEAR = {4: 120, 6: 300, 8: 12, 12: 200, 20: 5, 100: 2}


def statistics_of(played):
    return indexed(played).dice.statistics()


def honest_year(dice):
    return [
        Tally(sides, Counter(dice.choices(range(1, sides + 1), k=count)), f"p{player}")
        for player in range(1, 5)
        for sides, count in YEAR.items()
    ]


@pytest.mark.parametrize(("trials", "hits", "sides"), [(5, 5, 20), (60, 10, 6), (300, 80, 6), (1, 1, 2)])
def test_the_binomial_tail_is_exact(trials, hits, sides):
    ways = sum(math.comb(trials, k) * (sides - 1) ** (trials - k) for k in range(hits, trials + 1))
    assert binomial_tail(trials, hits, 1 / sides) == pytest.approx(Fraction(ways, sides**trials), rel=1e-9)


def test_honest_years_are_flagged_no_more_often_than_stated():
    dice, years = random.Random(1), 600
    assert sum(not Statistics(honest_year(dice)).fair for _ in range(years)) <= FALSE_ALARMS * years


def test_a_year_of_the_engines_own_dice_passes():
    statistics = statistics_of(lake(52))
    assert statistics.fair
    assert {tally.sides: tally.count for tally in statistics.by_die} == {4: 4, 6: 210, 10: 364, 20: 260}
    assert statistics.sections({})[0].blocks[0].lead == "They look fair."


def test_a_die_loaded_for_one_player_is_flagged_with_his_name():
    played, dice = lake(0), random.Random(2)
    for _ in range(52):
        played.script("cast", *dice.choices(range(1, 11), [3] + [1] * 9, k=7))
        played.send("p1", "FISH 7")
        played.run_turn()
    answer, *_ = statistics_of(played).sections({"p1": "Ann"})
    assert answer.blocks[0].lead == "Some do not look fair."
    assert answer.blocks[1].items[-1].startswith("Ann, d10: 1 came up")


@pytest.mark.parametrize(
    ("faces", "what"),
    [
        (dict.fromkeys(range(1, 6), 30), "6 came up 0 times in 150"),
        ({1: 78, 2: 78, 3: 78, 4: 122, 5: 122, 6: 122}, "600 dice average 3.83"),
        ({6: 12}, "6 came up 12 times in 12"),
    ],
    ids=["a face that never shows", "a slight lean in every face", "a small sample"],
)
def test_each_kind_of_loading_is_flagged(faces, what):
    others = [tally for tally in honest_year(random.Random(3)) if tally.sides != 6]
    statistics = Statistics([*others, Tally(6, Counter(faces), "p1")])
    assert [finding.tally.owner for finding in statistics.findings] == [None, "p1"]
    assert statistics.findings[1].what.startswith(what)


def test_a_redo_counts_no_die_twice_but_a_reopened_turn_rolls_new_ones():
    played = lake(2)
    before = statistics_of(played).by_player
    void(played)
    played.run_turn()
    assert statistics_of(played).by_player == before
    void(played, reopened=True)
    played.run_turn()
    assert [tally.count for tally in statistics_of(played).by_die if tally.sides == 10] == [21]


def test_too_few_dice_are_called_neither_fair_nor_unfair():
    assert "No dice" in Statistics([]).sections({})[0].blocks[0].text
    answer, by_die, *_ = Statistics([Tally(1_000_000, Counter({1: 1}), "p1")]).sections({})
    assert "too early" in answer.blocks[0].text and by_die.blocks[0].rows[0][-1] == "too few"
