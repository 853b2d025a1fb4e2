"""The course of a season, the gazette, and what the dead leave."""

import pytest

from pbem.games.swords.events.fights import FightEnded, FoesMet
from pbem.games.swords.rules.market import ARM, POTION, price_of
from pbem.games.swords.war.assaults import REPULSE
from pbem.games.swords.war.week import GARRISON
from tests.games.swords.arena import Arena
from tests.games.swords.war.stage import SEASON, company, news, scene, title

TOLL = scene(
    'again = 1\naudience = "party"\nfront = "Tang"',
    outcome='war = 3, front = 3, deed = "paid", declares = "toll paid"',
)
LEGACY = '[legacy]\nepitaphs = ["{name} tried."]\nkillers = ["Old Gnash"]\nswords = ["Last Word"]\n'


def price(arena, ware):
    return price_of(arena.world.adventure, arena.world.fighters["Ann"], ware)


def test_a_deed_counts_for_each_fighter_as_the_choice_said():
    arena = company(SEASON + TOLL, 10, 10)
    before = arena.report("p1")
    assert (before["season"], before["choices"][0]["terms"]) == (
        {"name": "The Wet Summer", "week": 1, "weeks": 4},
        "Law +6, Tang +6.",
    )
    arena.turn("CHOOSE 1", "REST")
    (tang,), after = before["war"]["fronts"], arena.report("p1")["war"]
    assert after["fronts"][0]["hold"] == tang["hold"] + 6 - tang["threat"]
    assert after["lead"] > before["war"]["lead"]


def test_a_neglected_front_falls_as_the_gazette_warned_and_its_ware_is_dearer():
    arena = company(SEASON + TOLL, 10)
    while "falls unless" not in news(arena):
        assert price(arena, POTION) == 50
        arena.turn("REST")
    arena.turn("REST")
    assert "Tang has fallen to Chaos. Tang is dry." in news(arena)
    assert price(arena, POTION) == 75


def test_spending_most_of_a_week_at_a_front_helps_to_hold_it():
    holds = []
    for place in ("Hilt", "Tang"):
        arena = company(SEASON + TOLL, 10, 10)
        arena.turn(f"GO {place}", "REST")
        holds.append(arena.world.annals.war.holds["Tang"])
    assert holds[1] == holds[0] + 2


def test_a_front_is_a_secret_until_it_opens_and_then_chaos_wanders_there():
    arena = company(SEASON + TOLL, 20)
    assert "Vault" not in str(arena.report("p1"))
    arena.turn("REST")
    assert "A new front has opened at Vault." in news(arena)
    arena.rule("MOVE Ann TO Vault")
    arena.dice(wanderers=[1], encounter=[2])
    arena.turn("REST")
    assert arena.events(FoesMet)[0].foes[0].foe == "ghoul"


@pytest.mark.parametrize(("order", "outcome", "arm"), [("CHOOSE 1", "won", 500), ("CHOOSE 2", "lost", 600)])
def test_a_season_ends_with_an_epilogue_and_the_next_starts_from_it(order, outcome, arm):
    sequel = SEASON.replace("The Wet Summer", "{enemy} Again").replace("weeks = 4", "weeks = 4\nagain = true")
    arena = company(SEASON + sequel + TOLL.replace('"{Party} got wet."', "{ war = -3 }"), 10)
    for _ in range(3):
        arena.turn(order, "REST")
    story = arena.account("p1").story
    assert arena.game.world_json(arena.campaign) == {
        "seasons": [{"name": "The Wet Summer", "outcome": outcome}]
    }
    assert (story.headline, "Ann paid;" in story.preface[0].blocks[1].text) == (
        {"won": "Rain", "lost": "Dry"}[outcome],
        outcome == "won",
    )
    assert f"The Wet Summer {outcome}" in arena.world.annals.flags
    assert "The Drain Again: The Drain is drinking the river." in news(arena)
    assert (arena.world.annals.war.lead > 0, price(arena, ARM), price(arena, POTION)) == (
        outcome == "won",
        arm,
        50,
    )


def test_the_gazette_is_the_same_for_everyone_and_a_latecomer_is_told_the_stakes():
    arena = company(SEASON + TOLL, 10, 10)
    assert "Low Water: Fish walk." in news(arena)
    late = arena.join("Cy")
    assert arena.account(late).story.preface[0].blocks[0].text == "The Drain is drinking the river."
    arena.turn("REST")
    assert news(arena, "p1") == news(arena, "p2") == news(arena, late)
    assert not arena.account(late).story.preface


