"""Every game's causes, held against arithmetic over whole campaigns."""

from copy import copy
from functools import cache

import pytest

from pbem.audit.outcomes import causes, outcomes
from pbem.audit.rolls import acts_in
from pbem.engine.dice import Rolled
from pbem.engine.orders.roll import RollAnnounced
from pbem.engine.registry import find_game
from pbem.games.swordhands.blows import BlowStruck, DuelEnded, LevelGained, Wounded
from pbem.games.swordhands.swordhand import HitDieGained
from pbem.games.swords.events.arms import ArmsHealed, ArmsRegrown, ArmsSevered
from pbem.games.swords.events.fights import FoeStruck, HirelingStruck
from pbem.games.swords.rules.arms import ARMS_A_PIP
from pbem.testing import Rehearsal
from tests.released.scenarios.catalogue import SCENARIOS, played

GAMES = ("swords", "swordhands", "swarm", "backswords")
AMOUNTS = {"damage", "hireling-damage", "burning", "foe-damage", "harm", "potion", "healing", *ARMS_A_PIP}


@cache
def campaigns():
    """The scenarios reach the rare rules, and the demo reaches the war."""
    war = Rehearsal(find_game("swords"), seed="1")
    for _ in range(4):
        war.join()
    for _ in range(20):
        war.play_demo_turn()
    return [war, *(played(name).rehearsal for name in SCENARIOS)]


def acts_of(game):
    return [act.events for each in campaigns() if each.game.name == game for act in acts_in(each.log)]


def with_dice(game, kind):
    """Each event of a kind, with the rolls that caused it."""
    found = [
        (event, [act[at] for at in causes(act, place)])
        for act in acts_of(game)
        for place, event in enumerate(act)
        if type(event) is kind
    ]
    assert found
    return found


def as_of_old(act):
    first = copy(act[0])
    first.pbem_causes_version = 0
    return [first, *act[1:]]


@pytest.mark.parametrize("name", GAMES)
def test_every_roll_for_every_purpose_is_told_of(name):
    game, told = find_game(name), set()
    for act in acts_of(name):
        for place, outcome in outcomes(act, game).items():
            assert outcome.recorded and outcome.told, act[place]
            told.add(act[place].purpose)
    assert told >= set(game.purposes)


@pytest.mark.parametrize("name", GAMES)
def test_a_cause_is_a_roll_of_the_same_act_and_day(name):
    for act in acts_of(name):
        for place, event in enumerate(act):
            days = [act[at].day for at in causes(act, place)]
            assert days == [event.day] * len(event.pbem_causes), event


@pytest.mark.parametrize("name", GAMES)
def test_what_is_called_certain_without_the_record_is_in_the_record(name):
    game, certain = find_game(name), 0
    for act in acts_of(name):
        old = as_of_old(act)
        for place in range(len(act)):
            sure, named = causes(old, place), causes(act, place)
            assert set(sure) <= set(named), act[place]
            if sure and act[named[0]].purpose in AMOUNTS:
                assert sure[0] == named[0]
            certain += len(sure)
        recorded = outcomes(act, game)
        for place, outcome in outcomes(old, game).items():
            assert not outcome.recorded and set(outcome.led_to) <= set(recorded[place].led_to)
    assert certain


@pytest.mark.parametrize("name", GAMES)
def test_an_announced_roll_names_each_of_its_totals(name):
    for act in acts_of(name):
        for place, event in enumerate(act):
            if type(event) is RollAnnounced:
                assert [act[at].total for at in causes(act, place)] == [event.total, *event.more]


def test_a_foe_takes_what_its_die_shows():
    for struck, (amount, *hit) in (each for each in with_dice("swords", FoeStruck) if each[1]):
        if amount.purpose == "test":
            assert (amount.target, amount.actor, struck.slain) == ("the bare hilt", struck.by, True)
        else:
            assert (amount.target, max(1, amount.total)) == (struck.foe, struck.damage)
        assert all((roll.actor, roll.target, roll.success) == (struck.by, struck.foe, True) for roll in hit)


def test_a_wound_is_its_own_die_less_what_its_other_dice_took_off():
    exact = halved = 0
    for wound, dice in with_dice("swords", ArmsSevered):
        assert all(wound.name in (r.actor, r.target) for r in dice if not r.stream.startswith("ref/")), wound
        assert not any(roll.purpose in AMOUNTS for roll in dice[1:])
        if dice and dice[0].purpose in AMOUNTS:
            worst = any(roll.sides == (20,) and roll.faces[0] in (1, 20) for roll in dice)
            assert wound.arms <= max(1, dice[0].total) * (1 + worst)
            exact += wound.arms == dice[0].total
    for act in acts_of("swords"):
        for place, outcome in outcomes(act, find_game("swords")).items():
            if act[place].purpose == "harm" and "halved" in " ".join(outcome.told):
                (wound,) = (
                    e for at, e in enumerate(act) if type(e) is ArmsSevered and place in causes(act, at)
                )
                assert wound.arms <= act[place].total // 2
                halved += 1
    assert exact > 100 and halved > 10


def test_arms_come_back_as_their_die_says():
    for regrown, (roll,) in with_dice("swords", ArmsRegrown):
        assert roll.actor == regrown.name and 0 < regrown.arms <= roll.total * ARMS_A_PIP[roll.purpose]
    for healed, dice in with_dice("swords", ArmsHealed):
        for roll in (roll for roll in dice if roll.purpose in AMOUNTS):
            assert roll is dice[0] and roll.actor == healed.name and healed.arms <= roll.total


def test_a_die_for_an_amount_is_spent_on_one_event_or_is_said_to_have_done_no_harm():
    kinds = (ArmsSevered, ArmsHealed, ArmsRegrown, FoeStruck, HirelingStruck)
    for act in acts_of("swords"):
        spent = [
            at for place, event in enumerate(act) if type(event) in kinds for at in causes(act, place)[:1]
        ]
        for place, outcome in outcomes(act, find_game("swords")).items():
            if act[place].purpose in AMOUNTS and spent.count(place) != 1:
                assert place not in spent
                assert any(
                    words in " ".join(outcome.told) for words in ("no harm", "was killed", " broke ", "bath")
                )


def test_a_duel_follows_from_its_dice():
    for blow, dice in with_dice("swordhands", BlowStruck):
        assert {roll.actor for roll in dice} == {blow.attacker} and dice[-1].purpose == "attack"
        assert blow.damage == (max(1, dice[0].total) if dice[0].purpose == "damage" else 0)
    for wound, (damage, attack) in with_dice("swordhands", Wounded):
        assert (attack.target, wound.now) == (wound.name, max(0, wound.was - max(1, damage.total)))
    for ended, dice in with_dice("swordhands", DuelEnded):
        due = [("damage", ended.winner), ("attack", ended.winner)]
        assert [(r.purpose, r.actor) for r in dice] == (
            due if ended.winner else [("disturbance", ended.challenger)]
        )
    for level, dice in with_dice("swordhands", LevelGained):
        assert [roll.actor for roll in dice] == [level.name] * 2
    for gained, (roll,) in with_dice("swordhands", HitDieGained):
        assert (roll.actor, roll.total) == (gained.name, gained.face)


@pytest.mark.parametrize("name", ["swarm", "swordhands"])
def test_a_test_goes_as_its_last_die_does(name):
    (tested,) = (kind for kind in find_game(name).events if kind.__name__ == "Tested")
    for event, dice in with_dice(name, tested):
        assert all(
            type(roll) is Rolled and (roll.actor, roll.success) == (event.name, event.passed) for roll in dice
        )
