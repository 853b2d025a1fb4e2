from collections import Counter

import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.combat.meeting import BY_STANCE, Intent, meet
from pbem.games.swords.content.parts import Group
from pbem.games.swords.events.fights import FoesMet, FoeStruck
from pbem.games.swords.events.journeys import Travelled
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.rolling import roll_bands
from pbem.games.swords.state import Band
from tests.games.swords.centerra.marsh import FOES_FIRST, Marsh

MISS = 1
"""On the d12, with few enough swords."""


def met(marsh, foe, intent=BY_STANCE, **dice):
    marsh.dice(**dice)
    before = len(marsh.log)
    meet(marsh.party, (Band(foe, 1),), intent)
    marsh.last = marsh.log[before:]


def test_the_five_monsters_have_their_published_numbers():
    foes = Marsh().world.adventure.foes
    numbers = {
        name: (
            foe.hit_dice.count,
            foe.armour,
            [str(blow.damage) for blow in foe.attacks],
            foe.move,
            foe.morale,
        )
        for name, foe in foes.items()
    }
    assert numbers["boggy"] == (1, 12, ["1d6"], 12, 5)
    assert numbers["verminator"] == (2, 12, ["1d8"], 12, 6)
    assert numbers["swerda"] == (4, 14, ["1d8"], 12, 8)
    assert numbers["dancing sword"] == (2, 16, ["1d8"], 12, 10)
    assert numbers["sword dragon"] == (8, 18, ["1d6", "1d6", "3d8"], 24, 9)
    assert (numbers["swerda teacher"][0], numbers["swerda pupil"][0]) == (5, 3)


def test_a_verminator_never_surprises():
    marsh = Marsh("STANCE avoid")
    met(marsh, "orc", surprise=[1, 6])
    assert marsh.events(FoesMet)[0].surprised == "party"
    met(marsh, "verminator", surprise=[1, 6])
    assert [roll.actor for roll in marsh.rolls("surprise")] == ["the foe"]


def test_saving_against_the_stench_wins_a_round_and_failing_loses_rounds_until_a_save():
    prepared, sick = Marsh(), Marsh()
    prepared.fight("verminator", harm=[1])
    assert (len(prepared.rolls("attack")), prepared.rolls("initiative")) == (1, [])
    # The stench, the vomit, and the stench again at the end of each of two rounds.
    assert sick.fight("verminator", save=[1, 20, 1, 20], harm=[1]).round == 3
    assert len(sick.rolls("attack")) == 1


def test_those_who_crept_up_are_spared_the_stench():
    marsh = Marsh()
    marsh.fight("verminator", surprised="foes")
    assert "the stench" not in [roll.target for roll in marsh.rolls("save")]


def test_beheaded_it_sprays_everyone_for_a_d6_and_each_saves_at_plus_four():
    marsh = Marsh()
    marsh.hero("Cato")
    marsh.fight("verminator", surprised="foes", harm=[2, 3], save=[6, 5])
    assert marsh.wounds() == [2, 3]
    assert [each.marks.grossed_out for each in marsh.world.fighters.values()] == [False, True]


def test_it_vomits_once_a_day():
    marsh = Marsh("RETREAT AT 9")
    for vomits in (1, 0):
        marsh.fight("verminator", save=[1], initiative=FOES_FIRST, harm=[1])
        assert len(marsh.rolls("harm")) == vomits
    marsh.table.day += 1
    marsh.fight("verminator", save=[1], initiative=FOES_FIRST, harm=[1])
    assert len(marsh.rolls("harm")) == 1


def test_with_convictions_he_saves_for_half_and_is_grossed_out_at_his_willpower():
    marsh = Marsh(convictions=True)
    for harm, save, disgust in [(6, 1, 6), (6, 20, 9), (1, 1, 10)]:
        marsh.rule("HEAL Brunhild 10")
        assert not marsh.fighter.marks.grossed_out
        marsh.fight("verminator", surprised="foes", harm=[harm], save=[save])
        assert marsh.fighter.marks.disgust == disgust
    assert marsh.fighter.marks.grossed_out


