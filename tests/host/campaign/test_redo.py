import json
from datetime import timedelta

import pytest
from pbem_fishing import Fishing

from pbem.games.swords.game import Swords
from pbem.host.campaign.turns import resolve
from pbem.host.core.sitting import sit
from tests.club import ANN, BOB
from tests.host.replies import confirm, on_both_databases

CY = "cy@example.org"


def play_a_turn(club):
    club.send(ANN, "FISH 7\nLUCK otter")
    club.run_turn()


@pytest.fixture
def played(club):
    return club.once(play_a_turn)


def casts(report):
    return [roll["faces"] for roll in report["rolls"] if roll["purpose"] == "cast"]


@on_both_databases
def test_a_redo_runs_on_the_same_dice_after_the_rulings_made_since(played):
    first = played.last(ANN, "report").report
    played.ok("rule", "vale", "SET Brunhild fish 100", "--why", "miscounted")
    played.ok("turn", "redo", "vale", "--why", "the tally was wrong")
    second = played.last(ANN, "report").report
    assert (second["turn"], casts(second), second["streams"][0]) == (1, casts(first), first["streams"][0])
    assert second["character"]["fish"] == 100 + first["character"]["fish"]
    assert second["next_commitment"] == first["next_commitment"]
    notice = played.last(BOB, "notice").text
    assert "the tally was wrong" in notice and "SET Brunhild fish 100" in notice
    assert played.ok("verify", "vale").splitlines()[-1].startswith("verified")


def test_word_of_a_redo_goes_ahead_of_its_report_which_has_a_subject_of_its_own(played):
    played.ok("turn", "redo", "vale", "--why", "again")
    played.run_turn()
    assert [mail.subject.removeprefix("[vale] ") for mail in played.mails(ANN)[-4:]] == [
        "Report for turn 1: Brunhild",
        "Turn 1 is voided",
        "Report for turn 1: Brunhild (redone)",
        "Report for turn 2: Brunhild",
    ]
    assert [mail.subject.endswith("(redone)") for mail in played.mails(kind="digest")] == [False, True, False]


def test_a_redo_keeps_later_orders_and_can_be_done_again(played):
    played.send(ANN, "FISH 2\nDO wave\nSAY hello")
    for _ in range(2):
        played.ok("turn", "redo", "vale", "--why", "again")
        assert played.character()["orders"] == ["FISH 2", "DO wave"]
    assert [question["id"] for question in played.show()["questions"]] == [1]
    played.run_turn()
    assert played.last(BOB, "report").text.count("Brunhild says: hello") == 1
    assert played.ok("verify", "vale").splitlines()[-1].startswith("verified")


def test_a_reopened_turn_runs_on_the_next_streams(played):
    first = played.last(ANN, "report").report
    played.send(ANN, "FISH 2")
    played.ok("turn", "redo", "vale", "--why", "lost orders", "--reopen")
    assert (played.show()["turn"], played.character()["orders"]) == (1, ["FISH 7"])
    assert "had closed" not in played.send(BOB, "FISH 1").text
    played.run_turn()
    mail = played.last(ANN, "report")
    assert mail.report["streams"][0]["commitment"] == first["next_commitment"]
    assert "committed after its input was written" in mail.text
    assert played.character()["orders"] == ["FISH 2"]
    assert played.ok("verify", "vale").splitlines()[-1].startswith("verified")


def test_voided_rolls_stay_in_the_log(played):
    played.ok("turn", "redo", "vale", "--why", "again")
    rolls = json.loads(played.ok("rolls", "vale", "--format", "json", "--purpose", "cast"))["rolls"]
    assert [roll["voided"] for roll in rolls] == [True] * 7 + [False] * 7


def test_a_redo_cancels_the_turns_unsent_mail(club):
    club.wait(hours=1)
    with sit(club.host, "vale", club.now) as sitting:
        resolve(sitting, club.now)
    club.ok("turn", "redo", "vale", "--why", "too soon", "--reopen")
    club.tick(club.now + timedelta(minutes=1))
    assert not club.mails(kind="report") and not club.mails(kind="digest")


def test_a_secret_ruling_is_owned_up_to_but_not_shown(played):
    played.ok("rule", "vale", "ROLL SECRET 1d6 FOR the pike", "--why", "a hungry pike")
    played.ok("turn", "redo", "vale", "--why", "again")
    notice = played.last(ANN, "notice").text
    assert "A private ruling: ROLL" in notice and "pike" not in notice


def redo(club, *options):
    result = club.run("turn", "redo", "vale", "--why", "again", *options)
    assert result.status == 0, result.err
    assert club.ok("verify", "vale").splitlines()[-1].startswith("verified")
    return result.out + result.err


def statuses(club):
    return {
        each["address"]: each["status"] for each in json.loads(club.ok("player", "list", "vale", "--json"))
    }


