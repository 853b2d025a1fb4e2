"""The engine's own fights agree with the exact odds, within sampling error."""

from math import sqrt

import pytest

from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.games.swords.combat.chances import odds_sections
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.combat.simulation import simulate
from pbem.games.swords.events.fights import FoeStruck
from pbem.games.swords.odds import PLAIN, Sword, Target, attack_odds, chance_foe_hits
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Band
from tests.games.swords.arena import Arena

FIGHTS = 1200


def close(successes, tries, chance):
    return abs(successes / tries - chance) <= 4 * sqrt(chance * (1 - chance) / tries)


def test_first_attacks_and_whole_fights_on_real_dice_match_the_odds_and_the_simulation():
    arena = Arena()
    arena.hero(swd=6, tags="offensive, vicious")
    arena.table.script.clear()
    fighter, foe = arena.world.fighters["Brunhild"], arena.world.adventure.foes["bugbear"]
    trials = simulate(arena.world.adventure, [fighter], (Band("bugbear", 1),), arena.campaign.settings, 4000)
    attacks, kills, blows, wins = [], 0, [], 0
    for _ in range(FIGHTS):
        arena.log.clear()
        arena.world.fighters["Brunhild"], fighter.swd = fighter, 6
        wins += Fight(Party(arena.table, [fighter]), (Band("bugbear", 1),)).run() in ("slain", "fled")
        rolls = [event for event in arena.log if type(event) is Rolled]
        first = next(roll for roll in rolls if roll.purpose in ("attack", "foe-attack"))
        (attacks if first.purpose == "attack" else blows).append(first.success)
        if first.purpose == "attack" and first.success:
            kills += next(event for event in arena.log if type(event) is FoeStruck).slain
    exact = attack_odds([Sword(3), Sword(0, 8), *[PLAIN] * 4], Target(foe.armour, foe.hit_points))
    assert close(sum(attacks), len(attacks), exact.hit)
    assert close(kills, len(attacks), exact.kill)
    assert close(sum(blows), len(blows), chance_foe_hits(foe.attack_bonus, 6))
    assert close(wins, FIGHTS, trials.won / trials.fights)


def test_odds_answers_at_once_and_touches_neither_the_log_nor_the_fighter():
    arena = Arena()
    arena.hero(swd=9, tags="offensive", potions=1)
    arena.send("p1")
    before = len(arena.log), arena.sheet("p1")
    (answer,) = arena.send("p1", "odds against two goblins")
    assert answer.title == "9 arms against 2 goblins"
    assert answer.blocks[1].rows[0][:2] == (1, "33%")  # d12 + 1 + 3 reaches 13 on 9 to 12.
    assert (len(arena.log), arena.sheet("p1")) == before
    assert arena.send("p1", "ODDS 2 goblin") == [answer]


def test_odds_are_only_for_foes_seen_or_in_the_rulebook():
    arena = Arena()
    arena.hero()
    with pytest.raises(Refused, match="No foe called"):
        arena.send("p1", "ODDS troll")


def test_the_command_lines_odds_take_a_stat_block_and_a_party():
    adventure = Arena().world.adventure
    (answer,) = odds_sections(adventure, "Ash Hound: HD 2; AC 7[12]; Atk bite (1d6)", 4, ["vic"], 2, 3)
    assert [row[1] for row in answer.blocks[1].rows] == ["17%", "25%", "33%", "42%"]
    with pytest.raises(Refused, match="SWD must be from 1"):
        odds_sections(adventure, "orc", 0)
