"""Each refereed game's page stays true to the game."""

import re
from pathlib import Path

import pytest

from tests.games.refereed.campaigns import campaign

DOCS = Path(__file__).parents[3] / "docs"

pytestmark = pytest.mark.parametrize("name", ["swordhands", "swarm", "backswords", "tabletop"])


def test_the_page_has_every_order_ruling_and_setting_as_the_game_words_it(name):
    page, game = (DOCS / f"{name}.md").read_text("utf-8").replace("\\|", "|"), campaign(name).game
    rows = [f"| `{order.syntax}` | {order.help} |" for order in (*game.orders, *game.rulings)]
    rows += [f"| {setting.help} |" for setting in game.settings.values()]
    assert [row for row in rows if row not in page] == []


def test_the_pages_file_loads_and_its_character_can_be_made(name):
    page, played = (DOCS / f"{name}.md").read_text("utf-8"), campaign(name)
    assert played.load(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])[0].tell()
    played.join(re.search(r"mails `CREATE (.*?)`", page)[1])
    assert played.campaign.living("p1")
