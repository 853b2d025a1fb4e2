"""A host that cannot send says so everywhere, and runs no turn until it can."""

import json
from datetime import timedelta

import pytest

from pbem.mail.outgoing import open_sent
from tests.club import ANN, BOB, REFEREE, Club
from tests.host.inbound.test_robots import bounce
from tests.host.replies import add_table, listed
from tests.mail.letters import Envelope, part
from tests.web.desks import VALE, Referee

WEEK, HOUR = timedelta(days=7), timedelta(hours=1)
GMAIL = "550 5.4.5 Daily user sending limit exceeded"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        made.started("fishing", "--set", "missed_turns=1")
        made.configure('# alert_command = "logger -t pbem"', 'alert_command = "cat >> alarms"')
        yield made


@pytest.fixture
def smtp(club, scripted_smtp):
    add_table(club, "mail.smtp", scripted_smtp.settings())
    return scripted_smtp


def subjects(smtp, to):
    return [open_sent(mail.raw).subject.partition("] ")[2] for mail in smtp.accepted if mail.recipient == to]


def statuses(club):
    return [player["status"] for player in json.loads(club.ok("player", "list", "vale", "--json"))]


def both_write(club):
    for player in (ANN, BOB):
        club.drop(club.letter(player, "STATUS"))


def limit_bounce(mail, sender="mailer-daemon@googlemail.com"):
    head = Envelope(sender, "game@example.org", f"Re: {mail.subject}", in_reply_to=mail.headers["Message-ID"])
    return head.round(part("You have reached a limit for sending mail. Your message was not sent."))


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("DATA", GMAIL),
        ("MAIL", GMAIL),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Failed to process message"),
        ("DATA", "554 6.6.0 Error sending message for delivery."),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user"),
        ("MAIL", "530 5.7.0 Authentication required"),
        ("DATA", "451 4.7.0 Too many messages"),
    ],
)
def test_while_the_provider_refuses_all_say_so_and_no_turn_runs_or_is_missed(club, smtp, stage, reply):
    both_write(club)
    club.tick()
    smtp.always[stage] = reply
    assert club.tick(club.deadline).turns == [("vale", 1)]
    club.wait(hours=1)
    said = club.run("tick"), club.run("doctor")
    assert [(each.status, reply[:9] in each.err) for each in said] == [(1, True), (1, True)]
    assert reply[:9] in (club.home / "alarms").read_text()
    referee = Referee(club).sign_in()
    assert reply[:9] in referee.read(VALE)
    for weeks in (1, 1, 4):
        done = club.tick(club.now + weeks * WEEK)
        assert (done.turns, "waits for the last reports" in done.failures[-1]) == ([], True)
    assert statuses(club) == ["playing", "playing"]

    smtp.always.clear()
    assert club.tick(club.now + 5 * HOUR).failures == []
    assert subjects(smtp, ANN)[1:] == ["Report for turn 1: Brunhild", "New deadline for turn 2"]
    assert subjects(smtp, REFEREE) == ["Referee's digest for turn 1", "New deadline for turn 2"]
    assert WEEK / 2 < club.deadline - club.now <= WEEK
    assert club.tick().turns == []
    club.ok("doctor")
    assert "cannot be sent" not in referee.read("/")
    assert club.run_turn().turns == [("vale", 2)]


def test_a_limit_met_halfway_through_the_reports_holds_the_turn_too(club, smtp):
    both_write(club)
    club.tick()
    smtp.script(None)
    smtp.always["DATA"] = GMAIL
    club.tick(club.deadline)
    assert club.tick(club.now + WEEK).turns == []
    assert (subjects(smtp, ANN)[-1], subjects(smtp, BOB)[-1]) == (
        "Report for turn 1: Brunhild",
        "Receipt for turn 1",
    )


def test_reports_that_are_a_day_late_leave_the_deadline_alone(club, smtp):
    smtp.always["DATA"] = GMAIL
    club.tick(club.deadline)
    deadline = club.deadline
    smtp.always.clear()
    club.tick(club.now + timedelta(days=1))
    assert (club.deadline, subjects(smtp, ANN)) == (deadline, ["Report for turn 1: Brunhild"])


