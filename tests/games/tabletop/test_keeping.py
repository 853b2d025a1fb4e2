import contextlib
import random

import pytest

from pbem.audit.log import verify_log
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.reading.grammar import order_book
from tests.audit.campaigns import entries_of
from tests.games.refereed.campaigns import faces_of
from tests.games.tabletop.tables import ANN_OF_BX, sheet, table, told

SCRAPS = """hp max_hp str dex_mod class weapon gear spells luck max_luck gold torch torches a the none TO FROM
    1 2 -3 +4 7/9 x2 , , : = " ( ) [ ] + - / 1d20 2d6 d vs under hits adv attack save FOR é"""


@pytest.fixture
def played():
    played = table("bx", ANN_OF_BX)
    played.send("p1", "ADD 3 torches, a 10 foot pole, flint and steel")
    return played


@pytest.mark.parametrize(
    ("order", "sentences"),
    [
        ("SET hp 5", "Ann: hp from 6 to 5."),
        ("SET Hit points 7/9, ac -1", "Ann: hp from 6 to 7. Ann: max hp from 8 to 9. Ann: ac from 10 to -1."),
        ("SET hp 12", "Ann: hp from 6 to 12. Ann: max hp from 8 to 12."),
        ("ADJUST max hp -3", "Ann: max hp from 8 to 5. Ann: hp from 6 to 5."),
        ("DROP all but 1 torch", "Ann's gear: from 3 torches to 1 torch."),
        ("DROP all but 0 torches", "Struck from Ann's gear: 3 torches."),
        ("SET class magic", 'Ann: class from "fighter" to "magic-user".'),
        ("SET home: Hilt, by the sea", 'Ann: home is new on the sheet, at "Hilt, by the sea".'),
        ("ADJUST hp -30, gp +1,000", "Ann: hp from 6 to 0. Ann: gold from 30 to 1,030."),
        ("ADJUST hp +30", "Ann: hp from 6 to 8."),
        ("ADD 5 to gold", "Ann: gold from 30 to 35."),
        ("DROP 5 from my gold", "Ann: gold from 30 to 25."),
        ("ADD a torch and 5 gold", "Ann's gear: from 3 torches to 4 torches. Ann: gold from 30 to 35."),
        ("ADD sleep, light TO spells", "Added to Ann's spells: sleep. Added to Ann's spells: light."),
        ("DROP 2 torches", "Ann's gear: from 3 torches to 1 torch."),
        ("DROP the torches", "Struck from Ann's gear: 3 torches."),
        ("DROP pole", "Struck from Ann's gear: 10 foot pole."),
    ],
)
def test_a_change_is_told_with_its_old_and_new_value(played, order, sentences):
    assert " ".join(told(played, order)) == sentences


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("SET hp 1, str lots", "whole number"),
        ("SET hp 9/4", "cannot be 9 of 4"),
        ("ADJUST hp -1d4", "ROLL 1d4 first"),
        ("DROP all but 3 torches", "has only 3 torches"),
        ("SET str 3/4", "no maximum"),
        ("SET str_mod 3", "worked out"),
        ("SET class bard", "Choose fighter"),
        ("ADJUST gold -31", "gold is 30, and cannot be less than 0"),
        ("ADJUST hp 3", "up or down"),
        ("DROP 2 torches, 2 torches", "has only 1 torch"),
        ("ADD " + "rope, " * 51, "50 changes"),
        ("DROP rope", "not on the sheet"),
    ],
)
def test_a_refused_line_changes_nothing(played, order, why):
    before = sheet(played)
    with pytest.raises(Refused, match=why):
        played.send("p1", order)
    assert sheet(played) == before


def test_a_bare_sheet_holds_what_its_player_likes_and_a_closed_one_does_not():
    played = table("bare")
    played.send("p1", "SET hp 8/8, spot hidden 60, class elf, luck 3", "SET luck none")
    played.rule("HURT Ann 3")
    assert sheet(played) == {"gear": [], "notes": [], "hp": 5, "max_hp": 8, "spot_hidden": 60, "class": "elf"}
    with pytest.raises(Refused, match='called "luck"'):
        table("[numbers]\nstr = 1").send("p1", "SET luck 3")