def test_a_party_that_is_mostly_grossed_out_leaves_for_a_bath():
    marsh = Marsh()
    marsh.rule("MOVE Brunhild TO Pumphouse")
    marsh.rule("PLACE 1 verminator IN Pumphouse 1")
    marsh.dice(save=[20, 1], harm=[1])
    marsh.turn("STANCE fight", "EXPLORE 5")
    assert list(marsh.fighter.surveys["Pumphouse"].rooms) == [1]
    marsh.turn()
    assert (say(marsh.events(Travelled)[0].why), marsh.fighter.marks.grossed_out) == ("for a bath", False)


@pytest.mark.parametrize(("surprised", "armour"), [("neither", 18), ("foes", 14)])
def test_a_swerda_has_four_more_armour_while_aware(surprised, armour):
    marsh = Marsh()
    marsh.fight("swerda", surprised=surprised)
    assert marsh.rolls("attack")[0].against == armour


def test_each_miss_draws_a_free_attack_at_minus_four():
    marsh = Marsh()
    marsh.fight("swerda", attack=[MISS], foe_attack=[11], foe_damage=[2])
    riposte, usual = marsh.rolls("foe-attack")
    assert (riposte.total, usual.total, marsh.wounds()) == (11 + 3 - 4, 1 + 3, [2])


@pytest.mark.parametrize(("order", "die", "damage"), [("STRIKE edge", 6, 2), ("STRIKE flat", 4, 1)])
def test_bloodied_or_slapped_it_may_lose_its_helmet_and_pulling_the_hilt_yields_a_sword(order, die, damage):
    marsh = Marsh(order)
    fight = marsh.begin("swerda", hit_points=[8] * 4, damage=[damage] * 10)  # 20 of 32 bloodies; 10 does not.
    marsh.dice(ability=[3, 4])  # The helmet falls, and is not got back.
    fight.run()
    marsh.last = marsh.log
    assert (marsh.rolls("damage")[0].sides, len(marsh.rolls("attack"))) == ((die,) * 10, 1)
    assert (marsh.rolls("foe-attack"), marsh.fighter.goods.swords, fight.won) == ([], ("magic",), True)


def test_it_spends_its_turn_getting_its_helmet_back():
    marsh = Marsh()
    fight = marsh.begin("swerda", hit_points=[8] * 4, damage=[2] * 10)
    marsh.dice(ability=[3, 3])
    fight.run()
    marsh.last = marsh.log
    assert ([roll.against for roll in marsh.rolls("attack")], marsh.rolls("test")) == ([18, 18], [])


def test_a_swerda_carries_swords_swerda_and_needles_worth_a_hundred():
    marsh = Marsh()
    marsh.fight("swerda", ability=[1, 2, 3])
    assert [roll.sides for roll in marsh.rolls("ability")] == [(6,), (4,), (6,)]
    assert Counter(marsh.fighter.goods.things) == {"spare blade": 3, "bodiless swerda": 1, "silver needle": 3}
    assert marsh.turn("SELL 3 silver needles")["gold"] == 30 + 300


@pytest.mark.parametrize(("blades", "foes"), [(1, 1), (2, 2)])
def test_given_two_rounds_and_a_blade_it_raises_the_fallen(blades, foes):
    marsh = Marsh(swd=20)
    marsh.send(marsh.hero("Cato", arms=0), "RETREAT AT NEVER")
    marsh.turn("GO Dunk")
    marsh.rule("SET Cato arms 0")
    dice = {"foe_target": [2], "foe_attack": [20], "initiative": FOES_FIRST * 3}
    fight = marsh.begin("swerda", ability=[1, blades, 1], **dice)
    fight.party.idlers = ["Brunhild"]
    fight.run()
    marsh.last = marsh.log
    assert (fight.survivors, fight.round) == ((Band("swerda", foes),), 30)
    own = [roll for roll in marsh.rolls("foe-attack") if roll.actor == "swerda"]
    assert len(own) == 30 - 2 * (foes - 1)


def test_each_swerda_rolls_a_d6_for_its_company():
    marsh = Marsh()
    marsh.dice(ability=range(1, 7))
    rows = [[band.foe for band in roll_bands(marsh.table, [Group("swerda")])] for _ in range(6)]
    assert rows == [
        ["swerda knight"],
        ["friendly swerda"],
        ["swerda", "swindler"],
        ["swerda archer"],
        ["swerda", "dancing sword"],
        ["swerda teacher", "swerda pupil", "go-between"],
    ]


