import pytest

from pbem.games.swords.content.abilities import Affliction, kind_of
from pbem.games.swords.content.statblock import describe, read_stat_block
from tests.games.swords.content.shelf import PIT, read

# As written | the attacks that are rolled | abilities, with the moment and harm of each | what is left out
ATTACKS = """
#At 1 bite, Dam 1d4 + 5% chance of disease | bite 1d4 + disease | disease hit 1d4 5% |
Att bite (1d4 + 1-in-4 disease) | bite 1d4 + disease | disease hit 1d4 25% |
Att touch (1d4 + 1 level drain) | touch 1d4 + drain | drain hit 1d4 |
Att touch, Dam 1d4 + 1 point Strength loss | touch 1d4 | | 1 point Strength loss
Att bite (1d4 + 1d6 fire) | bite 1d4 | | 1d6 fire
Att bite (1d6 + 2d6 poison) | bite 1d6 + poison | poison hit 2d6 |
#At 1 bite, Dam poison | bite poison | poison hit 1d6 |
#AT 1; D poison | attack poison | poison hit 1d6 |
Atk bite (0 plus poison) | bite poison | poison hit 1d6 |
Att 1 × touch (energy drain) | touch drain | drain hit 1d4 |
Att 2 × feeler (paralysis) | feeler paralysis, feeler paralysis | paralysis hit 1d4 |
#At 2 claws, 1 bite + hug, Dam 1d4 claw, 1d6 bite, 2d6 hug | claw 1d4, claw 1d4, bite 1d6 | | 2d6 hug
#At 2 claws/1 bite + hug, Dam 1d4/1d4/1d6 + 2d6 hug | claw 1d4, claw 1d4, bite 1d6 | | 2d6 hug
#At 1 bite, 2 hooves, Dam 1d3 hoof, 1d8 bite | bite 1d8, hoof 1d3, hoof 1d3 | |
Att 1 × tongue, 1 × bite (2d4), 1 × horn (1d6) | bite 2d4, horn 1d6 | | 1 x tongue, which does no damage
Att 1 × tusk/bite (2d6) | tusk 2d6 | |
#At 2 claws/bite, Dam 1d4/1d4/1d6 | claw 1d4, claw 1d4, bite 1d6 | |
#At 1 butt or 1 trample, Dam 1d4 butt, 2d4 trample | butt 1d4 | | or 1 trample
#At 1 butt or 1 trample, Dam 1d4/2d4 | butt 1d4 | | or 1 trample
#At 1 horn/head butt or 1 kick, Dam 1d4 butt, 2d4 kick | horn 1d4 | | or 1 kick
#At 1 tongue or 1 bite, Dam tongue grab or 1d4+1 bite | bite 1d4+1 | | or 1 tongue
#At 1 bite or breath, 1 tail, Dam 2d8 bite or breath, 1d4 tail | bite 2d8, tail 1d4 | breath turn 3d8 |
#At 1 bite or breath/1 tail, Dam 2d8 or breath/1d4 | bite 2d8, tail 1d4 | breath turn 3d8 |
Att [1 × claw (1d8), 1 × bite (1d6 × 10)] or breath (2d6) | claw 1d8, bite 1d6x10 | breath turn 2d6 |
Att 1 × bite (1d6) or 1 × breath (1d6 per HD) | bite 1d6 | breath turn 3d6 |
Att 1 × bite (1d6 × 2) | bite 1d6x2 | |
Att claws (1d4 x2) | claw 1d4, claw 1d4 | |
Att 2 or 4 × sword (1d6 or by weapon) | sword 1d6, sword 1d6 | |
Att 2 claws, 1d4 each | claw 1d4, claw 1d4 | |
Att 2 claws, bite (1d4, 1d4, 1d8) | claw 1d4, claw 1d4, bite 1d8 | |
#AT 2 (bite, gaze), DG 1d10/petrify | bite 1d10 | petrification sight 1d6 |
#AT 1 (bite), DG 2d6, poison | bite 2d6 + poison | poison hit 1d6 |
#AT 2; D 2-16/1-6 + poison | attack 2d8, attack 1d6 + poison | poison hit 1d6 |
#AT 2; D 1-3/1-3 + paralysis | attack 1d3 + paralysis, attack 1d3 + paralysis | paralysis hit 0 |
#At 1 claw, 1 bite, Dam 1d3 claw, 1d4 bite, all plus rot | claw 1d3 + disease, bite 1d4 + disease | disease hit 1d4 |
#At 1 gore or 1 breath, Dam 2d6 gore, petrification breath | gore 2d6 | petrification turn 1d6 |
#At 1 fist + breath, Dam 2d6 fist + poison gas breath | fist 2d6 | poison turn 1d6 |
Att 1 × claw (1d4), 1 × song (charm) | claw 1d4 | charm sight 1d4 |
Att club (2d6) or lightning bolt (6d6) | club 2d6 | spell turn 6d6 |
Att dagger (1d4) or spell | dagger 1d4 | | or spell
#At 1 weapon, Dam By weapon +2 | weapon 1d6+2 | |
#AT 3/2; D 1-8+1 | attack 1d8+1 | |
Att 1 × feeler (rusting) | | | rusting; 1 x feeler (rusting), which does no damage
Att None | | |
#At 1 claw, 1 bite + 1 hug, Dam 1d4 claw, 1d8 bite, 2d8 hug | claw 1d4, bite 1d8 | | 1 hug
Att bite (1d3 + disease), Special: Disease: A 1-in-20 chance | bite 1d3 + disease | disease hit 1d4 5% |
#At None, but it screams, Dam None | | | None, but it screams
#At Special, Dam None | | | None; Special, which does no damage
#At 1 bite + gaze, Dam 1d6+poison + petrification | bite 1d6 + poison | poison hit 1d6, petrification sight 1d6 |
Att bite (1d4), ML 5. Its spit is poison for 3d6 rounds | bite 1d4 | | any poison that its description speaks of
Atk bite (1d4); Special: paralysing touch, flies | bite 1d4 + paralysis | paralysis hit 0 | flies
Atk bite (1d4); Special: petrifying gaze | bite 1d4 | petrification sight 1d6 |
Atk bite (1d4); Special: regenerates 3hp/round | bite 1d4 | regenerates |
Atk bite (1d4); Special: immune to sleep, charm | bite 1d4 | | immune to sleep; charm
Atk mace (1d6); Special: +2 save versus poison | mace 1d6 | | +2 save versus poison
Atk bite (1d4); ML 7, stench | bite 1d4 | stench |
#AT 1; D Boar spear; ML 8 | boar spear 1d6 | |
#AT 2 D mace/knife ML 8 TT C, D and E | mace 1d6, knife 1d6 | |
#AT 1; D +1 mace | mace 1d6+1 | |
#AT 1; d mace | mace 1d6 | |
#AT 1; D by weapon type +1 damage | attack 1d6+1 | |
#AT 1; D Pike or knife +2 to damage from rage | pike 1d6+2 | | or knife
#AT 1, mace (1d8) | mace 1d8 | |
#AT 3; horn/horn/tail 1d3/1d3/1d6 | horn 1d3, horn 1d3, tail 1d6 | |
Att Weapon (+1) or peck (+1, 1d4) | weapon 1d6 | | or peck (+1, 1d4)
Att Weapon (+3, +1 damage) | weapon 1d6+1 | |
Att 2×paw (1d4)+1×peck (1d6) + 1×gaze (petrification) | paw 1d4, paw 1d4, peck 1d6 | petrification sight 1d6 |
Att 2 × paw (1d4 + 1) 1 × peck (1d6) | paw 1d4+1, paw 1d4+1, peck 1d6 | |
Att 1 xiphos (1d4) | xiphos 1d4 | |
Atk peck 1d4; Spec hides 2:6, climbs | peck 1d4 | | hides 2:6; climbs
Atk peck 1d4; Special: Paralysing dread: All who see it freeze | peck 1d4 | paralysis sight 0 |
Atk peck 1d4; Special: Infection: The victim becomes a lycanthrope | peck 1d4 | | Infection
""".strip().split("\n")  # noqa: E501


