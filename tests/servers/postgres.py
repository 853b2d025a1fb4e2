"""PostgreSQL 15 or later, on a socket in a temporary folder."""

import importlib.util
import itertools
import os
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import make_url

from tests.servers.processes import Unavailable, program, short_folder

_NUMBERS = itertools.count(1)
_BY_FILES = "STRATEGY file_copy"
_SETTINGS = """listen_addresses='' fsync=off autovacuum=off full_page_writes=off wal_level=minimal
    max_wal_senders=0 wal_init_zero=off jit=off shared_buffers=32MB"""


@dataclass(frozen=True)
class Postgres:
    folder: str

    @classmethod
    def of(cls, url):
        return cls(make_url(url).query["host"])

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{next(_NUMBERS)}"
        self._execute(f"CREATE DATABASE {name} {_BY_FILES}")
        return f"postgresql+psycopg://pbem@/{name}?host={self.folder}"

    @contextmanager
    def database(self):
        """The same, and it is dropped afterwards."""
        url = self.new_database()
        try:
            yield url
        finally:
            self._execute(f"DROP DATABASE {make_url(url).database} WITH (FORCE)")

    def copy(self, source_url, target_url):
        source, target = make_url(source_url).database, make_url(target_url).database
        create = f"CREATE DATABASE {target} TEMPLATE {source} {_BY_FILES}"
        self._execute(f"DROP DATABASE {target} WITH (FORCE)", create)

    def _execute(self, *statements):
        import psycopg

        with psycopg.connect(host=self.folder, user="pbem", dbname="postgres", autocommit=True) as server:
            for statement in statements:
                server.execute(statement)


@contextmanager
def running_postgres():
    if not importlib.util.find_spec("psycopg"):
        raise Unavailable("psycopg is not installed")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, pg_ctl = program("initdb", *debian), program("pg_ctl", *debian)
    user = None if os.geteuid() else "postgres"
    with short_folder() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            done = subprocess.run(
                [*command, "-D", folder / "data"], user=user, cwd=folder, capture_output=True
            )
            assert done.returncode == 0, done.stderr.decode()

        run(initdb, "-U", "pbem", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        options = " -c ".join([f"-k {folder}", *_SETTINGS.split()])
        run(pg_ctl, "start", "-w", "-l", folder / "postgres.log", "-o", options)
        try:
            yield Postgres(str(folder))
        finally:
            run(pg_ctl, "stop", "-w", "-m", "immediate")
