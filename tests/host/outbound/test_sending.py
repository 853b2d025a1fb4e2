"""Sending through a server that fails."""

from datetime import timedelta

import pytest

from tests.club import ANN, BOB, REFEREE
from tests.host.replies import add_table, listed


@pytest.fixture
def smtp(club, scripted_smtp):
    add_table(club, "mail.smtp", scripted_smtp.settings())
    return scripted_smtp


def recipients(smtp):
    return [mail.recipient for mail in smtp.accepted]


def test_a_451_is_retried_after_a_wait_with_the_same_bytes_and_the_turn_runs_once(club, smtp):
    smtp.script("451 4.3.0 Later")
    club.run_turn()
    [waiting] = listed(club, "--status", "queued")
    club.tick()
    assert recipients(smtp) == [BOB, REFEREE]
    assert not club.tick(club.now + timedelta(minutes=2)).turns
    assert recipients(smtp) == [BOB, REFEREE, ANN]
    assert smtp.accepted[-1].raw.decode() == club.ok("mail", "show", waiting["id"], "--raw")


def test_a_550_fails_that_mail_alone_and_it_can_be_sent_on_to_a_mended_address(club, smtp):
    smtp.refused[ANN] = "550 5.1.1 No such user"
    club.run_turn()
    assert recipients(smtp) == [BOB, REFEREE, REFEREE]
    assert b"cannot be delivered" in smtp.accepted[-1].raw
    assert "1 mail to look at" in club.ok("doctor")
    club.ok("player", "set", "vale", ANN, "--email", "ann@example.net")
    club.ok("mail", "retry")
    assert (smtp.accepted[-1].recipient, b"Report for turn 1" in smtp.accepted[-1].raw) == (
        "ann@example.net",
        True,
    )


def test_retries_slow_down_and_stop_after_five_days(club, smtp):
    club.ok("campaign", "set", "vale", "reminder_hours", "0")
    smtp.refused[ANN] = "450 4.2.2 Mailbox full"
    club.run_turn()
    start = club.now
    for hours in (1, 24, 119):
        club.tick(start + timedelta(hours=hours))
        assert len(listed(club, "--status", "queued")) == 1
    club.tick(start + timedelta(hours=124))
    [failed] = listed(club, "--status", "failed")
    assert "Mailbox full" in failed["note"]
    assert recipients(smtp) == [BOB, REFEREE, REFEREE]


def test_a_daily_quota_makes_all_mail_wait_and_fails_none(club, smtp):
    smtp.script("550 5.4.5 Daily user sending limit exceeded")
    club.run_turn()
    club.tick(club.now + timedelta(minutes=30))
    assert recipients(smtp) == []
    club.tick(club.now + timedelta(hours=1))
    assert recipients(smtp) == [ANN, BOB, REFEREE]


def test_the_rate_limit_keeps_the_rest_for_the_next_day(club):
    club.configure("# max_per_day = 450", "max_per_day = 2")
    assert club.run_turn().sent == 2
    assert [club.tick(club.now + timedelta(hours=hours)).sent for hours in (23, 2)] == [0, 1]


def test_when_mail_is_down_the_alert_command_is_run_once_a_day_and_nothing_is_lost(club, smtp):
    club.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alerts.txt"')
    smtp.script(*["530 5.7.0 Authentication required"] * 2, at="MAIL")
    assert club.tick(club.deadline).failures
    assert club.run("tick").status == 1
    assert (club.home / "alerts.txt").read_text().count("mail cannot be sent") == 1
    club.tick()
    assert recipients(smtp) == [ANN, BOB, REFEREE, REFEREE]
