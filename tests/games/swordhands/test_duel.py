import pytest

from pbem.games.swordhands.blows import BlowStruck, DuelBegan
from tests.games.refereed.campaigns import part_of_sheet
from tests.games.swordhands.circuit import circuit, enter

MISS = (2, 1)


def fight(played, *rounds):
    """Ann is first in every round, and a disturbance ends the last. Each round is its attacks' faces."""
    played.send("p1", "CHALLENGE Bob")
    played.send("p2", "ACCEPT")
    for attacks in rounds:
        played.script("initiative", 20, 1)
        played.script("attack", *(face for attack in attacks for face in attack))
    played.script("disturbance", *[100] * (len(rounds) - 1), 1)
    return played.run_turn()


def blows(events):
    return [(event.outcome, event.precision) for event in events if isinstance(event, BlowStruck)]


def rolls(events, purpose):
    return [event for event in events if getattr(event, "purpose", "") == purpose]


def test_a_hit_wounds_only_if_precision_was_already_at_the_others_ac():
    played = circuit("Ann", "Bob")  # Both have AC 12.
    played.script("damage", 5)
    events = fight(played, [(11, 1), (10, 1)], [(10, 2), (15, 1)])
    assert [event.precision for event in events if isinstance(event, DuelBegan)] == [(11, 10)]
    assert blows(events) == [
        ("turned", (12, 10)),
        ("miss", (12, 9)),
        ("wound", (13, 9)),
        ("turned", (13, 10)),
    ]
    assert played.sheet("p2")["hp"] == 12 - (5 + 2)


@pytest.mark.parametrize(("agility", "step"), [(18, 3), (10, 1), (3, 1)])
def test_precision_moves_by_the_agility_modifier_but_at_least_1(agility, step):
    played = circuit()
    enter(played, "Ann", agility=agility)
    enter(played, "Bob")
    events = fight(played, [(16, 1), MISS], [MISS, MISS])
    assert [precision[0] for _, precision in blows(events)][::2] == [11 + step, 11]


def test_precision_stays_from_1_to_20():
    played = circuit()
    enter(played, "Ann", agility=18)
    enter(played, "Bob", agility=18)
    played.rule("SET Bob max_hp 99")
    assert blows(fight(played, *[[(16, 1), MISS]] * 4))[-1] == ("miss", (20, 1))


def test_a_fumble_moves_each_precision_by_1_and_names_its_table():
    played = circuit()
    enter(played, "Ann", agility=18)
    enter(played, "Bob")
    played.script("fumble", 7)
    events = fight(played, [(1, 4), MISS])
    assert blows(events)[0] == ("fumble", (10, 11))
    assert rolls(events, "fumble")[0].sides == (8,)
    assert "Ann fumbles (7 on the fumble table)." in str(played.account("p2").story.sections[-1])


@pytest.mark.parametrize(
    ("level", "deed_die", "crit_die", "table", "threat", "action_dice"),
    [
        (1, 4, 12, "III", 19, [20]),
        (2, 5, 14, "III", 19, [20]),
        (3, 6, 16, "IV", 18, [20]),
        (4, 7, 20, "IV", 18, [20]),
        (5, 8, 24, "V", 17, [20, 14]),
    ],
)
def test_each_level_fights_with_its_published_dice(level, deed_die, crit_die, table, threat, action_dice):
    played = circuit("Ann", "Bob", starting_level=level)
    second = [MISS] * (len(action_dice) - 1)
    played.script("critical", 3)
    events = fight(played, [(threat, 1), *second, (threat - 1, 1), *second])
    struck = [event for event in events if isinstance(event, BlowStruck)]
    assert (struck[0].outcome, struck[0].look_up.facts) == ("critical", {"total": 3, "table": table})
    assert struck[0].damage > 0
    assert struck[len(action_dice)].outcome == "turned"
    assert [roll.sides for roll in rolls(events, "attack")] == [(die, deed_die) for die in action_dice] * 2
    assert rolls(events, "critical")[0].sides == (crit_die,)
    assert [(roll.sides, roll.total) for roll in rolls(events, "initiative")] == [
        ((24,), 20 + level),
        ((24,), 1 + level),
    ]


