"""Bringing a database to this version's tables."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from pbem.engine.errors import Refused
from pbem.library import bundled
from pbem.store.database import Database

# Listed here so that an ordinary start need not load Alembic. A test keeps the list true.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006")


def revision_of(database: Database, called: Path | None = None) -> str | None:
    """The schema's revision, or None for an empty database. A newer one is refused."""
    if database.path and not database.path.exists():
        return None
    with database.reading() as session:
        connection = session.connection()
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is not None and revision not in REVISIONS:
        raise Refused(
            f"{called or database} was written by a newer pbem (schema {revision}, not {REVISIONS[-1]}). "
            "It has not been touched. Upgrade pbem."
        )
    return revision


def migrate(database: Database, revision: str = "head") -> None:
    """Upgrade in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    if database.path:
        database.path.touch(mode=0o600)  # It will hold keys and unused seeds.
        database.pragma("journal_mode = WAL")
    with database.engine.connect() as connection:
        if database.path:  # Rebuilding a table would otherwise cascade its deletes.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        try:
            with connection.begin():
                config.attributes["connection"] = connection
                command.upgrade(config, revision)
        finally:
            connection.invalidate()


def protect_log(connection: Connection) -> None:
    """Make the event table append-only. A migration that rebuilds it must call this again."""
    if connection.dialect.name == "sqlite":
        for change in ("UPDATE", "DELETE"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER event_no_{change.lower()} BEFORE {change} ON event "
                "BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END"
            )
        return
    connection.exec_driver_sql(
        "CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE EXCEPTION 'the event log is append-only'; END $$"
    )
    connection.exec_driver_sql(
        "CREATE TRIGGER event_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON event "
        "EXECUTE FUNCTION refuse_event_change()"
    )


def unprotect_log(connection: Connection) -> None:
    """For a restore, which replaces the whole database in one transaction."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("DROP TRIGGER IF EXISTS event_no_update")
        connection.exec_driver_sql("DROP TRIGGER IF EXISTS event_no_delete")
    else:
        connection.exec_driver_sql("DROP TRIGGER IF EXISTS event_no_change ON event")
