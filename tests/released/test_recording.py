"""The next release can record what the last one did."""

import pytest

from tests.club import pbem
from tests.released import archive, record
from tests.released.scenarios.catalogue import SCENARIOS


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_plays_under_the_rules_of_today_and_verifies(name, tmp_path):
    archive.pack_exports([record.rehearsed(name)], tmp_path / "kept.events.xz", preset=0)
    (tmp_path / "export.jsonl").write_bytes(archive.Log(tmp_path / "kept.events.xz", name).export())
    assert pbem("verify", tmp_path / "export.jsonl").out.splitlines()[-1].startswith("verified:")
