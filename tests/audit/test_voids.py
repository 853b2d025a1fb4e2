import copy

import pytest

from pbem.audit.log import verify_log
from pbem.engine.codec import encode
from pbem.engine.seats import PlayerJoined
from pbem.engine.turns import StreamsRetired
from tests.audit.campaigns import Forgery, assert_fails, entries_of, lake, void


def verified(played):
    verdict = verify_log(entries_of(played), snapshots={len(played.log): encode(played.campaign)})
    assert verdict.word == "verified", verdict.lines()
    return verdict


def test_a_redo_runs_on_the_same_streams_after_the_rulings_made_since():
    played = lake(2)
    before = played.report("p1")
    ruling, *_ = played.rule("SET Brunhild fish 40")
    later = [played.table.play(PlayerJoined("p3"))[0]]
    played.send("p2", "FISH 1")
    later += played.log[-2:]
    void(played)
    played.table.play(copy.copy(ruling))
    played.run_turn()
    assert [played.report("p1")[key] for key in ("rolls", "next_commitment")] == [
        before["rolls"],
        before["next_commitment"],
    ]
    for act in later:
        played.table.play(copy.copy(act))
    played.run_turn()
    assert "The referee voided a turn 1 time." in verified(played).notes


def test_a_void_is_verified_however_many_acts_came_since_its_turn(monkeypatch):
    monkeypatch.setattr("pbem.audit.chain._MOST_HELD", 3)
    played = lake(2)
    for fish in range(8):
        played.rule(f"SET Brunhild fish {fish}")
    void(played)
    played.run_turn()
    verified(played)


def test_a_reopened_turn_runs_on_the_next_streams():
    played = lake(2)
    before = played.report("p1")
    void(played, reopened=True)
    played.send("p1", "FISH 2")
    played.run_turn()
    assert played.report("p1")["streams"][0]["commitment"] == before["next_commitment"]
    verified(played)


@pytest.mark.parametrize("reopened", [(False, False), (False, True), (True, False), (True, True)])
def test_a_turn_may_be_voided_twice(reopened):
    played = lake(2)
    for again in reopened:
        void(played, reopened=again)
        played.run_turn()
    played.send("p1", "FISH 2")
    played.run_turn()
    verified(played)


def test_a_stream_that_the_redo_does_not_use_is_still_spent():
    played = lake(2)
    promised = played.report("p1")["next_commitment"]
    void(played)
    played.send("p1", "CANCEL")
    played.run_turn()
    assert played.report("p1")["next_commitment"] == promised
    played.send("p1", "FISH 2")
    played.run_turn()
    verified(played)


@pytest.mark.parametrize("void_first", [False, True])
def test_streams_may_be_retired_on_either_side_of_a_void(void_first):
    played = lake(2)
    steps = [lambda: played.table.play(StreamsRetired()), lambda: void(played)]
    for step in reversed(steps) if void_first else steps:
        step()
    played.run_turn()
    played.run_turn()
    verified(played)


def test_a_redo_cannot_change_the_input_of_a_seed_that_is_known():
    played = lake(2)
    void(played)
    played.rule("ORDERS Brunhild LUCK the words that win")
    played.run_turn()
    assert_fails(verify_log(entries_of(played)), "(StreamRevealed, turn 2)", "the redo changes the input")


def test_a_redo_cannot_take_fresh_dice_without_reopening_orders():
    played = lake(2)
    void(played, reopened=True)
    played.run_turn()
    forgery = Forgery(played)
    del forgery.find("TurnVoided")[1]["reopened"]
    assert_fails(forgery.verify(), "(StreamRevealed, turn 2)", "not the one due")


def test_a_void_goes_back_no_further_than_the_last_turn():
    played = lake(2)
    void(played)
    forgery = Forgery(played)
    seq, voided = forgery.find("TurnVoided")
    voided |= {"turn": 1, "back_to": forgery.find("TurnStarted")[0] - 1}
    assert_fails(forgery.verify(), f"Event {seq} (TurnVoided", "only the last turn")
    forgery = Forgery(played)
    forgery.events.append(voided)
    assert_fails(forgery.verify(), f"Event {seq + 1} (TurnVoided", "no turn to void")


def test_a_character_unmade_by_a_void_is_made_again_with_the_same_rolls():
    played = lake(2)
    player = played.join("Gudrun")
    sheet = played.sheet(player)
    void(played)
    assert "Gudrun" not in played.campaign.characters
    played.run_turn()
    played.script("skill", 4, 4)
    assert played.sheet(played.join("Gudrun")) == sheet and played.table.script["skill"]
    verified(played)


def test_a_void_is_followed_in_a_game_that_is_not_installed():
    played = lake(2)
    void(played)
    played.run_turn()
    forgery = Forgery(played)
    forgery.events[0]["game"] = "whaling"
    assert forgery.verify().word == "consistent"
