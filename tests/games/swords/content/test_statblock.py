import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.engine.errors import Refused
from pbem.games.swords.content.statblock import describe, read_stat_block

# Each block, then: name | ascending armour | Hit Dice | hp | damage of each attack | bonus | move | morale
BLOCKS = """
Mire Imp: AC 6 [13], HD 1+1* (5hp), Att 2 × claw (1d3), THAC0 18 [+1], MV 90’ (30’), SV D12 W13 P14 B15 S16 (1), ML 8
Mire Imp | 13 | 1d8+1 | 5 | 1d3 1d3 | 1 | 9 | 8
Ash Hound: HD 2; AC 7[12]; Atk bite (1d6); Move 12; Save 16
Ash Hound | 12 | 2d8 | 0 | 1d6 | 1 | 12 | 7
Cave Heron (AC: 6, HD: 2, hp: 9; Att: 2, Dmg: d4/d4, Sv: F1, M: 7)
Cave Heron | 13 | 2d8 | 9 | 1d4 1d4 | 1 | 12 | 7
Fen Lurker HD 2 AC leather Punch 1d8 Mov 12 Mor 6
Fen Lurker | 12 | 2d8 | 0 | 1d8 | 1 | 12 | 6
Gnasher: AC 6, HD 1-1, #AT 1, D 1-6, MV 60' (20'), Save NM, ML 7
Gnasher | 13 | 1d8-1 | 0 | 1d6 | 0 | 6 | 7
4 Moor Cat (AC 4; MV 15"; HD 3 + 2; hp 17, 14, 12, 9; #AT 3; D 1–3/1–3/2–8; AL N)
Moor Cat | 15 | 3d8+2 | 17 | 1d3 1d3 2d4 | 3 | 15 | 7
Bog Bear (2) [AL N, MV 120' (40'), AC 6, HD 4, #AT 3 (2 claws, bite), DG 1d3/1d3/1d6, SV F2, ML 7]
Bog Bear | 13 | 4d8 | 0 | 1d3 1d3 1d6 | 3 | 12 | 7
Tor Drake AC –1 [20], HD 10** (45hp), Att [2 × claw (1d8), 1 × bite (4d8)] or breath, THAC0 11 [+8], MV 90’ (30’) / 240’ (80’) flying, ML 10, AL Chaotic, XP 2,300, NA 1d4 (1d4), TT H
Tor Drake | 20 | 10d8 | 45 | 1d8 1d8 4d8 | 8 | 9 | 10
Midge: AC 9 [10], HD ½ (2hp), Att 1 × weapon (1d4 or by weapon - 1), THAC0 19 [0], MV 60’ (20’), ML 6 (8 with queen)
Midge | 10 | 1d4 | 2 | 1d4 | 0 | 6 | 6
Reed Stalker: HD 4+1; AC 5[14]; Atk 2 claws (1d4+1), bite (1d8 + poison); Move 9 (Swim 12); Save 13; AL C; CL/XP 6/400; Special: poison
Reed Stalker | 14 | 4d8+1 | 0 | 1d4+1 1d4+1 1d8 | 4 | 9 | 7
Mite: HD 1d4 hp; AC 7 [12]; Atk 1 bite (1 hp); Move 6
Mite | 12 | 1d4 | 0 | 1 | 0 | 6 | 7
Warden Lvl 3 Def chain and shield Sword 1d8 Move human Int 10 Mor 9
Warden | 15 | 3d8 | 0 | 1d8 | 2 | 12 | 9
Thresher HD 5 Armor as plate Claws 1d6/1d6 Move 15 Morale 10
Thresher | 16 | 5d8 | 0 | 1d6 1d6 | 4 | 15 | 10
Gallows Ape Armor Class: 6 Hit Dice: 4 Move: 120' (40') Attacks: 2 claws/1 bite Damage: 1-4/1-4/2-7 No. Appearing: 1-6 Save As: Fighter 2 Morale: 7
Gallows Ape | 13 | 4d8 | 0 | 1d4 1d4 1d6+1 | 3 | 12 | 7
Sentry: AAC 15, HD 2, AB +4, Att spear (1d6) or sling (1d4), MV 12, ML 9
Sentry | 15 | 2d8 | 0 | 1d6 | 4 | 12 | 9
Duellist: AC 7/12; HD 3; Atk +5 sword or axe (1d8); ML 14
Duellist | 12 | 3d8 | 0 | 1d8 | 5 | 12 | 8
Pike Man: AC 5; HD 1; hp 4 each; THAC0 17; #AT 1; Dmg by weapon; ML 50%
Pike Man | 14 | 1d8 | 4 | 1d6 | 2 | 12 | 6
**Salt Wight**: AC5 HD3 hp13 Att 2 Dmg 1d4 x2 MV9 ML12
Salt Wight | 14 | 3d8 | 13 | 1d4 1d4 | 2 | 9 | 12
Hall Crab: AC 2, HD 3, #At 2 pincers/1 bite, Dam 2d6 pincer, 1d4 bite, Mv 20', Sv F3, Ml 7
Hall Crab | 17 | 3d8 | 0 | 2d6 2d6 1d4 | 2 | 6 | 7
Toll Toad - hp 18, AC 7, Att tongue 1d6 damage, save or be swallowed
Toll Toad | 12 | 4d8 | 18 | 1d6 | 3 | 12 | 7
Leech: AC 7, HD 6, Att 1 bite (1d6 + 2 hp a round), gaze, ML 10
Leech | 12 | 6d8 | 0 | 1d6 | 5 | 12 | 10
Fen Wisp: AC2[17],HD6**,touch(1hp+drain)+bite(1d3),THAC0 14[+5],MV150'/300'fly,F6,ML11,C,XP725
Fen Wisp | 17 | 6d8 | 0 | 1 1d3 | 5 | 15 | 11
Rook: hd 1, ac 8, att claw/claw/beak 1d2/1d2/1d4, mv 18, ml 5
Rook | 11 | 1d8 | 0 | 1d2 1d2 1d4 | 0 | 18 | 5
Stone Ox: AC 3, HD 8, Att 2 horns (2d4 each) + 1 trample (3d6), ML 9
Stone Ox | 16 | 8d8 | 0 | 2d4 2d4 3d6 | 7 | 12 | 9
Drudge: AC 9, HD 1, 3 hp, Att 1 x club (1d4), SV D 14 W 15 P 16 B 17 S 18, ML 6
Drudge | 10 | 1d8 | 3 | 1d4 | 0 | 12 | 6
Moss Hag Level 4 AC 14 HP 4d6 (14) Att 2 nails (+5, 1d4) and spear (+5, 1d8) Speed 30 Swim 20 Morale 9 Enc 1d4
Moss Hag | 14 | 4d6 | 14 | 1d4 1d4 1d8 | 5 | 9 | 9
Reeve Level 1 AC 10 HP 1d4 (2) Att Weapon (-1) Speed 10 Fly 60 Morale 6
Reeve | 10 | 1d4 | 2 | 1d6 | -1 | 3 | 6
Gloom Moth Level 2 AC 12 HP 2d8 (9) Att Wing (+1, 1d3) Fly 50 Morale 6
Gloom Moth | 12 | 2d8 | 9 | 1d3 | 1 | 15 | 6
""".strip().split("\n")  # noqa: E501


