"""Bounces, automatic replies, and mail that is not the game's."""

import json
import re
from pathlib import Path

import pytest

from pbem.mail.incoming import read_message
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import answers_to, incoming, listed, on_both_databases, plan, statuses
from tests.mail.letters import Envelope, multipart, part

CORPUS = Path(__file__).parents[4] / "shared" / "mail-corpus"
DAEMON = "mailer-daemon@example.org"


def bounce(mail, action="failed", with_headers=True):
    status = (
        f"Final-Recipient: rfc822; {mail.to}\nAction: {action}\nDiagnostic-Code: smtp; 550 No such user\n"
    )
    returned = [part(mail.raw.partition(b"\r\n\r\n")[0], "text/rfc822-headers")] if with_headers else []
    body = multipart("report", part("Sorry."), part(status, "message/delivery-status"), *returned)
    return Envelope(DAEMON, "game@example.org", "Returned mail").round(body)


@pytest.fixture
def shared(club):
    club.configure("# dedicated = false", "dedicated = false")
    return club


def test_no_real_robot_is_obeyed_or_answered_though_it_has_a_players_key(club):
    if not (CORPUS / "expected.json").exists():
        pytest.skip(f"there is no mail corpus at {CORPUS}")
    club, raws = club, []
    keyed = f"Delivered-To: {club.last(ANN).headers['Reply-To']}\n".encode()
    for name, words in json.loads((CORPUS / "expected.json").read_text("utf-8")).items():
        if words == "auto":
            raw = re.sub(rb"\AFrom .*\n", b"", (CORPUS / name).read_bytes())
            # A daemon's address is itself the sign of a robot, and no player could have it.
            daemon = re.match("mail.*daemon|post.?master|no.?reply|$", read_message(raw).sender)
            raws.append(keyed + (b"" if daemon else f"From: {ANN}\n".encode()) + raw + b"\nFISH 3\n")
    assert answers_to(club, *raws) == []
    assert (set(statuses(club)), plan(club)) == ({"ignored"}, [])


def test_an_automatic_reply_is_neither_obeyed_nor_answered(club):
    assert (
        answers_to(club, club.letter(ANN, "Away until 3 March\nFISH 3", Auto_Submitted="auto-replied")) == []
    )
    assert plan(club) == []


def test_our_mail_is_marked_so_that_robots_leave_it_alone(club):
    welcome, receipt = club.last(ANN), club.send(ANN, "FISH 1")
    assert [mail.headers["Auto-Submitted"] for mail in (welcome, receipt)] == [
        "auto-generated",
        "auto-replied",
    ]
    assert "subject=QUIT" in welcome.headers["List-Unsubscribe"]
    assert answers_to(club, welcome.raw, receipt.raw) == []


@pytest.mark.parametrize("with_headers", [True, False])
def test_the_referee_is_told_of_a_hard_bounce_once_and_not_of_a_delay(shared, with_headers):
    welcome = shared.last(ANN)
    assert answers_to(shared, bounce(welcome, "delayed", with_headers)) == []
    [alert] = answers_to(shared, *(bounce(welcome, "failed", with_headers) for _ in range(2)))
    assert (alert.to, "550 No such user" in alert.text) == (REFEREE, True)
    assert [line["address"] for line in listed(shared, "--status", "bounced")] == [ANN]
    assert answers_to(shared, bounce(alert)) == []


@on_both_databases
def test_from_a_shared_mailbox_only_the_games_mail_is_stored_or_answered(shared):
    shared.ok("campaign", "set", "vale", "open", "true")
    others = [
        ("boss@example.org", "Join meeting"),
        ("boss@example.org", "Join"),
        ("aunt@example.org", "FISH 3"),
    ]
    assert answers_to(shared, *(shared.letter(*other, keyed=False) for other in others)) == []
    assert incoming(shared) == []
    chat = "Do come to dinner.\nFish is on the menu\nTell Sam too\nIf you like, bring wine"
    assert answers_to(shared, shared.letter(BOB, chat, keyed=False)) == []
    assert "It is held" in shared.send(BOB, "fish 3", keyed=False).text
    assert "CONFIRM" in shared.send("cy@example.org", "join vale", keyed=False).text
