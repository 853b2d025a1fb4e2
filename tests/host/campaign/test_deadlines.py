"""The life of a campaign round its deadlines."""

import json
from datetime import timedelta

import pytest

from tests.club import ANN, BOB, REFEREE
from tests.host.replies import on_both_databases


@on_both_databases
def test_a_turn_runs_at_its_deadline_and_not_before(club):
    club.send(ANN, "FISH 3")
    deadline = club.deadline
    assert not club.tick(deadline - timedelta(seconds=1)).turns
    assert club.tick(deadline).turns == [("vale", 1)]
    assert (club.show()["turn"], club.show()["day"], club.deadline) == (2, 8, deadline + timedelta(weeks=1))
    assert [
        roll["day"] for roll in club.last(ANN, "report").report["rolls"] if roll["purpose"] == "cast"
    ] == [1, 2, 3]


def test_a_plan_carries_over_and_silence_continues_it(club):
    club.send(ANN, "FISH 10")
    club.run_turn()
    assert club.character()["orders"] == ["FISH 3"]
    club.run_turn()
    report = club.last(ANN, "report").report
    assert [roll["day"] for roll in report["rolls"]] == [8, 9, 10]
    assert report["streams"][0]["input"] == ""


@on_both_databases
def test_after_an_outage_one_turn_runs_with_the_orders_that_came_in_time(club):
    deadline = club.deadline
    for sender, arrived in ((ANN, deadline - timedelta(minutes=1)), (BOB, deadline + timedelta(minutes=1))):
        club.drop(club.letter(sender, "FISH 2", written=arrived), arrived)
    assert club.tick(deadline + timedelta(days=27)).turns == [("vale", 1)]
    assert not club.tick().turns
    assert club.deadline == deadline + timedelta(weeks=5)
    assert club.last(ANN, "report").report["streams"][0]["input"] == "FISH 2"
    assert club.character("Osric")["orders"] == ["FISH 2"]
    assert "counts for turn 2" in club.last(BOB, "receipt").text.splitlines()[0]


@on_both_databases
def test_only_those_without_orders_get_a_reminder_and_only_one(club):
    club.send(ANN, "FISH 3")
    deadline = club.deadline
    for hours in (25, 23, 22, 1):
        club.tick(deadline - timedelta(hours=hours))
        assert [mail.to for mail in club.mails(kind="reminder")] == ([BOB] if hours < 24 else [])
    club.ok("turn", "extend", "vale", "--days", "3")
    club.tick(club.deadline - timedelta(hours=1))
    assert len(club.mails(kind="reminder")) == 1


def test_the_turn_runs_early_a_little_after_all_are_ready(club):
    club.send(ANN, "FISH 1\nREADY")
    assert not club.tick(club.now + timedelta(hours=1)).turns
    assert "Everyone is ready" in club.send(BOB, "READY").text
    assert not club.tick(club.now + timedelta(minutes=5)).turns
    assert club.tick(club.now + timedelta(minutes=5)).turns == [("vale", 1)]
    assert not club.tick(club.now + timedelta(hours=1)).turns
    assert club.deadline - club.now >= timedelta(days=3.5)


def test_wait_takes_back_ready(club):
    club.send(ANN, "READY")
    club.send(BOB, "READY")
    club.send(ANN, "WAIT")
    assert not club.tick(club.now + timedelta(hours=1)).turns


@on_both_databases
def test_an_absent_player_is_not_reminded_awaited_or_put_on_leave(club):
    club.ok("campaign", "set", "vale", "missed_turns", "1")
    club.send(BOB, "AWAY UNTIL 1 April")
    club.send(ANN, "READY")
    assert club.tick(club.now + timedelta(minutes=10)).turns
    for _ in range(2):
        club.tick(club.deadline - timedelta(hours=2))
        club.run_turn()
    assert not club.mails(BOB, "reminder")
    assert len(club.mails(BOB, "report")) == 3


def test_a_silent_player_is_warned_put_on_leave_and_comes_back_by_any_reply(club):
    for _ in range(5):
        club.send(ANN, "FISH 1")
        club.run_turn()
    reports = club.mails(BOB, "report")
    assert ["will put you on leave" in report.text for report in reports] == [False, False, True, False]
    assert "now on leave" in reports[-1].text
    assert "Welcome back" in club.send(BOB, "hello again").text
    club.run_turn()
    assert club.last(BOB, "report").report["turn"] == 6


def test_an_extension_is_told_to_all_and_takes_in_mail_that_was_late(club):
    first = club.deadline
    club.now = first + timedelta(hours=1)
    club.drop(club.letter(ANN, "FISH 2"))
    club.ok("turn", "extend", "vale", "--until", "2027-01-10T12:00")
    assert not club.tick().turns
    assert "Sunday 10 January 2027, 12:00" in club.last(BOB).text
    assert (club.show()["turn"], club.character()["orders"]) == (1, ["FISH 2"])
    assert "future" in club.run("turn", "extend", "vale", "--until", "2027-01-09").err


