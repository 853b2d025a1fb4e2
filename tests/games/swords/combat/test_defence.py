from fractions import Fraction

import pytest

from pbem.engine.dice import Modifier
from pbem.engine.errors import Refused
from pbem.games.swords.combat.defence import roll_defence
from pbem.games.swords.odds import chance_foe_hits
from tests.games.swords.centerra.marsh import FOES_FIRST, Marsh


def one_blow(things, *orders, foe="orc", roll=19, damage=4, shield=(), **settings):
    """The foe strikes first, and is then cut down."""
    marsh = Marsh(*orders, sheet={"things": things}, **settings)
    marsh.fight(foe, initiative=FOES_FIRST, foe_attack=[roll], foe_damage=[damage], shield=shield)
    return marsh


def test_a_player_who_rolls_has_exactly_the_odds_of_the_foe_rolling():
    marsh = Marsh()
    for armour in range(0, 34, 3):
        for bonus in range(-4, 16):
            marsh.dice(defence=range(1, 21))
            bonuses = [Modifier("bonus", bonus)]
            hits = sum(roll_defence(marsh.table, marsh.fighter, armour, "orc", bonuses)[0] for _ in range(20))
            assert Fraction(hits, 20) == chance_foe_hits(bonus, armour)


@pytest.mark.parametrize(("face", "wounds"), [(16, []), (15, [3])])
def test_the_fighter_avoids_a_blow_on_22(face, wounds):
    marsh = Marsh(players_roll=True)  # Armour 10, against the ogre's +4.
    marsh.fight("ogre", initiative=FOES_FIRST, defence=[face], foe_damage=[3])
    assert (marsh.wounds(), marsh.rolls("foe-attack")) == (wounds, [])


@pytest.mark.parametrize(("capped", "bonus"), [(False, 15), (True, 10)])
def test_the_cap_stops_a_bonus_at_ten(capped, bonus):
    marsh = Marsh(more='[[foe]]\nname = "orc"\nattack_bonus = 15', bonus_cap=capped)
    marsh.fight("orc", initiative=FOES_FIRST)
    assert marsh.rolls("foe-attack")[0].modifiers == (Modifier("bonus", bonus),)


@pytest.mark.parametrize(
    ("things", "dodge", "block"),
    [
        ("leather", 2, 0),
        ("chain", 4, 1),
        ("plate", 6, 2),
        ("metal shield", 1, 1),
        ("wooden shield", 1, 0),
        ("leather, plate, metal shield", 7, 3),
    ],
)
def test_gear_adds_to_a_dodge_or_takes_from_a_blocked_blow(things, dodge, block):
    dodging = one_blow(things, defence=True)
    assert (dodging.rolls("foe-attack")[0].against, dodging.wounds()) == (10 + dodge, [4])
    blocking = one_blow(things, "DEFEND block", roll=20, defence=True)
    assert (blocking.rolls("foe-attack"), blocking.wounds()) == ([], [4 - block])


def test_gear_does_nothing_while_the_rule_is_off_or_it_is_not_worn():
    for marsh in (
        one_blow("plate, metal shield"),
        one_blow("plate, metal shield", "WEAR none", defence=True),
    ):
        assert marsh.rolls("foe-attack")[0].against == 10
        assert marsh.rolls("attack")[0].modifiers[0].value == 10 - 4


def test_only_a_dodge_suffers_a_critical():
    assert one_blow("none", roll=20, defence=True).wounds() == [8]
    assert one_blow("none", "DEFEND parry 3", roll=20, defence=True).wounds() == [4]
    assert one_blow("none", roll=20).wounds() == [4]
    rolling = Marsh(defence=True, players_roll=True)
    rolling.fight("orc", initiative=FOES_FIRST, defence=[1], foe_damage=[4])
    assert rolling.wounds() == [8]


@pytest.mark.parametrize(("foe", "armour", "swords"), [("orc", 16, 3), ("wolf", 11, 9), ("ogre", 11, 9)])
def test_a_parry_holds_swords_back_only_against_a_small_foes_weapon(foe, armour, swords):
    marsh = one_blow("metal shield", "DEFEND parry 6", foe=foe, roll=1, defence=True)
    assert marsh.rolls("foe-attack")[0].against == armour
    assert marsh.rolls("attack")[0].modifiers[0].value == swords  # The shield has the tenth arm.


def test_a_wooden_shield_breaks_to_take_a_d12_off_a_bad_blow():
    marsh = one_blow("wooden shield", "DEFEND block", damage=6, shield=[5], defence=True)
    assert (marsh.rolls("shield")[0].sides, marsh.wounds(), marsh.fighter.goods.things) == ((12,), [1], ())


@pytest.mark.parametrize(
    ("order", "damage", "wounds", "kept"),
    [("SUNDER AT HALF", 5, [], 0), ("SUNDER AT HALF", 4, [4], 1), ("SUNDER AT NEVER", 6, [6], 1)],
)
def test_sundering_cancels_a_blow_that_would_reach_the_threshold(order, damage, wounds, kept):
    marsh = one_blow("metal shield", order, damage=damage, sundering="cancel")
    assert (marsh.wounds(), len(marsh.fighter.goods.things)) == (wounds, kept)


@pytest.mark.parametrize(("damage", "kept"), [(5, 1), (6, 0)])
def test_a_soaking_shield_takes_off_a_d6_and_breaks_on_six(damage, kept):
    marsh = one_blow("metal shield", damage=damage, shield=[2], sundering="soak")
    assert (marsh.rolls("shield")[0].sides, marsh.wounds()) == ((6,), [damage - 2])
    assert len(marsh.fighter.goods.things) == kept


def test_armour_is_bought_worn_and_not_sold_as_loot():
    marsh = Marsh("BUY chain", "SELL LOOT", sheet={"gold": 400}, defence=True)
    assert (marsh.fighter.goods.gold, marsh.fighter.goods.things) == (0, ("chain",))
    assert ("It hits you", "35% at armour 14") in marsh.send("p1", "ODDS orc")[0].blocks[3].rows


def test_an_order_that_needs_a_rule_that_is_off_names_the_setting():
    marsh = Marsh()
    needs = {"DEFEND block": "defence", "BUY plate": "defence", "WEAR none": "defence or sundering"}
    needs |= {"SUNDER AT 2": "defence or sundering", "CONVICTIONS pride": "convictions"}
    needs |= {"RENOUNCE Scabbard": "convictions", "PETITION Old Verdigris BY ordeal": "convictions"}
    for line, setting in needs.items():
        with pytest.raises(Refused, match=f"house rule {setting}, which is off"):
            marsh.send("p1", line)
    with pytest.raises(Refused, match="convictions"):
        marsh.rule("ORDEAL Brunhild 5")
