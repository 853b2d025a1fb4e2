"""One campaign's hash-chained event log, with snapshots as a cache."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, insert, select
from sqlmodel import SQLModel

from pbem import __version__
from pbem.engine.codec import GENESIS, codec_for, encode, link
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.replay import replay
from pbem.engine.state import Campaign
from pbem.store.tables import LogEntry, Snapshot

Entry = tuple[int, str, bytes]
"""An event's number, hash and stored bytes."""

_EVENTS = SQLModel.metadata.tables[LogEntry.__tablename__]
_SNAPSHOTS = SQLModel.metadata.tables[str(Snapshot.__tablename__)]
_PAGE = 500
_BATCH = 300  # An older SQLite takes only 999 parameters.


class Log:
    def __init__(self, connection: Connection, campaign_id: int, game: Game[Any, Any]) -> None:
        self._connection, self._id, self._game = connection, campaign_id, game
        self._codec = codec_for(game)
        self._version = f"{__version__} {game.name} {game.rules_version}"
        self._mark = "?" if connection.dialect.name == "sqlite" else "%s"
        self._my_snapshots = _SNAPSHOTS.c.campaign_id == campaign_id
        self._usable_snapshots = self._my_snapshots & (_SNAPSHOTS.c.version == self._version)

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        mine = select(_EVENTS.c.seq, _EVENTS.c.hash).where(_EVENTS.c.campaign_id == self._id)
        row = self._connection.execute(mine.order_by(_EVENTS.c.seq.desc()).limit(1)).first()
        return (row.seq, row.hash) if row else (0, GENESIS)

    def append(self, events: Sequence[Event]) -> str:
        """Add events, and return the new head."""
        seq, head = self.head()
        entries = []
        for data in map(encode, events):
            seq += 1
            head = link(head, data)
            entries.append((seq, head, data))
        self.insert(entries)
        return head

    def insert(self, entries: Iterable[Entry]) -> None:
        """Add entries that have their hashes already."""
        # Straight to the driver, which makes appending twice as fast. sqlite3 is slow to bind plain bytes.
        row, remaining = f"({self._id:d}, {self._mark}, {self._mark}, {self._mark})", iter(entries)
        while batch := list(islice(remaining, _BATCH)):
            sql = f"INSERT INTO event (campaign_id, seq, hash, data) VALUES {', '.join([row] * len(batch))}"
            values = [value for seq, head, data in batch for value in (seq, head, bytearray(data))]
            self._connection.exec_driver_sql(sql, tuple(values))

    def entries(self) -> Iterator[Entry]:
        """Stored events in order."""
        return chain.from_iterable(self._pages("seq, hash, data", 0, None))

    def events(self, after: int = 0, until: int | None = None) -> Iterator[Event]:
        return chain.from_iterable(map(self._decoded, self._pages("seq, data", after, until)))

    def state(self, at: int | None = None) -> Campaign[Any]:
        """The state now, or just after event `at`."""
        campaign = self._from_snapshot(at) or Campaign(self._game.new_world())
        replay(campaign, self.events(campaign.seq, at), self.state)
        return campaign

    def save_snapshot(self, campaign: Campaign[Any], *, unless_within: int = 0) -> None:
        """Store the state at the log's head, unless the last snapshot is fewer than so many events old.

        One other is kept: the one from which a redo gets the state before the last turn.
        """
        seqs = self._connection.scalars(select(_SNAPSHOTS.c.seq).where(self._usable_snapshots)).all()
        if seqs and campaign.seq - max(seqs) < unless_within:
            return
        for_redo = max((seq for seq in seqs if seq <= campaign.before_last_turn), default=0)
        self._connection.execute(delete(_SNAPSHOTS).where(self._my_snapshots, _SNAPSHOTS.c.seq != for_redo))
        row = {"campaign_id": self._id, "seq": campaign.seq, "version": self._version}
        self._connection.execute(insert(_SNAPSHOTS), row | {"data": zlib.compress(encode(campaign), 1)})

    def snapshots(self) -> dict[int, bytes]:
        """The encoded states that this version would use, by event number."""
        query = select(_SNAPSHOTS.c.seq, _SNAPSHOTS.c.data).where(self._usable_snapshots)
        return {seq: _unpacked(data) for seq, data in self._connection.execute(query)}

    def _pages(self, columns: str, after: int, until: int | None) -> Iterator[Sequence[Any]]:
        # The driver's own SQL and tuples, which take a quarter off a replay.
        last = "" if until is None else f"AND seq <= {until:d}"
        sql = (
            f"SELECT {columns} FROM event WHERE campaign_id = {self._id:d} AND seq > {self._mark} {last} "
            f"ORDER BY seq LIMIT {_PAGE}"
        )
        while True:
            with self._connection.exec_driver_sql(sql, (after,)) as result:
                rows = result.cursor.fetchall()
            yield rows
            if len(rows) < _PAGE:
                return
            after = rows[-1][0]

    def _decoded(self, page: Sequence[tuple[int, bytes]]) -> list[Event]:
        decode, events = self._codec.event, []
        for seq, data in page:
            try:
                events.append(decode(data))
            except msgspec.DecodeError as error:
                raise Refused(
                    f"Event {seq} cannot be read ({error}). Either a newer pbem wrote it, "
                    "or the log is damaged: run `pbem verify` on the campaign."
                ) from None
        return events

    def _from_snapshot(self, at: int | None) -> Campaign[Any] | None:
        query = select(_SNAPSHOTS.c.data).where(self._usable_snapshots)
        if at is not None:
            query = query.where(_SNAPSHOTS.c.seq <= at)
        data = self._connection.scalar(query.order_by(_SNAPSHOTS.c.seq.desc()).limit(1))
        try:
            return self._codec.state(_unpacked(data)) if data else None
        except msgspec.DecodeError:
            return None


def _unpacked(data: bytes) -> bytes:
    """A damaged snapshot is passed on as it is: loading discards it, and `verify` names it."""
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError):
        return data
