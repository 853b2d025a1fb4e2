"""A referee with no terminal brings his own dungeon."""

import json

from tests.club import REFEREE
from tests.games.swords.content.test_importing import CELLARS
from tests.web.desks import words

EXPORT = {"own": ("cellars.json", json.dumps(CELLARS).encode())}
NEW = {
    "name": "moor",
    "game": "swords/starter",
    "deadline": "fri 18:00",
    "timezone": "UTC",
    "referee": REFEREE,
}
ADD = "/campaigns/vale/world/add"


def test_a_campaign_starts_from_an_export(referee):
    page = words(referee.submit("/new", files=EXPORT, stock="on", **NEW))
    assert "Turn 1 of moor is open" in page and "with 6 rooms" in page and "and restocks" in page
    assert "bites whoever dusts it" in referee.read("/campaigns/moor/world")


def test_stat_blocks_join_the_adventure_that_a_campaign_starts_with(referee):
    files = {"own": ("foes.txt", b"Mire Imp: AC 6, HD 1, Att 1 x claw (1d3), ML 8")}
    page = words(referee.submit("/new", files=files, **NEW))
    assert "Turn 1 of moor is open" in page and "new foe: mire imp." in page.lower()


def test_an_export_is_added_once_and_a_bad_file_not_at_all(swords_club, referee):
    assert "Choose a file" in words(referee.submit(ADD, why="more"))
    refused = words(referee.submit(ADD, files={"own": ("cut.json", b'{"rects": [')}, why="more"))
    assert "Nothing was done" in refused and "cut.json: line 1" in refused
    assert "New dungeon: Cellars of the Late Bursar." in words(referee.submit(ADD, files=EXPORT, why="more"))
    assert "changes nothing in vale" in words(referee.submit(ADD, files=EXPORT, why="again"))
    assert "verified" in swords_club.ok("verify", "vale")


def test_stat_blocks_are_added_with_what_was_left_out_or_not_read(swords_club, referee):
    book = b"Fen Bear: AC 6, HD 4, Att 2 claws (1d3) + hug\nMist: AC thick, HD 2\n"
    page = words(referee.submit(ADD, files={"own": ("book.txt", book)}, why="more"))
    assert page.count("fen bear: left out: hug") == 1
    assert "is not an armour class" in page