@pytest.mark.parametrize("options", [(), ("--reopen",)])
@pytest.mark.parametrize("character", [(), ("--character", "Maud")])
def test_one_who_quit_and_was_added_again_still_plays(played, options, character):
    confirm(played, ANN, "QUIT")
    played.ok("player", "add", "vale", ANN, *character)
    redo(played, *options)
    assert statuses(played)[ANN] == "playing"
    assert [each["name"] for each in played.show()["characters"] if each["alive"]] == [
        "Osric",
        *character[1:],
    ]


def test_one_who_has_quit_gets_no_mail_from_a_redo(played):
    confirm(played, ANN, "QUIT")
    before = played.mails(ANN)
    redo(played)
    assert (played.mails(ANN), statuses(played)[ANN]) == (before, "left")


def test_a_newcomer_keeps_his_character_and_orders_and_gets_no_report_of_the_turn(played):
    played.ok("player", "add", "vale", CY, "--character", "Maud")
    played.send(CY, "FISH 2")
    played.ok("rule", "vale", "SET Maud fish 9", "--why", "a gift")
    before = played.character("Maud")
    for _ in range(2):
        assert "not carried over" not in redo(played)
        assert played.character("Maud") == before
    assert not played.mails(CY, "report") and "Maud stays" in played.last(CY).text
    rolls = json.loads(played.ok("rolls", "vale", "--format", "json", "--actor", "Maud"))["rolls"]
    assert [roll["voided"] for roll in rolls] == [False]


def with_a_falling_bell(monkeypatch):
    """It kills Brunhild in turn 1, unless the house rule overflow_kills is on."""
    resolve_turn = Swords.resolve

    def resolve_and_fall(table, orders):
        resolve_turn(table, orders)
        if not table.campaign.settings["overflow_kills"] and table.campaign.turn == 1:
            Swords().retire(table, "Brunhild")

    monkeypatch.setattr(Swords, "resolve", staticmethod(resolve_and_fall))


@pytest.fixture
def bereaved(swords_club, monkeypatch):
    """Brunhild is dead, and Ann has made Bru."""
    with_a_falling_bell(monkeypatch)
    swords_club.run_turn()
    swords_club.send(ANN, "CREATE Bru\nTAG flame\nREST 2")
    swords_club.ok("rule", "vale", "GIVE Bru 50 gold", "--why", "a legacy")
    return swords_club


def test_a_dead_players_new_fighter_stands_if_the_old_one_falls_again(bereaved):
    before = bereaved.character("Bru")
    assert "not carried over" not in redo(bereaved)
    assert bereaved.character("Bru") == before and before["orders"] == ["REST 2"]
    assert "need not send CREATE again" in " ".join(bereaved.last(ANN).text.split())


@pytest.mark.parametrize("options", [(), ("--reopen",)])
def test_he_is_told_when_the_old_one_lives_and_gains_no_fresh_rolls(bereaved, options):
    arms = bereaved.character("Bru")["max_swd"]
    bereaved.ok("rule", "vale", "HOUSE overflow_kills true", "--why", "the bell missed")
    said = redo(bereaved, *options)
    old = bereaved.character("Brunhild")
    assert [each["name"] for each in bereaved.show()["characters"]] == ["Brunhild", "Osric"]
    assert (old["alive"], old["orders"], old["gold"]) == (True, [], 30)
    told = " ".join(bereaved.last(ANN).text.split())
    assert "Brunhild is alive again" in told and "Bru is unmade" in told
    for dropped in ("CREATE Bru", "TAG flame", "REST 2", "GIVE 50 gold TO Bru"):
        assert f'"{dropped}" was not carried over' in told and dropped in said
    confirm(bereaved, ANN, "RETIRE")
    bereaved.send(ANN, "CREATE Gudrun")
    assert bereaved.character("Gudrun")["max_swd"] == arms
    assert json.loads(bereaved.ok("rolls", "vale", "--format", "json", "--actor", "Gudrun"))["rolls"] == []


def test_a_fighter_who_retired_and_was_revived_stays_revived(swords_club):
    swords_club.run_turn()
    confirm(swords_club, ANN, "RETIRE")
    swords_club.ok("rule", "vale", "REVIVE Brunhild", "--why", "she thought better of it")
    redo(swords_club)
    assert swords_club.character()["alive"]


def test_a_player_is_told_when_his_order_is_rolled_again(empty_club):
    club = empty_club.started("backswords")
    club.ok("rule", "vale", "BENE Brunhild", "--why", "she started it")
    club.run_turn()
    club.send(ANN, "BENE 1d100")
    said = redo(club)
    _, again = json.loads(club.ok("rolls", "vale", "--format", "json", "--purpose", "bene"))["rolls"]
    for told in (said, " ".join(club.last(ANN).text.split())):
        assert '"BENE 1d100" was rolled again.' in told and f"again: {again['total']}." in told