def test_a_knight_has_2d6_more_swords():
    marsh = Marsh()
    marsh.fight("swerda knight", ability=[1, 1, 1, 6, 5])
    assert marsh.fighter.goods.things.count("spare blade") == 3 + 11


@pytest.mark.parametrize(("face", "things"), [(3, ("misleading dictionary",)), (4, ())])
def test_a_friendly_swerda_has_a_dictionary_half_the_time(face, things):
    marsh = Marsh()
    met(marsh, "friendly swerda", ability=[face])
    assert (marsh.events(FoesMet)[0].mood, marsh.fighter.goods.things) == ("friendly", things)


def test_one_living_arrow_fires_a_round_and_the_rest_can_be_tamed_to_fly_for_you():
    marsh = Marsh()
    marsh.fight(
        "swerda archer",
        ability=[1, 1, 1, 3],
        damage=[1] * 10,
        foe_attack=[1, 20],
        foe_damage=[1],
        test=[1, 20],
    )
    assert (marsh.rolls("foe-damage")[0].sides, marsh.fighter.goods.things.count("tame arrow")) == ((6,), 1)
    marsh.fight("orc", charm=[4])
    assert (marsh.events(FoeStruck)[0].by, marsh.rolls("attack")) == ("the tame arrow", [])


def test_only_the_flat_of_a_blade_hurts_a_dancing_sword():
    marsh = Marsh(sheet={"tags": "vicious"})
    marsh.fight("dancing sword")
    assert marsh.rolls("damage")[0].sides == (4,) * 10


def test_a_magic_sword_buys_lessons_in_the_free_attack():
    marsh = Marsh(sheet={"tags": "magic"})
    met(marsh, "swerda teacher")
    assert "TALK swerda teacher" in marsh.seen()
    met(marsh, "swerda teacher", Intent(talk=True))
    assert marsh.fighter.goods.swords == ()
    marsh.fight("orc", surprised="party")
    assert (marsh.rolls("attack")[0].total, marsh.rolls("initiative")) == (12 + 10 - 4, [])


@pytest.mark.parametrize(("save", "lost"), [(1, 32 - 20), (20, 6)])
def test_the_dragons_breath_is_its_hit_points_and_leaves_3d6_plus_20_swords(save, lost):
    marsh = Marsh(swd=20)
    marsh.fight("sword dragon", damage=[1] * 20, ability=[1, 2, 3], save=[save])
    assert marsh.wounds() == [lost]
    assert "left 26 swords" in marsh.seen()


def test_a_dragon_that_has_shed_445_swords_has_no_breath_until_it_has_eaten():
    marsh, shed = Marsh("RETREAT AT 9"), []
    for day in [1] * 13 + [7, 8]:
        marsh.rule("HEAL Brunhild 10")
        marsh.rule("HURT Brunhild 1")
        marsh.table.day = day
        marsh.fight("sword dragon", surprised="party", ability=[6, 6, 6])
        shed.append(int(marsh.seen().split()[-5]) if marsh.seen() else 0)
    assert shed == [38] * 11 + [445 - 11 * 38, 0, 0, 38]


def test_a_copper_amulet_cancels_one_electrical_blow_and_carries_its_wearer_to_the_source():
    marsh = Marsh(sheet={"things": "holy copper amulet"})
    marsh.fight("copper wisp", 2, surprised="party", foe_attack=[20, 20], foe_damage=[3])
    assert (marsh.wounds(), marsh.fighter.goods.things) == ([3], ())
    assert marsh.events(FoeStruck)[0].foe == "copper wisp 1"


def test_a_referees_own_foe_can_take_the_abilities():
    crab = '[[foe]]\nstats = "crab: AC 7, HD 2, Att claw 1d4"\nabilities = [{kind = "guarded", armour = 2}]\n'
    marsh = Marsh(more=crab + '[[foe]]\nname = "king crab"\nlike = "crab"\nalso = ["blunt"]')
    marsh.fight("king crab")
    assert (marsh.rolls("attack")[0].against, marsh.rolls("damage")[0].sides[0]) == (14, 4)
    with pytest.raises(Refused, match="defined further on"):
        marsh.load('[[foe]]\nname = "imp"\nlike = "elf"\n[[foe]]\nname = "elf"\nlike = "orc"')
