"""What any release stored opens whole in this one, verifies, and plays on."""

import json
import re
from datetime import datetime

import pytest

from pbem import __version__
from tests.club import ANN, Club, Mail, pbem
from tests.released import archive

TAKE_THE_WAR = ("vale", "again", "abilities", "marsh-soak", "tunnel", "villages")
"""Between them, they start from every adventure that an export does. Adding the war is slow."""


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def turns_in(log):
    return sum(event["type"] == "TurnStarted" for event in log.events())


def assert_verified(result, turns=None):
    assert result.status == 0 and result.out.splitlines()[-1].startswith("verified:"), result.out + result.err
    if turns is not None:
        assert re.search(rf"- {turns} turns? and .* carried out again", result.out), result.out


def play_on(club, log, turns, since=0):
    """Runs turns under today's rules, which must leave the old events' bytes and hashes alone."""
    for _ in range(turns):
        club.ok("turn", "run", log.name, club.show(campaign=log.name)["turn"])
    assert_verified(club.run("verify", log.name), turns_in(log) + since + turns)
    club.ok("export", log.name, later := club.home / f"later {since}.jsonl")
    old, now = log.entries(), archive.entries_of(later.read_bytes())
    assert now[: len(old)] == old


@pytest.fixture
def opened(tmp_path):
    """Opens a recorded host, at the time when it was recorded."""
    clubs = []

    def open_host(host):
        clubs.append(club := Club(archive.unpack_host(host, tmp_path / "stored")))
        club.now = datetime.fromisoformat(archive.shown(host)["now"])
        return club

    yield open_host
    for club in clubs:
        club.host.database.close()


each_host = pytest.mark.parametrize("host", archive.HOSTS, ids=archive.label)


def test_this_release_has_been_recorded():
    assert "dev" in __version__ or __version__ in [path.name for path in archive.RELEASES], (
        "Run `python -m tests.released.record`."
    )


@pytest.mark.parametrize("log", archive.exports(), ids=str)
def test_an_export_verifies(log, tmp_path):
    (tmp_path / "export.jsonl").write_bytes(log.export())
    assert_verified(pbem("verify", tmp_path / "export.jsonl"), turns_in(log))


@pytest.mark.parametrize("log", archive.exports(), ids=str)
def test_an_export_is_imported_and_plays_on(log, tmp_path):
    (tmp_path / "export.jsonl").write_bytes(log.export())
    with Club(tmp_path / "host") as club:
        club.ok("import", tmp_path / "export.jsonl", "--name", log.name)
        assert holds(club.show(campaign=log.name)["characters"], log.characters())
        for seat in json.loads(club.ok("player", "list", log.name, "--json")):
            if seat["status"] != "left":
                address = f"{seat['player']}@example.org"
                club.ok("player", "set", log.name, seat["player"], "--email", address)
        club.ok("campaign", "resume", log.name)
        play_on(club, log, 1)
        assert "seasons" not in club.show(campaign=log.name)
        if log.name in TAKE_THE_WAR:
            club.ok("adventure", "add", log.name, "war", "--why", "the war has come")
            play_on(club, log, 2, since=1)
            assert club.show(campaign=log.name)["seasons"] == []


@pytest.mark.parametrize("log", archive.campaigns(), ids=str)
def test_a_stored_campaign_is_as_it_was_verifies_and_plays_on(log, opened):
    club = opened(log.path.parent)
    assert holds(club.show(campaign=log.name), archive.shown(log.path.parent)["campaigns"][log.name])
    assert_verified(club.run("verify", log.name), turns_in(log))
    play_on(club, log, 2)


def test_the_orders_that_wait_in_a_database_run_at_the_deadline(opened):
    host = archive.HERE / "1.0.0/club"
    club = opened(host)
    assert len(club.run_turn().turns) == len(archive.shown(host)["campaigns"])

    def rolled_for(campaign, turn):
        rolls = json.loads(club.ok("rolls", campaign, "--turn", turn, "--format", "json"))["rolls"]
        return {roll["order"].partition(" ")[0] for roll in rolls}

    assert rolled_for("vale", 2) >= {"EXPLORE", "GO"}
    assert rolled_for("fens", 2) >= {"EXPLORE"}
    assert rolled_for("ring", 1) >= {"CHALLENGE", "TEST"}
    assert rolled_for("hive", 1) >= {"TEST"}
    assert rolled_for("inn", 1) >= {"TEST", "ROLL"}


@each_host
def test_a_mailed_report_verifies_anchors_its_log_and_has_a_key_that_works(host, opened):
    club = opened(host)
    reports = [Mail(path) for path in sorted(club.home.glob("*.eml"))]
    assert reports
    for mail in reports:
        name = mail.report["campaign"]
        alone = pbem("verify", mail.path)  # A report cannot show by itself that the rules were kept.
        assert alone.status == 0 and alone.out.splitlines()[-1].startswith("consistent:"), alone.out
        assert_verified(club.run("verify", name, "--against", mail.path))
        assert club.send(ANN, "REST 3", answering=mail).kind == "receipt"
        assert club.show(campaign=name)["characters"][0]["orders"] == ["REST 3"]


def test_a_mailed_report_anchors_an_export(tmp_path):
    stored = archive.unpack_host(archive.HERE / "1.0.0", tmp_path / "stored")
    assert_verified(pbem("verify", stored / "vale.jsonl", "--against", stored / "report.eml"))


@each_host
def test_a_backup_is_restored(host, empty_club, tmp_path):
    empty_club.ok("restore", archive.unpack_host(host, tmp_path / "stored") / "pbem.db")
    for name, state in archive.shown(host)["campaigns"].items():
        assert holds(empty_club.show(campaign=name)["characters"], state["characters"])


@pytest.mark.parametrize("release", archive.RELEASES, ids=archive.label)
def test_an_adventure_is_read(release):
    assert pbem("adventure", "check", release / "adventure.toml").status == 0