def test_an_upgrade_is_not_called_a_ruling(swords_club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Swords, "rules_version", 1)
        swords_club.ok("campaign", "new", "old")
        swords_club.ok("player", "add", "old", CY, "--character", "Maud")
        swords_club.ok("turn", "run", "old", 1)
    swords_club.ok("turn", "redo", "old", "--why", "again")
    assert "rulings" not in swords_club.last(CY, "notice").text
    assert "The rules have been corrected" in swords_club.last(CY, "report").text


def test_players_are_told_when_a_redo_runs_under_new_rules(played, monkeypatch):
    redo(played)
    assert "rules have changed" not in played.last(BOB, "notice").text
    monkeypatch.setattr(Fishing, "rules_version", 2)
    monkeypatch.setattr(Fishing, "oldest_rules", 1)
    redo(played)
    assert "The rules have changed since it first ran" in " ".join(played.last(BOB, "notice").text.split())


def text_to(club, address):
    return " ".join(club.last(address).text.split())


def test_a_newcomer_is_told_when_a_ruling_on_him_is_rolled_again(swords_club):
    swords_club.run_turn()
    swords_club.ok("player", "add", "vale", CY, "--character", "Maud")
    swords_club.ok("rule", "vale", "HURT Maud 1d2", "--why", "a loose step")
    redo(swords_club)
    told = text_to(swords_club, CY)
    assert '"HURT Maud 1d2" was rolled again.' in told
    assert f"leaving {swords_club.character('Maud')['swd']}." in told
    assert "HURT" not in swords_club.last(BOB, "notice").text


def test_a_newcomer_is_told_of_a_reopened_turn_and_can_check_its_dice(played):
    played.ok("player", "add", "vale", CY, "--character", "Maud")
    redo(played, "--reopen")
    assert any("The turn is open again" in mail.text for mail in played.mails(CY, "notice"))
    played.send(CY, "FISH 2")
    played.run_turn()
    welcome, report = (played.last(CY, kind).path for kind in ("welcome", "report"))
    assert "the previous mail committed to" in played.ok("verify", report, "--previous", welcome)


def test_a_ruling_that_does_not_fit_before_the_turn_is_not_listed_as_made(swords_club, monkeypatch):
    with_a_falling_bell(monkeypatch)
    swords_club.run_turn()
    swords_club.ok("rule", "vale", "REVIVE Brunhild", "--why", "a miracle")
    redo(swords_club)
    assert "At the start of the turn: Brunhild is alive." in text_to(swords_club, ANN)
    assert "REVIVE" not in swords_club.last(BOB, "notice").text


def test_the_questions_of_an_unmade_fighter_go_with_him(bereaved):
    bereaved.send(ANN, "DO toll the bell")
    bereaved.ok("rule", "vale", "HOUSE overflow_kills true", "--why", "the bell missed")
    redo(bereaved)
    assert bereaved.show()["questions"] == []
    bereaved.send(ANN, "DO toll the bell")
    assert [question["character"] for question in bereaved.show()["questions"]] == ["Brunhild"]


def test_there_must_be_a_turn_to_redo(club):
    assert "no turn to redo" in club.run("turn", "redo", "vale", "--why", "again").err


def test_show_gives_a_past_turn_as_it_finally_ended(played):
    played.ok("rule", "vale", "SET Osric fish 5", "--why", "forgotten")
    played.ok("turn", "redo", "vale", "--why", "again")
    as_it_ended = played.show()
    played.ok("rule", "vale", "SET Osric fish 9", "--why", "later")
    for _ in range(4):
        played.run_turn()
    assert played.show("--turn", 1) == as_it_ended
    assert "has not been run" in played.run("show", "vale", "--turn", 6).err


def test_a_preview_stores_nothing_and_uses_no_real_dice(club, tmp_path):
    club.send(ANN, "FISH 7")
    before = club.ok("export", "vale", tmp_path / "log")
    assert "Brunhild" in club.ok("turn", "preview", "vale")
    assert club.ok("export", "vale", tmp_path / "log") == before
    commitment = club.last(ANN, "welcome").report["next_commitment"]
    club.run_turn()
    assert club.last(ANN, "report").report["streams"][0]["commitment"] == commitment


def test_what_the_referee_said_to_all_is_not_lost_with_the_voided_turn(played):
    played.ok("rule", "vale", "NARRATE A comet hangs low.", "--why", "an omen")
    played.ok("turn", "redo", "vale", "--why", "again")
    notice = played.last(BOB, "notice").text
    assert "A comet hangs low." in notice and "Orders for turn 1 are due" not in notice


def test_the_new_report_shows_the_orders_that_were_kept(played):
    played.send(ANN, "FISH 2")
    played.ok("turn", "redo", "vale", "--why", "again")
    assert played.last(ANN, "report").report["character"]["orders"] == ["FISH 2"]
    played.ok("verify", "vale", "--against", played.last(ANN, "report").path)
