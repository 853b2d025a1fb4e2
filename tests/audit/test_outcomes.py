"""What the roll log says came of a roll, in new logs and in those that record no causes."""

import json
from functools import cache

import pytest
from msgspec.structs import replace

from pbem.audit.outcomes import causes, outcomes
from pbem.audit.rolls import acts_in
from pbem.engine.codec import codec_for, encode
from pbem.engine.dice import Rolled
from pbem.engine.meanings import Meanings
from pbem.engine.registry import find_game
from pbem.games.swords.events.arms import ArmsRegrown
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.purposes import MEANINGS
from pbem.testing import Rehearsal
from tests.audit.campaigns import Forgery, assert_fails, lake, void
from tests.audit.test_rolls import records
from tests.games.swords.arena import Arena, at_the_hall
from tests.released import archive

TRAP = 'trap = { name = "dart", harm = "1d6", saved = "half" }'


def came(played, act, purpose):
    """What is told of each roll for a purpose, as one text each."""
    found = outcomes(act, played.game).items()
    return [" ".join(outcome.told) for place, outcome in found if act[place].purpose == purpose]


def test_a_killing_blow_tells_of_the_death_and_the_blow_before_it_does_not():
    arena = at_the_hall(["1 orc"], swd=2)
    arena.dice(attack=[1] * 9, foe_attack=[19, 19], foe_damage=[2, 1])
    arena.turn("RETREAT AT NEVER", "STANCE fight", "ATTACK orc")
    told = [
        "Brunhild lost 2 arms to an orc, leaving none.",
        "Brunhild was killed by an orc. Brunhild has fallen.",
    ]
    assert came(arena, arena.last, "foe-damage") == came(arena, arena.last, "foe-attack") == told
    assert came(arena, arena.last, "attack") == ["Brunhild missed orc."]
    assert set(came(arena, arena.last, "initiative")) == {"Initiative went to Brunhild, by 6 to 1."}


def test_a_check_for_wanderers_tells_of_them_and_of_nothing_else():
    arena = Arena(days=3)
    arena.hero(at="Pit", gold=100)
    arena.dice(wanderers=[1, 6])
    arena.turn("STANCE avoid", "REST 1", "GO Hilt", "BUY 2 torches")
    assert came(arena, arena.last, "wanderers") == [
        "Along came an orc, wary and watchful.",
        "No wanderers came.",
    ]


@pytest.mark.parametrize(
    ("save", "harm", "told"),
    [
        (20, 5, "Brunhild lost 2 arms to the dart, leaving 8. Brunhild's save halved the harm."),
        (1, 5, "Brunhild lost 5 arms to the dart, leaving 5."),
        (20, 1, "It did Brunhild no harm in the end."),
    ],
)
def test_a_harm_says_whether_a_save_halved_it(save, harm, told):
    arena = Arena(TRAP, days=1)
    arena.hero(at="Pit")
    arena.dice(save=[save], harm=[harm])
    arena.turn("ENTER 1", "ENTER 2")
    saving, harming = (arena.last.index(*arena.rolls(purpose)) for purpose in ("save", "harm"))
    found = outcomes(arena.last, arena.game)
    assert (found[harming].told, found[saving].led_to) == ([told], [harming])


def test_a_passed_save_that_only_chooses_an_outcome_has_halved_nothing():
    arena = Arena('special = { name = "well", roll = "save", outcome = { harm = "1d6" } }', days=1)
    arena.hero(at="Pit")
    arena.dice(save=[20], harm=[4])
    arena.turn("ENTER 1", "ENTER 2")
    assert came(arena, arena.last, "harm") == ["Brunhild lost 4 arms to the well, leaving 6."]


def duel():
    played = Rehearsal(find_game("swordhands"), seed="duel", challengers=False, wins_per_level=1)
    for name in ("Ann", "Bob"):
        played.join(f"{name} OF Oriel")
    played.send("p1", "CHALLENGE Bob")
    played.send("p2", "ACCEPT Ann")
    return played, played.run_turn()


def test_a_duels_last_blow_ends_it_and_brings_the_level():
    played, turn = duel()
    *earlier, last = came(played, turn, "attack")
    assert " fells " in last and "reaches level 2" in last and last == came(played, turn, "damage")[-1]
    assert not any(" fells " in told for told in earlier)


@cache
def released(game):
    """Every roll that 1.0.0 kept of a game, with its outcome, and every act."""
    decode = codec_for(find_game(game)).event
    logs = [log for log in archive.exports() if (log.release, log.game) == ("1.0.0", game)]
    acts = [act.events for log in logs for act in acts_in(decode(data) for _, _, data in log.entries())]
    return [(act[at], out) for act in acts for at, out in outcomes(act, find_game(game)).items()], acts