def told(ability):
    if not isinstance(ability, Affliction):
        return kind_of(ability)
    return f"{kind_of(ability)} {ability.on} {ability.harm}" + f" {ability.percent}%" * (
        ability.percent < 100
    )


@pytest.mark.parametrize("row", ATTACKS)
def test_each_way_to_write_attacks(row):
    written, *expected = map(str.strip, row.split("|"))
    foe = read_stat_block(f"Imp: AC 7, HD 3, {written}")
    found = ", ".join(map(str, foe.attacks)), ", ".join(map(told, foe.abilities)), "; ".join(foe.left_out)
    assert list(found) == expected


@pytest.mark.parametrize(
    ("written", "notes"),
    [
        ("#AT 1; peck (1d4), kick (1d6)", ["2 attacks a round, though the block counts 1"]),
        ("#AT 3; peck (1d4), kick (1d6)", ["2 attacks a round, though the block counts 3"]),
        ("#AT 2; peck (1d4), kick (1d6)", []),
        ("Att 2 paws (1d4), peck (1d6)", []),
        ("Att 2×paw (1d4)+1×peck (1d6)", []),
        ("Att 1 peck (1d6), 1 gaze (charm)", []),
    ],
)
def test_a_number_of_attacks_that_is_not_the_blocks_own_is_pointed_out(written, notes):
    foe = read_stat_block(f"Imp: AC 7, HD 3, {written}")
    assert [note for note in foe.assumed if "block counts" in note] == notes


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("regenerate 4 points/round", "4 hit points"),
        ("regenerates two hit points a round", "2 hit points"),
        ("regeneration (5)", "5 hit points"),
        ("regenerates 1d6 hp per round", "3 hit points"),
        ("Regeneration: After 3 rounds it regains 2hp each round", "2 hit points"),
        ("regenerates after 3 rounds", "1 hit point"),
    ],
)
def test_regeneration_keeps_its_rate_and_tells_it(written, points):
    foe = read_stat_block(f"Imp: AC 7, HD 3, Att peck (1d4); SD {written}")
    assert (
        foe.assumed[-1] == f"regenerates is played as: regenerates ({points} a round, unless it is burning)"
    )


