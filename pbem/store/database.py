"""Connections, transactions and locks."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, func, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError, IntegrityError, OperationalError
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session, select

from pbem.engine.errors import Refused

# All that the layers above know of the database library: a transaction, and how one can fail.
__all__ = ["DBAPIError", "Database", "IntegrityError", "OperationalError", "Session"]

BUSY_SECONDS = 60
_LONGEST_WAIT = 3600


def read_url(text: str, home: Path) -> URL:
    """A database URL, with a relative SQLite path taken from `home`."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise Refused("It is not a URL such as sqlite:///pbem.db or postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        query = {"connect_timeout": "30", **url.query}
        return url.set(drivername="postgresql+psycopg", query=query)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refused("Use a SQLite file, as in sqlite:///pbem.db, or PostgreSQL.")
    return sqlite_url(home / str(url.database))


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.path = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
        """The SQLite file, or None on PostgreSQL."""
        try:
            # Parameters hold seeds, keys and mail, and errors end up in logs.
            self.engine = create_engine(url, hide_parameters=True, pool_pre_ping=not self.path)
        except ImportError:
            raise Refused("PostgreSQL needs a driver: install pbem with its `postgres` extra.") from None
        if self.path:
            event.listen(self.engine, "do_connect", self._note_file)
            event.listen(self.engine, "checkout", self._check_file)
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
            self._reader = self.engine.execution_options(pbem_reading=True)
        else:
            event.listen(self.engine, "connect", _prepare_postgres)
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")

    def __str__(self) -> str:
        if self.path:
            return str(self.path)
        shown = self.url.difference_update_query(["password", "connect_timeout"]).set(drivername="postgresql")
        return shown.render_as_string(hide_password=True)

    def missing(self) -> Refused:
        return Refused(
            f"There is no pbem database at {self}. "
            "Make an empty one (`pbem init`), or restore a backup (`pbem restore FILE`)."
        )

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction that commits unless an exception leaves it. On SQLite it is the only writer."""
        with Session(self.engine, expire_on_commit=False) as session:
            yield session
            session.commit()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view, which holds up no writer."""
        with Session(self._reader, expire_on_commit=False, autoflush=False) as session:
            yield session

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Wait for a host-wide lock that needs no open transaction, and dies with its holder."""
        if self.path:
            # SQLite's own file lock works between threads and processes, on every system.
            path = self.path.with_name(f"{self.path.name}.{name}-lock")
            with closing(sqlite3.connect(path, timeout=_LONGEST_WAIT, isolation_level=None)) as holder:
                holder.execute("PRAGMA journal_mode = MEMORY")
                holder.execute("BEGIN IMMEDIATE")
                yield
            return
        number = zlib.crc32(f"pbem {name}".encode())
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            patience = func.set_config("lock_timeout", f"{_LONGEST_WAIT}s", True)  # For this statement only.
            connection.execute(select(patience, func.pg_advisory_lock(number)))
            try:
                yield
            finally:
                connection.execute(select(func.pg_advisory_unlock(number)))

    def pragma(self, statement: str) -> list[Any]:
        """Run a SQLite pragma outside any transaction."""
        with closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(f"PRAGMA {statement}")
            return list(cursor.fetchall())

    def shrink(self) -> None:
        """Give the space of erased mail back to the disk."""
        with closing(self.engine.raw_connection()) as connection:
            if not self.path:
                connection.driver_connection.autocommit = True  # type: ignore[union-attr]
                connection.detach()
            connection.cursor().execute("VACUUM" if self.path else "VACUUM FULL inbox")
        if self.path:
            self.pragma("wal_checkpoint(TRUNCATE)")

    def _file(self) -> int:
        assert self.path
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:  # Connecting would make an empty one.
            raise self.missing() from None

    def _note_file(self, _dialect: object, record: ConnectionPoolEntry, *_: object) -> None:
        record.info["file"] = self._file()

    def _check_file(self, _connection: object, record: ConnectionPoolEntry, _proxy: object) -> None:
        """An open connection would play on, unseen, in a file that has been deleted or replaced."""
        if record.info["file"] != self._file():
            raise DisconnectionError


def _prepare_postgres(connection: Any, _record: object) -> None:
    # The keep-alives free the locks of a machine that has lost its power or network, within two minutes.
    connection.execute(
        f"SET lock_timeout = {int(BUSY_SECONDS * 1000)}; SET TIME ZONE 'UTC'; "
        "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6"
    )
    # A lock's holder is idle while he fetches or sends. Servers before version 14 lack this setting.
    connection.execute(
        "SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout'"
    )
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own transactions start too late to stop lost updates.
    connection.execute(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")
    for pragma in (
        "synchronous = FULL",
        "foreign_keys = ON",
        "recursive_triggers = ON",
        "secure_delete = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    if connection.get_execution_options().get("pbem_reading"):
        connection.connection.cursor().execute("BEGIN")  # It takes no lock, so it has no error to translate.
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
