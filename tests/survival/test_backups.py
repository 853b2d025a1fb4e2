import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import tomli_w

from pbem.host.core.host import CREATED
from pbem.host.queries.mail_log import list_mail
from pbem.host.serve import Server
from pbem.store.copying import files_of
from pbem.store.facts import remember
from tests.club import ANN, BOB, REFEREE, Club
from tests.survival.processes import started, turns_run

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def saved(club, tmp_path):
    club.ok("backup", path := tmp_path / "saved.db")
    return path


def waiting(club):
    return list_mail(club.host, status="waiting")


def test_an_old_backup_runs_no_turn_and_sends_nothing_by_itself(club, saved):
    club.send(ANN, "FISH 3")
    club.send(BOB, "FISH 2", keyed=False)
    club.send("stranger@example.org", "Hello?", keyed=False)
    club.run_turn()
    club.wait(hours=1)
    sent, untouched = len(club.mails()), saved.read_bytes()
    assert "vale is paused" in club.ok("restore", saved)
    club.wait(days=30)
    assert not club.tick().failures
    assert turns_run(club) == [] and len(club.mails()) == sent and saved.read_bytes() == untouched
    club.ok("campaign", "resume", "vale")
    assert not club.tick().turns and club.character()["orders"] == []
    club.ok("mail", "retry", next(mail.id for mail in waiting(club) if mail.address == ANN))
    club.run_turn()
    void, played = (mail.report["streams"][0] for mail in club.mails(ANN, "report"))
    assert played["input"] == "FISH 3" and played["seed"] != void["seed"]
    club.ok("verify", "vale")


@on_sqlite
def test_mail_that_was_unsent_at_the_backup_is_not_sent_again(club, tmp_path):
    club.configure("# max_per_day = 450", "max_per_day = 1")
    club.run_turn()
    club.ok("backup", tmp_path / "saved.db")
    club.ok("restore", tmp_path / "saved.db")
    club.configure("max_per_day = 1", "")
    assert club.tick().sent == 0 and len(list_mail(club.host, status="cancelled")) == 3  # With an alert.


def test_piped_mail_outlives_a_restore_and_so_does_all_that_was_replaced(club, saved, tmp_path):
    (letter := tmp_path / "letter.eml").write_bytes(club.letter(ANN, "FISH 3"))
    club.ok("deliver", letter)
    club.ok("restore", saved)
    assert [(mail.campaign, mail.address) for mail in waiting(club)] == [("vale", ANN)]
    club.ok("restore", saved)
    replaced, _ = sorted(club.host.backups.glob("before-restore-*"))
    club.ok("restore", replaced)
    assert club.character()["orders"] == ["FISH 3"]


def delete(path):
    path.unlink()


def overwrite(path):
    for part in files_of(path)[1:]:
        part.unlink(missing_ok=True)
    path.write_bytes(b"junk" * 2000)


def rot_a_page(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'event'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"junk" * 1024)


@on_sqlite
@pytest.mark.parametrize("harm", [delete, overwrite, rot_a_page])
def test_a_running_host_takes_up_a_restore_over_a_lost_database(club, saved, harm):
    club.send(ANN, "FISH 3")
    club.send(BOB, "FISH 2", keyed=False)
    sent = len(club.mails())
    harm(club.host.database.path)
    refused = club.run("show", "vale")
    assert refused.status == 1 and "pbem restore FILE" in refused.err
    assert ("pbem-damaged-" in club.ok("restore", saved)) == (harm is not delete)
    Server(club.host, lambda: club.now).step()
    assert [mail.address for mail in waiting(club)] == [ANN, BOB] and len(club.mails()) == sent
    assert club.character()["orders"] == []


