"""Reading rows that were edited behind pbem's back. SQLite lets any column hold a value of any type."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

_KINDS = {bytes: "bytes", str: "text", int: "a whole number", float: "a fraction", type(None): "NULL"}


def wrong_type(**columns: tuple[object, type]) -> str:
    """Given each column's value and the type that it should have, `its data is stored as text, not bytes`."""
    for name, (value, due) in columns.items():
        if type(value) is not due:
            return f"its {name} is stored as {_KINDS.get(type(value), 'something else')}, not {_KINDS[due]}"
    return ""


@contextmanager
def any_text(connection: Connection) -> Iterator[None]:
    """Let text that is not UTF-8 be read. SQLite's driver would give up without naming the row."""
    driver = connection.connection.driver_connection
    if not isinstance(driver, sqlite3.Connection):
        yield
        return
    usual, driver.text_factory = driver.text_factory, lambda data: data.decode(errors="replace")
    try:
        yield
    finally:
        driver.text_factory = usual
