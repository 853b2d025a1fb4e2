from pbem.engine.registry import find_game
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import on_both_databases


def test_a_ruling_is_in_force_at_once_and_shown_with_its_reason_to_those_affected(club):
    club.ok("rule", "vale", "set brun fish 12", "--why", "the net was full")
    assert club.character()["fish"] == 12
    assert "SET Brunhild fish 12 (reason: the net was full)" in club.last(ANN, "notice").text
    club.run_turn()
    assert "the net was full" in club.last(ANN, "report").text
    assert "the net was full" not in club.last(BOB, "report").text


def test_a_bad_ruling_changes_nothing_and_names_the_mend(club):
    refused = club.run("rule", "vale", "SET Brunhold fish 3", "--why", "test")
    assert (refused.status, "Did you mean Brunhild?" in refused.err) == (1, True)
    assert "Give a reason" in club.run("rule", "vale", "SET Brunhild fish 3", "--why", " ").err
    assert club.character()["fish"] == 0


def test_a_called_roll_reveals_its_seed_and_leaves_the_turns_commitment_alone(club):
    welcome = club.last(ANN, "welcome").report
    club.ok("rule", "vale", "ROLL 2d6 BY Brunhild FOR balance", "--why", "the boat rocks")
    notice = club.last(ANN, "notice")
    assert notice.report["streams"][0]["commitment"] == welcome["next_between_commitment"]
    assert notice.report["next_commitment"] == welcome["next_commitment"]
    assert club.ok("verify", notice.path).splitlines()[-1].startswith("consistent")


def test_an_open_roll_and_narration_reach_everyones_report_without_the_referees_seed(club):
    club.ok("rule", "vale", "ROLL 1d6 FOR the weather", "--why", "spring")
    club.ok("rule", "vale", "NARRATE It rains frogs.", "--why", "the roll")
    club.run_turn()
    report = club.last(BOB, "report")
    assert "It rains frogs." in report.text and "for the weather" in report.text
    assert [stream["seed"] for stream in report.report["streams"] if stream["id"].startswith("ref")] == [None]
    club.ok("verify", report.path)


def test_orders_that_the_referee_entered_run_and_the_report_says_so(club):
    club.ok("rule", "vale", "ORDERS Osric BAIT fly; FISH 2", "--why", "he phoned")
    club.run_turn()
    report = club.last(BOB, "report")
    assert "The referee entered orders for you" in report.text
    assert report.report["streams"][0]["input"] == "BAIT fly\nFISH 2"


def test_a_house_rule_is_a_ruling_that_everyone_sees(club):
    club.ok("campaign", "set", "vale", "days", "3", "--why", "shorter weeks")
    club.run_turn()
    assert club.show()["day"] == 4
    assert "HOUSE days 3 (reason: shorter weeks)" in club.last(BOB, "report").text
    assert "whole number from 1 to 60" in club.run("campaign", "set", "vale", "days", "many").err


def test_content_enters_the_log_so_that_losing_the_file_changes_nothing(swords_club, tmp_path):
    file = tmp_path / "more.toml"
    file.write_text('foes = ["Mire Imp: AC 6, HD 1, Att 1 x claw (1d3), ML 8"]\n')
    swords_club.run_turn()
    said = swords_club.ok("adventure", "add", "vale", file, "--why", "a new neighbour")
    assert 'Every player will read your reason, "a new neighbour"' in " ".join(said.split())
    file.unlink()
    assert "Mire Imp" in swords_club.ok("odds", "mire imp", "--campaign", "vale")
    swords_club.run_turn()
    assert "a new neighbour" in swords_club.last(ANN, "report").text
    digest = " ".join(swords_club.last(REFEREE, "digest").text.split())
    assert "a new neighbour" in digest and "was loaded" not in digest
    assert swords_club.ok("verify", "vale").splitlines()[-1].startswith("verified")


@on_both_databases
def test_newer_rules_take_over_and_verify_says_what_it_could_not_check(club, monkeypatch):
    club.send(ANN, "FISH 7")
    club.run_turn()
    monkeypatch.setattr(find_game("fishing"), "rules_version", 2)
    club.run_turn()
    verdict = club.ok("verify", "vale")
    assert "Not checked" in verdict and verdict.splitlines()[-1].startswith("consistent")
    deadline = club.deadline
    monkeypatch.undo()
    (failure,) = club.tick(deadline).failures
    assert "version 2 of the fishing rules" in failure


def test_a_death_by_mistake_can_be_undone(swords_club):
    club, whole = swords_club, swords_club.character()["max_swd"]
    for _ in range(2):
        club.ok("rule", "vale", "HURT Brunhild 30", "--why", "a slip")
    assert not club.character()["alive"]
    club.ok("rule", "vale", "REVIVE Brunhild", "--why", "I meant the ogre")
    club.send(ANN, "REST 1")
    club.run_turn()
    assert (club.character()["alive"], club.character()["swd"]) == (True, whole)
    club.ok("verify", club.last(ANN, "report").path)
    club.ok("verify", "vale", "--against", club.last(ANN, "report").path)
    assert "is alive" in club.run("rule", "vale", "REVIVE Brunhild", "--why", "twice").err
