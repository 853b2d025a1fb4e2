"""What any release stored opens whole in this one. Never edit the folders beside this file."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from pbem import __version__
from pbem.host.core.schedule import read_moment
from tests.club import ANN, Club, Mail, pbem

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/shown.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def stored(request, tmp_path):
    folder = shutil.copytree(request.param, tmp_path / "stored")
    for packed in folder.glob("*.xz"):
        packed.with_suffix("").write_bytes(lzma.decompress(packed.read_bytes()))
    return folder


def shown(stored):
    return json.loads((stored / "shown.json").read_text())


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_this_release_has_been_recorded():
    assert "dev" in __version__ or __version__ in [path.name for path in RELEASES], (
        "Run `python -m tests.released.record`."
    )


def test_a_database_opens_verifies_and_plays_on_with_its_old_keys(stored):
    with Club(stored) as club:
        club.now = read_moment(shown(stored)["now"])
        for name, state in shown(stored)["campaigns"].items():
            assert holds(club.show(campaign=name), state)
        assert club.send(ANN, "REST 3", answering=Mail(stored / "report.eml")).kind == "receipt"
        assert club.character()["orders"] == ["REST 3"]
        assert len(club.run_turn().turns) == len(shown(stored)["campaigns"])
        for name in shown(stored)["campaigns"]:
            club.ok("verify", name)


def test_a_backup_is_restored(stored, empty_club):
    empty_club.ok("restore", stored / "pbem.db")
    assert holds(empty_club.show()["characters"], shown(stored)["campaigns"]["vale"]["characters"])


def test_an_export_and_a_report_verify_and_the_export_is_imported(stored, tmp_path):
    assert pbem("verify", stored / "report.eml").status == 0
    assert pbem("verify", stored / "vale.jsonl", "--against", stored / "report.eml").status == 0
    with Club(tmp_path / "host") as club:
        club.ok("import", stored / "vale.jsonl")
        characters = [each | {"player": None} for each in shown(stored)["campaigns"]["vale"]["characters"]]
        assert holds(club.show()["characters"], characters)


def test_an_adventure_is_read(stored):
    assert pbem("adventure", "check", stored / "adventure.toml").status == 0
