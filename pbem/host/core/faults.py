"""Putting a failure of the machine into words."""

import sqlite3

from pbem.engine.errors import Refused
from pbem.store.database import DBAPIError

RESTORE = "Restore a backup from the folder backups/ (`pbem restore FILE`)."
_HELD = "Another program holds it. Close that, or try again; nothing is lost."
_FULL = "Free some disk space and try again; nothing is lost."
_MENDS = {
    "locked": _HELD,
    "lock timeout": _HELD,
    "deadlock": _HELD,
    "full": _FULL,
    "no space": _FULL,
    "disk i/o": "Check the disk and its free space, and try again; nothing is lost.",
    "readonly": "Check the permissions of the host folder.",
    "unable to open": "Check the path, and the permissions of the host folder.",
    "not a database": f"It may be damaged. {RESTORE}",
    "malformed": f"It is damaged. {RESTORE}",
    "connect": "Check that the server is running, and `database` in config.toml.",
}


def explain(error: BaseException) -> str:
    """The cause and the mend, or nothing if this looks like a fault in pbem itself."""
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, DBAPIError | sqlite3.Error):
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        mend = next((mend for sign, mend in _MENDS.items() if sign in cause.lower()), "")
        return f"The database cannot be used: {cause}. {mend}".strip()
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    return ""