def test_the_note_on_a_drain_says_who_heals():
    note = read_stat_block("Imp: AC 7, HD 3, Att touch (drain)").assumed[-1]
    assert note.endswith("lose 1d4 arms and give the foe as many hit points)")


def test_an_attack_that_does_no_damage_is_described_with_none():
    foe = read_stat_block("Imp: AC 7, HD 3, Att claw (1d4), bite (poison), gaze (petrification)")
    assert describe(foe)["attacks"] == [
        {"name": "claw", "damage": "1d4", "effect": None},
        {"name": "bite", "damage": None, "effect": "poison"},
        {"name": "gaze", "damage": None, "effect": "petrification"},
    ]


def asp(keys):
    return read(f"{PIT}[[foe]]\n{keys}").foes["asp"]


STATS = 'stats = "asp: AC 7 [12], HD 1, Att bite (1d4 + poison), MV 9, ML 7"\n'
KEYS = 'name = "asp"\narmour = 12\nhit_dice = 2\n'


@pytest.mark.parametrize(
    ("keys", "abilities"),
    [
        (STATS, ["poison hit 1d6"]),
        (STATS + 'abilities = "regenerates"', ["regenerates", "poison hit 1d6"]),
        (STATS + 'abilities = [{ kind = "poison", harm = 2 }]', ["poison hit 2"]),
        (STATS + 'also = [{ kind = "poison", harm = 2 }]', ["poison hit 2"]),
        (KEYS + 'attacks = "bite (drain) or breath"', ["drain hit 1d4", "breath turn 2d8"]),
        (KEYS + 'attacks = [{ name = "bite", damage = 0, effect = "drain" }]', ["drain hit 1d4"]),
    ],
)
def test_attacks_bring_their_abilities_unless_the_referee_writes_that_kind(keys, abilities):
    assert list(map(told, asp(keys).abilities)) == abilities


def test_an_ability_that_the_referee_has_rewritten_is_not_listed_as_assumed():
    assert asp(STATS + 'also = [{ kind = "poison", harm = 2 }]').assumed == ()


def test_an_adventure_keeps_the_name_that_its_stats_give():
    assert "+asp x2" in read(f'{PIT}[[foe]]\nstats = "+asp x2: AC 7, HD 1"').foes


def test_stats_may_have_several_lines():
    foe = asp(
        'stats = """\nasp\nArmor Class: 6\nHit Dice: 2\nAttacks: 1 bite\nDamage: 1-4\n\nIt is cross."""'
    )
    assert (foe.armour, list(map(str, foe.attacks))) == (13, ["bite 1d4"])
