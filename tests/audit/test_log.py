import tracemalloc

import pytest

from pbem.audit.log import verify_log
from pbem.audit.verdict import Verdict
from pbem.engine.codec import encode
from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.engine.seats import PlayerJoined, PlayerLeft
from pbem.engine.turns import StreamsRetired
from pbem.engine.upgrade import RulesUpgraded
from tests.audit.campaigns import Forgery, assert_fails, entries_of, lake


def test_an_honest_log_is_verified_with_a_note_on_rewriting():
    entries, seen = entries_of(lake()), []
    verdict = verify_log(entries, count=len(entries), head=entries[-1][1], progress=seen.append)
    assert (verdict.word, verdict.ok, verdict.unchecked) == ("verified", True, [])
    assert any(line.startswith("3 turns and") for line in verdict.checked)
    assert any("rewritten from end to end" in note for note in verdict.notes)
    assert seen == sorted(seen) and seen[-1] == len(entries)


def test_every_kind_of_act_is_carried_out_again():
    played = lake(1)
    played.rule("ORDERS Åsa ALSO FISH 2; BAIT worm; DO wave")
    played.rule("HOUSE days 3")
    played.rule("ROLL SECRET 1d100")
    played.send("p1", "DESCRIBE Tall.", "RETIRE", "CREATE Gudrun")
    played.table.play(StreamsRetired())
    played.run_turn()
    played.table.play(PlayerLeft("p2"))
    played.table.play(PlayerJoined("p2"))
    for _ in range(5):
        played.run_turn()
    assert verify_log(entries_of(played)).word == "verified"


def test_only_a_full_pass_prints_the_word_verified():
    assert Verdict(["a"], []).lines()[-1].startswith("verified")
    for verdict in Verdict([], ["Verified"]), Verdict([], [], "x\nverified: \x1b[2J"):
        printed = "\n".join(verdict.lines())
        assert "verified" not in printed.lower() and "\x1b" not in printed


def test_a_log_that_cannot_be_read_to_its_end_is_checked_as_far_as_it_goes():
    played = lake()
    ruling = len(played.rule("SET Brunhild fish 40"))

    def cut_short():
        yield from entries_of(played)
        raise Refused("The file breaks off.")

    assert verify_log(cut_short()).checked == [
        f"The first {len(played.log) - ruling:,} events, by the log alone."
    ]


def test_snapshots_are_checked_against_the_log():
    played = lake()
    seq = played.campaign.before_last_turn
    state = played.table.state_at(seq)
    snapshots = {seq: encode(state), len(played.log): encode(played.campaign)}
    assert "2 snapshots, against the log." in verify_log(entries_of(played), snapshots=snapshots).checked
    state.world.anglers["Åsa"].fish = 900
    verdict = verify_log(entries_of(played), snapshots=snapshots | {seq: encode(state)})
    assert_fails(verdict, f"Event {seq} (", "world.anglers.Åsa.fish is 900 in its snapshot")


@pytest.mark.parametrize(
    ("seq", "finding"), [(3, "cannot be read"), (2, "no act"), (9999, "the log ends here")]
)
def test_a_snapshot_that_fits_nowhere_fails(seq, finding):
    assert_fails(verify_log(entries_of(lake()), snapshots={seq: b"{"}), finding)


def test_unused_seeds_are_checked_against_their_commitments():
    played = lake()
    unused = [stream.id for held in played.campaign.streams.values() for stream in (held.turn, held.between)]
    seeds = {stream: played.table._seeds.reveal(stream) for stream in unused}
    entries = entries_of(played)
    assert "6 unused seeds, against their commitments." in verify_log(entries, unused_seeds=seeds).checked
    assert_fails(
        verify_log(entries, unused_seeds=seeds | {unused[2]: "0" * 64}), f"stream {unused[2]} is not"
    )
    assert any("6 unused streams" in note for note in verify_log(entries, unused_seeds={}).notes)


def test_turns_under_older_rules_are_listed_as_unchecked_and_later_ones_are_checked(monkeypatch):
    played = lake(2)
    upgraded_at = len(played.log)
    monkeypatch.setattr(type(played.game), "rules_version", 2)
    played.table.play(RulesUpgraded(2, {}))
    played.send("p1", "FISH 7")
    played.run_turn()
    verdict = verify_log(entries_of(played), snapshots={len(played.log): encode(played.campaign)})
    assert verdict.word == "consistent"
    assert f"events 1 to {upgraded_at} " in verdict.unchecked[0] and "older rules" in verdict.unchecked[0]
    assert any(line.startswith("1 turn and") for line in verdict.checked)


def test_a_log_of_a_game_that_is_not_installed_is_at_best_consistent():
    forgery = Forgery(lake())
    forgery.events[0]["game"] = "whaling"
    forgery.find("PlanKept")[1]["type"] = "NetMended"
    verdict = forgery.verify(snapshots={3: b"{}"})
    assert verdict.word == "consistent"
    assert "whaling is not installed" in verdict.unchecked[0] and "1 snapshot" in verdict.unchecked[1]


def test_a_log_that_claims_newer_rules_fails_from_the_start_or_midway():
    forgery = Forgery(lake())
    forgery.events.append({"type": "RulesUpgraded", "rules": 7, "new_settings": {}})
    assert_fails(forgery.verify(), f"Event {len(forgery.events)} (", "cannot be checked", "version 7")
    forgery.events[0]["rules"] = 7
    assert_fails(forgery.verify(), "Event 1 (", "cannot be checked", "version 7")


def test_the_rules_version_never_goes_down(monkeypatch):
    monkeypatch.setattr(type(find_game("fishing")), "rules_version", 2)
    played = lake(1)
    played.table.play(RulesUpgraded(1, {}))
    assert_fails(verify_log(entries_of(played)), f"Event {len(played.log)} (RulesUpgraded", "goes down")


def test_memory_does_not_grow_with_the_log():
    def peak(turns):
        entries = entries_of(lake(turns))
        tracemalloc.start()
        assert verify_log(iter(entries)).word == "verified"
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(2)  # Fills the caches.
    assert peak(120) < 2 * peak(12)
