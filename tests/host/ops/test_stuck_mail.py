"""Held and undelivered mail: who is told of it, and what the referee can do about it."""

from datetime import timedelta

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.host.replies import (
    add_table,
    confirmation,
    incoming,
    key_of,
    listed,
    on_both_databases,
    plan,
    statuses,
)
from tests.web.desks import VALE, Referee, words

PHONE = "ann@phone.example.org"


@pytest.fixture
def quick(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing", "--open")


def test_held_mail_is_named_by_doctor_the_reminder_the_report_and_the_digest(club):
    club.send(ANN, "FISH 1")
    club.send(ANN, "FISH 3", keyed=False)
    assert "1 held" in club.ok("doctor")
    club.tick(club.deadline - timedelta(hours=2))
    reminder = club.last(ANN, "reminder")
    assert all(words in reminder.text for words in ("is held", "FISH 3", "earlier orders stand", "CONFIRM"))
    club.run_turn()
    report, digest = club.last(ANN, "report"), club.last(REFEREE, "digest")
    assert ("did not count in turn 1" in report.text, "Brunhild: in-2" in digest.text) == (True, True)
    assert "held" not in club.last(BOB, "report").text
    club.ok("verify", report.path)
    club.run_turn()
    assert "held" not in club.last(ANN, "report").text


def test_the_reminder_brings_a_code_that_a_forger_has_kept_from_being_sent(quick):
    quick.configure("max_answers = 25", "max_answers = 2")
    for text in ("FISH 1", "FISH 1", "FISH 6"):
        quick.send(ANN, text, keyed=False)
    quick.tick(quick.deadline - timedelta(hours=2))
    quick.send(ANN, confirmation(quick.last(ANN, "reminder")))
    assert plan(quick) == ["FISH 6"]


@pytest.mark.parametrize(
    "how", [{"sender": ANN, "keyed": False}, {"sender": PHONE}], ids=["no key", "address"]
)
def test_take_lets_a_held_mail_count_once_and_tells_the_player(club, how):
    club.send(text="ALSO FISH 3", answering=club.last(ANN), **how)
    code = confirmation(club.last(ANN))
    assert f"as mail from {ANN} to vale. It was read for turn 1." in club.ok("mail", "take", "in-1")
    assert ("The referee has let it count" in club.last(ANN).text, statuses(club)) == (True, ["done"])
    assert "Nothing waits" in club.send(ANN, code).text
    assert (club.run("mail", "take", "in-1").status, plan(club)) == (1, ["FISH 3"])
    club.send(PHONE, "FISH 1", answering=club.last(ANN))
    assert statuses(club)[-1] == "held"


def test_take_asks_which_campaign_when_the_sender_plays_in_two(quick):
    quick.ok("campaign", "new", "fen", "--game", "fishing")
    quick.ok("player", "add", "fen", ANN, "--character", "Maud")
    quick.send(ANN, "FISH 3", keyed=False)
    assert "vale or fen" in quick.run("mail", "take", "in-1").err
    quick.ok("mail", "take", "in-1", "--campaign", "vale")
    assert (plan(quick), plan(quick, campaign="fen")) == (["FISH 3"], [])


def test_take_seats_someone_who_asked_to_join(quick):
    quick.send("cy@example.org", "JOIN vale\nCREATE Maud", keyed=False)
    assert "has joined vale" in quick.ok("mail", "take", "in-1")
    assert quick.character("Maud")["player"] == "cy@example.org"


def test_take_overrules_a_robots_header_but_says_so_when_it_can_do_nothing(quick):
    quick.send(ANN, "FISH 3", Auto_Submitted="auto-replied")
    quick.send("cy@example.org", "FISH 4", keyed=False)
    quick.ok("mail", "take", "in-1")
    refused = quick.run("mail", "take", "in-2")
    assert (plan(quick), refused.status, "It is from no player" in refused.err) == (["FISH 3"], 1, True)
    assert "pbem mail retry" in quick.run("mail", "take", "out-1").err
    assert "pbem player set" in refused.err
    quick.ok("player", "set", "vale", BOB, "--email", "cy@example.org")
    quick.ok("mail", "take", "in-2")
    assert plan(quick, "cy@example.org") == ["FISH 4"]


def test_the_desk_takes_and_drops_held_mail(quick):
    for text in ("FISH 3", "FISH 4"):
        quick.send(ANN, text, keyed=False)
    desk = Referee(quick).sign_in()
    assert "2 held" in desk.read("/")
    assert "was read for turn 1" in words(desk.submit("/mail/take", mail="in-1"))
    assert "will not count" in words(desk.submit("/mail/cancel", mail="in-2"))
    assert "Nothing waits" in quick.send(ANN, confirmation(quick.mails(ANN, "notice")[-1])).text
    assert (plan(quick), [line["status"] for line in incoming(quick)[:2]]) == (
        ["FISH 3"],
        ["done", "ignored"],
    )


def test_cancel_drops_a_queued_mail_and_no_other(quick, scripted_smtp):
    add_table(quick, "mail.smtp", scripted_smtp.settings())
    scripted_smtp.script("451 4.3.0 Later")
    quick.ok("announce", "vale", "Oops")
    [waiting] = listed(quick, "--status", "queued")
    assert f"will not be sent to {ANN}" in quick.ok("mail", "cancel", waiting["id"])
    quick.tick(quick.now + timedelta(hours=1))
    assert [mail.recipient for mail in scripted_smtp.accepted] == [BOB]
    assert "is sent" in quick.run("mail", "cancel", "out-1").err


@pytest.mark.parametrize("asker", ["referee", "player"])
@on_both_databases
def test_a_resend_is_a_fresh_mail_to_the_present_address_with_the_present_key(club, asker):
    club.run_turn()
    first = club.last(ANN, "report")
    club.run_turn()
    club.ok("player", "set", "vale", ANN, "--email", PHONE, "--new-key")
    key = key_of(club.last(PHONE))
    if asker == "referee":
        club.ok(
            "mail", "retry", next(line["id"] for line in listed(club) if line["subject"] == first.subject)
        )
    else:
        club.send(PHONE, "RESEND 1")
    again = club.last(PHONE, "report")
    assert (again.report, again.headers["X-PBEM-Commitment"]) == (
        first.report,
        first.headers["X-PBEM-Commitment"],
    )
    assert again.headers["Message-ID"] != first.headers["Message-ID"]
    everything = f"{again.headers}{again.text}{again.sent.html}"
    assert (key in again.headers["Reply-To"], key_of(again), key_of(first) in everything) == (
        True,
        key,
        False,
    )
    club.send(PHONE, "FISH 3", answering=again)
    assert plan(club, PHONE) == ["FISH 3"]
    club.ok("verify", again.path)


def test_unsent_mail_follows_a_player_to_his_new_address_with_new_headers(quick, scripted_smtp):
    add_table(quick, "mail.smtp", scripted_smtp.settings())
    scripted_smtp.refused[ANN] = "452 4.2.2 Mailbox full"
    quick.run_turn()
    quick.ok("player", "set", "vale", ANN, "--email", PHONE)
    [report] = [mail for mail in scripted_smtp.accepted if b"turn 1: Brunhild" in mail.raw]
    assert (report.recipient, f"To: {PHONE}".encode() in report.raw) == (PHONE, True)


@on_both_databases
def test_a_reminder_says_when_confirming_would_let_in_a_new_address_and_the_referee_sees_it_then(club):
    club.send(PHONE, "FISH 3", answering=club.last(ANN))
    club.send(BOB, "FISH 3", keyed=False)
    club.tick(club.deadline - timedelta(hours=2))
    reminder = club.last(ANN, "reminder")
    assert (PHONE in reminder.text, "not registered" in club.last(BOB, "reminder").text) == (True, False)
    club.send(ANN, confirmation(reminder))
    assert f"p1 may also write from {PHONE}" in club.ok("player", "list", "vale")
    assert f"{ANN}, also {PHONE}" in Referee(club).sign_in().read(VALE)


def test_a_misspelt_status_does_not_pass_for_an_empty_queue(quick):
    refused = quick.run("mail", "list", "--status", "faild")
    assert (refused.status, "Did you mean failed?" in refused.err) == (1, True)
