"""What the referee is told when a player says that his orders did not count."""

import re
from datetime import timedelta

import pytest

from pbem.engine.plans import sent_orders
from pbem.host.core.sitting import look
from pbem.host.inbound.fetching import deliver
from pbem.host.queries.mail_flags import flagged_mail, mailbox_news
from pbem.host.queries.mail_log import find_mail
from pbem.host.tick import answer_stored_mail
from tests.club import ANN, BOB, Club
from tests.host.replies import confirmation, incoming, listed, on_both_databases, plan


@pytest.fixture
def quick(tmp_path):
    with Club(tmp_path / "host") as made:
        yield made.started("fishing", "--open")


def outcomes(club):
    return [line["outcome"] for line in incoming(club)]


def flags(club, campaign="vale"):
    with look(club.host, campaign, club.now) as sitting:
        return {player: [flag.id for flag in his] for player, his in flagged_mail(sitting).items()}


def test_a_mail_gives_its_turn_and_the_lines_not_taken_and_is_linked_with_its_receipt(club):
    club.run_turn()
    receipt = club.send(
        ANN, "FISH 2\nFISH 100\nthe moon is made of cheese", answering=club.last(ANN, "report")
    )
    [line] = incoming(club)
    assert (line["turn"], line["outcome"]) == (2, "It was read for turn 2. 2 lines were not taken.")
    shown = club.ok("mail", "show", "in-1")
    assert "Its orders for turn 2:\n  FISH 2\nThese lines were refused:\n  FISH 100: " in shown
    assert "not understood as orders:\n  the moon is made of cheese" in shown
    assert f"Receipt: {line['answer']} (sent)" in shown
    back = club.ok("mail", "show", line["answer"])
    assert "Answers: in-1 (done)" in back and receipt.subject in back
    assert flags(club) == {"p1": ["in-1"]}
    club.run_turn()
    assert flags(club) == {}


def test_late_mail_says_so_before_and_after_the_turn_runs(quick):
    quick.now = quick.deadline + timedelta(minutes=5)
    answer_stored_mail(quick.host, quick.now, deliver(quick.host, quick.letter(ANN, "FISH 2"), quick.now))
    closed = "Friday 8 January 2027, 18:00 UTC"
    assert outcomes(quick) == [
        f"It came after the deadline of turn 1, {closed}, so it waits to be read for turn 2."
    ]
    assert flags(quick) == {"p1": ["in-1"]}
    quick.tick()
    assert outcomes(quick) == [f"It came after turn 1 had closed, on {closed}. It was read for turn 2."]
    assert flags(quick) == {"p1": ["in-1"]}


def test_a_held_mail_is_flagged_until_it_is_confirmed_and_keeps_its_own_mistakes(quick):
    asked = quick.send(ANN, "FISH 2\nFISH 100", keyed=False)
    quick.send(BOB, "FISH 1")
    assert flags(quick) == {"p1": ["in-1"]}
    assert asked.subject in quick.ok("mail", "show", incoming(quick)[0]["answer"])
    quick.run_turn()
    quick.send(ANN, confirmation(asked))
    held, _, confirming = incoming(quick)
    assert held["outcome"].startswith("It came earlier, but could be read only after turn 1 had closed")
    assert ("1 line was not taken" in held["outcome"], "not taken" in confirming["outcome"]) == (True, False)
    assert held["answer"] == confirming["answer"] != ""


def test_what_is_said_to_be_replaced_is_what_no_longer_stands(swords_club):
    club = swords_club
    club.wait(hours=2)
    for text, minutes_ago in [
        ("REST 1\nSTANCE defensive", 0),
        ("ALSO REST 2", 0),
        ("REST 3", 0),
        ("REST 4", 60),
        ("STANCE offensive", 0),
        ("CANCEL", 0),
        ("ALSO REST 5", 0),
    ]:
        club.send(ANN, text, written=club.now - timedelta(minutes=minutes_ago))
        fates = [find_mail(club.host, line["id"]).fate for line in incoming(club)]
        left = [
            order
            for fate in fates
            for order, lost in fate.listings[0].lines
            if not lost and order != "CANCEL"
        ]
        with look(club.host, "vale", club.now) as sitting:
            assert sorted(left) == sorted(order.text for order in sent_orders(sitting.campaign, "p1").orders)
    assert [fate.replaced_by for fate in fates] == [
        ["in-3", "in-5"],
        ["in-3"],
        ["in-6"],
        ["in-1"],
        ["in-6"],
        [],
        [],
    ]