@pytest.mark.parametrize("reply", [GMAIL, "554 5.7.1 This account is suspended"])
def test_the_referee_may_play_on_and_then_nobody_has_missed_the_turn(club, smtp, reply):
    both_write(club)
    club.tick()
    smtp.always["DATA"] = reply
    club.tick(club.deadline)
    assert club.tick(club.deadline).turns == []
    assert "Ran turn 2" in club.ok("turn", "run", "vale", 2)
    assert statuses(club) == ["playing", "playing"]


def test_a_player_whose_own_mailbox_puts_his_report_off_has_not_missed_the_turn(club, smtp):
    club.ok("campaign", "set", "vale", "deadline", "daily 18:00")
    both_write(club)
    smtp.refused[ANN] = "452 4.2.2 Mailbox full"
    for _ in range(2):
        club.run_turn()
    assert statuses(club) == ["playing", "on leave"]


@pytest.mark.parametrize("sender", ["mailer-daemon@googlemail.com", "nobody@gmail.com"])
def test_mail_that_gmail_returns_for_its_limit_is_sent_again(club, sender):
    club.run_turn()
    for mail in club.mails()[-3:]:
        club.drop(limit_bounce(mail, sender))
    done = club.tick(club.now + timedelta(minutes=20))
    assert "limit for sending" in done.failures[0]
    assert "limit for sending" in (club.home / "alarms").read_text()
    assert (len(listed(club, "--status", "queued")), listed(club, "--status", "bounced")) == (3, [])
    assert (club.tick(club.now + HOUR).sent, club.tick().failures) == (3, [])


def test_a_player_cannot_hold_the_turn_by_forging_that_bounce(club):
    both_write(club)
    club.run_turn()
    report, deadline = club.last(BOB, "report"), club.deadline
    for _ in range(6):
        club.wait(days=1)
        club.drop(limit_bounce(report))
        club.tick()
    club.drop(limit_bounce(report), deadline)
    assert club.tick(deadline).turns == [("vale", 2)]


def test_nor_can_a_stranger_who_knows_only_the_addresses(club):
    club.run_turn()
    for player in (ANN, BOB):
        words = f"{player}\nYou have reached a limit for sending mail."
        club.drop(Envelope("mailer-daemon@googlemail.com", "game@example.org").round(part(words)))
    assert "too much has been sent" in club.tick().warnings[0]
    assert (listed(club, "--status", "queued"), club.last(REFEREE).kind) == ([], "notice")


@pytest.mark.parametrize("proven", [True, False], ids=["by the provider", "by a forger"])
def test_when_all_reports_come_back_the_turn_waits_unless_anyone_could_have_said_so(club, proven):
    both_write(club)
    club.run_turn()
    for player in (ANN, BOB):
        club.drop(bounce(club.last(player, "report"), with_headers=proven))
    assert bool(club.tick().failures) is proven
    assert bool(club.tick(club.deadline).turns) is not proven
    if proven:
        assert "All were refused or returned" in club.run("doctor").err
        club.ok("mail", "retry")
        assert (club.tick().turns, club.run_turn().turns) == ([], [("vale", 2)])


def test_the_digest_says_that_a_silent_player_was_not_reached_and_he_learns_how_to_come_back(club):
    both_write(club)
    club.run_turn()
    club.drop(bounce(club.last(ANN, "report")))
    club.run_turn()
    assert "mail to Brunhild was refused or returned" in club.last(REFEREE, "digest").text
    club.ok("player", "set", "vale", ANN, "--email", "ann@example.net")
    assert "Any reply brings you back" in club.last("ann@example.net").text


@pytest.mark.parametrize("later", [HOUR, -WEEK], ids=["an hour on", "with the clock set back"])
def test_a_limit_is_noticed_though_the_only_mail_to_meet_it_was_once_put_off_alone(club, smtp, later):
    club.ok("campaign", "pause", "vale")
    smtp.script("451 4.3.0 Later")
    club.ok("announce", "vale", "Hello")
    smtp.always["DATA"] = GMAIL
    assert "cannot be sent" in club.tick(club.now + later).failures[0]
    club.tick()
    assert "cannot be sent" in (club.home / "alarms").read_text()
    for _ in range(8):
        club.tick(club.now + WEEK / 3)
    smtp.always.clear()
    club.tick(club.now + 5 * HOUR)
    assert subjects(smtp, ANN) == ["The campaign is paused", "From the referee"]