@pytest.mark.parametrize(("block", "expected"), list(zip(BLOCKS[::2], BLOCKS[1::2], strict=True)))
def test_each_style_of_stat_block_gives_its_numbers(block, expected):
    foe = read_stat_block(block)
    damage = " ".join(str(attack.damage) for attack in foe.attacks)
    numbers = (foe.name, foe.armour, foe.hit_dice, foe.hp, damage, foe.attack_bonus, foe.move, foe.morale)
    assert " | ".join(map(str, numbers)) == expected


def test_a_bare_armour_class_follows_the_style_and_a_bracketed_one_does_not():
    assert read_stat_block("Imp: AC 8, HD 1", "descending").armour == 11
    assert read_stat_block("Imp: AC 8, HD 1", "ascending").armour == 8
    assert read_stat_block("Imp: AC 8 [11], HD 1", "ascending").armour == 11


def test_an_ascending_block_gives_its_move_in_feet_a_round():
    foe = read_stat_block("Jackal: AC 14 (11), HD 2, #At 1 bite, Dam 1d6, Mv 60', Sv F2, Ml 8", "ascending")
    assert (foe.armour, foe.move, foe.attacks[0].name) == (14, 18, "bite")


@pytest.mark.parametrize(
    ("hit_dice", "bonus"),
    [
        ("1/2", 0),
        ("1-1", 0),
        ("1", 0),
        ("2", 1),
        ("2+1", 2),
        ("7", 6),
        ("8", 7),
        ("9", 7),
        ("10", 8),
        ("12", 9),
    ],
)
def test_the_attack_bonus_follows_hit_dice(hit_dice, bonus):
    assert read_stat_block(f"Imp: AC 9, HD {hit_dice}").attack_bonus == bonus


