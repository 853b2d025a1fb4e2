"""The reply CHECK."""

import json

import pytest

from pbem.engine.order import Step
from pbem.engine.registry import find_game
from pbem.host.inbound.submit import check_orders, mail_book
from pbem.reports.check_page import check_page
from tests.club import ANN, BOB, pbem
from tests.host.replies import on_both_databases

ANSWER = "Checking your dice"


def reports_in(mail):
    return [json.loads(data) for name, data in mail.sent.attachments.items() if name.endswith(".json")]


@on_both_databases
def test_check_sends_the_page_with_his_last_two_reports(club):
    first = club.send(ANN, "CHECK")
    assert first.sent.attachments["check.html"] == check_page()
    assert reports_in(first) == [club.last(ANN, "welcome").report]
    assert "Save check.html and report.json from this mail" in first.text

    for _ in range(2):
        club.send(ANN, "FISH 7")
        club.run_turn()
    earlier, latest = (mail.report for mail in club.mails(ANN, "report"))
    club.send(ANN, "RESEND\nRESEND 1")
    club.send(ANN, "RESEND 2")
    receipt = club.send(ANN, "CHECK\nFISH 3\nCHECK")
    assert reports_in(receipt) == [latest, earlier] and receipt.text.count(ANSWER) == 1
    assert club.character()["orders"] == ["FISH 3"] and BOB.encode() not in b"".join(
        receipt.sent.attachments.values()
    )
    verdict = pbem("verify", receipt.path)
    assert verdict.status == 0 and "only has a report attached" in verdict.out
    assert "Reply CHECK for" in club.last(ANN, "report").text


def test_a_player_with_no_report_still_gets_the_page(club):
    club.ok("player", "add", "vale", "cy@example.org")
    assert list(club.send("cy@example.org", "check").sent.attachments) == ["check.html"]


def test_it_is_answered_no_more_often_than_any_other_mail(club):
    club.configure("max_answers = 25", "max_answers = 2")
    for _ in range(4):
        club.send(ANN, "CHECK")
    assert sum("check.html" in mail.sent.attachments for mail in club.mails(ANN)) == 2


def receipt_for(club, text):
    return check_orders(club.host, "vale", ANN, text, club.now)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Check.",
        "CHECK please",
        "What a week!\nCHECK",
        "CHECK DICE",
        "How do I check my dice?",
        "can I verify my rolls",
        "I'd like to check my dice",
        "Are the dice fair?",
    ],
)
def test_it_is_asked_for_in_plain_words(busy_club, text):
    assert ANSWER in receipt_for(busy_club, text)


@pytest.mark.parametrize(
    "text",
    [
        "check the door",
        "Check door",
        "Please check if it is locked",
        "I'll check",
        "rest 2 days and then check",
        "Check for traps",
        "I check the chest, then rest",
        "check the dice on the table",
        "check the rolls of cloth",
        "I will check with Osric",
        "don't check my dice",
    ],
)
def test_checking_anything_else_is_not_taken_for_it(busy_club, text):
    receipt = receipt_for(busy_club, text)
    assert ANSWER not in receipt and "CHECK DICE" not in receipt and "Not taken" not in receipt


def test_in_capitals_it_says_how_to_check_something_else(busy_club):
    receipt = receipt_for(busy_club, "CHECK THE DOOR")
    assert ANSWER not in receipt and "write DO" in receipt


class CheckNets(Step, frozen=True):
    verb = syntax = example = "CHECK"
    help = "Looks at the nets."


def test_a_games_own_alias_comes_first():
    inspect = type("Inspect", (CheckNets,), {"verb": "INSPECT", "aliases": ("CHECK",)})
    fishing = type(find_game("fishing"))
    book = mail_book(type("Netting", (fishing,), {"orders": (*fishing.orders, inspect)})(), for_referee=False)
    assert [book.find(line)[0].verb for line in ("CHECK", "CHECK DICE")] == ["INSPECT", "CHECK DICE"]


def test_a_games_own_check_comes_first(club, monkeypatch):
    fishing = type(find_game("fishing"))
    game = type("Netting", (fishing,), {"orders": (*fishing.orders, CheckNets)})()
    monkeypatch.setattr("pbem.host.core.sitting.find_game", lambda _: game)
    club.run_turn()
    assert "Reply CHECK DICE for" in club.last(ANN, "report").text
    for text, plan in ("CHECK", []), ("check", []), ("I'll fish 2 and then check", ["FISH 2"]):
        receipt = receipt_for(club, text)
        assert ANSWER not in receipt and "\n    ".join([*plan, "CHECK"]) in receipt
    assert ANSWER in receipt_for(club, "CHECK DICE")
