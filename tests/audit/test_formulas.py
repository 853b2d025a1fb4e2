"""Each forgery keeps the total equal to faces plus modifiers, so that only the notation gives it away."""

import json

import pytest

from pbem.audit.report import verify_report
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal
from tests.audit.campaigns import Forgery, assert_fails, lake, report_of
from tests.club import ANN, Club, pbem

FORMS = ["4d6kh3", "3d6x10", "12d2!", "4dF", "2d6-1d4+1", "1d20+2 vs 15", "3x 2d8"]


def rolled(way):
    played = lake(0)
    for form in FORMS:
        if way == "in a plan":
            played.send("p1", f"ROLL {form} FOR fun")
        else:
            played.rule(f"ROLL {form}" + (" BY Brunhild" if way == "between turns" else ""))
    played.run_turn()
    return played


@pytest.fixture(scope="module", params=["in a plan", "between turns", "by the referee"])
def played(request):
    return rolled(request.param)


@pytest.fixture(scope="module", params=["in a plan", "between turns"])
def own(request):
    """On the reader's own dice."""
    return rolled(request.param)


def forged_report(played, notation, edit):
    report = report_of(played)
    roll = next(roll for roll in report["rolls"] if roll.get("notation") == notation)
    edit(roll)
    roll["total"] = sum(roll["faces"]) + sum(each["value"] for each in roll["modifiers"])
    return report


def forged_log(played, notation, edit):
    forgery = Forgery(played)
    seq, roll = forgery.find("Rolled", notation=notation)
    edit(roll)
    return forgery, f"Event {seq} (Rolled"


def drop_the_highest(roll):
    assert min(roll["faces"]) < max(roll["faces"])
    roll["modifiers"][0]["value"] = -max(roll["faces"])


def multiply_by_nine(roll):
    roll["modifiers"][0]["value"] = 8 * sum(roll["faces"])


def stop_exploding(roll):
    roll.update(sides=roll["sides"][:-1], faces=roll["faces"][:-1])


def explode_again(roll):
    roll.update(sides=[*roll["sides"], 2], faces=[*roll["faces"], 1])


def test_honest_rolls_are_verified_in_the_log_and_consistent_in_a_report(played):
    report = report_of(played)
    assert {roll.get("notation") for roll in report["rolls"]} >= {form.removeprefix("3x ") for form in FORMS}
    assert Forgery(played).verify(against=[report]).word == "verified"
    assert verify_report(report).word == "consistent"


@pytest.mark.parametrize(
    ("notation", "edit", "finding"),
    [
        ("4d6kh3", drop_the_highest, "but 4d6kh3 gives"),
        ("4d6kh3", lambda roll: roll.update(modifiers=[]), "its modifiers are none"),
        ("3d6x10", multiply_by_nine, "but 3d6x10 gives"),
        ("12d2!", stop_exploding, "not those that 12d2! throws"),
        ("12d2!", explode_again, "not those that 12d2! throws"),
        ("4dF", lambda roll: roll["modifiers"][0].update(value=-7), "gives -8 for Fate dice"),
        ("1d20+2 vs 15", lambda roll: roll.update(against=3, success=True), "not judged as"),
        ("4d6kh3", lambda roll: roll.update(notation="4d6r1"), "not as pbem writes it"),
    ],
)
def test_a_roll_that_belies_its_notation_fails(played, notation, edit, finding):
    assert_fails(verify_report(forged_report(played, notation, edit)), finding)
    forgery, place = forged_log(played, notation, edit)
    assert_fails(forgery.verify(), place)
    forgery.events[0]["game"] = "whaling"
    assert_fails(forgery.verify(), place, finding)


def keep_the_lowest(roll):
    drop_the_highest(roll)
    roll["notation"] = "4d6kl3"


def never_explode(roll):
    roll.update(sides=roll["sides"][:12], faces=roll["faces"][:12], notation="")


@pytest.mark.parametrize(
    ("notation", "edit"),
    [
        ("4d6kh3", keep_the_lowest),
        ("3d6x10", lambda roll: roll.update(modifiers=[], notation="")),
        ("12d2!", never_explode),
    ],
)
def test_a_notation_rewritten_to_fit_is_not_what_was_ordered(own, notation, edit):
    assert_fails(verify_report(forged_report(own, notation, edit)), "is not what was ordered")
    forgery, place = forged_log(own, notation, edit)
    assert_fails(forgery.verify(), place)


def test_the_last_repeat_cannot_be_left_out(played):
    report = report_of(played)
    assert report["rolls"].pop()["repeat"] == [3, 3]
    assert_fails(verify_report(report), "is one of 3, which are not all shown")


@pytest.mark.parametrize("change", [{"picked": 2}, {"picked": 9}, {"repeats": 10**9}])
def test_a_stored_order_cannot_differ_from_its_text(change):
    forgery = Forgery(rolled("between turns"))
    seq, act = forgery.find("RulingMade", -len(FORMS))
    act["ruling"]["args"]["dice"] |= change
    assert_fails(forgery.verify(), f"Event {seq} (RulingMade")


def test_a_bene_is_held_to_the_dice_that_it_named():
    played = Rehearsal(find_game("backswords"))
    played.join("Kit HEART 13 STOMACH 12 ARM 11 TONGUE 10 MIND 9 EYE 8")
    played.rule("BENE Kit")
    played.send("p1", "BENE 4d6k3 haggling")
    assert verify_report(report_of(played)).ok and Forgery(played).verify().word == "verified"
    assert_fails(verify_report(forged_report(played, "4d6kh3", keep_the_lowest)), "asks for 4d6kh3")


def test_a_roll_from_an_earlier_turns_plan_is_listed_as_unchecked():
    played = Rehearsal(find_game("swords"))
    played.join("Brunhild")
    played.send("p1", "IF GOLD >= 0 THEN ROLL 4dF ELSE ROLL 2d6!", "REST 9", "ROLL 4d6kh3")
    played.run_turn()
    assert "The dice and modifiers of 1 roll are those ordered." in verify_report(report_of(played)).checked
    played.run_turn()
    verdict = verify_report(report_of(played))
    assert verdict.ok and "a plan from an earlier turn" in verdict.unchecked[0]
    assert_fails(verify_report(forged_report(played, "4d6kh3", drop_the_highest)), "but 4d6kh3 gives")


def test_rolls_ordered_by_mail_are_checked_from_the_mailed_report(tmp_path):
    with Club(tmp_path / "club").started("swords") as club:
        club.send(ANN, "\n".join(f"Roll {form}" for form in [*FORMS, "3d6!"]))
        club.run_turn()
        mail = club.last(ANN, "report")
        assert club.ok("verify", "vale", "--against", mail.path).splitlines()[-1].startswith("verified")
    assert pbem("verify", mail.path).out.splitlines()[-1].startswith("consistent")
    report = mail.report
    rolls = {roll.get("notation"): roll for roll in report["rolls"]}
    assert "3d6!" in rolls
    rolls["4d6kh3"].update(modifiers=[], total=sum(rolls["4d6kh3"]["faces"]))
    (tmp_path / "report.json").write_text(json.dumps(report))
    forged = pbem("verify", tmp_path / "report.json")
    assert forged.status == 1 and "but 4d6kh3 gives" in " ".join(forged.out.split())
