"""A plug-in game that says what came of its rolls, and one that does not."""

from pbem_fishing import FishGained, Fishing

from pbem.audit.outcomes import Outcome, outcomes
from pbem.engine.meanings import Meanings, always, verdict
from pbem.testing import Rehearsal


class Netting(Fishing):
    dice_meanings = Meanings(
        version=1,
        words={
            "skill": always("It gave {actor} skill {total}."),
            "cast": verdict("{actor} had a catch.", "{actor}'s net came up empty."),
            "haul": always("The net held {total}."),
        },
    )
    purposes = Fishing.purposes | {"haul": "A net brings in d6 fish."}

    def resolve(self, table, orders):
        for player in orders:
            name = table.campaign.living(player).name
            cast = table.roll(player, "cast", [6], actor=name, against=4)
            if cast.success:
                with table.because(cast):
                    haul = table.roll(player, "haul", [6], actor=name)
                    table.emit(FishGained(name, haul.total), player)


def test_a_game_names_causes_and_has_words_for_the_rest():
    played = Rehearsal(Netting())
    played.join("Ann")
    played.join("Bob")
    played.script("cast", 6, 1)
    played.script("haul", 3)
    came = outcomes(played.run_turn(), played.game)
    cast, haul, miss = came
    gained = "Day 1: +3 fish for Ann."
    assert came[cast] == Outcome([gained], led_to=[haul], recorded=True)
    assert came[haul] == Outcome(["The net held 3.", gained], along_with=[cast], recorded=True)
    assert came[miss] == Outcome(["Bob's net came up empty."], recorded=True)


def test_a_game_that_names_none_logs_none_and_is_never_told_that_nothing_came_of_a_roll():
    played = Rehearsal(Fishing())
    played.send(played.join("Ann"), "FISH 1", "ROLL 1d6")
    played.script("cast", 1)
    turn = played.run_turn()
    came = outcomes(turn, played.game)
    told = {turn[place].purpose: outcome.told for place, outcome in came.items()}
    assert (told["shoal"], told["cast"]) == ([], [])
    assert told["asked-roll"][0].startswith("Ann rolls 1d6")
    assert not any(outcome.recorded for outcome in came.values())
    assert not any(event.pbem_causes for event in played.log)