def spoil_an_index(path):
    """One letter of an address changes in an index alone, which `quick_check` does not notice."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ix_address_address'")
        [(size,)] = database.execute("PRAGMA page_size")
    data = bytearray(path.read_bytes())
    data[data.index(ANN.encode(), (page - 1) * size, page * size) + 1] = ord("m")
    path.write_bytes(data)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA quick_check").fetchall() == [("ok",)]


@on_sqlite
@pytest.mark.parametrize("harm", [rot_a_page, spoil_an_index])
def test_a_damaged_database_never_pushes_out_a_good_backup(club, caplog, harm):
    club.configure("backups = 7", "backups = 1")
    server = Server(club.host, lambda: club.now)
    server.step()
    good = list(club.host.backups.iterdir())
    club.host.database.close()
    harm(club.host.database.path)
    assert club.run("doctor").status == 1
    club.wait(days=1)
    server.step()
    assert "is damaged" in caplog.text and list(club.host.backups.iterdir()) == good


@on_sqlite
def test_what_is_not_a_sound_backup_is_refused_and_nothing_changes(club, saved, tmp_path):
    club.ok("export", "vale", tmp_path / "export")
    (tmp_path / "empty").touch()
    (tmp_path / "half").write_bytes(saved.read_bytes()[:20_000])
    rot_a_page(saved)
    for source in ("export", "empty", "half", "saved.db", "host"):
        result = club.run("restore", tmp_path / source)
        assert result.status == 1 and "is not a sound pbem backup" in result.err, source
    assert "live database" in club.run("backup", club.home / "pbem.db-wal").err
    club.run_turn()


def test_backup_and_restore_work_while_serve_runs(club, tmp_path):
    club.configure("poll_seconds = 30", "poll_seconds = 0.1")
    with started(club, "serve") as process:
        process.read_until("Serving")
        club.drop(club.letter(ANN, "FISH 3"))
        process.read_until("Took 1 mail")
        club.ok("backup", tmp_path / "saved.db")
        club.drop(club.letter(BOB, "FISH 4"))
        process.read_until("Took 1 mail")
        club.wait(hours=1)
        club.ok("restore", tmp_path / "saved.db")
        club.ok("campaign", "resume", "vale")
        assert [club.character(name)["orders"] for name in ("Brunhild", "Osric")] == [["FISH 3"], []]
        club.ok("mail", "retry", waiting(club)[0].id)
        process.signal(signal.SIGTERM)
        status, said = process.end()
    assert status == 0 and "cannot" not in said and "failed" not in said
    assert club.character("Osric")["orders"] == ["FISH 4"]


def test_imap_mail_is_fetched_again_after_a_restore_and_waits(tmp_path, mail_servers):
    with Club(tmp_path / "host") as club:
        club.now = datetime.now(UTC)
        club.start("fishing")
        with club.host.database.writing() as session:
            remember(session, CREATED, club.now - timedelta(minutes=1))
        club.configure("[serve]", tomli_w.dumps({"mail": {"imap": mail_servers.imap_settings()}}) + "[serve]")
        club.ok("backup", tmp_path / "saved.db")
        with mail_servers.imap("ref") as mailbox:
            mailbox.append("INBOX", club.letter(ANN, "FISH 3"))
        club.wait(minutes=5)
        assert club.tick().taken == 1
        delete(club.host.database.path)
        club.ok("restore", tmp_path / "saved.db")
        assert club.tick().sent == 0
        assert [mail.address for mail in waiting(club)] == [ANN] and club.character()["orders"] == []


def test_a_host_moves_to_postgres_and_back_with_its_players_and_keys(tmp_path, postgres_url):
    with Club(tmp_path / "host") as club:
        club.start("fishing")
        welcome = club.last(ANN)
        moves = [("sqlite:///pbem.db", postgres_url), (postgres_url, "sqlite:///new.db")]
        for turn, (old, new) in enumerate(moves, 1):
            before = club.show()
            club.ok("backup", tmp_path / "move.db")
            club._edit(old, new)
            assert "pbem init" in club.run("tick").err
            club.ok("restore", tmp_path / "move.db")
            club.configure(new, new)
            assert all(club.show()[key] == before[key] for key in ("turn", "characters", "deadline"))
            club.ok("campaign", "resume", "vale")
            club.send(ANN, f"FISH {turn}", answering=welcome)
            club.run_turn()
            assert club.last(ANN, "report").report["streams"][0]["input"] == f"FISH {turn}"
        assert len(club.mails(REFEREE, "digest")) == 2
        club.ok("verify", "vale")
