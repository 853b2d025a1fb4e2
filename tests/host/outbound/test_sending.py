"""Sending through a server that fails."""

from datetime import timedelta

import pytest

from pbem.mail.outgoing import open_sent
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import add_table, listed, on_both_databases
from tests.web.desks import Referee


@pytest.fixture
def smtp(club, scripted_smtp):
    add_table(club, "mail.smtp", scripted_smtp.settings())
    return scripted_smtp


def recipients(smtp):
    return [mail.recipient for mail in smtp.accepted]


@on_both_databases
def test_a_451_is_retried_after_a_wait_with_the_same_bytes_and_the_turn_runs_once(club, smtp):
    smtp.script("451 4.3.0 Later")
    club.run_turn()
    [waiting] = listed(club, "--status", "queued")
    club.tick()
    assert recipients(smtp) == [BOB, REFEREE]
    assert not club.tick(club.now + timedelta(minutes=2)).turns
    assert recipients(smtp) == [BOB, REFEREE, ANN]
    assert smtp.accepted[-1].raw.decode() == club.ok("mail", "show", waiting["id"], "--raw")


@on_both_databases
def test_a_550_fails_that_mail_alone_and_it_can_be_sent_on_to_a_mended_address(club, smtp):
    smtp.refused[ANN] = "550 5.1.1 No such user"
    club.run_turn()
    assert recipients(smtp) == [BOB, REFEREE, REFEREE]
    assert b"cannot be delivered" in smtp.accepted[-1].raw
    assert "`pbem player set vale p1 --email NEW`" in open_sent(smtp.accepted[-1].raw).text.replace("\n", " ")
    assert f"It has not reached {ANN}" in club.ok("doctor")
    assert f"It has not reached {ANN}" in Referee(club).sign_in().read("/")
    club.ok("player", "set", "vale", "p1", "--email", "ann@example.net")
    assert "note   mail queue: The mail list (`pbem mail list`) has 1 mail to look at" in club.ok("doctor")
    club.ok("mail", "retry")
    [report] = [mail for mail in smtp.accepted if b"Subject: [vale] Report for turn 1: B" in mail.raw]
    assert (report.recipient, b"To: ann@example.net" in report.raw) == ("ann@example.net", True)
    assert listed(club, "--status", "failed") == []


@on_both_databases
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
    alerts = [open_sent(mail.raw).subject for mail in smtp.accepted[2:]]
    assert [subject.partition(ANN)[2] for subject in alerts] == [" is being put off", " cannot be delivered"]


def test_days_in_which_nothing_could_be_tried_do_not_use_up_a_mails_tries(club, smtp):
    club.ok("campaign", "pause", "vale")
    smtp.refused[ANN] = "451 4.3.0 Later"
    club.ok("announce", "vale", "Hello")
    club.tick(club.now + timedelta(days=6))
    smtp.refused.clear()
    club.tick(club.now + timedelta(hours=1))
    assert recipients(smtp).count(ANN) == 2


@on_both_databases
def test_when_mail_is_down_the_alert_command_is_run_once_a_day_and_nothing_is_lost(club, smtp):
    club.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alerts.txt"')
    smtp.script(*["530 5.7.0 Authentication required"] * 2, at="MAIL")
    assert club.tick(club.deadline).failures
    assert club.run("tick").status == 1
    assert (club.home / "alerts.txt").read_text().count("mail cannot be sent") == 1
    club.tick()
    assert recipients(smtp) == [ANN, BOB, REFEREE]
    club.ok("tick")


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("RCPT", "550 5.4.5 Daily user sending limit exceeded"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "451 4.7.1 Try again later"),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException"),
    ],
)
def test_whatever_is_said_of_one_players_mail_the_others_get_theirs_and_play_on(club, smtp, stage, reply):
    (smtp.refused if stage == "RCPT" else smtp.refused_at_data)[ANN] = reply
    for _ in range(3):
        club.run_turn()
    assert (recipients(smtp).count(BOB), ANN in recipients(smtp)) == (3, False)
    assert any(f"mail to {ANN}".encode() in mail.raw for mail in smtp.accepted)


@on_both_databases
def test_three_mails_that_read_as_a_limit_do_not_keep_a_fourth_waiting_for_good(club, smtp):
    for name in ("cy", "di"):
        club.ok("player", "add", "vale", f"{name}@example.org", "--character", name.title())
    smtp.refused = dict.fromkeys([ANN, BOB, "cy@example.org"], "550 5.4.5 Limit")
    smtp.accepted.clear()
    club.tick(club.deadline)
    club.tick(club.now + timedelta(hours=1))
    assert "di@example.org" in recipients(smtp)


def test_a_limit_is_not_hammered_however_much_mail_waits(club, smtp):
    for number in range(10):
        club.ok("player", "add", "vale", f"p{number}@example.org")
    smtp.always["DATA"], smtp.tried = "550 5.4.5 Daily user sending limit exceeded", 0
    club.tick(club.deadline)
    first = smtp.tried
    club.tick(club.now + timedelta(minutes=59))
    assert smtp.tried == first < 10


def test_a_wait_that_a_fast_clock_has_set_is_not_sat_out(club, smtp):
    smtp.script("451 4.3.0 Later")
    club.wait(days=400)
    club.ok("announce", "vale", "Hello")
    club.tick(club.now - timedelta(days=400))
    assert recipients(smtp) == [BOB, ANN]
