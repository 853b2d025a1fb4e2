"""Backing up and restoring the whole host. Both are safe while `serve` runs."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.host.core.host import RESTORED, Host, unused_name
from pbem.host.ops.undone import changes_of_people
from pbem.host.outbound.outbox import DAY
from pbem.store import inbox, outbox, people
from pbem.store.campaigns import all_hostings
from pbem.store.copying import copy_sqlite, files_of, is_sound, replace_contents, stop_writers, write_backup
from pbem.store.database import Database, Session, sqlite_url
from pbem.store.facts import remember
from pbem.store.mail import find_mails
from pbem.store.schema import migrate, revision_of
from pbem.store.statuses import CampaignStatus, InboxStatus, OutboxStatus
from pbem.store.tables import InboxMail, Person

_DAILY = "daily"


class Backup(NamedTuple):
    path: Path
    size: int
    made: datetime


class Restored(NamedTuple):
    paused: list[str]
    kept: Path | None
    """Where the old data is."""
    changes: list[str]
    """To the campaigns' people, in sentences."""


def refuse_live_database(host: Host, target: Path) -> None:
    if host.database.path and target.resolve() in files_of(host.database.path.resolve()):
        raise Refused(f"{target} is the live database. Name another file.")


def backup(host: Host, target: Path) -> None:
    if not target.parent.is_dir() or target.is_dir():
        raise Refused(f"{target} cannot be written. Name a file in a folder that exists.")
    refuse_live_database(host, target)
    write_backup(host.database, target)


def list_backups(host: Host) -> list[Backup]:
    """Those in the host's own folder, the latest first."""
    found = (Backup(path, path.stat().st_size, _made(path)) for path in host.backups.glob("[!.]*.db"))
    return sorted(found, key=lambda each: (each.made, each.path), reverse=True)


def _made(path: Path) -> datetime:
    """By its name, since copying a file can change its time."""
    try:
        return datetime.strptime(path.stem.rpartition("-")[2], "%Y%m%dT%H%M%S%z")
    except ValueError:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def keep_daily_backup(host: Host, now: datetime) -> None:
    keep = host.config.serve.backups
    if keep and _daily_is_due(host, now):
        with host.database.lock("backup"):
            if _daily_is_due(host, now):
                for unfinished in host.backups.glob(f".{_DAILY}-*.partial*"):
                    unfinished.unlink()
                earlier = _daily_backups(host)
                host.back_up(_DAILY, now)
                for old in earlier[::-1][keep - 1 :]:
                    old.unlink()


def restore(host: Host, source: Path, now: datetime) -> Restored:
    """Replace everything with a backup."""
    database = host.database
    with (
        _opened(host, source) as saved,
        database.lock("fetch"),
        database.lock("lobby"),
        database.lock("send"),
    ):
        kept = _set_aside_damage(database, now)
        in_use = revision_of(database) is not None
        host.upgrade()
        with saved.reading() as old, database.writing() as session:
            stop_writers(session.connection())  # So that nothing slips in between the copy and its end.
            if in_use:
                kept = host.back_up("before-restore", now)
            changes = changes_of_people(session, old)
            replace_contents(session.connection(), old.connection())
            if kept and in_use:
                _keep_later_mail(session, kept)
            return Restored(_pause_everything(session, now), kept, changes)


@contextmanager
def _opened(host: Host, source: Path) -> Iterator[Database]:
    """A checked and migrated copy, so that the backup itself is never changed."""
    source.stat()
    unsound = (
        f"{source} is not a sound pbem backup. An export must be imported (`pbem import`). "
        "Nothing was changed."
    )
    with tempfile.TemporaryDirectory(dir=host.home) as folder:
        path = Path(folder) / "backup.db"
        if source.is_dir() or not is_sound(source):
            raise Refused(unsound)
        copy_sqlite(source, path)
        with closing(Database(sqlite_url(path))) as copy:
            if revision_of(copy, called=source) is None:
                raise Refused(unsound)
            migrate(copy)
            yield copy


def _set_aside_damage(database: Database, now: datetime) -> Path | None:
    """Move a damaged SQLite file out of the way, or what a deleted one has left behind."""
    path = database.path
    if not path or (path.exists() and is_sound(path)):
        return None
    database.close()
    damaged = unused_name(path.with_name(f"{path.stem}-damaged"), now)
    for part, aside in zip(files_of(path), files_of(damaged), strict=True):
        if part.exists():
            part.rename(aside)
    return damaged if damaged.exists() else None


def _keep_later_mail(session: Session, replaced: Path) -> None:
    """Carry over the mail that the backup lacks. What came down a pipe exists nowhere else."""
    with closing(Database(sqlite_url(replaced))) as database, database.reading() as later:
        for row in inbox.missing_from(session, later):
            copy = InboxMail(**row.model_dump(exclude={"id", "campaign_id", "person_id"}))
            key = later.get_one(Person, row.person_id).key if row.person_id else None
            # A player was a stranger for as long as an older backup was in use.
            known = people.at(session, copy.sender) if copy.rule == "stranger" else ()
            if person := known[0] if len(known) == 1 else people.find(session, key=key):
                copy.campaign_id, copy.person_id = person.campaign_id, person.id
            if known or copy.status is not InboxStatus.IGNORED:
                copy.status = InboxStatus.NEW  # The restored database has not taken it.
                copy.mark(InboxStatus.WAITING, "It is not in the restored backup, and may have been played.")
            session.add(copy)


def _pause_everything(session: Session, now: datetime) -> list[str]:
    outbox.cancel(session, "It was in a backup, and may have been sent since.", status=OutboxStatus.QUEUED)
    for row in find_mails(session, InboxMail, status=InboxStatus.NEW):
        row.mark(InboxStatus.WAITING, "It was in a backup, and may have been played since.")
    remember(session, RESTORED, now)
    paused = []
    for hosting in all_hostings(session):
        hosting.restored_at = now
        if hosting.status is not CampaignStatus.ENDED:
            hosting.mark(CampaignStatus.RESTORED)
            paused.append(hosting.name)
    return paused


def _daily_backups(host: Host) -> list[Path]:
    return sorted(host.backups.glob(f"{_DAILY}-{'[0-9]' * 8}T{'[0-9]' * 6}Z.db"))


def _daily_is_due(host: Host, now: datetime) -> bool:
    return not any(abs(now - _made(path)) < DAY for path in _daily_backups(host))
