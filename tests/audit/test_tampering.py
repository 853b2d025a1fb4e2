"""Each test forges an export, and `verify` must name the place."""

import copy
import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.audit.log import verify_log
from pbem.engine.acts import OrderPerformed
from pbem.engine.codec import encode
from pbem.engine.reading.grammar import order_book
from tests.audit.campaigns import Forgery, assert_fails, chained, entries_of, exported, lake, verify_export

HONEST = lake()


@pytest.fixture
def forgery():
    return Forgery(HONEST)


@pytest.fixture(params=["today's rules", "older rules", "no game"])
def any_forgery(request, monkeypatch, forgery):
    """Dice and streams are checked even where outcomes cannot be."""
    if request.param == "older rules":
        monkeypatch.setattr(type(HONEST.game), "rules_version", 2)
    elif request.param == "no game":
        forgery.events[0]["game"] = "whaling"
    assert forgery.verify().ok
    return forgery


def edited(edit):
    """The verdict on an export whose lines were edited and nothing worked out again. Line 0 is the header."""
    lines = exported(entries_of(HONEST)).splitlines()
    edit(lines)
    return verify_export(b"\n".join(lines))


def test_a_changed_event_breaks_the_chain(forgery):
    seq, _ = forgery.find("FishGained", fish=3)

    def change(lines):
        lines[seq] = lines[seq].replace(b'"fish":3', b'"fish":30')

    assert_fails(edited(change), f"Event {seq} (FishGained, turn 1)", "hash")


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: lines.pop(50),
        lambda lines: lines.insert(50, lines[20]),
        lambda lines: lines.insert(50, lines.pop(51)),
    ],
    ids=["dropped", "inserted", "reordered"],
)
def test_an_event_out_of_its_place_is_named(edit):
    assert_fails(edited(edit), "Event 50 (")


def test_a_dropped_event_is_named_though_the_rest_are_renumbered():
    entries = entries_of(HONEST)
    del entries[49]
    renumbered = [(seq, *entry[1:]) for seq, entry in enumerate(entries, 1)]
    assert_fails(verify_export(exported(renumbered)), "Event 50 (", "hash")


def test_an_export_cut_short_fails_its_count(forgery):
    seq, _ = forgery.find("TurnEnded", turn=2)
    verdict = edited(lambda lines: lines.__delitem__(slice(seq + 1, None)))
    assert_fails(verdict, f"Event {seq} (TurnEnded, turn 2)", f"should hold {len(HONEST.log)} events")


def test_an_export_cut_in_mid_line_names_the_line():
    assert_fails(verify_export(exported(entries_of(HONEST))[:-20]), f"Line {len(HONEST.log) + 1} ")


def test_a_log_cut_in_mid_turn_fails_though_its_header_is_mended(any_forgery):
    del any_forgery.events[-6:]
    assert_fails(any_forgery.verify(), f"Event {len(any_forgery.events)} (", "turn 3)")


def test_another_history_fails_the_recorded_head():
    other = entries_of(lake(seed="other"))
    assert_fails(verify_export(exported(other, head=entries_of(HONEST)[-1][1])), "not the head")


def test_a_changed_face_is_named(any_forgery):
    seq, roll = any_forgery.find("Rolled", purpose="asked-roll")
    roll["faces"][1] = roll["faces"][1] % 6 + 1
    assert_fails(any_forgery.verify(), f"Event {seq} (Rolled, turn 1)", "the seed and input give")


def test_a_changed_result_is_named(any_forgery):
    seq, roll = any_forgery.find("Rolled", purpose="cast", success=False)
    roll["success"] = True
    assert_fails(any_forgery.verify(), f"Event {seq} (Rolled", "does not follow from its total")


def test_a_dropped_roll_leaves_a_gap(any_forgery):
    seq, _ = any_forgery.find("Rolled", purpose="cast", n=2, success=False)
    del any_forgery.events[seq - 1]
    assert_fails(any_forgery.verify(), f"Event {seq} (Rolled", "roll 2 is due")


@pytest.mark.parametrize("with_commitment", [False, True])
def test_a_swapped_seed_is_named(any_forgery, with_commitment):
    seq, stream = any_forgery.find("StreamRevealed", input="FISH 7\nLUCK herring 2")
    stream["seed"] = "a" * 64
    if with_commitment:
        stream["commitment"] = hashlib.sha256(b"a" * 64).hexdigest()
    assert_fails(
        any_forgery.verify(), f"Event {seq} (StreamRevealed, turn 2)", "not the one that was committed"
    )


def test_an_input_must_be_the_owners_orders(any_forgery):
    seq, stream = any_forgery.find("StreamRevealed", input="FISH 7\nLUCK herring 2")
    stream["input"] += " try 41"
    assert_fails(any_forgery.verify(), f"Event {seq} (StreamRevealed", "its owner's orders were")


def test_a_stream_is_used_once(any_forgery):
    _, first = any_forgery.find("StreamRevealed", stream="p2/2")
    seq, second = any_forgery.find("StreamRevealed", 1, input=first["input"])
    second.update(first, day=second["day"])
    assert_fails(any_forgery.verify(), f"Event {seq} (StreamRevealed, turn 2)", "used before")


def test_an_unused_stream_cannot_be_quietly_replaced(any_forgery):
    seq, _ = any_forgery.find("TurnStarted")
    any_forgery.events.insert(seq - 1, {"type": "StreamCommitted", "stream": "p1/5", "commitment": "a" * 64})
    assert_fails(any_forgery.verify(), f"Event {seq} (StreamCommitted", "which is unused")


