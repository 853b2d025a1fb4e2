"""The order of a report, its buttons and their numbers, with a game that uses every part of a `Story`."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import islice

import pytest

from pbem.engine.names import names_for_seat
from pbem.engine.story import Bullets, Dilemma, Option, Prose, Section
from pbem.games.swords.game import Swords
from pbem.host.inbound.one_tap import buttons_in
from pbem.reports.standalone import standalone_page
from tests.club import ANN, BOB, Club
from tests.released import archive
from tests.released.test_extensions import is_a_mail, override

CY, DI = "cy@example.org", "di@example.org"
GATE = Dilemma(
    "The gate at Nether Wallop",
    " ".join(["Somebody has barricaded the gatehouse against everybody, including themselves."] * 10),
    [
        Option("Hold the gate", ["STANCE fight"], "Costs 3 arms. Test, 65%.", data={"arms": 3}),
        Option("Parley", ["STANCE talk"]),
        Option("Slip away", ["STANCE careful"], "Nothing is lost.", default=True),
    ],
    "Osric has a vote too.",
)


@pytest.fixture
def full(monkeypatch):
    plain = Swords.story

    def story(view, events):
        told = plain(view, events)
        return replace(
            told,
            headline="Brunhild and the long argument at the gate of Nether Wallop",
            preface=[Section("The stakes", [Prose("The valley.")])],
            gazette=[Prose("It goes badly.", lead="The war"), Bullets(["Turnips are up."])],
            data={**told.data, "season": {"name": "Spring", "week": 1, "weeks": 13}},
        )

    monkeypatch.setattr(Swords, "story", staticmethod(story))
    monkeypatch.setattr(Swords, "dilemma", lambda self, view: GATE)


@pytest.fixture
def report(full, swords_club):
    """With held mail and long messages."""
    swords_club.send(BOB, "TELL Brunhild " + "On and on. " * 300)
    swords_club.send(ANN, "REST 2", keyed=False)
    swords_club.run_turn()
    return swords_club.last(ANN, "report")


def numbered(mail):
    offered = mail.report.get("choices", []) + mail.report["suggestions"]
    return {each["number"]: (each["label"], each["orders"]) for each in offered}


def buttons(mail):
    return {n: (each.label, each.orders) for n, each in enumerate(buttons_in(mail.sent.html), 1)}


def test_the_parts_come_in_order(report):
    parts = ["long argument", GATE.title, "1. Hold the gate", "Costs 3 arms", "3. Slip away", "The default,"]
    parts += ["1 and 4", "Your orders for turn 2", "CONFIRM", "The stakes", "Messages", "The days"]
    parts += ["The gazette", "Turnips", "Osric has joined", "The dice"]
    for body in (report.text, report.sent.html):
        assert sorted((part for part in parts if part in body), key=body.index) == parts
    assert ">STANCE fight<" not in report.sent.html


def test_the_json_has_what_the_mail_prints(report, swords_club):
    data = report.report
    assert numbered(report).items() <= buttons(report).items()
    assert [(c["number"], c["default"]) for c in data["choices"]] == [(1, False), (2, False), (3, True)]
    assert (data["choices"][0]["arms"], data["choices"][0]["terms"]) == (3, "Costs 3 arms. Test, 65%.")
    days = report.text.partition("== The days ==")[2].partition("==")[0].strip().split("\n\n")
    assert data["story"] == [report.text.splitlines()[0], *days]
    assert data["gazette"][:2] == ["The war: It goes badly.", "Turnips are up."]
    assert all(line in report.text for line in data["gazette"])


def test_a_report_verifies_after_its_words_have_changed(report, swords_club, monkeypatch):
    worded = Swords.story
    reworded = lambda *told: replace(worded(*told), headline="Other", sections=(), gazette=())  # noqa: E731
    monkeypatch.setattr(Swords, "story", staticmethod(reworded))
    monkeypatch.setattr(Swords, "dilemma", lambda self, view: None)
    swords_club.ok("verify", "vale", "--against", report.path)


def test_a_choice_and_a_plan_are_taken_by_number_or_by_label(report, swords_club):
    receipt = swords_club.send(ANN, "1 and 4", answering=report)
    assert "STANCE fight" in receipt.text and numbered(report)[4][1][-1] in swords_club.character()["orders"]
    assert "STANCE talk" in swords_club.send(ANN, "Parley", answering=receipt).text


def test_status_shows_the_dilemma_and_the_answer(full, swords_club):
    assert "3. Slip away: Nothing is lost. The default" in swords_club.send(ANN, "STATUS").text
    swords_club.send(ANN, "2")
    status = swords_club.send(ANN, "STATUS").text
    assert "2. Parley: You have chosen this." in status and "The default" not in status


def test_a_reminder_repeats_only_an_unanswered_dilemma(full, swords_club):
    swords_club.send(BOB, "STANCE talk")
    swords_club.send(BOB, "REST 2", keyed=False)
    swords_club.tick(swords_club.deadline - timedelta(hours=12))
    assert "1. Hold the gate" in swords_club.last(ANN, "reminder").text
    assert GATE.title not in swords_club.last(BOB, "reminder").text


@pytest.mark.parametrize("wanted", [is_a_mail, lambda name: not is_a_mail(name)], ids=["mails", "parts"])
def test_older_templates_print_the_choice_under_the_numbers_of_the_json(full, wanted, tmp_path):
    override(tmp_path, archive.RELEASES[0], wanted)
    with Club(tmp_path) as club:
        club.start("swords").send(ANN, "REST 2", keyed=False)
        club.send(BOB, "TELL Brunhild Good morning.")
        club.run_turn()
        mail = club.last(ANN, "report")
        assert len(mail.report["choices"]) == 3 and numbered(mail).items() <= buttons(mail).items()
        assert mail.text.count("Good morning.") == mail.text.count(GATE.title) == 1


def test_the_first_button_is_near_the_top_of_a_phone(chromium, report):
    assert len(GATE.text.split()) == 90
    page = chromium.new_page(viewport={"width": 375, "height": 667})
    page.set_content(standalone_page(report.sent.html, report.sent.images))
    first = page.locator("a.button").first
    box = first.bounding_box()
    assert first.inner_text() == "1. Hold the gate" and box["y"] + box["height"] < 1000
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_an_invitation_opens_with_the_premise_and_a_button_that_no_other_has(swords_club):
    for address in (CY, DI):
        swords_club.ok("player", "add", "vale", address)
    swords_club.tick()
    invitations = [swords_club.last(address, "invitation") for address in (CY, DI)]
    for mail in invitations:
        assert mail.text.index("Hilt") < mail.text.index("1. Play as") < mail.text.index("QUIT")
        assert mail.text.index("QUIT") < re.search("[0-9a-f]{64}", mail.text).start()
        swords_club.send(mail.to, buttons(mail)[1][1][0])
        assert swords_club.last(mail.to, "welcome").report["character"]["alive"]


def test_the_dead_are_offered_a_free_name_and_no_choice(full, swords_club):
    for _ in range(2):
        name = swords_club.last(ANN, "welcome").report["character"]["name"]
        swords_club.ok("rule", "vale", f"SET {name} arms 0", "--why", "test")
        swords_club.ok("rule", "vale", f"HURT {name} 5", "--why", "a guillotine")
        swords_club.run_turn()
        mail = swords_club.last(ANN, "report")
        assert mail.report["choices"] == [] and numbered(mail) == buttons(mail)
        assert (
            f"    CREATE {name}" not in mail.text and "new character: " in mail.text.partition("The dice")[2]
        )
        swords_club.send(ANN, "1", answering=mail)
        assert swords_club.last(ANN, "welcome").report["character"]["name"] != name


def test_no_two_seats_are_offered_the_same_name():
    names = [name for seat in range(400) for name in islice(names_for_seat(seat), 30)]
    assert len(set(names)) == len(names)