def test_a_mail_with_no_receipt_says_why(quick):
    quick.configure("max_answers = 25", "max_answers = 1")
    quick.send(ANN, "FISH 1")
    quick.send(ANN, "FISH 2")
    quick.send("cy@example.org", "FISH 3", keyed=False)
    assert plan(quick) == ["FISH 2"]
    assert "all the receipts that one day allows" in quick.ok("mail", "show", "in-2")
    assert "Only mail that has been read gets a receipt" in quick.ok("mail", "show", "in-3")


def test_a_mail_held_for_two_campaigns_is_flagged_and_listed_in_both(quick):
    quick.ok("campaign", "new", "fen", "--game", "fishing")
    quick.ok("player", "add", "fen", ANN, "--character", "Maud")
    quick.send(ANN, "FISH 3", keyed=False)
    for campaign in ("vale", "fen"):
        assert flags(quick, campaign) == {"p1": ["in-1"]}
        assert "in-1" in [line["id"] for line in listed(quick, campaign)]


@on_both_databases
def test_a_restore_forgets_what_it_undid_and_erasing_a_player_leaves_no_link(club, tmp_path):
    club.send(ANN, "FISH 1")
    club.ok("backup", tmp_path / "saved.db")
    club.send(BOB, "FISH 2")
    club.ok("restore", tmp_path / "saved.db")
    club.ok("campaign", "resume", "vale")
    kept, undone = incoming(club)
    assert (kept["turn"], bool(kept["answer"]), undone["turn"], undone["answer"]) == (1, True, 0, "")
    assert "no longer stored" in club.ok("mail", "show", undone["id"])
    club.ok("player", "remove", "vale", ANN)
    assert (listed(club, "--player", "Brunhild"), incoming(club)) == ([], [undone])


def test_an_unread_mailbox_is_worrying_with_no_scheduler_or_when_it_fails(quick):
    assert mailbox_news(quick.host, quick.now)[:2] == (None, True)
    quick.tick()
    read = quick.now
    assert mailbox_news(quick.host, read + timedelta(minutes=30))[:2] == (read, False)
    quick.wait(days=2)
    assert "last read on Monday 4 January 2027, 09:00 UTC, so newer mail may" in quick.run("mail", "list").err
    quick.host.inbox.rename(quick.home / "elsewhere")
    assert quick.tick(read + timedelta(minutes=5)).failures
    news = mailbox_news(quick.host, quick.now)
    assert (news.last_read, news.worrying, "now it cannot be read" in news.text) == (read, True, True)


def test_voided_reports_point_to_those_that_count_and_are_never_sent_again(quick):
    def reports():
        return [line for line in listed(quick, "--player", ANN) if line["kind"] == "report"]

    quick.run_turn()
    quick.send(ANN, "RESEND")
    quick.ok("turn", "redo", "vale", "--why", "a slip")
    first, copy, second = reports()
    assert [(line["voided"], line["instead"]) for line in (first, copy, second)] == [
        (True, second["id"]),
        (True, second["id"]),
        (False, ""),
    ]
    assert "was voided, so it is not sent again" in quick.run("mail", "retry", first["id"]).err
    quick.ok("turn", "redo", "vale", "--why", "another", "--reopen")
    assert {(line["voided"], line["instead"]) for line in reports()} == {(True, "")}
    assert not re.search(r"turn 1\b.*is sent again", quick.send(ANN, "RESEND").text)
    quick.run_turn()
    assert [line["voided"] for line in reports()] == [True, True, True, False]
