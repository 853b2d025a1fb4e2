"""A real browser against a real `pbem web`."""

import json

import pytest
from playwright.sync_api import expect

from tests.club import ANN, Club
from tests.old_names import add_old
from tests.web.desks import TABS, VALE, running_desk

EVE = "eve@example.org"
NAME = "=1+1 <script>x()</script> {{ x }}"
WORDS = '"><img src=x onerror=x()></textarea><script>x()</script> {{ 7*7 }} =1+1'
ESCAPE = "\x1b[31m"
_UNLABELLED = """[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
    .filter(field => !field.labels.length).length"""


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("host")) as club:
        club.started("swords")
        with running_desk(club) as (_, address):
            yield club, address


@pytest.fixture
def page(chromium, served):
    """As narrow as a phone."""
    base_url = served[1].partition("/?")[0]
    with chromium.new_context(base_url=base_url, viewport={"width": 390, "height": 800}) as context:
        yield context.new_page()


def test_a_referee_signs_in_finds_a_roll_answers_a_question_and_sees_it_reported(served, page):
    club, address = served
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


def test_what_people_write_stays_text_on_pages_that_fit_a_phone(served, page):
    club, address = served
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


def test_the_first_key_press_offers_to_skip_the_navigation(served, page):
    page.goto(served[1])
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    for key in ("Enter", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="vale")).to_be_focused()
    expect(page.locator(":focus")).to_have_css("outline-width", "3px")