def test_a_room_of_the_hall_keeps_its_price_when_the_season_ends():
    built = 'builds = "an infirmary", declares = "toll paid", price = { ware = "potion", percent = -50 }'
    arena = company(SEASON + scene("", outcome=built), 10)
    arena.turn("CHOOSE 1")
    arena.turn("REST")
    arena.turn("REST")
    assert (arena.world.annals.war, arena.world.annals.hall, price(arena, POTION)) == (
        None,
        ("an infirmary",),
        25,
    )


def bereaved():
    """Ann has won a name for her sword, and died alone to a secret foe with 500 gold in her pack."""
    grave = scene('comes = "first"', 'fights = "killer"', "grave = true", "Revenge").replace(
        "A troll", "{killer}"
    )
    foes = '[[foe]]\nstats = "Gus: AC 9 [10], HD 1, hp 1, Att bite (1)"\n'
    foes += '[[foe]]\nstats = "zorblat: AC 9 [10], HD 1, hp 1, Att bite (50), ML 12"\n'
    arena = Arena(
        'foes = "Gus"', more=LEGACY + foes + SEASON.replace(', when = { flags = "toll paid" }', "") + grave
    )
    arena.hero("Ann", 12, "vicious", at="Pit", gold=500, torches=50)
    arena.hero("Bo", 12)
    arena.turn("ENTER 1", "ENTER 2")
    assert "Ann has killed Gus" in news(arena, "p2")
    arena.rule("PLACE 2 zorblats IN Pit 3")
    arena.dice(initiative=[1, 6], foe_attack=[20, 20])
    arena.turn("STANCE fight", "ENTER 3")
    return arena


def test_a_death_leaves_an_epitaph_a_named_killer_an_heirloom_and_a_grave():
    arena = bereaved()
    assert "In memory of Ann, who had 12 arms. Ann tried." in news(arena, "p2")
    assert "zorblat" not in str(arena.report("p2"))
    assert title(arena, "p2") is None
    arena.dice(swd=[6, 6, 6])
    arena.send("p1", "CREATE Cy")
    assert [sword.name for sword in arena.world.fighters["Cy"].named_swords] == ["Last Word"]
    assert arena.world.fighters["Cy"].spare.swords == ()
    assert arena.account("p1").dilemma.text.startswith("Old Gnash wants")
    assert arena.turn("CHOOSE 1", "REST")["gold"] >= 500
    assert arena.world.annals.tombs == {}


def at_the_assault(*sizes, arms=None):
    season = SEASON.replace('{ place = "Vault", week = 3', '{ place = "Pit", week = 1').replace(
        "1 ghoul", "1 ogre"
    )
    arena = company(season + TOLL, *sizes)
    arena.turn("REST 6", "GO Pit")
    assert any("assaults the camp at Pit" in each for each in arena.account("p1").story.decisions)
    if arms:
        arena.rule(f"SET Ann arms {arms}")
        arena.dice(regrowth=[1] * 7)
    return arena


def test_an_assault_is_announced_matches_the_party_and_counts_for_the_front():
    counts = []
    for sizes in ((14,), (14, 14, 14)):
        arena = at_the_assault(*sizes)
        points = arena.world.annals.legend("p1").points
        arena.turn("REST")
        (met,) = arena.events(FoesMet)
        counts.append(met.foes[0].count)
        assert arena.activities()[4] == "fight"
        assert arena.world.annals.legend("p1").points == points + REPULSE + GARRISON
    assert counts[1] > counts[0]


def test_a_party_that_is_not_whole_withdraws_from_an_assault_and_a_town_has_none():
    arena = at_the_assault(14, arms=1)
    arena.turn("REST")
    assert [event.result for event in arena.events(FightEnded)] == ["withdrew"]
    arena.turn("GO Hilt", "GO Tang", "REST")
    assert arena.events(FoesMet) == []


def test_turns_of_one_day_have_no_assaults_since_nobody_could_leave():
    season = SEASON.replace('{ place = "Vault", week = 3', '{ place = "Pit", week = 1')
    arena = company(season + TOLL, 10, days=1)
    arena.turn("GO Pit")
    assert arena.turn("GO Hilt")["place"] == "Hilt"