def test_an_old_log_tells_what_is_certain_and_never_that_nothing_came_of_a_roll():
    rolls, _ = released("swords")
    assert not any(outcome.recorded for _, outcome in rolls)
    assert {tuple(out.told) for roll, out in rolls if roll.purpose == "wanderers" and not roll.success} == {
        ("No wanderers came.",)
    }
    deaths = [(roll, told) for roll, out in rolls for told in out.told if "was killed" in told]
    assert deaths and all(told.startswith(roll.target) or roll.purpose == "defence" for roll, told in deaths)
    halved = [out for roll, out in rolls if roll.purpose == "harm" and "save halved" in " ".join(out.told)]
    assert halved and all(out.along_with for out in halved)


def test_in_an_old_log_regrowth_and_most_deaths_lead_to_their_die():
    _, acts = released("swords")
    dice = [(event, [act[at] for at in causes(act, n)]) for act in acts for n, event in enumerate(act)]
    regrown = [[roll.actor for roll in rolls] == [e.name] for e, rolls in dice if type(e) is ArmsRegrown]
    killed = [bool(rolls) for e, rolls in dice if type(e) is FighterGone and "killed" in e.tell()]
    assert regrown and all(regrown) and sum(killed) > len(killed) / 2


def test_in_an_old_log_each_duel_that_was_won_was_won_by_one_blow():
    rolls, acts = released("swordhands")
    won = [event.tell() for act in acts for event in act if getattr(event, "winner", "")]
    assert won and won == [
        out.told[-1] for roll, out in rolls if roll.purpose == "damage" and out.told[-1] in won
    ]


@pytest.fixture
def forgery():
    return Forgery(duel()[0])


def test_a_log_verifies_with_its_causes_and_as_it_was_before_there_were_any(forgery):
    assert forgery.verify().word == "verified"
    assert [event.pop(key) for event in forgery.events for key in ("^", "^v") if key in event]
    assert forgery.verify().word == "verified"


@pytest.mark.parametrize("forged", [[1], []])
def test_a_forged_cause_fails(forgery, forged):
    seq, ended = forgery.find("DuelEnded")
    ended["^"] = forged
    assert_fails(
        forgery.verify(), "DuelEnded", f"caused by {f'event {seq - 1}' if forged else 'no roll'} in the log"
    )


@pytest.mark.parametrize(
    ("version", "why"), [(0, "caused by"), (2, "only up to version 1"), (-1, "version -1")]
)
def test_causes_cannot_be_passed_off_as_another_versions(forgery, version, why):
    forgery.find("TurnStarted")[1]["^v"] = version
    assert_fails(forgery.verify(), why)


def test_a_later_correction_of_causes_leaves_older_turns_verified(monkeypatch):
    played = Rehearsal(find_game("swords"), "starter")
    played.join("Ann")
    forgery = Forgery(played)
    forgery.find("FighterRolled")[1]["^"].pop()
    assert_fails(forgery.verify(), "caused by")
    monkeypatch.setattr(type(played.game), "dice_meanings", Meanings(MEANINGS.version + 1))
    assert played.game.dice_meanings.version == 2 and forgery.verify().word == "verified"


def test_a_redone_turn_records_the_same_causes():
    played, first = duel()
    void(played)
    again = played.run_turn()
    assert came(played, again, "attack") == came(played, first, "attack")
    assert Forgery(played).verify().word == "verified"


def test_a_cause_that_leads_to_no_roll_is_not_shown():
    played, turn = duel()
    turn[-1] = replace(turn[-1], pbem_causes=(0, -3, 1, len(turn) + 5))
    assert type(turn[-2]) is not Rolled and causes(turn, len(turn) - 1) == []
    assert came(played, turn, "attack")


def test_a_player_is_shown_no_causes():
    played, turn = duel()
    assert any(b'"^"' in encode(event) for event in turn)
    assert "^" not in json.dumps(played.report("p1"))


def test_a_roll_has_its_order_its_rule_and_no_guess_at_what_came_of_it():
    played = lake(0)
    played.send("p1", "FISH 2")
    played.script("shoal", 1)
    played.script("cast", 1, 10)
    played.run_turn()
    hit, miss = records(played, purpose="cast")
    assert (hit.roll.order, hit.rule) == ("FISH 2", played.game.purposes["cast"])
    assert (hit.outcome, miss.outcome) == ([], [])
    (ruled,) = records(played, purpose="ruling")
    assert ruled.outcome == [f"Brunhild rolls 2d6 for the wind: {ruled.roll.total}."]
