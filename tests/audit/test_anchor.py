import pytest

from pbem.audit.log import verify_log
from tests.audit.campaigns import Forgery, assert_fails, entries_of, lake, report_of, void


def test_a_report_proves_history_up_to_its_turn():
    played = lake(1)
    reports, seq = [report_of(played, "p1"), report_of(played, "p2")], len(played.log)
    played.run_turn()
    verdict = verify_log(entries_of(played), against=reports)
    assert verdict.word == "verified"
    assert verdict.checked[-1].startswith(
        f"History up to event {seq} is unchanged since the report of turn 1"
    )
    assert not any("end to end" in note for note in verdict.notes)


def test_a_welcome_serves_as_well():
    played = lake(1)
    played.join("Gudrun")
    assert verify_log(entries_of(played), against=[report_of(played, "p3")]).word == "verified"


def test_only_a_report_catches_a_log_played_again_from_other_seeds():
    forgery = Forgery(lake(seed="kinder dice"))
    assert forgery.verify().word == "verified"
    verdict = forgery.verify(against=[report_of(lake(2))])
    assert_fails(verdict, "from another campaign called rehearsal", "from its very start")
    assert "rewritten" not in verdict.failure and "cut short" not in verdict.failure


def test_a_log_that_has_the_reports_commitments_but_not_its_chain_was_rewritten():
    forgery = Forgery(lake())
    seq, _ = forgery.find("TurnEnded", turn=2)
    verdict = forgery.verify(against=[report_of(lake(2)) | {"chain": "0" * 64}])
    assert_fails(verdict, f"Event {seq} (TurnEnded, turn 2)", "rewritten")
    assert "another campaign" not in verdict.failure


def test_a_report_catches_whole_turns_cut_off():
    assert_fails(Forgery(lake(2)).verify(against=[report_of(lake(3))]), "cut short")


@pytest.mark.parametrize("reopened", [False, True])
def test_a_report_of_a_voided_turn_says_so(reopened):
    played = lake(2)
    first = report_of(played)
    void(played, reopened=reopened)
    voided_at = len(played.log)
    played.run_turn()
    verdict = verify_log(entries_of(played), against=[first, report_of(played)])
    assert verdict.checked[-2].endswith(f"later voided, by event {voided_at}.")
    assert verdict.ok and "voided" not in verdict.checked[-1]


@pytest.mark.parametrize(
    ("edit", "finding"),
    [
        (lambda report: report["rolls"][0].update(against=1), "in the log, but 1 in the report of turn 3"),
        (lambda report: report["rolls"][0].update(total=99), "total is"),
        (lambda report: report["rolls"].pop(), "leaves out this roll"),
        (lambda report: report.update(rolls=[], streams=[]), "leaves out this roll"),
        (lambda report: report["rolls"].append(report["rolls"][0]), "is not in the log"),
        (lambda report: report["streams"][0].update(input="FISH 1"), "(StreamRevealed, turn 3): input is"),
        (lambda report: report["streams"][0].update(id="p1/99"), "has not used"),
        (lambda report: report.update(next_commitment="a" * 64), "nobody's"),
        (lambda report: report.update(turn=2), "gives this event's hash"),
        (lambda report: report.update(campaign="other"), "from campaign other"),
        (lambda report: report.update(game="swords"), "another campaign called rehearsal, which plays"),
        (lambda report: report.pop("chain"), "not a report.json"),
    ],
)
def test_a_report_must_hold_the_rolls_and_streams_of_the_log(edit, finding):
    played = lake()
    report = report_of(played)
    edit(report)
    assert_fails(verify_log(entries_of(played), against=[report]), finding)
