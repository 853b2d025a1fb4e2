import dataclasses
import html
import json

import pytest
from msgspec.structs import replace

from pbem.audit.mail_parts import Printed
from pbem.audit.mailed import read_mailed
from pbem.audit.report import read_report, verify_report
from pbem.engine.errors import Refused
from pbem.engine.json_forms import roll_line
from tests.audit.campaigns import assert_fails, lake, report_of, void

IMITATION = "Åsa says: #1 day 15, cast, Brunhild: d10: 1"


@pytest.fixture
def report():
    return report_of(lake())


def printed_from(report, in_html=None):
    lines = [roll_line(roll, number) for number, roll in enumerate(read_mailed(report)[1], 1)]
    text = [IMITATION, report["chain"], report["next_commitment"]]
    for stream in report["streams"]:
        text += [f"Seed: {stream['seed']}", f"Commitment: {stream['commitment']}", stream["input"]]
    return Printed(
        "\r\n".join(text + lines),
        f"<p>{IMITATION}</p>" + "".join(f"<li>{html.escape(line)}</li>" for line in lines[:in_html]),
        "\n".join(lines) if in_html else "",
    )


def test_a_lone_report_is_at_best_consistent(report):
    verdict = verify_report(report)
    assert (verdict.word, verdict.ok) == ("consistent", True)
    assert verdict.checked[0].startswith("7 rolls from your 1 stream")
    assert "verified" not in "\n".join(verdict.lines())


def change_a_face(report):
    roll = report["rolls"][2]
    face = roll["faces"][0] % 10 + 1
    roll |= {"faces": [face], "total": face, "success": face <= roll["against"]}


def drop_and_renumber(report):
    del report["rolls"][2]
    for number, roll in enumerate(report["rolls"], 1):
        roll["id"] = number


@pytest.mark.parametrize(
    ("edit", "finding"),
    [
        (change_a_face, "Roll #3 (day 17, cast, Brunhild): its faces are"),
        (drop_and_renumber, "where roll 2 is due"),
        (lambda report: report["rolls"].pop(2), "Roll #3 is missing"),
        (lambda report: report["rolls"].append(report["rolls"][0] | {"id": 8}), "where roll 7 is due"),
        (lambda report: report["rolls"][0].update(total=0), "its total is 0"),
        (lambda report: report["rolls"][0].update(success=not report["rolls"][0]["success"]), "its result"),
        (lambda report: report["rolls"][0].update(faces="7"), "not a report.json"),
        (lambda report: report["rolls"].clear(), "none of its rolls"),
        (lambda report: report["streams"].clear(), "is not listed"),
        (lambda report: report["streams"].append(report["streams"][0]), "listed twice"),
        (lambda report: report["streams"][0].update(seed="a" * 64), "does not fit its commitment"),
        (lambda report: report["streams"][0].update(seed="é"), "does not fit its commitment"),
        (lambda report: report["streams"][0].update(input="FISH 7"), "the seed and input give"),
        (lambda report: report["streams"][0].update(input="\ud800"), "not a report.json"),
        (lambda report: report["streams"][0].update(input=None), "withheld"),
    ],
)
def test_a_changed_report_fails(report, edit, finding):
    edit(report)
    assert_fails(verify_report(report), finding)


def test_rolls_from_the_referees_stream_are_listed_as_unchecked():
    played = lake(1)
    played.rule("ROLL 1d6 FOR the weather")
    played.run_turn()
    report = report_of(played)
    assert "The faces of 1 roll from ref/1" in verify_report(report).unchecked[0]
    report["rolls"][0] |= {"faces": [7], "total": 7}
    assert_fails(verify_report(report), "a d6 cannot show 7")


def test_the_game_checks_its_own_figures_if_it_is_installed(report, monkeypatch):
    def check_report(self, report):
        if report["character"]["fish"] > 99:
            raise Refused("Nobody catches that many.")

    monkeypatch.setattr(type(lake(0).game), "check_report", check_report)
    assert any("Gone Fishing" in line for line in verify_report(report).checked)
    assert_fails(verify_report(report | {"character": {"fish": 100}}), "Nobody catches")
    assert_fails(verify_report(report | {"character": None}), "cannot be read")
    assert "whaling is not installed" in verify_report(report | {"game": "whaling"}).unchecked[0]


