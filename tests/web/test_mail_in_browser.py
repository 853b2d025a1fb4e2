"""The mail pages in a real browser, with Back, reload, double clicks and a second tab."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from pbem.host.campaign.campaigns import announce
from tests.club import Club
from tests.host.replies import incoming, listed, plan
from tests.web.desks import served_desk

_NUMBERS = count(1)


class Table:
    """A campaign with one player, so that tests can share a desk."""

    def __init__(self, club):
        number = next(_NUMBERS)
        self.club, self.name, self.player = club, f"pond{number}", f"angler{number}@example.org"
        self.character = f"Angler {number}x"
        self.join(self.name)

    def join(self, campaign):
        self.club.ok("campaign", "new", campaign, "--adventure", "starter")
        self.club.ok("player", "add", campaign, self.player, "--character", self.character)

    def send(self, text, **options):
        """Return the mail's page. The clock stays at the desk's."""
        self.club.drop(self.club.letter(self.player, text, **options))
        self.club.tick()
        return f"/mail/{incoming(self.club)[-1]['id']}"

    def plan(self):
        return plan(self.club, self.player, self.name)

    def sent(self, kind):
        return self.club.mails(self.player, kind)


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("host")) as club, served_desk(club) as address:
        yield club, address


@pytest.fixture
def table(served):
    return Table(served[0])


@pytest.fixture(scope="module")
def tabs(chromium, served):
    """One is as narrow as a phone, and the other as wide as a desktop."""
    size = {"width": 390, "height": 800}
    with chromium.new_context(base_url=served[1].partition("/?")[0], viewport=size) as context:
        first, second = context.new_page(), context.new_page()
        second.set_viewport_size(size | {"width": 1280})
        first.goto(served[1])
        yield first, second


def says(page, words):
    """And the page fits its window, and names no command."""
    expect(page.locator("main")).to_contain_text(words)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "`pbem" not in page.inner_text("main")


def button(page, name):
    return page.get_by_role("button", name=name)


def test_the_referee_finds_why_orders_did_not_count(table, tabs):
    page, club = tabs[0], table.club
    club.drop(club.letter(table.player, "REST 2\nREST soon", subject="My week"))
    page.goto("/mail")
    button(page, "Read the mailbox now").dblclick()
    says(page, "The mailbox was last read on Monday 4 January 2027")
    page.get_by_label("Player").fill(table.character.lower())
    button(page, "Filter").click()
    expect(page.locator("tbody tr")).to_have_count(3)
    says(page, "It was read for turn 1. 1 line was not taken.")
    page.get_by_role("link", name="My week").click()
    says(page, re.compile(r"These lines were refused\s+REST soon"))
    page.get_by_role("link", name="Receipt for turn 1").click()
    page.get_by_role("link", name="My week").click()
    table.send("REST 3")
    page.reload()
    says(page, "Its orders were replaced by in-")
    assert len(table.sent("receipt")) == 2


def test_held_mail_is_taken_once_for_the_campaign_that_is_chosen(table, tabs):
    (page, other), fen = tabs, f"fen-{table.player[6:-12]}"
    table.join(fen)
    held = table.send("ALSO REST 3", keyed=False)
    page.goto(held)
    other.goto(held)
    says(page, "It is held, and does not count yet. It has no valid key.")
    button(page, f"Take it anyway, for turn 1 of {table.name}").dblclick()
    says(page, f"was taken as mail from {table.player} to {table.name}. It was read for turn 1.")
    page.reload()
    page.go_back()
    page.reload()
    expect(button(page, "Take it anyway")).to_have_count(0)
    button(other, f"Take it anyway, for turn 1 of {fen}").click()
    says(other, "has been dealt with since that page was shown. It is now done.")
    other.reload()
    assert (table.plan(), plan(table.club, table.player, fen), len(table.sent("receipt"))) == (
        ["REST 3"],
        [],
        1,
    )


def test_an_old_tab_takes_no_mail_that_was_dropped_nor_for_a_later_turn(table, tabs):
    page, other = tabs
    held = table.send("REST 3", keyed=False)
    page.goto(held)
    other.goto(held)
    button(page, "Drop it").click()
    says(page, "will not count")
    button(other, "Take it anyway").click()
    says(other, "since that page was shown. It is now ignored.")
    table.club.ok("turn", "run", table.name, 1)
    button(other, "Take it anyway, for turn 1").click()
    says(other, f"but turn 2 of {table.name} is open now.")
    assert table.plan() == []
    button(other, "Take it anyway, for turn 2").click()
    says(other, "It was read for turn 2.")
    assert table.plan() == ["REST 3"]


def test_a_report_is_sent_again_once_and_a_voided_one_leads_to_the_one_that_counts(table, tabs):
    (page, other), club = tabs, table.club
    club.ok("turn", "run", table.name, 1)
    club.ok("turn", "redo", table.name, "--why", "a slip")
    voided, standing = (line["id"] for line in listed(club, table.name) if line["kind"] == "report")
    page.goto(f"/campaigns/{table.name}/reports")
    says(page, "Nothing in them counts.")
    page.locator("li", has_text="voided").get_by_role("link", name=table.character).click()
    expect(page).to_have_url(re.compile(f"/{voided}$"))
    expect(button(page, "Send it again")).to_have_count(0)
    page.get_by_role("link", name="Open the report that counts").click()
    other.goto(f"/mail/{standing}")
    assert page.url == other.url
    button(page, "Send it again").dblclick()
    says(page, f"It was sent to {table.player}, as out-")
    page.reload()
    page.go_back()
    button(other, "Send it again").click()
    says(other, "since that page was shown. It is now sent, and has been sent again.")
    assert len(table.sent("report")) == 3


def test_older_goes_on_from_what_was_shown_though_mail_has_come_since(table, tabs, monkeypatch):
    def shown():
        return page.locator("tbody td > a").evaluate_all("links => links.map(link => link.pathname.slice(6))")

    page, club = tabs[0], table.club
    monkeypatch.setattr("pbem.web.mail._MAILS_A_PAGE", 6)
    for number in range(8):
        announce(club.host, table.name, f"Notice {number}", club.now)
    before = [line["id"] for line in listed(club, table.name)][::-1]
    page.goto(f"/mail?campaign={table.name}")
    first = shown()
    club.ok("announce", table.name, "One more.")
    page.get_by_role("link", name="Older").click()
    page.reload()
    assert first + shown() == before
    page.get_by_role("link", name="Newer").click()
    page.wait_for_url(re.compile("newer="))
    assert shown() == first