@on_both_databases
def test_a_paused_campaign_takes_orders_and_resumes_with_time_to_spare(club):
    club.ok("campaign", "pause", "vale")
    club.wait(days=30)
    assert club.send(ANN, "FISH 2").kind == "receipt"
    assert club.show()["turn"] == 1
    club.ok("campaign", "resume", "vale")
    assert not club.tick().turns
    assert club.deadline - club.now >= timedelta(days=3.5)
    assert "resumes in turn 1" in club.last(BOB).subject


def test_turn_run_takes_waiting_mail_and_refuses_any_turn_but_the_open_one(club):
    club.drop(club.letter(ANN, "FISH 2"))
    assert "is not open" in club.run("turn", "run", "vale", 2).err
    club.ok("turn", "run", "vale", 1)
    assert club.last(ANN, "report").report["streams"][0]["input"] == "FISH 2"
    again = club.run("turn", "run", "vale", 1)
    assert (again.status, "has run already" in again.err, club.show()["turn"]) == (1, True, 2)


def test_a_turn_is_held_until_its_questions_are_answered(club):
    club.ok("campaign", "set", "vale", "hold_hours", "12")
    club.send(ANN, "DO look under the boat")
    assert not club.tick(club.deadline).turns
    assert "look under the boat" in club.last(REFEREE).text
    assert "delayed" in club.last(BOB).subject
    club.ok("rule", "vale", "ANSWER 1 Only a frog.", "--why", "asked")
    assert club.tick().turns
    assert "Only a frog." in club.last(ANN, "report").text
    assert "Only a frog." not in club.last(BOB, "report").text


@on_both_databases
def test_a_hold_runs_out(club):
    club.ok("campaign", "set", "vale", "hold_hours", "12")
    club.send(ANN, "DO look under the boat")
    club.tick(club.deadline)
    assert not club.tick(club.now + timedelta(hours=11)).turns
    assert club.tick(club.now + timedelta(hours=1)).turns
    assert "Question 1, from Brunhild" in club.last(REFEREE, "digest").text


def test_campaigns_share_a_mailbox_and_keep_their_own_clocks(club):
    club.ok(
        "campaign",
        "new",
        "pond",
        "--game",
        "fishing",
        "--deadline",
        "daily 06:00",
        "--timezone",
        "Asia/Tokyo",
    )
    in_vale = club.last(ANN)
    club.ok("player", "add", "pond", ANN, "--character", "Maud")
    club.send(ANN, "FISH 9")
    club.send(ANN, "FISH 2", answering=in_vale)
    assert club.tick(club.now + timedelta(days=1)).turns == [("pond", 1)]
    assert club.character()["orders"] == ["FISH 2"]
    assert club.show(campaign="pond")["characters"][0]["orders"] == ["FISH 2"]
    assert club.last(ANN, "report").report["campaign"] == "pond"


@on_both_databases
def test_a_new_schedule_moves_the_open_deadline(club):
    club.ok("campaign", "set", "vale", "deadline", "sun 09:00")
    club.ok("campaign", "set", "vale", "timezone", "berlin")
    assert club.show()["deadline"] == "2027-01-10T08:00:00Z"
    assert "Sunday 10 January 2027, 09:00 CET" in club.last(ANN).text


def test_an_announcement_reaches_every_player(club):
    club.ok("announce", "vale", "No turn at Easter.\nSorry!")
    assert all("No turn at Easter.\n\nSorry!" in club.last(player).text for player in (ANN, BOB))


def test_the_end_gives_players_the_referees_seeds_and_stops_the_turns(club):
    club.run_turn()
    club.ok("campaign", "end", "vale")
    (given,) = json.loads(club.last(ANN).sent.attachments["referee-seeds.json"])["streams"]
    logged = json.loads(club.ok("rolls", "vale", "--format", "json", "--purpose", "shoal"))["streams"]
    assert [given["seed"]] == [stream["seed"] for stream in logged]
    assert not club.tick(club.now + timedelta(weeks=2)).turns
    assert "has ended" in club.send(ANN, "FISH 1").text


def test_after_a_clock_that_ran_fast_setting_the_schedule_again_gives_the_coming_friday(club):
    friday = club.deadline
    club.tick(friday + timedelta(days=400))
    club.now = friday - timedelta(days=1)
    club.ok("campaign", "set", "vale", "deadline", "fri 18:00")
    assert club.deadline == friday
    assert "had closed" not in club.send(ANN, "FISH 3").text
    assert club.run_turn().turns == [("vale", 2)]


@pytest.mark.parametrize(("schedule", "hours"), [("fri 18:00", 0), ("fri 17:00", -1), ("wed 19:00", 121)])
def test_a_new_schedule_leaves_players_half_of_the_time_that_they_had(club, schedule, hours):
    friday = club.deadline
    club.now = friday - timedelta(days=2)
    club.ok("campaign", "set", "vale", "deadline", schedule)
    assert club.deadline == friday + timedelta(hours=hours)


@pytest.mark.parametrize(
    ("delay", "local"), [(["--days", 80], "18:00 CEST"), (["--hours", 80 * 24], "19:00 CEST")]
)
def test_days_added_over_a_clock_change_keep_the_hour(swords_club, delay, local):
    swords_club.ok("campaign", "set", "vale", "timezone", "Berlin")
    assert f"29 March 2027, {local}" in swords_club.ok("turn", "extend", "vale", *delay)
