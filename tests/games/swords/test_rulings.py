import re
from pathlib import Path

import pytest

from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.reading.grammar import ruling_book
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.phrases import say
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME, Arena


@pytest.fixture
def arena():
    arena = Arena(days=2)
    arena.hero("Brunhild the Bold")
    arena.turn()
    return arena


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ("SET Brunhild arms 3", {"swd": 3, "max_swd": 10}),
        ("set brunhild the bold SWD to 14", {"swd": 14, "max_swd": 14}),
        ("SET Brunhild max swd 7", {"swd": 7, "max_swd": 7}),
        ("SET Brunhild max_swd 12", {"swd": 10, "max_swd": 12}),
        ("SET Brunhild arms_bought 2", {"arms_bought": 2, "swd": 10}),
        ("SET Brunhild gold = 1,900", {"gold": 1900}),
        ("SET Brunhild tags flame, light", {"tags": ["flame", "light"]}),
        ("SET Brunhild things jade idol", {"things": ["jade idol"]}),
        ("SET Brunhild place Tang", {"place": "Tang"}),
        ("ADJUST Brunhild torches -2", {"torches": 4}),
        ("ADJUST Brunhild arms +1", {"swd": 11, "max_swd": 11}),
        ("HURT Brunhild 40 arms", {"swd": 0}),
        ("HEAL Brunhild 1d4", {"swd": 10}),
        ("GIVE Brunhild 2 potions", {"potions": 2}),
        ("GIVE a flame sword TO Brunhild", {"tags": ["flame"]}),
        ("TAKE Brunhild 2 torches", {"torches": 4}),
        ("take a torch from Brunhild the Bold", {"torches": 5}),
        ("MOVE Brunhild TO Vault", {"place": "Vault"}),
    ],
)
def test_a_ruling_changes_the_sheet_at_once_and_its_player_is_told(arena, ruling, expected):
    act, *consequences = arena.rule(ruling)
    assert expected.items() <= arena.sheet("p1").items()
    assert act.seen_by == ("p1",)
    assert any(event.tell() and event.seen_by == ("p1",) for event in consequences)
    assert ruling_book(GAME).parse(act.ruling.text, arena.campaign).filed() == act.ruling


@pytest.mark.parametrize(
    ("ruling", "mend"),
    [
        ("SET Nobody arms 3", "No living fighter"),
        ("SET Brunhild arms -1", "from 0 to 100"),
        ("SET Brunhild hats 2", "No part of a sheet"),
        ("ADJUST Brunhild gold -31", "must stay from 0"),
        ("GIVE Brunhild 1 arm", "ADJUST"),
        ("TAKE Brunhild 1 arm", "ADJUST"),
        ("TAKE Brunhild 7 torches", "has not got 7 torches, but 30 gold and 6 torches"),
        ("TAKE Brunhild her flame sword", "has not got 1 flame sword"),
        ("PLACE 2 orcs", "Say where"),
        ("PLACE orc IN Pit 99", "no room 99"),
        ("ADD TAG flame", "already"),
        ("ADD TAG keen, attack 99", "from -20 to 20"),
        ("ADD FOE orc: AC 6, HD 1, Att axe (1d6)", "already"),
    ],
)
def test_a_bad_ruling_is_refused_and_logs_nothing(arena, ruling, mend):
    logged = len(arena.log)
    with pytest.raises(Refused, match=mend):
        arena.rule(ruling)
    assert len(arena.log) == logged


def test_rulings_show_on_the_next_turns_first_day_and_a_wound_spoils_its_rest(arena):
    for ruling in ("SET Brunhild arms 8", "HURT Brunhild 5", "HEAL Brunhild 1"):
        arena.rule(ruling)
    arena.turn()
    first, second = arena.report("p1")["days"]
    changes = {"granted": -2, "severed": 5, "healed": 1, "regrown": 0}
    assert first == {"day": 3, "activity": "wounded", "swd_start": 10, "swd_end": 4, **changes}
    assert second["regrown"]
    GAME.check_report(arena.report("p1"))


@pytest.mark.parametrize(("kind", "passes"), [("TEST", True), ("SAVE", False)])
def test_a_called_test_or_save_uses_the_players_own_dice(arena, kind, passes):
    arena.dice(test=[4], save=[4])
    (roll,) = [event for event in arena.rule(f"{kind} Brunhild on the ice") if type(event) is Rolled]
    assert (roll.purpose, roll.stream[:3], roll.success) == (kind.lower(), "p1/", passes)


def test_added_and_placed_foes_are_secret_until_met(arena):
    events = arena.rule("ADD FOE mire imp: AC 6 [13], HD 1+1, Att 2 claws (1d3)")
    events += arena.rule("PLACE 2 mire imps IN Pit Gate")
    assert not any(event.seen_by for event in events)
    arena.turn("STANCE avoid", "EXPLORE")
    assert [say(met.text) for met in arena.events(FoesMet)] == ["2 mire imps"]


def test_an_added_tag_takes_effect(arena):
    arena.rule("ADD TAG Lucky: armour +1, save 2, light, burn 1d4; It has four leaves.")
    arena.rule("GIVE Brunhild lucky sword")
    arena.dice(save=[8])
    (roll,) = [event for event in arena.rule("SAVE Brunhild") if type(event) is Rolled]
    assert (arena.sheet("p1")["armour"], roll.success) == (11, True)


def test_a_file_adds_to_a_running_campaign(arena):
    arena.load('[[town]]\nname = "Quillon"\nroads = "Hilt"')
    assert arena.turn("GO Quillon")["place"] == "Quillon"


def test_one_who_is_moved_beyond_his_map_can_find_the_way_home(arena):
    arena.load('[[town]]\nname = "Quillon"\nroads = "Vault"')
    arena.rule("MOVE Brunhild TO Quillon")
    assert arena.turn("GO Hilt")["place"] == "the road from Vault to Pit"


def test_every_ruling_in_the_rulebook_can_be_made():
    rulebook = (Path(__file__).parents[3] / "docs" / "rulings.md").read_text("utf-8")
    rulebook = rulebook.replace("REVIVE Brunhild", "REVIVE Cato").replace("Scabbard", "Gloveworks")
    examples = re.findall(r"`([^`]*)` \|$", rulebook.split("\n## ")[1], re.MULTILINE)
    play = Rehearsal(GAME, convictions=True)
    play.join("Brunhild")
    play.send(play.join("Cato"), "RETIRE")
    play.rule("DREAD Brunhild Gloveworks")
    verbs = {ruling.verb for ruling in GAME.rulings}
    assert {play.rule(each)[0].ruling.verb for each in examples if each.startswith(tuple(verbs))} == verbs
