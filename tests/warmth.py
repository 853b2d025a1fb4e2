"""A pytest plugin that spares a worker from repeating what a process of pbem's does once, and from syncing.

Nothing is kept from one run to the next, and the processes that tests start have none of this.
"""

import gc
import pickle
import tomllib
from copy import copy
from functools import cache, lru_cache

import msgspec
import pytest
from jinja2 import Environment
from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect

from pbem.engine.state import found_in
from pbem.games.swordhands import roster
from pbem.games.swords.content import foes, reading
from pbem.games.swords.game import Swords
from pbem.games.tabletop import game as tabletop
from pbem.games.tabletop.reading import read_sheet_file
from pbem.games.tabletop.state import World
from pbem.host.outbound import outbox
from pbem.library import read_library
from pbem.store import database

_COMPILED_SQL, _COMPILED_TEMPLATES, _STOCKS, _IN_STOCKS = {}, {}, {}, {}
_parse_toml, _compile_template, _read_stocks = tomllib.loads, Environment.compile, reading._read_stocks
_prepare_sqlite = database._prepare_sqlite


@pytest.fixture(scope="session", autouse=True)
def _warm():
    gc.freeze()  # The modules and the tests last for the whole run, so there is no need to search them.


@pytest.fixture
def synced(monkeypatch):
    """SQLite as pbem sets it up."""
    monkeypatch.setattr(database, "_prepare_sqlite", _prepare_sqlite)


def pytest_configure(config):
    gc.set_threshold(50_000)
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)

    # Only a power cut shows whether a write has reached the disk.
    patch.setattr(database, "_prepare_sqlite", _unsynced)
    patch.setattr("os.fsync", lambda descriptor: None)

    # Every command opens an engine, and SQLAlchemy keeps compiled SQL by engine and by its dialect object.
    event.listen(
        Engine, "engine_connect", lambda opened: opened.execution_options(compiled_cache=_COMPILED_SQL)
    )
    patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other), raising=False)
    patch.setattr(DefaultDialect, "__hash__", lambda dialect: hash(type(dialect)), raising=False)

    # Every command compiles the templates again, for a chronicle or if the host overrides any.
    patch.setattr(Environment, "compile", _template)

    # Every adventure brings packs from the library, and pbem itself keeps only the last few that it read.
    packs = set(read_library(Swords.library).values())
    patch.setattr(
        tomllib, "loads", lambda text, **how: _pack(text) if text in packs else _parse_toml(text, **how)
    )
    patch.setattr(reading, "_read_afresh", cache(reading._read_afresh.__wrapped__))
    patch.setattr(reading, "_read_stocks", _stocks)
    patch.setattr(reading, "found_in", _found_in)
    patch.setattr(tabletop, "read_sheet_file", _sheet_file)
    patch.setattr(foes, "read_stat_block", cache(foes.read_stat_block))
    entries = cache(lambda text, source, read=roster.read_entries: read(text, source, roster._KINDS))
    patch.setattr(roster, "read_entries", lambda text, source, _: dict(entries(text, source)))

    # Every reply opens the mail that it answers, and a test may send many to one report.
    patch.setattr(outbox, "open_sent", lru_cache(16)(outbox.open_sent))


def _unsynced(connection, record):
    _prepare_sqlite(connection, record)
    connection.execute("PRAGMA synchronous = OFF")


def _template(environment, *source):
    key = (*source, environment.autoescape, environment.trim_blocks, environment.lstrip_blocks)
    if key not in _COMPILED_TEMPLATES:
        _COMPILED_TEMPLATES[key] = _compile_template(environment, *source)
    return _COMPILED_TEMPLATES[key]


def _stocks(reader, written, where, known):
    """A pack's tables come out the same, so long as they are laid on the same ones among the same names."""
    if not (written and where.source in ("_stocking.toml", "_themes.toml")):
        return _read_stocks(reader, written, where, known)
    names = [reader.names._spellings[what] for what in ("foe", "tag", "thing")]
    key = msgspec.json.encode([written, known, names])
    if key not in _STOCKS:
        before = len(reader.mistakes)
        stocks = _read_stocks(reader, written, where, known)
        if len(reader.mistakes) > before:
            return stocks
        _STOCKS[key] = stocks
    return _STOCKS[key]


def _found_in(adventure, kind):
    """The same tables are the greater part of most adventures."""
    key = msgspec.json.encode(adventure.stocks), kind
    if key not in _IN_STOCKS:
        _IN_STOCKS[key] = list(found_in(adventure.stocks, kind))
    return [*found_in(msgspec.structs.replace(adventure, stocks=()), kind), *_IN_STOCKS[key]]


def _sheet_file(text, source, world):
    return copy(_first_sheet_file(text, source)) if world == World() else read_sheet_file(text, source, world)


@cache
def _first_sheet_file(text, source):
    return read_sheet_file(text, source, World())


def _pack(text):
    return pickle.loads(_pickled(text))


@cache
def _pickled(text):
    return pickle.dumps(_parse_toml(text))