def test_the_referee_rules_on_the_same_fields(played):
    for ruling in (
        "SET Ann xp 40",
        "ADJUST Ann xp +2",
        "HURT Ann 5",
        "HEAL Ann 2",
        "GIVE Ann 3 gems, 5 gp",
        "TAKE Ann a gem",
    ):
        played.rule(ruling)
    now = sheet(played)
    assert (now["xp"], now["hp"], now["gold"], now["gear"][-1]) == (42, 3, 35, "2 gems")


@pytest.mark.parametrize(
    ("ruling", "key", "value"),
    [
        ("HURT Ann 1d3", "hp", 4),
        ("HURT Ann d4 + 1", "hp", 3),
        ("HURT Ann 1d4-3", "hp", 6),
        ("HEAL Ann 1d4+str", "hp", 8),
        ("ADJUST Ann wis -1d4+1", "wis", 6),
        ("ADJUST Ann gold -1d4x100", "gold", 0),
    ],
)
def test_the_referee_may_give_dice_for_a_change(played, ruling, key, value):
    played.script("ruling", 2)
    (roll,) = (event for event in played.rule(ruling) if isinstance(event, Rolled))
    assert (roll.faces, roll.seen_by, sheet(played)[key]) == ((2,), ("p1",), value)
    assert "p1" in roll.stream


@pytest.mark.parametrize(
    "ruling", ["HURT Ann 1d6 vs 3", "HURT Ann 1d6, gold -1", "HURT Ann 1d6 fire", "ADJUST Ann xp +1d6, xp -1"]
)
def test_dice_that_are_no_one_change_are_refused(played, ruling):
    with pytest.raises(Refused, match="dice"):
        played.rule(ruling)


def test_numbers_from_paper_are_not_rolled_and_retiring_gives_no_new_dice():
    assert faces_of(table("bx", ANN_OF_BX).log, "creation") == []
    played = table("bx")
    first = sheet(played)
    played.send("p1", "RETIRE", "CREATE Bea")
    assert (sheet(played), len(faces_of(played.log, "creation"))) == (first, 8)


def test_a_jumbled_line_is_refused_or_reads_back_and_verifies(played):
    chance, book, taken = random.Random(1), order_book(played.game), 0
    scraps = SCRAPS.split()
    for _ in range(400):
        verb, glue = (
            chance.choice(["SET", "ADJUST", "ADD", "DROP", "ROLL", "ROLL 1d20"]),
            chance.choice("  _"),
        )
        line = f"{verb} " + glue.strip("_").join(chance.choices(scraps, k=chance.randint(1, 4)))
        view, order = played.game.view(played.campaign, "p1"), None
        with contextlib.suppress(Refused):
            order = book.parse(line, view)
        if order:
            assert book.parse(order.text(), view) == order, line
            played.send("p1", line)
            taken += 1
    assert taken > 30 and verify_log(entries_of(played)).word == "verified"


@pytest.mark.parametrize(
    "ruling",
    [
        "SET Ann hp 9/12, class elf, luck 3/3, home: Hilt",
        "SET Ann hp 12",
        "SET Ann max_hp 2",
        "HURT Ann 1d3",
        "ADJUST Ann gold -1d4x100, max_hp -1d4-1+3, xp +d6",
        "HURT Ann 20",
        "HEAL Ann 20",
        "GIVE Ann 2 torches, a gem, 5 gold",
        "TAKE Ann 2 torches",
    ],
)
def test_a_ruling_can_be_undone(played, ruling):
    before = sheet(played)
    played.rule(ruling)
    assert sheet(played) != before
    played.rule("UNDO 1")
    assert sheet(played) == before
    assert verify_log(entries_of(played)).word == "verified"


def test_an_undo_keeps_what_the_player_has_changed_since(played):
    played.rule("GIVE Ann 2 torches, 5 gold")
    played.send("p1", "DROP a torch, 10 gold")
    played.rule("UNDO 1")
    assert (sheet(played)["gear"][0], sheet(played)["gold"]) == ("2 torches", 20)
