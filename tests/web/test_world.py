"""The World page, and the chronicle that it hands out."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.club import ANN
from tests.web.desks import VALE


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