@pytest.mark.parametrize(("weapon", "die"), [("dagger", 4), ("short sword", 6), ("long sword", 8)])
@pytest.mark.parametrize(("strength_damage", "bonus"), [(False, 0), (True, 3)])
def test_damage_is_the_weapons_die_and_the_deed_die(weapon, die, strength_damage, bonus):
    played = circuit(strength_damage=strength_damage)
    enter(played, f"Ann WEAPON {weapon}", strength=18)
    enter(played, "Bob")
    played.script("damage", 2)
    (damage,) = rolls(fight(played, [(20, 4), MISS]), "damage")
    assert (damage.sides, damage.total) == ((die,), 2 + 4 + bonus)


@pytest.mark.parametrize(("wielded", "bonus"), [("dagger", 2), ("long sword", 0)])
def test_starting_luck_counts_for_life_with_the_lucky_weapon_alone(wielded, bonus):
    played = circuit()
    enter(played, "Ann LUCKY WEAPON dagger", luck=17)
    enter(played, "Bob")
    played.rule("SET Ann luck 3")
    played.send("p1", f"WIELD {wielded}")
    assert rolls(fight(played, [MISS, MISS]), "attack")[0].total == 3 + bonus


@pytest.mark.parametrize(("attack", "deed"), [((15, 3), "trip him"), ((15, 2), ""), ((2, 4), "")])
def test_3_or_more_on_a_hit_performs_the_deed(attack, deed):
    played = circuit("Ann", "Bob")
    played.send("p1", "DEED trip him")
    assert (
        next(event for event in fight(played, [attack, MISS]) if isinstance(event, BlowStruck)).deed == deed
    )


def test_the_chance_of_a_disturbance_grows_by_2_a_round_and_it_draws_the_duel():
    played = circuit("Ann", "Bob")
    played.script("disturbance", 3, 5, 6)
    events = fight(played, *[[MISS, MISS]] * 3)
    assert [(r.against, r.success) for r in rolls(events, "disturbance")] == [
        (2, False),
        (4, False),
        (6, True),
    ]
    assert len(rolls(events, "initiative")) == 6
    assert part_of_sheet(played, "wins", "losses", "draws") == (0, 0, 1)


def test_a_tied_initiative_is_rolled_again():
    played = circuit("Ann", "Bob")
    played.script("initiative", 7, 7, 3, 9)
    began = next(event for event in fight(played, [MISS, MISS]) if isinstance(event, DuelBegan))
    assert (began.first, began.precision) == ("Bob", (10, 11))


@pytest.mark.parametrize(("yield_at", "damage", "hp", "ending"), [(0, 8, 0, "felled"), (4, 4, 4, "yielded")])
def test_the_loser_falls_or_yields_and_lives(yield_at, damage, hp, ending):
    played = circuit("Ann", "Bob")
    played.send("p2", f"YIELD AT {yield_at}")
    played.script("damage", damage)
    fight(played, [(20, 4)])
    report = played.report("p2")
    assert (report["character"]["hp"], report["character"]["alive"]) == (hp, True)
    assert [(duel["winner"], duel["ending"]) for duel in report["duels"]] == [("Ann", ending)]


def test_each_rolls_from_his_own_stream_and_only_the_two_see_the_blows():
    played = circuit("Ann", "Bob", "Cat")
    played.run_turn()
    fight(played, [MISS, MISS])
    ann, bob, cat = (played.report(player) for player in ("p1", "p2", "p3"))
    assert ann["rolls"] == bob["rolls"]
    assert {(roll["actor"], roll["stream"]) for roll in ann["rolls"]} == {("Ann", "p1/2"), ("Bob", "p2/2")}
    assert [stream["id"] for stream in bob["streams"] if stream["seed"]] == ["p2/2"]
    assert (cat["rolls"], cat["duels"]) == ([], [])
    assert "parts Ann and Bob" in played.account("p3").news[0]