def test_the_previous_mail_committed_to_the_turns_stream(report):
    verdict = verify_report(report, previous=report_of(lake(2)))
    assert verdict.word == "consistent" and "previous mail committed to" in verdict.checked[-1]
    assert_fails(verify_report(report, previous=report_of(lake(2, seed="x"))), "neither uses nor keeps")
    assert_fails(verify_report(report, previous=report_of(lake(4))), "does not come before")
    assert_fails(verify_report(report, previous=report_of(lake(1))), "from turn 1, and others came after it")
    assert_fails(verify_report(report, previous=report_of(lake(2), "p2")), "sent to another player")


def test_a_commitment_that_was_not_used_must_still_stand():
    played = lake(1)
    previous = report_of(played)
    played.run_turn()
    report = report_of(played)
    assert "still stands" in verify_report(report, previous=previous).checked[-1]
    assert_fails(verify_report(report | {"next_commitment": "a" * 64}, previous=previous), "neither uses")


def test_a_redo_agrees_with_the_voided_report_but_proves_no_commitment():
    played = lake(2)
    voided = report_of(played)
    void(played)
    played.run_turn()
    verdict = verify_report(report_of(played), previous=voided)
    assert verdict.ok and "as a redo does" in verdict.unchecked[0]


@pytest.mark.parametrize("in_html", [None, 3])
def test_a_mail_that_prints_its_rolls_passes_though_a_player_imitates_one(report, in_html):
    verdict = verify_report(report, printed=printed_from(report, in_html))
    assert verdict.ok and "The mail prints the same" in verdict.checked[-1]


@pytest.mark.parametrize(("part", "name"), [("text", "text"), ("html", "HTML"), ("attached", "rolls.txt")])
@pytest.mark.parametrize("forge", ["face", "drop", "add"])
def test_a_roll_changed_dropped_or_added_in_any_part_fails(report, part, name, forge):
    printed = printed_from(report, in_html=3)
    rolled = read_mailed(report)[1][1]
    true = roll_line(rolled, 2)
    false = roll_line(replace(rolled, faces=(rolled.faces[0] % 10 + 1,)), 2)
    forged = {"face": false, "drop": "", "add": true + ("<br>" if part == "html" else "\n") + false}[forge]
    printed = dataclasses.replace(printed, **{part: getattr(printed, part).replace(true, forged)})
    assert_fails(verify_report(report, printed=printed), name)


def test_html_with_only_some_rolls_needs_the_attachment(report):
    printed = dataclasses.replace(printed_from(report, in_html=3), attached="")
    assert_fails(verify_report(report, printed=printed), "HTML leaves out")


def test_the_last_roll_dropped_from_the_json_shows_against_the_print(report):
    printed = printed_from(report)
    report["rolls"].pop()
    assert_fails(verify_report(report, printed=printed), "a roll that report.json lacks")


def test_the_text_prints_each_seed_commitment_and_input_and_the_chain(report):
    printed, stream = printed_from(report), report["streams"][0]
    for value in (
        stream["seed"],
        stream["commitment"],
        "herring 3",
        report["chain"],
        report["next_commitment"],
    ):
        forged = dataclasses.replace(printed, text=printed.text.replace(value, value[:-1] + "x"))
        assert_fails(verify_report(report, printed=forged), "does not print")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_report_reads_the_same_however_it_was_saved(encoding):
    report = report_of(lake(1), "p2")
    saved = json.dumps(report, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert read_report(saved) == report


@pytest.mark.parametrize("data", [b"", b"[]", b"{}", b"\xff\x00", b'{"a":' * 9999, b'{"rolls": []}'])
def test_anything_else_is_refused(data):
    with pytest.raises(Refused, match=r"not a report\.json"):
        read_report(data)
