"""A host folder: its settings, its database and its templates."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Self

from pbem.host.core.config import FILE_NAME, read_config
from pbem.library import bundled
from pbem.mail.transport import maildir
from pbem.reports.templates import Templates
from pbem.store.copying import write_backup
from pbem.store.database import Database, read_url
from pbem.store.facts import recall_time, remember
from pbem.store.schema import REVISIONS, migrate, revision_of

CREATED = "created"
RESTORED = "restored"


class Host:
    def __init__(self, home: Path) -> None:
        """Read the settings, without touching the database."""
        self.home = home.resolve()
        self._edited = self._last_edit()
        self.config = read_config(self.home)
        self.database = Database(read_url(self.config.database, self.home))
        self.alerts: list[str] = []
        """Those raised since this list was last emptied, for the command that raised them to repeat."""

    @classmethod
    def open(cls, home: Path) -> Self:
        """A host that is ready for use. An older database is backed up and migrated."""
        host = cls(home)
        try:
            host.require_database()
        except BaseException:
            host.database.close()
            raise
        return host

    @classmethod
    def create(cls, home: Path, now: datetime) -> Self:
        """Make whatever a host folder lacks. Nothing that is there is changed."""
        home.mkdir(parents=True, exist_ok=True)
        if not (home / FILE_NAME).exists():
            (home / FILE_NAME).write_bytes(bundled(FILE_NAME).read_bytes())
        host = cls(home)
        host.upgrade()
        with host.database.writing() as session:
            if not recall_time(session, CREATED):
                remember(session, CREATED, now)
        if not host.config.mail.imap:
            maildir.create(host.inbox)
        if not host.config.mail.smtp:
            maildir.create(host.outbox)
        return host

    def reload(self) -> bool:
        """Take up config.toml if it has been saved since, and return whether it had. The database stays.

        A file with a mistake is refused once, and the settings in use stand until it is saved again.
        """
        before, self._edited = self._edited, self._last_edit()
        if before != self._edited:
            self.config = read_config(self.home)
        return before != self._edited

    def _last_edit(self) -> int | None:
        path = self.home / FILE_NAME
        return path.stat().st_mtime_ns if path.exists() else None

    def require_database(self) -> None:
        revision = revision_of(self.database)
        if revision is None:
            raise self.database.missing()
        if revision != REVISIONS[-1]:
            self.upgrade()

    def upgrade(self) -> None:
        with self.database.lock("migrate"):
            revision = revision_of(self.database)
            if revision != REVISIONS[-1]:
                if revision:
                    self.back_up(f"before-upgrade-from-{revision}", datetime.now(UTC))
                migrate(self.database)

    def back_up(self, label: str, now: datetime) -> Path:
        self.backups.mkdir(mode=0o700, exist_ok=True)
        write_backup(self.database, target := unused_name(self.backups / label, now))
        return target

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def inbox(self) -> Path:
        return self.home / Path(self.config.mail.inbox).expanduser()

    @property
    def outbox(self) -> Path:
        return self.home / Path(self.config.mail.outbox).expanduser()

    @property
    def dedicated(self) -> bool:
        """Whether the mailbox that is fetched from holds nothing but game mail."""
        mail = self.config.mail
        if mail.dedicated is not None:
            return mail.dedicated
        return not mail.imap and self.inbox.resolve().is_relative_to(self.home)

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.home / "templates")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.database.close()


def unused_name(stem: Path, now: datetime) -> Path:
    """`stem-TIME.db`. A name that is taken gives way to the next second's."""
    while (path := stem.with_name(f"{stem.name}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}.db")).exists():
        now += timedelta(seconds=1)
    return path