def test_dice_that_cannot_exist_are_refused_and_not_rolled(any_forgery):
    seq, roll = any_forgery.find("Rolled")
    roll["sides"] = [0, 2**70]
    assert_fails(any_forgery.verify(), f"Event {seq} (Rolled")


@pytest.mark.parametrize(("field", "finding"), [("turn", "the open turn is 2"), ("rules", "1 is in force")])
def test_a_turn_runs_in_its_place_and_under_the_rules_in_force(any_forgery, field, finding):
    seq, started = any_forgery.find("TurnStarted", turn=2)
    started[field] += 1
    assert_fails(any_forgery.verify(), f"Event {seq} (TurnStarted, turn 2)", finding)


def test_a_changed_outcome_is_named(forgery):
    seq, gained = forgery.find("FishGained", -1)
    true, gained["fish"] = gained["fish"], 50
    assert_fails(
        forgery.verify(), f"Event {seq} (FishGained, turn 3): fish is 50 in the log, but {true} by the rules."
    )


def test_a_changed_creation_is_named(forgery):
    seq, angler = forgery.find("AnglerArrived")
    angler["skill"] = 10
    assert_fails(forgery.verify(), f"Event {seq} (AnglerArrived, turn 1): skill is 10")


def test_a_dropped_outcome_is_named(forgery):
    seq, _ = forgery.find("FishGained", -1)
    del forgery.events[seq - 1]
    assert_fails(forgery.verify(), f"Event {seq} (", 'the rules give FishGained ("Day')


def test_swapped_events_are_named(forgery):
    seq, _ = forgery.find("FishGained", -1)
    forgery.events.insert(seq - 2, forgery.events.pop(seq - 1))
    assert_fails(forgery.verify(), f"Event {seq - 1} (FishGained, turn 3)", "the rules give Rolled")


@pytest.mark.parametrize("after", ["TurnEnded", "PlayerHeard"])
def test_an_event_outside_any_act_is_named(forgery, after):
    seq, _ = forgery.find(after, -1)
    forgery.events.insert(seq, {"type": "FishGained", "name": "Åsa", "fish": 5})
    assert_fails(forgery.verify(), f"Event {seq + 1} (FishGained", "no order, ruling or turn")


def test_an_order_must_do_what_its_text_says(forgery):
    seq, accepted = forgery.find("OrdersAccepted", -1, player="p1")
    accepted["letter"]["orders"][0]["args"]["days"] = 1
    assert_fails(forgery.verify(), f"Event {seq} (OrdersAccepted", '"FISH 7" in the log, but "FISH 1"')


def test_an_order_inside_another_must_do_what_its_text_says(forgery):
    seq, accepted = forgery.find("OrdersAccepted", -1, player="p1")
    inner = {"text": "FISH 7", "verb": "FISH", "args": {"days": 1}}
    accepted["letter"]["orders"][0] = {"text": "ALSO FISH 7", "verb": "ALSO", "args": {"order": inner}}
    assert_fails(forgery.verify(), f"Event {seq} (OrdersAccepted", '"FISH 7" in the log, but "FISH 1"')


def test_orders_entered_by_the_referee_must_be_those_that_the_ruling_shows():
    played = lake(0)
    played.rule("ORDERS Åsa FISH 2")
    forgery = Forgery(played)
    seq, made = forgery.find("RulingMade", -1)
    for letter in made["ruling"]["args"]["letter"], forgery.find("OrdersEntered")[1]["letter"]:
        letter["orders"][0] |= {"text": "FISH 9", "args": {"days": 9}}
    assert_fails(forgery.verify(), f"Event {seq} (RulingMade", "not those that its text shows")


def test_a_player_cannot_have_two_living_characters():
    played = lake(0)
    seq = len(played.log) + 1
    played.table.play(OrderPerformed("p1", order_book(played.game).parse("CREATE Twin", {}).filed()))
    assert_fails(Forgery(played).verify(), f"Event {seq} (OrderPerformed", "already play")


def test_a_log_opens_once_and_at_its_start(forgery):
    forgery.events.append(forgery.events[0])
    assert_fails(forgery.verify(), f"Event {len(forgery.events)} (CampaignOpened")
    del forgery.events[0]
    assert_fails(forgery.verify(), "Event 1 (StreamCommitted")
    assert_fails(verify_log([]), "no events")


@pytest.mark.parametrize("data", [b"", b"\xff", b"[]", b'{"type":"Rolled"}', b'{"type":"\xff"}', b"[" * 9999])
@pytest.mark.parametrize("seq", [1, 40])
def test_bytes_that_are_no_event_are_named(seq, data):
    stored = [encode(event) for event in HONEST.log]
    stored[seq - 1] = data
    assert_fails(verify_log(chained(stored)), f"Event {seq} (", "cannot be read")


def leaves(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from leaves(part)


ODD = [None, True, -1, 0, 10**30, "", "p9", "ref", "é/x", "whaling", "TurnEnded", "CREATE", [], {}, [0]]


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.randoms(use_true_random=True), st.sampled_from(["fishing"] * 3 + ["whaling"]))
def test_no_forged_field_makes_the_audit_raise(random, game):
    forgery = Forgery(HONEST)
    forgery.events[0]["game"] = game
    for _ in range(random.randint(1, 2)):
        holder, key = random.choice(list(leaves(random.choice(forgery.events[:60]))))
        holder[key] = copy.copy(random.choice(ODD))
    assert forgery.verify().lines()[-1].startswith(("FAILED: Event ", "consistent", "verified"))
