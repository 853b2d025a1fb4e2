import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, update

from pbem.host.core import host as host_module
from pbem.host.inbound.fetching import fetch
from pbem.host.queries.mail_log import list_mail
from pbem.library import bundled
from pbem.store import schema
from pbem.store.mail import find_mails
from pbem.store.schema import REVISIONS, revision_of
from pbem.store.tables import Hosting, OutboxMail
from tests.club import ANN, BOB, Club

BACK_TO_0004 = (
    "DROP TABLE picture",
    *(f"ALTER TABLE campaign DROP COLUMN {name}" for name in ("forward", "run_asked")),
    *(f"DROP INDEX ix_{name}" for name in ("inbox_person", "inbox_answer", "inbox_time", "outbox_time")),
    *(f"ALTER TABLE inbox DROP COLUMN {name}" for name in ("turn", "reading", "answer")),
    *(f"ALTER TABLE outbox DROP COLUMN {name}" for name in ("run", "copied_as")),
    "UPDATE alembic_version SET version_num = '0004'",
)
SCRATCH_REVISION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "scratch", "{REVISIONS[-1]}"

def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("campaign", recreate=rebuild) as table:
        table.add_column(sa.Column("motto", sa.String()))
"""


@pytest.fixture
def next_revision(club, tmp_path, monkeypatch):
    """A later pbem's migration, which has not run yet."""
    shutil.copytree(bundled("migrations"), tmp_path / "migrations")
    (path := tmp_path / "migrations" / "versions" / "scratch.py").write_text(SCRATCH_REVISION)
    monkeypatch.setattr(schema, "bundled", lambda name: tmp_path / name)
    for module in (schema, host_module):
        monkeypatch.setattr(module, "REVISIONS", (*REVISIONS, "scratch"))
    return path


def assert_log_is_protected(database):
    others = ["REPLACE INTO event SELECT * FROM event"] if database.path else ["TRUNCATE event"]
    for statement in ["UPDATE event SET hash = ''", "DELETE FROM event", *others]:
        with pytest.raises(DBAPIError, match="append-only"), database.writing() as session:
            session.connection().exec_driver_sql(statement)


def test_the_migrations_make_exactly_the_models(empty_club):
    with empty_club.host.database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []


def test_the_listed_revisions_are_alembics():
    scripts = ScriptDirectory(str(bundled("migrations"))).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == REVISIONS


def test_the_log_refuses_changes_at_head_and_after_a_restore(club, tmp_path):
    assert_log_is_protected(club.host.database)
    club.ok("backup", tmp_path / "saved.db")
    club.ok("restore", tmp_path / "saved.db")
    assert_log_is_protected(club.host.database)


def test_a_backup_is_made_before_a_migration_and_can_be_restored_after_it(club, next_revision):
    club.ok("verify", "vale")
    assert revision_of(club.host.database) == "scratch"
    (before,) = club.host.backups.glob(f"before-upgrade-from-{REVISIONS[-1]}-*.db")
    with closing(sqlite3.connect(before)) as copy:
        assert copy.execute("SELECT version_num FROM alembic_version").fetchall() == [(REVISIONS[-1],)]
    club.run_turn()
    club.ok("restore", before)
    assert club.show()["turn"] == 1
    assert_log_is_protected(club.host.database)


def test_a_migration_that_fails_half_way_changes_nothing(club, next_revision):
    next_revision.write_text(f"{SCRATCH_REVISION}    raise OSError('power cut')\n")
    assert "power cut" in club.run("tick").err
    assert revision_of(club.host.database) == REVISIONS[-1]
    assert "motto" not in [
        column["name"] for column in inspect(club.host.database.engine).get_columns("campaign")
    ]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_no_migration_runs_if_its_backup_cannot_be_made(club, next_revision):
    club.host.backups.touch()
    assert club.run("tick").status == 1
    assert revision_of(club.host.database) == REVISIONS[-1]


def test_a_database_from_a_newer_pbem_is_refused_with_its_bytes_untouched(tmp_path):
    live, saved, newer = tmp_path / "host" / "pbem.db", tmp_path / "saved.db", tmp_path / "newer.db"
    with Club(live.parent) as club:
        club.ok("backup", saved)
    shutil.copy(saved, newer)
    for path in (newer, live):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
        before = live.read_bytes()
        assert f"{newer} was written by a newer pbem" in club.run("restore", newer).err
        assert live.read_bytes() == before
    for command in (["tick"], ["init"], ["doctor"], ["serve"], ["restore", saved], ["backup", newer]):
        result = club.run(*command)
        assert result.status == 1 and "newer pbem" in result.err, command
    assert club.run("deliver", live.parent / "config.toml").status == 75
    assert live.read_bytes() == before


@pytest.mark.parametrize("restored", [False, True])
def test_mail_that_was_released_under_0001_is_still_released(club, tmp_path, restored):
    """Under 0001, a note on a new mail is what says so."""
    club.drop(club.letter(ANN, "FISH 3"))
    club.drop(club.letter(BOB, "FISH 4"))
    fetch(club.host, club.now)
    with club.host.database.writing() as session:
        session.exec(update(Hosting).values(restored_at=club.now))
        for statement in (
            *BACK_TO_0004,
            *(f"ALTER TABLE outbox DROP COLUMN {name}" for name in ("lane", "blame", "topic")),
            *(f"DROP INDEX {name}" for name in ("ix_outbox_turn", "ix_outbox_campaign", "ix_inbox_sender")),
            "ALTER TABLE snapshot DROP COLUMN content",
            "ALTER TABLE person DROP COLUMN spent",
            "ALTER TABLE inbox DROP COLUMN rule",
            "ALTER TABLE inbox DROP COLUMN released",
            f"UPDATE inbox SET note = 'The referee asked for it to be taken.' WHERE sender = '{ANN}'",
            "UPDATE alembic_version SET version_num = '0001'",
        ):
            session.connection().exec_driver_sql(statement)
    club.ok("tick")
    if restored:
        club.ok("restore", *club.host.backups.glob("before-upgrade-from-0001-*"))
    fates = {mail.address: mail.status for mail in list_mail(club.host, kind="incoming")}
    assert fates == {ANN: "waiting" if restored else "done", BOB: "waiting"}
    with club.host.database.reading() as session:
        assert {row.lane for row in find_mails(session, OutboxMail, kind="welcome")} == {"receipt"}
    assert club.character()["orders"] == ([] if restored else ["FISH 3"])
    assert_log_is_protected(club.host.database)


def test_mail_from_under_0004_gains_what_its_messages_prove_and_no_more(club):
    def facts():
        return [(mail.id, mail.turn, mail.answer, mail.voided, mail.instead) for mail in list_mail(club.host)]

    club.run_turn()
    club.send(ANN, "FISH 3")
    club.send(BOB, "RESEND")
    club.ok("turn", "redo", "vale", "--why", "a slip")
    club.send(ANN, "RESEND")
    recorded = facts()
    club.send(BOB, "FISH 4", keyed=False)
    club.ok("mail", "take", "in-4")
    with club.host.database.writing() as session:
        for statement in BACK_TO_0004:
            session.connection().exec_driver_sql(statement)
    assert "It was read for turn 2.\nOnly a receipt can show" in club.ok("mail", "show", "in-1")
    assert facts()[: len(recorded)] == recorded and sum(fact[3] for fact in recorded) == 4
    assert ("in-4", 0, "", False, "") in facts()
    club.ok("turn", "redo", "vale", "--why", "another")
    assert [mail.voided for mail in list_mail(club.host, kind="digest")] == [True, True, False]
