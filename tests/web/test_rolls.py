import re

from playwright.sync_api import expect

from tests.club import ANN, BOB
from tests.web.desks import VALE, running_desk, words


def test_a_referee_on_a_phone_finds_the_number_that_a_follower_quotes(swords_club, chromium):
    swords_club.send(ANN, "GO Gloveworks\nEXPLORE 3")
    swords_club.send(BOB, "FOLLOW Brunhild")
    swords_club.run_turn()
    report = swords_club.last(BOB, "report")
    number = [roll["id"] for roll in report.report["rolls"] if roll["stream"].startswith("p1/")][-1]
    with running_desk(swords_club) as (_, address):
        page = chromium.new_page(viewport={"width": 390, "height": 800})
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
        page.close()


def test_a_lookup_says_what_it_lacks_and_links_to_a_voided_run(swords_club, referee):
    swords_club.ok("rule", "vale", "HURT Brunhild 3", "--why", "an ogre")
    swords_club.send(ANN, "REST 7")
    swords_club.run_turn()
    swords_club.ok("turn", "redo", "vale", "--why", "a slip")
    lacking = referee.get(f"{VALE}/rolls", params={"number": 3})
    assert lacking.status_code == 400 and "choose the player who saw it" in words(lacking)
    page = referee.get(f"{VALE}/rolls", params={"character": "Brunhild", "turn": 1, "number": 3})
    (voided,) = re.findall(r'href="([^"]+)">#3 in Brunhild&#39;s report of turn 1 \(voided\)', page.text)
    assert "no longer counts" in referee.read(voided) and "no longer counts" not in words(page)
