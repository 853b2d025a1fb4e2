"""An old log is played again, not taken on trust."""

import json

import pytest

from tests.club import pbem
from tests.released import archive


def verify_forged(path, changes):
    """Changes every event of each type named, and makes the chain and the header fit."""
    log = archive.Log(archive.HERE / "1.0.0/vale.jsonl.xz", "vale")
    events = [event | changes.get(event["type"], {}) for event in log.events()]
    lines, head = archive.chained(json.dumps(event).encode() for event in events)
    header = json.loads(log.export().partition(b"\n")[0]) | {"head": head}
    path.write_bytes(json.dumps(header).encode() + b"\n" + lines)
    return pbem("verify", path)


def test_a_log_whose_chain_is_made_again_verifies_if_it_says_the_same(tmp_path):
    result = verify_forged(tmp_path / "same.jsonl", {"FighterRolled": {}})
    assert result.out.splitlines()[-1].startswith("verified:")


def test_a_new_fighter_with_99_arms_fails(tmp_path):
    result = verify_forged(tmp_path / "forged.jsonl", {"FighterRolled": {"swd": 99}})
    last = result.out.splitlines()[-1]
    assert (result.status, last.startswith("FAILED:"), "99" in last) == (1, True, True), last


@pytest.mark.parametrize("claiming", [["CampaignOpened"], ["CampaignOpened", "TurnStarted"]], ids="+".join)
def test_claiming_unknown_rules_does_not_get_him_through(tmp_path, claiming):
    changes = {"FighterRolled": {"swd": 99}} | {kind: {"rules": 7} for kind in claiming}
    result = verify_forged(tmp_path / "forged.jsonl", changes)
    assert result.status == 1, result.out
