import copy

import pytest

from pbem.audit.report import verify_report
from pbem.engine.errors import Refused
from pbem.engine.streams import StreamRevealed
from tests.audit.campaigns import Forgery, assert_fails, report_of
from tests.games.tabletop.tables import ANN_OF_BX, table, told


@pytest.fixture
def played():
    return table("bx", ANN_OF_BX)


def inputs(played):
    return [event.input for event in played.log if isinstance(event, StreamRevealed)]


@pytest.mark.parametrize(
    ("order", "result"),
    [
        ("ROLL 1d20+str FOR the door", "1d20+2[str_mod] for the door: 6"),
        ("ROLL d20 + Strength - dex + 1", "1d20+2[str_mod]+1[-dex_mod]+1: 8"),
        ("ROLL 1d20+str_score vs 21", "1d20+16[str_score] vs 21: 20 (failure)"),
        ("ROLL 1d20 under dex-3", "1d20 <= 4[dex-3]: 4 (success)"),
        ("TEST dex+4", "1d20+4 <= 7[dex] for dex test: 8 (failure)"),
        ("ROLL attack+1 vs 7 adv", "2d20kh1+2[str_mod]+1 vs 7 for attack: 7 (success)"),
        ("ROLL save poison", "1d20 vs 12[death] for death save: 4 (failure)"),
        ("ROLL open doors", "1d6 <= 4[open_doors] for doors: 4 (success)"),
        ("ROLL damage", "1d6+2[str_mod] for damage: 6"),
        ("ROLL -str+1d6", "1d6-2[-str_mod]: 2"),
        ("ROLL 2d6-L stealth", "2d6dl1 for stealth: 4"),
    ],
)
def test_a_roll_uses_the_sheet(played, order, result):
    played.script("asked-roll", 4, 1)
    assert told(played, order) == [f"Ann rolls {result}."]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("ROLL 1d20+strr", "Did you mean str"),
        ("ROLL 1d20-dexx", "not understood"),
        ("ROLL 1d20+5[str_mod]", "str_mod is 2, not 5"),
        ("ROLL 1d20 under 19[dex]", "dex is 7, not 19"),
        ("ROLL 1d20+class", "holds no dice"),
        ("ROLL 1d20+str*2", "Multiply"),
        ("ROLL 5d10 hits 11", "a face that the die can show"),
        ("ROLL save", "Say which field"),
        ("ROLL atack", "Did you mean attack"),
    ],
)
def test_a_refused_roll_uses_no_dice(played, order, why):
    with pytest.raises(Refused, match=why):
        played.send("p1", order)
    assert inputs(played) == []


def test_a_mails_rolls_share_a_stream_unless_a_change_must_come_between(played):
    played.send("p1", "ROLL attack", "ADJUST hp -1", "ROLL 1d6", "SET str 18", "ROLL attack")
    assert inputs(played) == ["ROLL 1d20+2[str_mod] FOR attack; ROLL 1d6", "ROLL 1d20+3[str_mod] FOR attack"]


def test_a_lone_report_pins_the_fields_and_every_roll(played):
    played.send("p1", "ROLL 1d20+str", "ROLL 1d20+str", "TEST dex")
    report = report_of(played)
    assert verify_report(report).word == "consistent"
    raised, short, easier = (copy.deepcopy(report) for _ in range(3))
    raised["rolls"][0] |= {
        "notation": "1d20+3[str_mod]",
        "modifiers": [{"why": "str_mod", "value": 3}],
        "total": report["rolls"][0]["total"] + 1,
    }
    short["rolls"].pop()
    easier["rolls"][2] |= {"notation": "1d20 <= 20[dex]", "against": 20, "success": True}
    assert_fails(verify_report(raised), "Roll #1", "not what was ordered")
    assert_fails(verify_report(short), "asks for 3 rolls, not 2")
    assert_fails(verify_report(easier), "Roll #3", "not what was ordered")


def test_the_log_holds_a_rolls_fields_to_the_sheet(played):
    played.send("p1", "SET str 18", "ROLL 1d20+str")
    forgery = Forgery(played)
    assert forgery.verify().word == "verified"
    order = forgery.find("OrderPerformed", 1)[1]["order"]
    order["text"], order["args"]["edits"]["each"][0]["value"] = "SET str 3", 3
    forgery.find("NumberChanged")[1]["now"] = 3
    assert_fails(forgery.verify(), "str_mod is -3, not 3")
