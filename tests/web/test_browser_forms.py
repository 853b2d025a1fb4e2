"""Back, reload, double clicks and second tabs, in a real browser. Each test has a campaign of its own."""

import re
from datetime import timedelta
from itertools import count, pairwise

import pytest
from playwright.sync_api import expect

from pbem.host.core.schedule import read_moment
from tests.club import ANN, BOB, Club
from tests.web.desks import served_desk

NUMBERS = count(1)
STALE = "Nothing was done. That was meant for turn 1, which has run already"
PHONE, DESKTOP = ({"width": width, "height": 800} for width in (390, 1280))
on_both_screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("host")) as club, served_desk(club) as address:
        yield club, address


@pytest.fixture(scope="module")
def browser(chromium, served):
    with chromium.new_context(base_url=served[1].partition("/?")[0], viewport=PHONE) as context:
        context.request.get(served[1])
        yield context


class Table:
    def __init__(self, club, browser):
        self.club, self.browser, self.name = club, browser, f"moor{next(NUMBERS)}"
        club.ok("campaign", "new", self.name, "--game", "backswords")
        for address, name in (ANN, "Brunhild"), (BOB, "Osric"):
            club.ok("player", "add", self.name, address, "--character", name)

    def tab(self, path=""):
        page = self.browser.new_page()
        page.goto(f"/campaigns/{self.name}{path}")
        return page

    def shown(self, key):
        return self.club.show(campaign=self.name)[key]

    def told(self, address, words):
        mails = (mail for mail in self.club.mails(address, "notice") if f"[{self.name}]" in mail.subject)
        return sum(words in mail.text for mail in mails)


@pytest.fixture
def table(served, browser):
    yield Table(served[0], browser)
    for page in browser.pages:
        page.close()


def press(page, name, clicks=1):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click(click_count=clicks)


def run_turn(page, clicks=1):
    page.get_by_label("Close orders now").check()
    press(page, "Run turn", clicks)


def test_one_tick_runs_one_turn(table):
    page, old = table.tab(), table.tab()
    run_turn(page, clicks=2)
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Ran turn 1.")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Turn 2")
    expect(page.get_by_label("Close orders now")).not_to_be_checked()
    page.get_by_role("button", name="Run turn").click()

    run_turn(old)
    expect(old.get_by_role("alert")).to_contain_text(STALE)
    expect(old.get_by_label("Close orders now")).not_to_be_checked()
    assert table.shown("turn") == 2


def test_an_old_tab_moves_no_deadline_but_the_one_that_it_showed(table):
    page, twin, old = table.tab(), table.tab(), table.tab()
    before = read_moment(table.shown("deadline"))
    press(page, "Extend", clicks=2)
    press(twin, "Extend")
    expect(twin.get_by_role("alert")).to_contain_text("The deadline has moved since")
    assert read_moment(table.shown("deadline")) == before + timedelta(1)

    run_turn(page)
    following = table.shown("deadline")
    press(old, "Extend")
    expect(old.get_by_role("alert")).to_contain_text(STALE)
    assert table.shown("deadline") == following


def test_a_turn_is_redone_once_however_many_tabs_ask(table):
    table.club.ok("turn", "run", table.name, 1)
    tabs = table.tab(), table.tab()
    for page in tabs:
        page.locator("summary", has_text="Redo turn 1").click()
        page.get_by_label("Why it is redone").fill("a slip of mine")
        page.get_by_label("Void turn 1").check()
        press(page, "Redo turn 1", clicks=2)
    expect(tabs[0].get_by_role("status")).to_contain_text("has run again")
    expect(tabs[1].get_by_role("alert")).to_contain_text("Turn 1 has been run again since")
    assert table.told(ANN, "a slip of mine") == 1


def test_a_draft_stays_with_its_own_question_until_it_is_sent(table):
    table.club.send(ANN, "DO pick the lock in secret\nROLL 2d6")
    table.club.send(BOB, "DO read the letter")
    page = table.tab()
    hers, his = (page.get_by_label(f"Your answer to {name}") for name in ("Brunhild", "Osric"))
    hers.fill("It clicks.\n\nYou are the traitor.")
    his.fill("It is a bill.")
    page.get_by_label("Words for every player").fill("No turn at Easter.")
    press(page, "Answer", clicks=2)
    for step in (lambda: None, page.reload, page.go_back):
        step()
        expect(hers).to_have_count(0)
        expect(his).to_have_value("It is a bill.")
        expect(page.get_by_label("Words for every player")).to_have_value("No turn at Easter.")
    press(page, "Mail it now")
    expect(page.get_by_label("Words for every player")).to_have_value("")
    press(page, "Answer")
    assert (table.told(ANN, "traitor"), table.told(BOB, "traitor"), table.told(BOB, "a bill")) == (1, 0, 1)

    run_turn(page)
    page.get_by_role("link", name="All answers and rulings").click()
    answered = page.get_by_role("listitem").filter(has_text="pick the lock")
    expect(answered.locator("> p")).to_have_text(["It clicks.", "You are the traitor."])


@on_both_screens
def test_a_refusal_stands_in_view_beside_its_field_with_what_was_typed(table, screen):
    page = table.tab()
    page.set_viewport_size(screen)
    page.get_by_label("Ruling", exact=True).fill("HURT Nobody 2")
    page.get_by_label("Reason").fill("my long reason")
    press(page, "Make the ruling")
    expect(page.get_by_role("alert")).to_contain_text("Nobody")
    for each in (page.get_by_role("alert"), page.get_by_label("Ruling", exact=True)):
        expect(each).to_be_in_viewport()
    expect(page.get_by_label("Reason")).to_have_value("my long reason")

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Deadline").first.fill("soonish")
    press(page, "Save the settings")
    expect(page.get_by_role("alert")).to_contain_text('"soonish" is not a deadline')
    for each in (page.get_by_role("alert"), page.get_by_label("Deadline").first):
        expect(each).to_be_in_viewport()


def test_an_old_tab_undoes_no_setting_and_changes_no_other_player(table):
    page, old = table.tab("/settings"), table.tab("/settings")
    page.get_by_label("Reminder hours").fill("48")
    old.get_by_label("Hold hours").fill("6")
    for each in (page, old):
        press(each, "Save the settings")
    expect(old.get_by_label("Reminder hours")).to_have_value("48")
    expect(old.get_by_label("Hold hours")).to_have_value("6")

    for each in (page, old):
        each.get_by_role("link", name="Players").click()
        each.get_by_text("Change or remove Brunhild").click()
    page.get_by_label("Someone else takes over").first.fill("cy@example.org")
    press(page, "Replace the player", clicks=2)
    old.get_by_label("Retire his character").first.check()
    press(old, "Remove the player")
    expect(old.get_by_role("alert")).to_contain_text("That player has been changed or removed since")
    assert [c["player"] for c in table.shown("characters") if c["alive"]] == ["cy@example.org", BOB]


def test_tabs_stand_apart_and_pages_fit_in_large_text(table):
    page = table.browser.new_page()
    tabs = page.get_by_label("Campaign", exact=True).get_by_role("link")
    for path in ("", "/players", "/settings"):
        page.goto(f"/campaigns/{table.name}{path}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        for screen in (PHONE, DESKTOP):
            page.set_viewport_size(screen)
            boxes = tabs.evaluate_all("tabs => tabs.map(tab => tab.getBoundingClientRect().toJSON())")
            assert min(b["left"] - a["right"] for a, b in pairwise(boxes) if a["y"] == b["y"]) >= 24
            assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"], path
        assert not re.search(r"pbem [a-z]+ [a-z]", page.locator("main").inner_text())