def test_a_description_says_what_was_assumed_and_ignored():
    assert describe(
        read_stat_block("Asp: AC 7, HD 1+1, Att 2 fangs (1d4 + poison) + hug, MV 9, Save 16")
    ) == {
        "name": "Asp",
        "armour": 12,
        "hit_dice": "1+1",
        "hp": None,
        "attacks": [{"name": "fang", "damage": "1d4", "effect": "poison"}] * 2,
        "attack_bonus": 1,
        "move": 9,
        "morale": 7,
        "abilities": ["poison"],
        "assumed": [
            "AC 7 is descending",
            "morale 7, as no number is given",
            "poison is played as: venom (on a hit, save or lose 1d6 arms)",
        ],
        "left_out": ["hug"],
        "ignored": ["hug", "Save 16"],
    }


@pytest.mark.parametrize(
    ("armour", "written", "move"),
    [
        ("17", "60' (10')", 18),
        ("17", "60'", 18),
        ("17", "30' (10') Swim 60'", 9),
        ("17", "Fly 160'", 48),
        ("17", "120' (40')", 12),
        ("17", "0", 0),
        ("2", "60' (20')", 6),
        ("2", "60' (10')", 18),
        ("2", "(40')", 12),
        ("2 [17]", "30' (10') / 180' (60') flying", 3),
        ("2 [17]", "20' (5')", 2),
        ("2 [17]", "9 (Swim 18)", 9),
        ("2", "None", 0),
        ("2", "9' (3')", 1),
    ],
)
def test_a_move_is_for_a_round_or_a_turn_as_its_book_has_it(armour, written, move):
    assert read_stat_block(f"Imp: AC {armour}, HD 1, #At 1, Dam 1d4, Mv {written}").move == move


@pytest.mark.parametrize(
    ("written", "dice", "hp", "bonus"),
    [
        ("HD 9 (+8)", "9d8", 0, 8),
        ("HD 5 to 12 (+10)", "5d8", 0, 4),
        ("HD 11* (+9) to 20* (+13)", "11d8", 0, 9),
        ("HD 30** (AB +15)", "30d8", 0, 15),
        ("HD 5 to 12 (8hp per HD), THAC0 By HD (15 [+4] to 10 [+9])", "5d8", 40, 4),
        ("HD 3 to 5* (13/18/22hp)", "3d8", 13, 2),
        ("HD 1/2* (1d4 hit points)", "1d4", 0, 0),
        ("HD 1 Hit Point", "1d8", 1, 0),
        ("HD 1d4 HP*", "1d4", 0, 0),
        ("5 hp", "1d8", 5, 0),
        ("F5; hp 30", "5d8", 30, 4),
        ("HD 6, Atk +1 lance (2d4+2)", "6d8", 0, 5),
        ("HD 1, Atk sword +1 (1d8+1)", "1d8", 0, 0),
        ("HD 1, Atk bite +3 (1d6)", "1d8", 0, 3),
    ],
)
def test_hit_dice_give_their_hit_points_and_bonus(written, dice, hp, bonus):
    foe = read_stat_block(f"Imp: AC 7, {written}")
    assert (str(foe.hit_dice), foe.hp, foe.attack_bonus) == (dice, hp, bonus)


