import pytest

from pbem.engine.errors import Refused
from pbem.games.swords.content.importing_foes import import_foes
from pbem.games.swords.content.statblock import read_stat_blocks

ROWS = {
    "Armour Class": "6 [13]",
    "Hit Dice": "2** (9hp)",
    "Attacks": "2 × claw (1d3), 1 × bite (1d6)",
    "THAC0": "17 [+2]",
    "Movement": "90’ (30’)",
    "Saving Throws": "D12 W13 P14 B15 S16 (2)",
    "Morale": "9",
    "Number Appearing": "1d6 (2d8)",
}
IMP = "Mire Imp | 13 | 2d8 | claw 1d3, claw 1d3, bite 1d6 | 2 | 9 | 9"


def rows(form, between="\n"):
    return between.join(form.format(*row) for row in ROWS.items())


def figures(text):
    return [
        " | ".join(
            map(
                str,
                (
                    f.name,
                    f.armour,
                    f.hit_dice,
                    ", ".join(map(str, f.attacks)),
                    f.attack_bonus,
                    f.move,
                    f.morale,
                ),
            )
        )
        for f in read_stat_blocks(text)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Mire Imp\n" + rows("{}: {}"),
        "Mire Imp\n" + rows("{} {}"),
        "Mire Imp\n" + rows("{}\t{}"),
        "Mire Imp\n" + rows("{}:\n{}"),
        "Mire Imp\n\n" + rows("{}: {}", "\n\n"),
        "Mire Imp\r\n" + rows("  {}:    {}  ", "\r\n"),
        "Name: Mire Imp\n" + rows("{}: {}"),
        "Mire Imp\n========\nIt is damp.\n\n" + rows("- **{}:** {}"),
        "**Mire Imp**\n" + rows("> **{}** {}<br>"),
        "Mire Imp\nA small thing of the marsh, which is\nseldom dry.\n" + rows("{} {}", ", "),
        "Mire Imp: " + rows("{} {}", ",\n"),
        "Mire Imp: " + rows("{} {}", ", ").replace(" bite", "\nbite").replace("Morale ", "Morale\n"),
        "Mire Imp\n" + rows("{}: {}").replace("\nTHAC0", "\nHabitat: Fens\n17\nTHAC0"),
        "# Monsters\n## Mire Imp\n\nIt is damp.\n\n"
        + rows("| {} | {} |").replace("\n", "\n| --- | --- |\n", 1),
        "## [Mire Imp](imp.md)\n### Stats\n| | |\n|:-|:-|\n"
        + rows("| **{}** | {} |").replace("2**", r"2\*\*"),
        "## Mire Imp\n" + rows('| [{}](/wiki/Figures_(Foes)#top "Figures") | {} |'),
        "## Mire Imp\n" + rows("| {} [see key] | {} |"),
        "## Mire Imp\n" + rows("| {} | {} |").replace("17 [+2]", "By HD (17 [+2] to 15 [+4])"),
        "Mire Imp\nA small thing of the marsh.\nsMall Fairy—sentient—chaotic\n" + rows("{} {}"),
        *(
            f"{name}{gap}" + rows("{} {}", ", ")
            for name in ("Mire Imp🔗", "+Mire Imp", "**Mire Imps** ×4", "3x Mire Imps", "Mire Imp [edit] ¶")
            for gap in ("\n", ": ")
        ),
        "## Mire Imp\n| Stat | Value |\n|-|-|\n" + rows("| {} | {} |"),
        "| Mire Imp | |\n|-|-|\n" + rows("| {} | {} |"),
        f"## Mire Imp\n\n| {' | '.join(ROWS)} |\n|---|---|\n| {' | '.join(ROWS.values())} |",
        f"| Monster | {' | '.join(ROWS)} |\n|---|---|\n| Mire Imp | {' | '.join(ROWS.values())} |",
        "Mire Imp | " + rows("{} {}", " | "),
        "Mire Imp\nNo. Enc.: 1d6\nMovement: 90' (30')\nFly: 180' (60')\nArmor Class: 6\nHit Dice: 2+1\n"
        "Attacks: 3 (2 claws, bite)\nDamage: 1d3/1d3/1d6\nMorale: 9\nHoard Class: XX\nTHAC0: 17".replace(
            "2+1", "2"
        ),
        "Mire Imp\nArmor Class: 6     No. Appearing: 1-6\nHit Dice: 2*       Save As: Fighter: 3\n"
        "Move: 90' (30')    Morale: 9\nAttacks: 2 claws/1 bite   THAC0: 17\nDamage: 1-3/1-3/1-6",
    ],
)
def test_one_foe_is_the_same_in_every_layout(text):
    assert figures(text) == [IMP]


