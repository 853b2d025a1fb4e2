"""What a stat block says of poison and the like happens in a fight."""

import pytest

from pbem.games.swords.combat.chances import foe_numbers
from pbem.games.swords.combat.judging import judge
from pbem.games.swords.events.fights import HirelingStruck
from pbem.games.swords.state import Band
from tests.games.swords.arena import at_the_hall
from tests.games.swords.combat.test_afflictions import FOES_FIRST, Pit


def thing(attacks, hp=1):
    return f'[[foe]]\nstats = "thing: AAC 0, HD 1, hp {hp}, MV 12, ML 12, Att {attacks}"\n'


def arms(pit):
    return [lost for _, lost in pit.wounds()]


def test_a_bite_of_poison_alone_severs_nothing_unless_the_save_fails():
    for save, lost in ((1, [3]), (20, [])):
        pit = Pit(thing("bite (poison)"), 10)
        pit.fight(initiative=FOES_FIRST, foe_attack=[20], save=[save], harm=[3])
        assert (arms(pit), pit.rolls("foe-damage")) == (lost, [])


@pytest.mark.parametrize(("hits", "lost"), [([20, 1], [2]), ([1, 20], [1, 3])])
def test_only_the_attack_that_carries_it_calls_for_a_save(hits, lost):
    pit = Pit(thing("bite (2), sting (1 + poison)"), 10)
    pit.fight(initiative=FOES_FIRST, foe_attack=hits, harm=[3])
    assert arms(pit) == lost


@pytest.mark.parametrize(("face", "saves"), [(5, 1), (6, 0)])
def test_a_chance_of_it_is_rolled(face, saves):
    pit = Pit(thing("bite (1 + 5% chance of poison)"), 10)
    pit.fight(initiative=FOES_FIRST, foe_attack=[20], ability=[face])
    assert [(roll.sides, roll.against) for roll in pit.rolls("ability")] == [((100,), 5)]
    assert len(pit.rolls("save")) == saves


def test_a_parting_blow_is_the_first_attack_that_wounds():
    pit = Pit(thing("touch (energy drain), bite (2)", hp=99), 10)
    pit.turn("RETREAT AT 9")
    pit.rule("SET Brunhild arms 9")
    pit.fight(foe_attack=[20])
    assert (arms(pit), pit.rolls("save")) == ([2], [])


def test_a_touch_that_does_no_damage_does_not_hurt_a_hireling():
    pit = Pit(thing("touch (energy drain)"), 10)
    pit.rule("SET Brunhild gold 100")
    pit.turn("HIRE Wat")
    pit.fight(initiative=FOES_FIRST, foe_target=[2], foe_attack=[20])
    assert [(roll.target, roll.success) for roll in pit.rolls("foe-attack")] == [("Wat", True)]
    assert not pit.events(HirelingStruck)


def test_the_odds_allow_for_how_often_it_comes_and_for_attacks_that_do_not_wound():
    def is_hard(attack):
        pit = Pit(thing(attack, hp=99).replace("HD 1,", "HD 1, AB +20,"), 16)
        return judge(pit.world.adventure, list(pit.world.fighters.values()), (Band("thing", 6),)).hard

    assert not is_hard("4 bites (1% chance of poison)")
    assert is_hard("4 bites (poison)")


def test_a_foes_numbers_say_which_attack_brings_what():
    kind = Pit(thing("claw (1d4), sting (10% poison)")).world.adventure.foes["thing"]
    assert (
        "claw 1d4, sting poison; never flees; venom (on a hit 10% of the time, save or lose 1d6 arms)"
        in foe_numbers(kind)
    )


@pytest.mark.parametrize(
    ("attack", "told"),
    [
        ("bite (poison)", "poisoned"),
        ("bite (1d2 + 50% chance of disease)", "set rotting"),
        ("touch (energy drain)", "drained"),
        ("2 tentacles (paralysis)", "frozen stiff"),
        ("gaze (petrification)", "to stone"),
        ("song (charm)", "charmed"),
        ("bite (1d2) or breath (1d4)", "full force"),
    ],
)
def test_the_report_tells_of_it(attack, told):
    arena = at_the_hall("thing", swd=12, more=thing(attack))
    arena.dice(initiative=FOES_FIRST, foe_attack=[20], save=[1], ability=[1], harm=[1])
    arena.turn("ATTACK thing")
    assert told in arena.told()
