from collections import Counter
from itertools import pairwise

from pbem.engine.dice import Rolled
from pbem.games.swords.events.arms import ArmBought, ArmsRegrown, ArmsSevered
from pbem.games.swords.events.dungeon import DelveBegan
from pbem.games.swords.events.lives import FighterGone, TagsChosen
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME


def played(players, turns):
    play = Rehearsal(GAME, seed="1")
    for _ in range(players):
        play.join()
    for _ in range(turns):
        play.play_demo_turn()
    return play.log


def test_six_players_use_every_rule_of_the_published_game_in_half_a_year():
    log = played(6, 26)
    rolls = [event for event in log if type(event) is Rolled]
    purposes = {"swd", "tags", "test", "save", "attack", "damage", "foe-attack", "foe-damage", "regrowth"}
    assert purposes | {"potion", "burning"} <= {roll.purpose for roll in rolls}
    assert {ArmsSevered, ArmsRegrown, ArmBought, FighterGone} <= set(map(type, log))
    chosen = {tag for event in log if type(event) is TagsChosen for tag in event.tags}
    assert chosen == {"light", "defensive", "offensive", "vicious", "flame", "climbing"}
    assert {"offensive", "climbing"} <= {modifier.why for roll in rolls for modifier in roll.modifiers}
    assert any(8 in roll.sides for roll in rolls if roll.purpose == "damage")
    # A split attack: one fighter, two targets, and no new round between.
    order = [roll for roll in rolls if roll.purpose in ("attack", "initiative")]
    assert any(
        a.purpose == b.purpose == "attack" and a.actor == b.actor and a.target != b.target
        for a, b in pairwise(order)
    )


def test_three_players_have_an_eventful_six_turns():
    happened = Counter(map(type, played(3, 6)))
    assert happened[DelveBegan] > 20
    assert all(happened[kind] for kind in (ArmsSevered, ArmsRegrown, ArmBought))
