"""One campaign's hash-chained event log, with snapshots as a cache."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import accumulate, chain, count, islice, starmap
from typing import Any, get_origin

import msgspec
from sqlalchemy import Connection, delete, insert, select
from sqlmodel import SQLModel

from pbem import __version__
from pbem.engine.codec import GENESIS, codec_for, encode, encode_each, link
from pbem.engine.collector import uncollected
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.replay import replay
from pbem.engine.state import Campaign
from pbem.store.tables import Snapshot

Entry = tuple[int, str, bytes]
"""An event's number, hash and stored bytes."""

_SNAPSHOTS = SQLModel.metadata.tables[str(Snapshot.__tablename__)]
_BATCH = 300  # An older SQLite takes only 999 parameters, and reading many more wakes the garbage collector.
_VERIFY = "run `pbem verify` on the campaign."


class Log:
    """Events go by the driver's own SQL, which halves an append and takes a quarter off a replay."""

    def __init__(self, connection: Connection, campaign_id: int, game: Game[Any, Any]) -> None:
        self._connection, self._id, self._game = connection, campaign_id, game
        self._codec = codec_for(game)
        self._version = f"{__version__} {game.name} {game.rules_version}"
        self._mark = "?" if connection.dialect.name == "sqlite" else "%s"
        self._my_snapshots = _SNAPSHOTS.c.campaign_id == campaign_id
        self._usable_snapshots = self._my_snapshots & (_SNAPSHOTS.c.version == self._version)

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        return next(iter(self._select("seq, hash", "ORDER BY seq DESC LIMIT 1")), (0, GENESIS))

    def append(self, events: Sequence[Event]) -> str:
        """Add events, and return the new head."""
        seq, head = self.head()
        stored = encode_each(events)
        hashes = list(accumulate(stored, link, initial=head))
        self.insert(zip(count(seq + 1), hashes[1:], stored, strict=False))
        return hashes[-1]

    def insert(self, entries: Iterable[tuple[int, str, bytes | bytearray]]) -> None:
        """Add entries that have their hashes already."""
        row, remaining = f"({self._id:d}, {self._mark}, {self._mark}, {self._mark})", iter(entries)
        while batch := list(islice(remaining, _BATCH)):
            sql = f"INSERT INTO event (campaign_id, seq, hash, data) VALUES {', '.join([row] * len(batch))}"
            self._connection.exec_driver_sql(sql, tuple(chain.from_iterable(batch)))

    def entries(self) -> Iterator[Entry]:
        """Whatever is stored, in order."""
        last = 0
        while page := self._select("seq, hash, data", f"AND seq > {last:d} ORDER BY seq LIMIT {_BATCH}"):
            yield from page
            last = page[-1][0]

    def events(self, after: int = 0, until: int | None = None) -> Iterator[Event]:
        end = self.head()[0] if until is None else until
        return chain.from_iterable(self._page(at, min(at + _BATCH, end)) for at in range(after, end, _BATCH))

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

    def _select(self, columns: str, clauses: str, *values: int) -> list[Any]:
        sql = f"SELECT {columns} FROM event WHERE campaign_id = {self._id:d} {clauses}"
        with self._connection.exec_driver_sql(sql.replace("?", self._mark), values) as result:
            return list(result.cursor.fetchall())

    def _page(self, after: int, until: int) -> list[Event]:
        rows = self._select("data", "AND seq > ? AND seq <= ? ORDER BY seq", after, until)
        if len(rows) < until - after:
            raise Refused(
                f"An event between {after + 1} and {until} is missing. The log is damaged: {_VERIFY}"
            )
        events: list[Event] = []
        try:
            events.extend(starmap(self._codec.event, rows))
        except msgspec.DecodeError as error:
            raise Refused(
                f"Event {after + len(events) + 1} cannot be read ({error}). "
                f"Either a newer pbem or game wrote it, or the log is damaged: {_VERIFY}"
            ) from None
        return events

    @uncollected()
    def _from_snapshot(self, at: int | None) -> Campaign[Any] | None:
        query = select(_SNAPSHOTS.c.data).where(self._usable_snapshots)
        if at is not None:
            query = query.where(_SNAPSHOTS.c.seq <= at)
        data = self._connection.scalar(query.order_by(_SNAPSHOTS.c.seq.desc()).limit(1))
        if not data:
            return None
        try:
            rest, shared, unused = _parted(self._game, bytes(data))
            (campaign,) = [*unused] or [self._codec.state(rest)]
        except msgspec.DecodeError:
            return None
        if shared:
            campaign.world = msgspec.structs.replace(campaign.world, **shared)
        return campaign


@lru_cache(maxsize=4)
def _parted(game: Game[Any, Any], snapshot: bytes) -> tuple[bytes, dict[str, Any], Iterator[Campaign[Any]]]:
    """A snapshot without its world's content, and that content, which each mail would else decode afresh.

    Content is whatever may be left out, and says by its `__deepcopy__` that it never changes.
    The state that had to be decoded for this goes to the first who takes it from the iterator.
    """
    data = _unpacked(snapshot)
    is_struct = issubclass(get_origin(game.world_type) or game.world_type, msgspec.Struct)
    fields = msgspec.structs.fields(game.world_type) if is_struct else ()
    if not (optional := [field.name for field in fields if field.default is None]):
        return data, {}, iter(())
    campaign = codec_for(game).state(data)
    values = ((name, getattr(campaign.world, name)) for name in optional)
    shared = {name: each for name, each in values if hasattr(each, "__deepcopy__") and deepcopy(each) is each}
    campaign.world = msgspec.structs.replace(campaign.world, **dict.fromkeys(shared))
    return encode(campaign), shared, iter([campaign])


def _unpacked(data: bytes) -> bytes:
    """A damaged snapshot is passed on as it is: loading discards it, and `verify` names it."""
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError):
        return data
