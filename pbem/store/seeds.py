"""Unused seeds, kept outside the log."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, delete, insert, select

from pbem.engine.dice import commitment_of
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.streams import StreamCommitted, StreamRevealed
from pbem.store.tables import Hosting, Seed

_BATCH = 500


class StoredSeeds:
    """Changes reach the table when `save` is called, in the caller's transaction."""

    def __init__(self, session: Session, hosting: Hosting, now: datetime) -> None:
        self._session, self._hosting, self._now = session, hosting, now
        self._stored: dict[str, str] | None = None
        self._new: dict[str, str] = {}

    def commit(self, stream: str) -> str:
        demo_seed = self._hosting.demo_seed
        if demo_seed is None:
            self._new[stream] = secrets.token_hex(32)
        else:
            self._new[stream] = hashlib.sha256(f"{demo_seed}:{stream}".encode()).hexdigest()
        return commitment_of(self._new[stream])

    def reveal(self, stream: str) -> str:
        seed = self._new.get(stream) or self.unused().get(stream)
        if not seed:
            raise Refused(f"The seed of stream {stream} is missing from the database. Restore a backup.")
        return seed

    def unused(self) -> dict[str, str]:
        """As they were when first asked for. A turn needs them all, and one query each would be slow."""
        if self._stored is None:
            query = select(Seed.stream, Seed.seed).where(Seed.campaign_id == self._hosting.id)
            self._stored = dict(self._session.exec(query).all())
        return self._stored

    def was_out(self, stream: str, written: int) -> bool:
        """Whether a stream had been committed by this second."""
        seed = self._session.get(Seed, (self._hosting.id, stream))
        return seed is not None and int(seed.committed_at.timestamp()) <= written

    def discard_all(self) -> None:
        self._session.connection().execute(delete(Seed).where(col(Seed.campaign_id) == self._hosting.id))
        self._stored = None

    def save(self, events: Sequence[Event]) -> None:
        """Follow the events that are being logged. An act that failed has none, and so changes nothing."""
        connection, mine = self._session.connection(), col(Seed.campaign_id) == self._hosting.id
        used = [event.stream for event in events if type(event) is StreamRevealed]
        unused = {event.stream for event in events if type(event) is StreamCommitted}.difference(used)
        # `_new` is never emptied, since a rollback to a savepoint may call for a seed to be saved again.
        fresh = sorted(unused & self._new.keys())
        stale = used + fresh
        for start in range(0, len(stale), _BATCH):
            connection.execute(delete(Seed).where(mine, col(Seed.stream).in_(stale[start : start + _BATCH])))
        shared = {"campaign_id": self._hosting.id, "committed_at": self._now}
        if fresh:
            connection.execute(insert(Seed), [shared | {"stream": s, "seed": self._new[s]} for s in fresh])


class ThrowAwaySeeds(StoredSeeds):
    """For previews, which must never touch a real stream."""

    def reveal(self, stream: str) -> str:
        return secrets.token_hex(32)
