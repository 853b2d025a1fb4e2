"""Which rule decides a mail, and what the referee is shown of it."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from pbem.host.inbound import candidate, fetching
from pbem.host.inbound.admission import RULES
from pbem.host.inbound.intake import Intake
from tests.club import ANN, BOB
from tests.host.replies import answers_to, confirm, confirmation, envelope, incoming, plan
from tests.mail.letters import Envelope, multipart, part

CY = "cy@example.org"


def too_deep():
    body = part("FISH 3")
    for _ in range(60):
        body = multipart("mixed", body)
    return body


def fresh(club, sender, text):
    return club.send(sender, text, keyed=False)


def ask_to_join(club):
    club.ok("campaign", "set", "vale", "open", "true")
    return fresh(club, CY, "JOIN vale")


def restore(club):
    club.ok("backup", club.home / "saved.db")
    club.ok("restore", club.home / "saved.db")


def write_before_a_restore(club):
    club.drop(club.letter(ANN, "FISH 3"))
    restore(club)
    club.tick()


def join_before_an_import(club):
    club.drop(club.letter(CY, "JOIN fen", keyed=False))
    club.ok("export", "vale", club.home / "log")
    club.ok("import", club.home / "log", "--name", "fen")
    club.tick()


def replace_the_key_of_a_stored_mail(club):
    club.drop(club.letter(ANN, "NEWKEY"))
    club.wait(minutes=1)
    club.drop(club.letter(ANN, "FISH 3"))
    Intake(club.host, club.now, fetching.fetch(club.host, club.now)).take_campaign_mail(1)


CASES = {
    "before-restore": write_before_a_restore,
    "robot": lambda club: club.send(ANN, "FISH 3", Auto_Submitted="auto-replied"),
    "misfiled": replace_the_key_of_a_stored_mail,
    "passed-on": lambda club: answers_to(
        club, Envelope(CY).round(part(club.last(ANN).raw, "message/rfc822"))
    ),
    "unknown-address": lambda club: club.send(CY, "FISH 3", answering=club.last(ANN)),
    "join-before-restore": join_before_an_import,
    "join-bad-address": lambda club: answers_to(club, Envelope("zoë@example.org").round(part("JOIN vale"))),
    "join-twice": lambda club: (ask_to_join(club), fresh(club, "ann+2@example.org", "JOIN vale")),
    "join": ask_to_join,
    "join-not-open": lambda club: fresh(club, CY, "JOIN vale"),
    "join-confirmed": lambda club: fresh(club, CY, confirmation(ask_to_join(club))),
    "join-bad-code": lambda club: fresh(club, "eve@example.org", confirmation(ask_to_join(club))),
    "watcher": lambda club: (club.ok("player", "add", "vale", CY, "--watcher"), club.send(CY, "FISH 3")),
    "outsider": lambda club: (confirm(club, ANN, "QUIT"), club.send(ANN, "FISH 3")),
    "unreadable": lambda club: answers_to(club, envelope(club, club.last(ANN)).round(too_deep())),
    "key-and-address": lambda club: club.send(ANN, "FISH 3"),
    "before-resume": lambda club: (restore(club), fresh(club, ANN, "FISH 3")),
    "others-key": lambda club: club.send(BOB, "FISH 3", answering=club.last(ANN)),
    "no-key": lambda club: fresh(club, ANN, "FISH 3"),
    "no-orders": lambda club: fresh(club, "ref@example.org", "Lunch?"),
    "malformed": lambda club: answers_to(club, Envelope(CY).round(too_deep())),
    "no-sender": lambda club: answers_to(club, b"Subject: hello\n\nFISH 3\n"),
    "stranger": lambda club: fresh(club, CY, "Hello?"),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_decides_some_mail_and_the_referee_is_shown_its_name(club, rule):
    CASES[rule.name](club)
    line = incoming(club)[-1]
    assert (line["rule"], line["status"]) == (rule.name, rule.status)
    assert line["note"].startswith(rule.sentence.partition("{")[0]) and "{" not in line["note"]
    fate = f"{rule.status} ({rule.name})"
    assert fate in club.ok("mail", "list")
    assert f"{fate}. {line['note']}".rstrip() in club.ok("mail", "show", line["id"])


def test_a_command_leaves_no_misfiled_mail_for_the_next_tick(club):
    club.drop(club.letter(ANN, "NEWKEY"))
    club.wait(minutes=1)
    club.drop(club.letter(ANN, "FISH 3"))
    fetching.fetch(club.host, club.now)
    club.ok("mail", "retry")
    assert [line["status"] for line in incoming(club)] == ["done", "held"]


def test_the_page_on_mail_lists_the_rules_in_order():
    guide = (Path(__file__).parents[3] / "docs" / "mail.md").read_text("utf-8")
    listed = re.findall(
        r"^\| `([a-z-]+)` \| (\w+) \|", guide.split("## What became")[1].split("## ")[0], re.MULTILINE
    )
    assert listed == [(rule.name, rule.status) for rule in RULES]


@pytest.mark.parametrize("piped", [False, True])
def test_a_mail_is_parsed_once_from_the_mailbox_and_claimed_once_from_the_inbox(club, monkeypatch, piped):
    calls = []
    for module, name in (fetching, "read_message"), (candidate, "claim_of"):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, f=real: calls.append(f.__name__) or f(*given))
    if piped:
        (club.home / "mail.eml").write_bytes(club.letter(ANN, "FISH 3"))
        club.ok("deliver", club.home / "mail.eml")
    else:
        club.send(ANN, "FISH 3")
    assert (calls, plan(club)) == (["read_message", "claim_of"], ["FISH 3"])


def test_the_referee_can_release_what_was_taken_for_a_robots(club):
    club.send(ANN, "FISH 3", Auto_Submitted="auto-replied")
    club.ok("mail", "retry", "in-1")
    assert plan(club) == ["FISH 3"]


def test_a_keyless_mail_from_before_a_restore_is_put_to_its_sender_once_released(club):
    club.drop(club.letter(ANN, "FISH 3", keyed=False), club.now - timedelta(minutes=1))
    restore(club)
    club.tick()
    club.ok("campaign", "resume", "vale")
    club.ok("mail", "retry", "in-1")
    club.send(ANN, confirmation(club.last(ANN)))
    assert plan(club) == ["FISH 3"]


def test_a_held_mail_that_was_released_and_taken_is_not_read_again_for_its_code(club):
    [notice] = answers_to(club, club.letter(CY, "ALSO FISH 3", answering=club.last(ANN)))
    club.ok("player", "set", "vale", ANN, "--email", CY)
    club.ok("mail", "retry", "in-1")
    assert "Nothing waits" in club.send(CY, confirmation(notice)).text
    assert (plan(club, CY), plan(club, BOB)) == (["FISH 3"], [])
