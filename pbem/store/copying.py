"""Whole-database copies. A backup is a SQLite file, whichever database it came from."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, MetaData, select
from sqlmodel import SQLModel

from pbem.engine.errors import Refused
from pbem.store import tables
from pbem.store.database import BUSY_SECONDS, Database, sqlite_url
from pbem.store.schema import migrate, protect_log, revision_of, unprotect_log

_BATCH = 200
_TABLES = tables.Hosting.metadata.sorted_tables


def write_backup(database: Database, target: Path) -> None:
    """Copy one consistent moment. `target` appears whole or not at all, readable by its owner alone."""
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        if database.path:
            copy_sqlite(database.path, partial)
        else:
            _copy_postgres(database, partial)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = DELETE")
        if not is_sound(partial):  # Or else damaged copies would push the good ones out, a day at a time.
            raise Refused(
                f"{database} is damaged, so it was not backed up. "
                "Restore an earlier backup (`pbem restore FILE`)."
            )
        partial.replace(target)
    finally:
        for part in files_of(partial):
            part.unlink(missing_ok=True)


def files_of(path: Path) -> list[Path]:
    """A SQLite file, and those that may lie beside it."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as connection:
            # `quick_check` would pass an index that disagrees with its table.
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError:  # Locked, full or forbidden, which says nothing of the file.
        raise
    except sqlite3.DatabaseError:
        return False


def copy_sqlite(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        # Reading first turns a lock into an error. The copy alone would wait for ever.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master").fetchall()
        live.backup(copy)


def stop_writers(connection: Connection) -> None:
    """Until the caller's transaction ends. On SQLite, it has done so by beginning."""
    if connection.dialect.name == "postgresql":
        names = ", ".join(table.name for table in _TABLES)
        connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def replace_contents(target: Connection, source: Connection) -> None:
    """Within the caller's transaction, make `target` hold just what `source` does. Both are at head."""
    stop_writers(target)
    unprotect_log(target)
    for table in reversed(_TABLES):
        target.execute(table.delete())
    _copy_rows(source, target, SQLModel.metadata)
    protect_log(target)
    for table in _TABLES:
        if target.dialect.name == "postgresql" and "id" in table.columns:
            target.exec_driver_sql(
                f"SELECT setval(pg_get_serial_sequence('{table.name}', 'id'), "
                f"(SELECT coalesce(max(id), 0) + 1 FROM {table.name}), false)"
            )


def _copy_postgres(database: Database, target: Path) -> None:
    # The tables are read from the database, not from this version's models, since it may be older.
    with closing(Database(sqlite_url(target))) as copy:
        migrate(copy, revision_of(database) or "head")
        with database.reading() as live, copy.writing() as session:
            metadata = MetaData()
            metadata.reflect(session.connection(), only=lambda name, _: name != "alembic_version")
            _copy_rows(live.connection(), session.connection(), metadata)


def _copy_rows(source: Connection, target: Connection, metadata: MetaData) -> None:
    for table in metadata.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
