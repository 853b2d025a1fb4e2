"""What a report suggests, asks to be decided, and leaves to STATUS."""

import pytest

from pbem.engine.story import Picture
from tests.games.swords.arena import GAME, Arena, at_the_hall
from tests.games.swords.war.stage import scene

ABYSS = """
[[dungeon]]
name = "Abyss"
roads = ["1 day to Hilt"]
level = [{ depth = 1 }, { depth = 6 }]
room = [
    { name = "Lip", exits = ["stairs to Ledge"] },
    { name = "Ledge", level = 2, exits = ["Drop"] },
    { name = "Drop", level = 2 },
]
"""
GRUB = """
[[foe]]
name = "Grub"
stats = "Grub: AC 9, HD 1, Att 1 bite (1d4), MV 6, ML 12"

[[town]]
name = "Quillon"
roads = ["1 day to Hilt"]
rumours = [{ text = "The old worm is fat.", reveals = { foe = "Grub" } }]
"""


def offers(arena, player="p1"):
    return {each.label: list(each.orders) for each in arena.account(player).suggestions}


def titles(sections):
    return " ".join(section.title for section in sections)


@pytest.fixture
def toured():
    """Cato, with 6 arms, has followed Brunhild to depth 6."""
    arena = Arena(more=ABYSS, days=1)
    arena.hero(swd=40, at="Abyss")
    arena.send(arena.hero("Cato", swd=6, at="Abyss"), "FOLLOW Brunhild")
    arena.turn("ENTER 1", "ENTER 2")
    return arena


def test_striking_out_avoids_a_dungeon_that_is_too_deep_and_says_what_risk_is_left(toured):
    assert offers(toured, "p2")["Strike out alone (risky alone)"] == ["FOLLOW none", "GO Pit", "EXPLORE"]
    toured.rule("SET Cato arms 2")
    assert "REST UNTIL WHOLE" in offers(toured, "p2")["Strike out alone (risky alone)"]


def test_exploring_too_deep_is_called_deadly(toured):
    toured.turn("FOLLOW none", "REST", player="p2")
    toured.rule("MOVE Cato TO Abyss")
    assert "Explore all turn (deadly: Abyss goes too deep for 6 arms)" in offers(toured, "p2")
    assert "Explore all turn" in offers(toured, "p1")


def test_a_dungeon_that_cannot_be_entered_is_not_suggested():
    arena = Arena(more=ABYSS.replace('"Abyss"', '"Abyss"\nneeds = "troll salve"'), days=1)
    arena.hero(swd=20, at="Pit")
    arena.turn("ENTER 1")
    assert "Try Abyss" not in offers(arena)
    arena.rule("GIVE troll salve TO Brunhild")
    assert "Try Abyss" in offers(arena)


def test_a_label_counts_without_its_warning(swords_club):
    swords_club.ok("rule", "vale", "SET Brunhild max_swd 6", "--why", "test")
    swords_club.run_turn()
    report = swords_club.last("ann@example.org", "report")
    assert "Keep going without me (risky alone)" in report.text
    swords_club.send(report.to, "Keep going without me", answering=report)
    assert swords_club.character()["orders"][-1] == "REPEAT"


@pytest.mark.parametrize(("foes", "talks"), [("3 ogres", True), ("9 skeletons", False), ("9 wolves", False)])
def test_talk_is_suggested_only_for_foes_that_can(foes, talks):
    (lair,) = [text for text in at_the_hall(foes).account("p1").story.decisions if "holds" in text]
    assert ("TALK" in lair) == talks and "the odds are bad" in lair


def test_a_foe_is_to_decide_only_in_the_turn_that_it_is_found():
    arena = at_the_hall("goblin")
    assert "holds a goblin" in arena.told()
    for _ in range(3):
        arena.turn("ENTER 2")
        assert "the way barred by a goblin" in arena.told() and "holds" not in arena.told()


@pytest.mark.parametrize("scenes", ["", scene()], ids=["by his map", "by the gazette"])
def test_a_dead_foes_rumour_is_no_longer_printed(scenes):
    arena = at_the_hall("Grub", more=GRUB + scenes, swd=30)
    arena.rule("MOVE Brunhild TO Quillon")
    arena.rule("SET Brunhild gold 500")
    arena.turn("BUY 1 rumour")
    assert "old worm" in repr(GAME.describe(arena.account("p1").view))
    arena.rule("MOVE Brunhild TO Pit")
    arena.turn("ATTACK Grub")
    account = arena.account("p1")
    assert account.story.headline == "Grub falls to Brunhild in the Hall"
    assert "old worm" not in repr([account.story, GAME.describe(account.view)])


def test_the_map_has_every_level_of_the_turn(toured):
    blocks = [block for section in toured.account("p1").story.sheet for block in section.blocks]
    assert [block.lines[0][:5] for block in blocks if isinstance(block, Picture)] == ["1 Lip", "2 Led"]


def test_prices_and_foes_appear_when_new_or_of_use_and_always_in_status():
    arena = at_the_hall("3 ogres")
    arena.turn("REST")
    assert not {"Prices", "Foes"} & set(titles(arena.account("p1").story.sheet).split())
    assert {"Prices", "Foes"} <= set(titles(GAME.describe(arena.account("p1").view)).split())
    arena.turn("GO Hilt")
    assert "Prices in Hilt" in titles(arena.account("p1").story.sheet)
    assert "Foes to know" in titles(at_the_hall("orc").account("p1").story.sheet)
