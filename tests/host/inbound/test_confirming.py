"""Whom a mail acts for."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from pbem_fishing import Fishing
from sqlmodel import delete

from pbem.engine.errors import Refused
from pbem.store.tables import Seed
from tests.club import ANN, BOB, REFEREE
from tests.host.replies import (
    answers_to,
    confirm,
    confirmation,
    envelope,
    key_of,
    plan,
    statuses,
)
from tests.mail.letters import part

PHONE = "ann@phone.example.org"


def test_a_key_counts_in_the_address_the_references_or_the_body(club):
    welcome = club.last(ANN)
    bare = {"to": "game@example.org", "in_reply_to": "", "sender": ANN.upper()}
    routes = [
        ({"to": welcome.headers["Reply-To"].upper()}, ""),
        ({"in_reply_to": welcome.headers["Message-ID"]}, ""),
        ({"extra": {"References": f"{welcome.headers['Message-ID']} <later@example.org>"}}, ""),
        ({}, f"> Key: {key_of(welcome)}"),
    ]
    for days, (headers, text) in enumerate(routes, 1):
        answers_to(club, envelope(club, welcome, **bare | headers).round(part(f"FISH {days}\n{text}")))
        assert plan(club) == [f"FISH {days}"]


def test_a_one_tap_link_works_without_plus_addresses(club):
    club.configure("plus_addressing = true", "plus_addressing = false")
    club.run_turn()
    link = urlsplit(re.search('href="(mailto:[^"]*)"', club.last(ANN).sent.html)[1].replace("&amp;", "&"))
    assert unquote(link.path) == "game@example.org"
    receipt = club.send(ANN, parse_qs(link.query)["body"][0], keyed=False)
    assert plan(club) == ["FISH 7"]
    assert "Not read" not in receipt.text


@pytest.mark.parametrize("keyed", [True, False])
def test_mail_without_a_key_is_held_until_it_is_confirmed(club, keyed):
    notice = club.send(ANN, "FISH 3", keyed=False)
    assert (notice.kind, plan(club), statuses(club)) == ("notice", [], ["held"])
    assert "    FISH 3" in notice.text
    club.send(ANN, confirmation(notice), keyed=keyed)
    assert (plan(club), statuses(club)) == (["FISH 3"], ["done", "done"])
    assert "Nothing waits for that code" in club.send(ANN, confirmation(notice)).text


def test_a_held_mail_keeps_its_place_in_time(club):
    notice = club.send(ANN, "FISH 3", keyed=False)
    club.send(ANN, "FISH 5")
    assert "that one stands" in club.send(ANN, confirmation(notice)).text
    assert plan(club) == ["FISH 5"]


def test_a_mail_confirmed_after_its_turn_counts_for_the_next(club):
    notice = club.send(ANN, "FISH 3", keyed=False)
    club.run_turn()
    assert club.send(ANN, confirmation(notice)).text.startswith("(!) Turn 1 had closed")
    assert plan(club) == ["FISH 3"]


def test_a_mail_held_twice_is_read_once(club):
    first = club.send(ANN, "ALSO FISH 3", keyed=False)
    club.ok("mail", "retry", "in-1")
    second = club.last(ANN)
    club.send(ANN, f"{confirmation(first)}\n{confirmation(second)}")
    assert plan(club) == ["FISH 3"]


def test_a_code_is_one_persons_and_runs_out(club):
    code = confirmation(club.send(ANN, "FISH 3", keyed=False))
    assert "Nothing waits" in club.send(BOB, code).text
    club.ok("campaign", "pause", "vale")
    club.wait(days=15)
    assert "ran out" in club.send(ANN, code).text
    assert plan(club) == plan(club, BOB) == []


@pytest.mark.parametrize("confirmer", [ANN, PHONE])
def test_a_key_from_a_new_address_is_confirmed_at_the_registered_one(club, confirmer):
    """If the registered address only forwards, the code comes back from the new one."""
    [notice] = answers_to(club, club.letter(PHONE, "FISH 3", answering=club.last(ANN)))
    assert (notice.to, plan(club)) == (ANN, [])
    answers_to(club, club.letter(confirmer, confirmation(notice), answering=notice))
    assert plan(club) == ["FISH 3"]
    [receipt] = answers_to(club, club.letter(PHONE, "FISH 4", answering=notice))
    assert (receipt.to, plan(club), club.mails(PHONE)) == (ANN, ["FISH 4"], [])


def test_a_forwarded_mail_lets_nobody_give_orders(club):
    [notice] = answers_to(club, club.letter("cy@example.org", "FISH 3", answering=club.last(ANN)))
    for thief in ("eve@example.org", BOB):
        answers_to(club, club.letter(thief, confirmation(notice), answering=notice))
    assert (notice.to, plan(club), plan(club, BOB)) == (ANN, [], [])


def test_newkey_ends_the_old_key(club):
    welcome = club.last(ANN)
    receipt = club.send(ANN, "NEWKEY")
    assert key_of(receipt) != key_of(welcome)
    assert "It is held" in club.send(ANN, "FISH 3", answering=welcome).text
    club.send(ANN, "FISH 4", answering=receipt)
    assert plan(club) == ["FISH 4"]


def test_a_new_address_takes_effect_once_confirmed(club):
    asked = club.send(ANN, f"Address: {PHONE} <mailto:{PHONE}>")
    assert club.mails(PHONE) == []
    assert "address has changed" in club.send(ANN, confirmation(asked)).subject
    club.send(PHONE, "FISH 3")
    assert plan(club, PHONE) == ["FISH 3"]
    assert "belongs to another player" in confirm(club, BOB, f"ADDRESS {PHONE}").text


def test_retire_waits_for_its_code_which_does_not_serve_for_the_next_character(club):
    first, second = (confirmation(club.send(ANN, "RETIRE")) for _ in range(2))
    assert club.character()["alive"]
    assert "no character in play" in club.send(ANN, first).text
    club.send(ANN, "CREATE Sigrun")
    assert "earlier character" in club.send(ANN, second).text
    assert (club.character()["alive"], club.character("Sigrun")["alive"]) == (False, True)


def test_the_unsubscribe_button_quits_once_confirmed(club):
    asked = club.send(ANN, "", subject="unsubscribe")
    assert "You have left" in club.send(ANN, confirmation(asked)).text
    told = club.send(ANN, "FISH 3")
    assert "You have left this campaign" in told.text
    assert "just reply" not in told.text
    club.run_turn()
    assert club.last(ANN) is told


def test_one_address_in_two_campaigns_is_told_apart_by_key(club):
    vale = club.last(ANN)
    club.ok("campaign", "new", "fen", "--game", "fishing")
    club.ok("player", "add", "fen", ANN, "--character", "Sigrun")
    club.send(ANN, "FISH 2", answering=club.last(ANN))
    club.send(ANN, "FISH 3", answering=vale)
    assert (plan(club), plan(club, campaign="fen")) == (["FISH 3"], ["FISH 2"])
    notices = answers_to(club, club.letter(ANN, "FISH 4", keyed=False))
    assert [notice.subject[:5] for notice in notices] == ["[vale", "[fen]"]
    club.send(ANN, confirmation(notices[1]), answering=notices[1])
    assert (plan(club), plan(club, campaign="fen")) == (["FISH 3"], ["FISH 4"])


def test_a_referee_who_plays_is_player_or_referee_by_the_mail_he_answers(club):
    club.ok("player", "add", "vale", REFEREE, "--character", "Sigrun")
    club.run_turn()
    club.send(REFEREE, "FISH 2\nSET Sigrun fish 99", answering=club.last(REFEREE, "report"))
    asked = club.send(REFEREE, "FISH 3\nSET Osric fish 50\nWHY luck", answering=club.last(REFEREE, "digest"))
    club.send(REFEREE, confirmation(asked))
    assert plan(club, REFEREE) == ["FISH 2"]
    assert (club.character("Sigrun")["fish"], club.character("Osric")["fish"]) == (0, 50)


def test_keys_and_addresses_never_reach_the_log_or_another_player(club, tmp_path):
    key = key_of(club.last(ANN))
    secrets = f"{key.upper()} and {PHONE}"
    verbs = ("SAY", "DO", "DESCRIBE", "LUCK", "TELL Osric", "ROLL 1d6 FOR", "ALSO DO")
    assert "please check" not in club.send(ANN, "\n".join(f"{verb} {secrets}" for verb in verbs)).subject
    club.run_turn()
    confirm(club, REFEREE, f"NARRATE {secrets}\nSET Osric fish 1\nWHY {secrets}")
    club.ok("export", "vale", tmp_path / "log")
    for text in [(tmp_path / "log").read_text(), "".join(mail.text for mail in club.mails(BOB))]:
        assert "[key] and [address]" in text
        assert key not in text.lower()
        assert PHONE not in text


def test_a_code_stays_good_if_what_it_confirms_is_refused(club):
    club.ok("player", "set", "vale", BOB, "--email", PHONE)
    code = confirmation(club.send(ANN, f"ADDRESS {PHONE}"))
    assert "belongs to another player" in club.send(ANN, code).text
    club.ok("player", "set", "vale", PHONE, "--email", BOB)
    club.send(ANN, code)
    assert club.character()["player"] == PHONE


def test_a_mailed_ruling_that_cannot_be_told_is_not_made_and_the_others_are(club, monkeypatch):
    def story(game, view, events):
        raise Refused("The story is lost.")

    code = confirmation(club.send(REFEREE, "SET Osric fish 5\nWHY luck", answering=digest(club)))
    both = confirmation(club.send(REFEREE, "SET Osric fish 7\nROLL SECRET 1d6 FOR Rain\nWHY luck"))
    before = club.character("Osric")["fish"], len(club.mails(BOB))
    with monkeypatch.context() as patch:
        patch.setattr(Fishing, "story", story)
        none_made, one_made = (club.send(REFEREE, each).text for each in (code, both))
    assert "The story is lost" in none_made and "Nothing was sent or changed" in none_made
    assert "The story is lost" in one_made and "for Rain" in one_made
    assert (club.character("Osric")["fish"], len(club.mails(BOB))) == before
    club.send(REFEREE, code)
    assert club.character("Osric")["fish"] == 5
    assert club.ok("verify", "vale").splitlines()[-1].startswith("verified")


def test_a_mailed_roll_without_its_seed_leaves_no_trace_in_the_log(club):
    code = confirmation(club.send(REFEREE, "ROLL 1d6 FOR the pike\nWHY hunger", answering=digest(club)))
    with club.host.database.writing() as session:
        session.exec(delete(Seed))
    before = club.ok("export", "vale", club.home / "log")
    assert "Nothing was sent or changed" in club.send(REFEREE, code).text
    assert club.ok("export", "vale", club.home / "log") == before


def digest(club):
    club.run_turn()
    return club.last(REFEREE, "digest")
