"""What any release stored opens whole in this one, verifies, and plays on."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import datetime
from hashlib import sha256

import pytest

from pbem import __version__
from tests.club import ANN, BOB, REFEREE, Club, Mail, pbem
from tests.released import archive
from tests.released.scenarios.hosted import CAT, DEPUTY, WATCHER, resume


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def assert_verified(result, turns=None):
    assert result.status == 0 and result.out.splitlines()[-1].startswith("verified:"), result.out + result.err
    if turns is not None:
        assert re.search(rf"- {turns} turns? and .* carried out again", result.out), result.out


def play_on(club, log, turns, since=0):
    """Runs turns under today's rules, which must leave the old events' bytes and hashes alone."""
    for _ in range(turns):
        club.ok("turn", "run", log.name, club.show(campaign=log.name)["turn"])
    assert_verified(club.run("verify", log.name), log.turns + since + turns)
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


PLAYED_ON = {"again", "saga", "swordhands", "rematches", "swarm", "backswords", "own-sheet"}
"""One or two of each game, in any release that has them."""
TAKE_THE_WAR = {("1.0.0", name) for name in ("again", "abilities", "marsh-soak", "tunnel", "villages")}
"""Between them, they start from every adventure that its exports do. Adding the war is slow."""


@pytest.mark.parametrize("log", archive.exports(), ids=str)
def test_an_export_is_imported_with_its_characters_and_some_play_on(log, tmp_path):
    (tmp_path / "export.jsonl").write_bytes(log.export())
    with Club(tmp_path / "host") as club:
        club.ok("import", tmp_path / "export.jsonl", "--name", log.name)
        assert holds(club.show(campaign=log.name)["characters"], log.characters())
        if log.name in PLAYED_ON or (log.release, log.name) in TAKE_THE_WAR:
            take_up(club, log)


def take_up(club, log):
    resume(club, log.name)
    play_on(club, log, 1)
    at_war = any(event["type"] == "WarChanged" for event in log.events())
    assert ("seasons" in club.show(campaign=log.name)) == at_war
    if (log.release, log.name) in TAKE_THE_WAR:
        club.ok("adventure", "add", log.name, "war", "--why", "the war has come")
        play_on(club, log, 2, since=1)
        assert club.show(campaign=log.name)["seasons"] == []


@pytest.mark.parametrize("log", archive.campaigns(), ids=str)
def test_a_stored_campaign_is_as_it_was_verifies_and_plays_on(log, opened):
    club = opened(log.path.parent)
    assert holds(club.show(campaign=log.name), archive.shown(log.path.parent)["campaigns"][log.name])
    assert_verified(club.run("verify", log.name), log.turns)
    play_on(club, log, 2)


@pytest.mark.parametrize("host", [release / "club" for release in archive.RELEASES], ids=archive.label)
def test_the_orders_that_wait_in_a_database_run_at_the_deadline(host, opened):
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


@pytest.mark.parametrize("host", [release / "club" for release in archive.RELEASES[1:]], ids=archive.label)
def test_those_who_take_part_still_do_and_the_mail_that_waits_is_answered(host, opened):
    club = opened(host)
    receipt, question, request = (
        Mail(club.home / f"{name}.mail") for name in ("receipt", "question", "request")
    )
    assert pbem("verify", receipt.path).out.splitlines()[-1].startswith("consistent:")
    assert_verified(club.run("verify", "keep", "--against", receipt.path))

    club.send(REFEREE, re.search("CONFIRM [A-Z0-9]{8}", request.text)[0], answering=request)
    assert club.show(campaign="keep")["characters"][0]["sheet"]["hp"] == 7
    club.send(REFEREE, "The hinges scream.", answering=question)
    assert all("The hinges scream." in club.last(each).text for each in (ANN, CAT, DEPUTY))
    club.ok("turn", "run", "keep", 2)
    assert club.last(DEPUTY, "digest") and club.last(CAT, "report") and club.mails(WATCHER)
    assert club.mails(BOB) == []

    (digest,) = (
        each for event in archive.Log(host / "pbem.db.xz", "keep").events() for each in pictures(event)
    )
    with closing(sqlite3.connect(club.home / "pbem.db")) as database:
        assert [sha256(data).hexdigest() for (data,) in database.execute("SELECT data FROM picture")] == [
            digest
        ]


def pictures(event):
    return event.get("pictures", ()) if event["type"] == "RulingMade" else ()


def test_a_mailed_report_anchors_an_export(tmp_path):
    stored = archive.unpack_host(archive.HERE / "1.0.0", tmp_path / "stored")
    assert_verified(pbem("verify", stored / "vale.jsonl", "--against", stored / "report.eml"))


@each_host
def test_a_backup_is_restored(host, empty_club, tmp_path):
    empty_club.ok("restore", archive.unpack_host(host, tmp_path / "stored") / "pbem.db")
    for name, state in archive.shown(host)["campaigns"].items():
        assert holds(empty_club.show(campaign=name)["characters"], state["characters"])


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(archive.HERE.glob("[0-9]*/*.toml")) if path.stem != "config"],
    ids=archive.label,
)
def test_an_adventure_or_a_sheet_is_read(path):
    result = pbem("adventure", "check", path)
    assert result.status == 0, result.err
