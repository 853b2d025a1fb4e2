"""The World page, and the chronicle that it hands out."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.club import ANN
from tests.web.desks import VALE, running_desk


def test_parties_come_before_the_one_map_that_is_drawn(swords_club, referee):
    swords_club.send(ANN, "GO Gloveworks\nEXPLORE")
    page, text = referee.get(f"{VALE}/world").text, referee.read(f"{VALE}/world")
    assert text.index("Plan: GO Gloveworks; EXPLORE.") < text.index("the entrance No") < text.index("Map of")
    assert page.count("<img") == 1 and page.count("<option") > 1
    assert referee.get(f"{VALE}/world", params={"map": "Nowhere"}).status_code == 404


@pytest.mark.parametrize("spoilers", [False, True])
def test_a_download_is_the_published_site(swords_club, referee, tmp_path, spoilers):
    swords_club.ok("publish", "vale", tmp_path / "site", *["--spoilers"] * spoilers)
    response = referee.get(f"{VALE}/chronicle.zip", params={"spoilers": "true"} if spoilers else {})
    archive = ZipFile(BytesIO(response.content))
    published = {page.name: page.read_bytes() for page in (tmp_path / "site").glob("*.html")}
    assert {name: archive.read(name) for name in archive.namelist()} == published
    assert ("with-spoilers" in response.headers["Content-Disposition"]) == spoilers


def test_on_a_phone_a_map_is_chosen_and_the_chronicle_is_downloaded_and_read(swords_club, chromium, tmp_path):
    swords_club.run_turn()
    with running_desk(swords_club) as (_, address), chromium.new_context() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(address)
        page.goto(f"{address.partition('/?')[0]}{VALE}/world")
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