@pytest.mark.parametrize(
    ("written", "note"),
    [
        ("AC 5 [14] or 4 [15], HD 1", "armour 14, the first of 5 [14] or 4 [15]"),
        ("AC 6 [15], HD 1", "armour 15, though the two figures of 6 [15] disagree"),
        ("AC No hit roll required, HD 1", "armour 0, as it is always hit"),
        ("AC 14, HD 1, Mv 40'", "AC is ascending"),
        ("AC 7, HD 6-8", "HD 6, the first of 6-8"),
        ("AC 7, HD 1, ML 7 (9)", "morale 7, the first of 7 (9)"),
        ("AC 7, HD 1, ML +2", "morale +2 is added to 7"),
        ("AC 7, HD 1, MV 3 (Fly 24)", "move is the first of its speeds"),
        ("AC 7, HD 1, Att 1 to 3 canes, Dam 1d6", "1, the least of 1 to 3 canes"),
        ("AC 7, HD 1, Att 3, Dam 1d3/1d6", "2 of its 3 attacks do the first damage given"),
        ("AC 7, HD 1, Att horn (1d4)/kick (1d8)", "horn/kick is two attacks, and not a choice"),
        ("AC 7, HD 1, Dam 1d4/1d6", "one attack for each figure of damage, as no number is given"),
        ("AC 7, HD 1, Att tusk/bite (1d6)", "tusk/bite is one attack"),
    ],
)
def test_a_doubtful_reading_is_listed_as_assumed(written, note):
    assert note in read_stat_block(f"Imp: {written}").assumed


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("AC 7, HD 1", "no name"),
        ("Imp: HD 1", "no armour"),
        ("Imp: AC 7", "no Hit Dice"),
        ("Imp: AC thick, HD 1", "not an armour class"),
        ("Imp: AC 14, HD 1", "write AAC 14"),
        ("Imp: AC 7, HD lots", "not Hit Dice"),
        ("Imp: AC 7, HD 900", "1 to 50 dice"),
        ("Imp: AC 7, HD 1, Att 40 x bite (1d4)", "12 at most"),
        ("Imp: AC 7, HD 1, Att bite (100d6)", "1 to 50 dice"),
        ("Imp " * 300, "1,000 characters"),
    ],
)
def test_a_block_that_cannot_be_read_is_refused_with_the_mend(block, complaint):
    with pytest.raises(Refused, match=complaint):
        read_stat_block(block)


@pytest.mark.parametrize(
    ("morale", "remark"),
    [
        ("12", "½ damage from clubs"),
        ("12", "1/2 damage from clubs"),
        ("12", "Half damage by fire"),
        ("12.", "Unaffected by wooden weapons"),
        ("12,", "1 point from arrows"),
        ("N/A", "Whistles for 1d4 rounds when touched, which brings the guard"),
    ],
)
def test_words_after_the_morale_are_left_out_whole(morale, remark):
    foe = read_stat_block(f"Imp: AC 7, HD 1, Att peck (1d4), Ml {morale} {remark}")
    assert (foe.morale, foe.left_out) == (12, (remark,))
    assert not any("the first of" in note for note in foe.assumed)


@pytest.mark.parametrize("morale", ["7 (9 with a chief)", "7 at first, 12 once hurt", "7/9", "7 when alone"])
def test_a_condition_on_the_morale_is_not_left_out(morale):
    foe = read_stat_block(f"Imp: AC 7, HD 1, Att peck (1d4), Ml {morale}")
    assert (foe.morale, foe.left_out) == (7, ())


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(sorted(set(" ".join(BLOCKS[::2]).split()))), max_size=12))
def test_a_jumbled_block_is_refused_or_gives_a_foe_that_can_fight(words):
    with contextlib.suppress(Refused):
        foe = read_stat_block(" ".join(["Imp: AC 7 HD 2", *words]))
        assert foe.attacks or foe.abilities or foe.left_out
        assert 2 <= foe.morale <= 12
