import csv
import json
import re

import pytest

from pbem.host.campaign.campaigns import announce
from pbem.web.paging import page_of
from tests.club import ANN, Club
from tests.web.desks import TABS, VALE, Referee, words


def test_every_page_is_served_on_each_database(club):
    club.send(ANN, "FISH 3")
    club.run_turn()
    referee = Referee(club).sign_in()
    assert all("vale" in referee.read(path) for path in ["/", "/mail", *(VALE + tab for tab in TABS)])
    assert "Report for turn 1: Brunhild" in referee.read(f"{VALE}/reports")


@pytest.mark.parametrize("game", ["swords", "swordhands", "swarm", "backswords", "tabletop"])
def test_every_page_is_served_for_each_game_before_anyone_plays(tmp_path, game):
    with Club(tmp_path) as club:
        referee = Referee(club).sign_in()
        assert "no campaign yet" in referee.read("/")
        club.ok("campaign", "new", "tål", "--game", game)
        assert all("tål" in referee.read(f"/campaigns/tål{tab}") for tab in TABS)


def test_a_campaign_that_has_ended_can_be_read_but_offers_no_ruling(swords_club, referee):
    swords_club.ok("campaign", "end", "vale")
    assert "Turn 1 ended" in referee.read(VALE) and "Make a ruling" not in referee.read(VALE)
    assert "verified:" in words(referee.submit(f"{VALE}/verify"))


def test_the_open_turn_shows_who_has_sent_what(swords_club, referee):
    swords_club.send(ANN, "REST 3\nRETREAT AT 2")
    page = referee.read(VALE)
    assert "1 of 2 sent" in page and f"Brunhild sent {ANN} REST 3 RETREAT AT 2" in page
    assert "Osric no orders" in page


def test_a_turn_that_is_overdue_is_shown_as_delayed(swords_club, referee):
    assert "Delayed" not in referee.read("/")
    swords_club.wait(days=30)
    assert "Delayed: due" in referee.read("/") and "Delayed: due" in referee.read(VALE)


def test_downloads_follow_the_filters_and_match_the_command_line(swords_club, referee):
    wanted = {"turn": "", "player": "p1", "purpose": "swd"}
    printed = swords_club.ok("rolls", "vale", "--format", "json", "--player", ANN, "--purpose", "swd")
    assert referee.get(f"{VALE}/rolls.json", params=wanted).json() == json.loads(printed)
    rows = csv.DictReader(referee.get(f"{VALE}/rolls.csv", params=wanted).text.splitlines())
    assert {(row["actor"], row["purpose"]) for row in rows} == {("Brunhild", "swd")}
    assert "rolls.csv?player=p1&amp;purpose=swd" in referee.get(f"{VALE}/rolls", params=wanted).text


def test_a_mail_is_downloaded_as_it_was_sent(swords_club, referee):
    saved = referee.get("/mail/out-1.eml").content
    assert saved.replace(b"\r\n", b"\n") == swords_club.mails()[0].raw


def test_paging_through_the_mail_shows_each_once(swords_club, referee):
    for n in range(21):
        announce(swords_club.host, "vale", f"News {n}", swords_club.now)
    swords_club.tick()
    pages = [referee.get("/mail", params={"page": n}).text for n in (1, 2)]
    shown = re.findall(r'href="/mail/out-(\d+)"', "".join(pages))
    assert list(map(int, shown)) == list(range(len(swords_club.mails()), 0, -1))
    assert "Older" in pages[0] and "Older" not in pages[1]


@pytest.mark.parametrize(
    ("wanted", "items", "number"), [(None, [0, 1, 2], 1), (2, [3, 4, 5], 2), (3, [6], 3), (99, [6], 3)]
)
def test_a_page_past_the_end_is_the_last(wanted, items, number):
    page = page_of(range(7), wanted, 3)
    assert (page.items, page.number, page.last, page.total) == (items, number, 3, 7)


@pytest.mark.parametrize(
    ("path", "status", "told"),
    [
        ("/campaigns/dale", 404, "There are: vale"),
        (f"{VALE}/rolls/1", 404, "no roll 1"),
        (f"{VALE}/rolls?turn=last", 400, "whole number"),
        (f"{VALE}/rolls.xls", 400, "cannot read that"),
        (f"{VALE}/characters?start=9&end=2", 400, "No days lie in those turns"),
        ("/mail/out-999", 404, "no mail"),
    ],
)
def test_a_wrong_address_gets_a_page_that_says_why(referee, path, status, told):
    answer = referee.get(path)
    assert answer.status_code == status and told in words(answer)


def test_the_mail_pages_name_the_rule_that_decided_a_mail(club):
    club.send(ANN, "FISH 3", keyed=False)
    for path in ("/mail", "/mail/in-1"):
        page = Referee(club).sign_in().read(path)
        assert "no-key" in page and "It has no valid key." in page
