import re
from collections import Counter

import msgspec
import pytest

from pbem.engine.state import found_in
from pbem.games.swords.content.reading import read_packs
from pbem.games.swords.content.schema import Adventure, Outcome, Special, Trap
from pbem.games.swords.content.stocking import ROOMS_A_LEVEL
from tests.games.swords.content.shelf import LIBRARY, read


@pytest.mark.parametrize("name", [name for name in LIBRARY if not name.startswith("_")])
def test_a_bundled_adventure_is_sound_and_survives_the_log(name):
    adventure = read(LIBRARY[name])
    assert msgspec.json.decode(msgspec.json.encode(adventure), type=Adventure) == adventure
    assert all(room.description for dungeon in adventure.dungeons.values() for room in dungeon.rooms.values())


def test_the_bestiary_has_thirty_described_foes_with_nothing_left_to_guess():
    foes = read_packs(LIBRARY).foes.values()
    assert len(foes) >= 30
    assert [foe.name for foe in foes if foe.assumed or foe.ignored or not foe.description] == []


def test_the_six_tags_have_their_published_numbers():
    tags = read_packs(LIBRARY).tags
    light, flame = tags["light"], tags["flame"]
    assert sum(tag.starting for tag in tags.values()) == 6
    assert (tags["defensive"].armour, tags["offensive"].attack) == (3, 3)
    assert (tags["vicious"].damage_die, tags["climbing"].climb) == (8, -4)
    assert (light.light, light.lasts, light.recharge, light.sunlight) == (True, 60, 10, True)
    assert (str(flame.burn), flame.burn_rounds, flame.lasts, flame.recharge) == ("1d8", 2, 10, 480)


def test_the_starter_has_two_dungeons_and_the_first_is_a_day_from_hilt():
    starter = read(LIBRARY["starter"])
    first, second = starter.dungeons.values()
    assert len(first.rooms) + len(second.rooms) >= 40
    assert first.known
    assert {road.to: road.days for road in first.roads}[starter.start] == 1
    assert starter.start == "Hilt"


def test_every_theme_fills_a_level_with_rooms_that_no_other_has():
    stocks = read_packs(LIBRARY).stocks
    themes = [theme for stock in stocks for theme in stock.themes]
    assert len({theme.name for theme in themes}) == len(themes) >= 36
    assert all(len(theme.chambers) == ROOMS_A_LEVEL and theme.traps and theme.specials for theme in themes)
    chambers = {chamber for table in (*stocks, *themes) for chamber in table.chambers}
    assert [name for name, count in Counter(each.name for each in chambers).items() if count > 1] == []


@pytest.mark.parametrize("name", ["starter", "centerra"])
def test_what_befalls_one_fighter_is_never_told_as_befalling_the_reader(name):
    adventure = read(LIBRARY[name])
    openings = [each.text for kind in (Special, Trap) for each in found_in(adventure, kind)]
    outcomes = [each.text for each in found_in(adventure, Outcome)]
    assert [text for text in openings + outcomes if re.search(r"\byour?s?\b", text, re.I)] == []
    assert [text for text in openings if "{" in text] == []


def test_from_depth_3_at_least_half_of_the_foe_groups_have_more_than_blows():
    packs = read_packs(LIBRARY)
    for stock in packs.stocks[2:]:
        assert 2 * sum(bool(packs.foes[group.foe].abilities) for group in stock.foes) >= len(stock.foes)
