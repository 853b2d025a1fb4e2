"""Real accidents: kill -9, a full disk, a locked database."""

import json
import shutil
import signal
import subprocess
from contextlib import closing, suppress

import pytest

from pbem.store import database
from pbem.store.copying import stop_writers
from pbem.store.database import Database
from tests.club import ANN, BOB, Club
from tests.servers.processes import wait_for
from tests.survival.processes import STALL_IN_A_TURN, started, turns_run


def test_a_turn_killed_before_its_commit_runs_again_on_the_same_dice(club):
    club.send(ANN, "FISH 7")
    club.send(BOB, "BAIT fly\nFISH 7")
    club.now = club.deadline
    with started(club, "tick", first=STALL_IN_A_TURN) as process:
        first_try = json.loads(process.read_until("in a turn").partition("in a turn")[2])
        process.signal(signal.SIGKILL)
    assert turns_run(club) == []
    wait_for(lambda: club.tick().turns, "the dead process's lock")
    assert [
        roll["faces"] for roll in json.loads(club.ok("rolls", "vale", "--format", "json"))["rolls"]
    ] == first_try
    assert len(first_try) > 14 and len(club.mails(kind="report")) == 2


def test_a_locked_database_is_named_and_the_mail_server_is_told_to_try_again(club, monkeypatch, tmp_path):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    (letter := tmp_path / "letter.eml").write_bytes(club.letter(ANN, "FISH 3"))
    club.drop(club.letter(BOB, "FISH 4"))
    with closing(Database(club.host.database.url)) as other, other.writing() as session:
        stop_writers(session.connection())
        delivered, ticked = club.run("deliver", letter), club.run("tick")
        assert club.character()["orders"] == []  # Readers are not held up.
    assert (delivered.status, ticked.status) == (75, 1)
    assert "was not stored" in delivered.err
    assert "Another program holds it" in delivered.err and "Another program holds it" in ticked.err
    club.ok("deliver", letter)
    club.ok("tick")
    assert [club.character(name)["orders"] for name in ("Brunhild", "Osric")] == [["FISH 3"], ["FISH 4"]]


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a tmpfs cannot be mounted here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, but):
    """Leave `but` bytes free."""
    with (disk / "filler").open("ab", buffering=0) as filler:
        with suppress(OSError):
            while filler.write(bytes(2**16)):
                pass
        filler.truncate(filler.tell() - but)


def test_a_full_disk_loses_nothing_wherever_it_strikes(small_disk, tmp_path):
    with Club(small_disk / "host") as club:
        club.start("fishing")
        (letter := tmp_path / "letter.eml").write_bytes(club.letter(ANN, "FISH 3"))
        club.drop(club.letter(BOB, "FISH 4"))
        deadline = club.deadline
        club.host.database.close()
        fill(small_disk, but=0)
        assert club.run("deliver", letter).status == 75
        assert club.run("backup", small_disk / "copy.db").status == 1
        assert not list(small_disk.glob("*copy.db*"))
        fill(small_disk, but=2**20)
        club.ok("deliver", letter)
        club.now, complaints = deadline, []
        for room in range(0, 2**20, 2**14):
            fill(small_disk, but=room)
            if (result := club.run("tick")).status == 0:
                break
            complaints.append(result.err)
        assert len(complaints) > 3 and all("space" in complaint for complaint in complaints), complaints
        assert turns_run(club) == [1]
        assert [mail.report["streams"][0]["input"] for mail in club.mails(kind="report")] == [
            "FISH 3",
            "FISH 4",
        ]
        assert "verified" in club.ok("verify", "vale").lower()
