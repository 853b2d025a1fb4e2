"""What `adventure check` finds in scenes and seasons."""

import re
from pathlib import Path

import pytest

from pbem.engine.errors import Refused
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME, Arena
from tests.games.swords.war.stage import SEASON, scene, title

DOCS = Path(__file__).parents[4] / "docs"
PAGES = "scenes.md", "seasons.md"
LOOP = scene('when = { flags = "a" }', outcome='sets = "b"') + scene(
    'when = { flags = "b" }', outcome='sets = "a"', name="B"
)
WAR = SEASON + scene("", outcome='declares = "toll paid"', name="Paying")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (scene('when = { flags = "gold key" }'), 'no flag "gold key". Nothing sets it'),
        (scene(choice='needs = { not_flags = "paaid" }', outcome='sets = "paid"'), 'Did you mean "paid"'),
        (LOOP, "can never appear: it waits for a flag"),
        (scene('comes = "called"'), "can never appear: nothing calls it"),
        (scene('when = { flags = "a", not_flags = "a" }', outcome='sets = "a"'), "both flags and not_flags"),
        (scene('when = { at = "Hilt", where = "dungeon" }'), "Hilt is no dungeon"),
        (scene('when = { arms = "9-3" }'), "lower number first"),
        (WAR + scene('when = { weeks = "5+" }'), "no season of its own has week 5 or more"),
        (WAR + scene('when = { chaos = "Hilt" }'), "Hilt is not an open front"),
        (WAR + scene('front = "Vault"\nwhen = { weeks = "1-2" }'), "Vault is not an open front"),
        (scene(outcome="front = 1"), "needs a season"),
        (scene().replace("A troll", "{rival}"), "there are no rivals"),
        (scene().replace("{name}", "name}"), "a brace without its pair"),
        (scene().replace("{name}", "{nmae}"), 'Did you mean "{name}"'),
        (scene('audience = "everyone"\nwhen = { hurt = true }'), "cannot depend on hurt"),
        (scene().replace("default = true", ""), "It has 0 defaults"),
        (scene().replace("default = true", 'default = true\ncosts = "1 arm"'), "must be a way out"),
        (
            scene(choice='roll = "test"').replace('otherwise = "It went badly."', ""),
            "no way out when it does",
        ),
        (scene(choice='fight = "1d4 orcs"'), "fixed number"),
        (scene(choice='fights = "room"'), "no room with foes"),
        (scene(choice='costs = "3 amrs"'), 'no thing "amrs"'),
        (scene(outcome='then = "The Tol in 2 turns"'), 'Did you mean "The Toll"'),
        (scene().replace("Swim across", "Wait"), "Two choices have one label"),
        (scene().replace("Swim across", "Swim; or sink"), "must be able to type it"),
        (scene('when = { where = "town" }', 'needs = { where = "dungeon" }'), "rule each other out"),
        (scene('when = { arms = "200+" }'), "nobody has more than 100 arms"),
        (
            WAR + scene('when = { seasons = "The Wet Summer", flags = "The Wet Summer won" }'),
            "only after its seasons",
        ),
        (scene(choice="harder = 2"), "nothing is rolled"),
        ('[rivals]\nname = "A"\ncaptain = "B"\nboasts = ["{name} died."]', "no name in braces"),
        (scene('fills = ["x"]'), 'no key "fills"'),
        (WAR.replace("week = 3", "week = 9"), "week 9 never comes"),
    ],
)
def test_a_fault_is_named_with_its_mend(text, fault):
    with pytest.raises(Refused, match=re.escape(fault)):
        Arena(more=text)


def test_the_manuals_examples_play():
    examples = [re.search(r"```toml\n(.*?)```", (DOCS / page).read_text(), re.S)[1] for page in PAGES]
    assert Rehearsal(GAME, examples[1]).world.adventure.seasons
    arena = Arena()
    arena.load(examples[0])
    assert Rehearsal(GAME, examples[0]).world.adventure.scenes.keys() == arena.world.adventure.scenes.keys()
    arena.load(examples[1])
    arena.dice(swd=[6, 6, 6], test=[1])
    arena.join("Ann")
    arena.turn("CHOOSE row")
    assert "The ferry is free. Thank Ann." in arena.report("p1")["gazette"]
    arena.turn("REST")
    arena.turn("REST")
    assert title(arena) == "The Ferryman's Mother"