COLUMNS = [
    ("", "Reed", "Great Eel"),
    ("Armor Class:", "13", "17"),
    ("Hit Dice:", "1", "9 (+8)"),
    ("No. of Attacks:", "1 bite", "1 bite"),
    ("Damage:", "1d4", "2d6 + poison"),
    ("Movement:", "40'", "60' (10')"),
    ("Morale:", "7", "8"),
]
EELS = [
    "Eel, Reed | 13 | 1d8 | bite 1d4 | 0 | 12 | 7",
    "Great Eel | 17 | 9d8 | bite 2d6 + poison | 8 | 18 | 8",
]


@pytest.mark.parametrize("form", ["{}\t{}\t{}", "{:18}{:10}{}", "| {} | {} | {} |", "{}\n{}\n{}"])
@pytest.mark.parametrize("shared", [False, True])
def test_each_column_is_a_foe(form, shared):
    lines = [form.format(*row).lstrip("\n") for row in COLUMNS]
    if shared:
        lines[3] = form.format("No. of Attacks:", "1 bite", "").rstrip("\n")
    assert figures("\n".join(["Eel", *lines])) == EELS


def test_columns_with_one_space_between_them_are_parted():
    text = "\n".join(["Eel", "Reed Great", *map(" ".join, COLUMNS[1:])])
    assert figures(text) == [EELS[0], EELS[1].replace("Great Eel", "Eel, Great")]


def test_a_row_with_too_few_columns_is_refused():
    with pytest.raises(Refused, match="row Damage has 2 columns, and others have 3"):
        read_stat_blocks("Eel\nAC:\t1\t2\t3\nHD:\t1\t2\t3\nDamage:\t1d4\t1d6")


def names(text):
    return [foe.name for foe in import_foes(text, "foes.md").foes]


def test_a_heading_that_is_only_a_variety_takes_the_one_above():
    headings = ["## Eel\n### Small", "### Moray", "### Large", "## Giant"]
    text = "# Monsters\n" + "".join(f"{each}\n{rows('| {} | {} |')}\n" for each in headings)
    assert names(text) == ["small eel", "moray", "large eel", "giant"]


def test_a_name_may_start_with_a_level_or_be_followed_by_one():
    text = "Level 2 Warden\nLevel 2 AC 15 HP 2d6 (7)\n\nOdo Crake: Thief 4; AC 8 [11];\nAtk knife 1d4; ML 9."
    foes = import_foes(text, "foes.md").foes
    assert [(foe.name, str(foe.hit_dice)) for foe in foes] == [
        ("level 2 warden", "2d6"),
        ("odo crake", "4d8"),
    ]


def test_namesakes_are_named_for_what_differs_and_a_repeat_is_written_once():
    others = ["AC 6; D mace", "AC 6; D spear", "AC 4; D mace", "AC 6; D mace", "AC 6; D mace; ML 9"]
    text = "\n".join(f"Newt (HD 1; {each})" for each in others)
    assert names(text) == ["newt", "spear newt", "armoured newt", "bold newt"]


def test_blocks_within_a_sentence_are_found():
    text = (
        "Room 4\nHere six cave rats (AC 7; HD 1/2; D 1-3) beg from an old troll (AC 4; HD 6; D 2-12). Hush."
    )
    assert [foe.name for foe in read_stat_blocks(text)] == ["cave rat", "old troll"]


def test_headed_notes_become_abilities_and_prose_is_only_pointed_out():
    [foe] = read_stat_blocks(
        f"## Mire Imp\n{rows('| {} | {} |')}\n\n- **Poison:** Causes death.\n- **Burrows:** Slowly.\n\n"
        "Its song may charm. It is immune to paralysis. One in six is a chief of 4 Hit Dice (75 XP), with an "
        "Armor Class of 15."
    )
    assert [attack.effect for attack in foe.attacks] == ["poison"] * 3
    assert foe.left_out == ("Burrows", "any charm that its description speaks of")


def test_a_star_that_nothing_explains_is_left_out():
    [foe] = read_stat_blocks("Mire Imp\n" + rows("{}: {}"))
    assert foe.left_out == ("whatever the star on its Hit Dice stands for",)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_an_empty_row_and_a_treasure_type_of_d_do_not_spoil_what_follows(gap):
    text = "Eel\nAC:_7\nHD:_1\nAtt:_1\nDamage:_special\nTT:_D\nMorale:_9\nXP:_5\n\nNewt\nAC:_5\nHD:_2"
    eel, newt = read_stat_blocks(text.replace("_5\n\n", "\n\n" if gap == " " else "_5\n").replace("_", gap))
    assert (eel.morale, eel.attacks, eel.left_out[0], newt.name) == (9, (), "special", "Newt")
