"""Mail that has ceased to be true before it could be delivered, and word that a trouble is over."""

from datetime import timedelta

import pytest

from pbem.mail.outgoing import open_sent
from tests.club import ANN, REFEREE, Club
from tests.host.replies import add_table, listed

HOUR = timedelta(hours=1)
GMAIL = "550 5.4.5 Daily user sending limit exceeded"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "host") as made:
        made.started("fishing", "--open")
        made.configure('# alert_command = "logger -t pbem"', 'alert_command = "head -1 >> alarms"')
        yield made


@pytest.fixture
def smtp(club, scripted_smtp):
    add_table(club, "mail.smtp", scripted_smtp.settings())
    return scripted_smtp


def subjects(smtp, to):
    sent = (open_sent(mail.raw).subject for mail in smtp.accepted if mail.recipient == to)
    return [subject.removeprefix("[vale] ") for subject in sent]


def alarms(club):
    return (club.home / "alarms").read_text().splitlines()


def test_a_retry_sends_old_reports_in_order_but_no_old_reminder_or_deadline(club, smtp):
    smtp.refused[ANN] = "550 5.1.1 No such user"
    for turn in (1, 2):
        club.ok("turn", "extend", "vale", "--days", 1)
        club.tick(club.deadline - HOUR)
        club.run_turn()
        if turn == 2:
            club.ok("mail", "retry", next(m["id"] for m in listed(club) if "turn 1: Brun" in m["subject"]))
    smtp.refused.clear()
    club.ok("mail", "retry")
    assert subjects(smtp, ANN) == ["Report for turn 1: Brunhild", "Report for turn 2: Brunhild"]


def test_nor_the_report_of_a_voided_turn(club, smtp):
    smtp.refused[ANN] = "550 5.1.1 No such user"
    club.run_turn()
    smtp.refused.clear()
    club.ok("turn", "redo", "vale", "--why", "a slip")
    assert "Queued 0" in club.ok("mail", "retry")


def test_a_reminder_that_an_extension_overtakes_comes_before_the_new_deadline_instead(club, smtp):
    smtp.refused[ANN] = "452 4.2.2 Mailbox full"
    club.tick(club.deadline - 2 * HOUR)
    smtp.refused.clear()
    club.ok("turn", "extend", "vale", "--days", 3)
    club.tick(club.now + 5 * HOUR)
    assert subjects(smtp, ANN) == ["New deadline for turn 1"]
    club.tick(club.deadline - HOUR)
    assert subjects(smtp, ANN)[1:] == ["Reminder: turn 1 closes soon"]


@pytest.mark.parametrize("command", ["pause", "end"])
def test_nobody_is_reminded_of_a_turn_that_will_not_run(club, smtp, command):
    smtp.refused[ANN] = "452 4.2.2 Mailbox full"
    club.tick(club.deadline - 2 * HOUR)
    smtp.refused.clear()
    club.ok("campaign", command, "vale")
    club.tick(club.now + HOUR)
    assert len(subjects(smtp, ANN)) == 1 and "Reminder" not in subjects(smtp, ANN)[0]


@pytest.mark.parametrize(("sender", "text"), [(ANN, "FISH 3"), ("cy@example.org", "JOIN vale")])
def test_nobody_is_asked_to_confirm_what_the_referee_has_taken(club, smtp, sender, text):
    smtp.refused[sender] = "452 4.2.2 Mailbox full"
    club.send(sender, text, keyed=False)
    smtp.refused.clear()
    club.ok("mail", "take", "in-1")
    club.tick(club.now + HOUR)
    [mail] = [open_sent(mail.raw) for mail in smtp.accepted]
    assert "CONFIRM " not in mail.text


def test_asking_for_a_report_that_is_still_queued_does_not_double_it(club, smtp):
    smtp.refused[ANN] = "452 4.2.2 Mailbox full"
    club.run_turn()
    smtp.refused.clear()
    club.drop(club.letter(ANN, "RESEND"))
    club.tick()
    assert "still on its way" in open_sent(smtp.accepted[-1].raw).text
    club.tick(club.now + HOUR)
    assert subjects(smtp, ANN) == ["Receipt for turn 2", "Report for turn 1: Brunhild"]


def test_an_alert_that_outlasts_its_trouble_gives_way_to_an_all_clear(club, smtp):
    smtp.always["DATA"] = GMAIL
    club.tick(club.deadline)
    smtp.always.clear()
    for _ in range(4):
        assert club.tick(club.now + HOUR).failures == []
    assert subjects(smtp, REFEREE) == ["Referee's digest for turn 1", "pbem: no mail is stuck any more"]
    text = " ".join(open_sent(smtp.accepted[-1].raw).text.split())
    assert "2027, 18:00 UTC, and had gone by Friday 8 January 2027, 19:00 UTC" in text and GMAIL in text
    assert alarms(club) == ["mail cannot be sent", "no mail is stuck any more"]


def test_a_trouble_that_comes_and_goes_all_day_raises_two_alerts_at_most(club, smtp):
    for _ in range(5):
        smtp.always["DATA"] = GMAIL
        club.run("announce", "vale", "Hello")
        smtp.always.clear()
        for _ in range(4):
            club.tick(club.now + HOUR)
    assert alarms(club) == ["mail cannot be sent", "no mail is stuck any more", "mail cannot be sent"]
    club.tick(club.now + 7 * HOUR)
    assert alarms(club)[3:] == ["no mail is stuck any more"]


@pytest.mark.parametrize(("minutes", "told"), [(5, []), (20, ["cannot be read", "can be read again"])])
def test_the_end_of_a_mailboxs_trouble_is_told_only_if_its_beginning_was(club, minutes, told):
    away = club.host.inbox.rename(club.home / "away")
    club.tick()
    club.tick(club.now + timedelta(minutes=minutes))
    away.rename(club.host.inbox)
    for _ in range(3):
        club.tick(club.now + HOUR)
    assert [mail.subject.partition("the mailbox ")[2] for mail in club.mails(REFEREE, "notice")] == told
