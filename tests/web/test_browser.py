"""A real browser against the desk's real server."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.club import ANN, BOB
from tests.old_names import add_old
from tests.web.desks import TABS, VALE, served_desk

EVE = "eve@example.org"
NAME = "=1+1 <script>x()</script> {{ x }}"
WORDS = '"><img src=x onerror=x()></textarea><script>x()</script> {{ 7*7 }} =1+1'
ESCAPE = "\x1b[31m"
_UNLABELLED = """[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
    .filter(field => !field.labels.length).length"""


@pytest.fixture
def address(swords_club):
    with served_desk(swords_club) as served:
        yield served


@pytest.fixture
def page(chromium, address):
    """As narrow as a phone."""
    base_url = address.partition("/?")[0]
    with chromium.new_context(base_url=base_url, viewport={"width": 390, "height": 800}) as context:
        yield context.new_page()


def test_a_referee_signs_in_finds_a_roll_answers_a_question_and_sees_it_reported(swords_club, address, page):
    club = swords_club
    club.ok("rule", "vale", "SET Brunhild arms 60", "--why", "so that she lives to draw a map")
    club.send(ANN, "DO ask the innkeeper about the well\nEXPLORE")
    assert page.goto("/").status == 401
    page.get_by_label("Token").fill(address.partition("token=")[2])
    page.keyboard.press("Enter")
    page.get_by_role("link", name="vale").click()
    assert "token" not in page.url and page.evaluate("document.cookie") == ""

    page.get_by_role("link", name="Rolls").click()
    page.get_by_label("Purpose").select_option("swd")
    page.get_by_label("Rolled by").fill("Osric")
    page.get_by_role("button", name="Filter").click()
    logged = club.ok("rolls", "vale", "--format", "json", "--purpose", "swd", "--actor", "Osric")
    (roll,) = json.loads(logged)["rolls"]
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name=f"Roll {roll['id']}").click()
    expect(page.locator("main")).to_contain_text(f"{' + '.join(map(str, roll['faces']))} = {roll['total']}")

    page.get_by_role("link", name="Turn", exact=True).click()
    page.get_by_label("Your answer to Brunhild").fill("He says that it sings.")
    page.get_by_role("button", name="Answer").click()
    expect(page.get_by_text("None is waiting")).to_be_visible()
    page.get_by_label("Close orders now").check()
    page.get_by_role("button", name="Run turn").click()
    page.get_by_role("link", name="Reports").click()
    page.get_by_role("link", name="Brunhild").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("He says that it sings.")
    report = club.last(ANN, "report")
    assert "He says that it sings." in " ".join(report.text.split())
    page.wait_for_load_state()
    loaded = page.frames[1].evaluate("[...document.images].filter(image => image.naturalWidth).length")
    assert loaded == len(report.sent.images) > 0


def test_what_people_write_stays_text_on_pages_that_fit_a_phone(swords_club, address, page):
    club = swords_club
    add_old(club, NAME + ESCAPE, EVE)
    club.send(EVE, f"SAY {WORDS}{ESCAPE}")
    club.run_turn()
    club.send(EVE, f"DO {WORDS}{ESCAPE}\nSAY {WORDS}", subject=WORDS + ESCAPE)
    club.ok("rule", "vale", f"NARRATE {WORDS}", "--why", WORDS + ESCAPE)
    mails = json.loads(club.ok("mail", "list", "--json"))
    came, report = (
        [mail["id"] for mail in mails if (mail["address"], mail["kind"]) == (EVE, kind)][-1]
        for kind in ("incoming", "report")
    )
    roll = json.loads(club.ok("rolls", "vale", "--format", "json", "--player", EVE))["rolls"][0]["id"]
    expected = {VALE + tab: "vale" for tab in TABS} | {VALE: WORDS, "/": "vale"}
    expected |= {f"{VALE}/{tab}": NAME for tab in ("characters", "dice", "world", "reports", f"rolls/{roll}")}
    expected |= dict.fromkeys(("/mail", f"/mail/{came}", f"/mail/{report}", f"/mail/{report}/html"), WORDS)
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(address)
    for path, text in expected.items():
        assert page.goto(path).status == 200
        shown = page.evaluate("document.body.textContent")
        assert text in " ".join(shown.split()) and "\x1b" not in shown, path
        assert (
            page.evaluate("document.querySelectorAll('script:not([type=module]), [onerror]').length") == 0
        ), path
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert page.evaluate(_UNLABELLED) == 0, path
    assert complaints == []

    page.goto(VALE)
    page.get_by_label("Ruling").fill(WORDS)
    page.get_by_label("Reason").fill(WORDS)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was done")
    expect(page.get_by_label("Reason")).to_have_value(WORDS)


def test_the_first_key_press_offers_to_skip_the_navigation(address, page):
    page.goto(address)
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    for key in ("Enter", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="vale")).to_be_focused()
    expect(page.locator(":focus")).to_have_css("outline-width", "3px")


def test_a_referee_on_a_phone_finds_the_number_that_a_follower_quotes(swords_club, address, page):
    swords_club.send(ANN, "GO Gloveworks\nEXPLORE 3")
    swords_club.send(BOB, "FOLLOW Brunhild")
    swords_club.run_turn()
    report = swords_club.last(BOB, "report")
    number = [roll["id"] for roll in report.report["rolls"] if roll["stream"].startswith("p1/")][-1]
    page.goto(address.replace("/?", f"{VALE}/rolls?"))
    assert not re.search("#[0-9]{2}", page.locator("table").inner_text())
    page.get_by_label("Seen by").select_option(label=f"Osric, {BOB}")
    page.get_by_role("textbox", name="Turn").fill("1")
    page.get_by_label("Number in his mail").fill(f"#{number}")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"#{number} in Osric's report of turn 1")
    expect(page.locator("main")).to_contain_text(re.search(f"#{number} day [^:]+: (.*)", report.text)[1])
    expect(page.locator("main")).to_contain_text("in Brunhild's report of turn 1")
    page.get_by_role("link", name="all that he saw in the turn").click()
    expect(page.locator("h2").last).to_have_text(f"{len(report.report['rolls'])} rolls")


def test_on_a_phone_a_map_is_chosen_and_the_chronicle_is_downloaded_and_read(
    swords_club, address, page, tmp_path
):
    swords_club.run_turn()
    page.goto(address)
    page.goto(f"{VALE}/world")
    (title,) = page.get_by_role("combobox").select_option(index=1)
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name=title)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it with spoilers").click()
    ZipFile(download.value.path()).extractall(tmp_path / "site")

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "site/index.html").as_uri())
    for link in ("Brunhild", "Turn 1", "World", title, "Chain"):
        page.get_by_role("link", name=link).first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.get_by_text(swords_club.last(ANN, "report").report["chain"]).first).to_be_visible()
    assert asked and all(url.startswith(("file:", "data:")) for url in asked)
