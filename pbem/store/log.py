"""One campaign's hash-chained event log."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count, islice, starmap
from typing import Any

import msgspec
from sqlalchemy import Connection

from pbem.engine.codec import GENESIS, codec_for, encode_each, link
from pbem.engine.collector import uncollected
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.replay import replay
from pbem.engine.state import Campaign
from pbem.store.damage import any_text, wrong_type
from pbem.store.snapshots import Snapshots

Entry = tuple[int, str, bytes]
"""An event's number, hash and stored bytes."""

_BATCH = 300  # An older SQLite takes only 999 parameters.
_PAGE = 1000
_VERIFY = "verify the campaign (`pbem verify CAMPAIGN`)."


class Log:
    """Events go by the driver's own SQL, which halves an append and takes a quarter off a replay."""

    def __init__(self, connection: Connection, campaign_id: int, game: Game[Any, Any]) -> None:
        self._connection, self._id, self._game = connection, campaign_id, game
        self._codec = codec_for(game)
        self._mark = "?" if connection.dialect.name == "sqlite" else "%s"
        self.snapshots = Snapshots(connection, campaign_id, game)

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        seq, head = next(iter(self._select("seq, hash", "ORDER BY seq DESC LIMIT 1")), (0, GENESIS))
        if fault := wrong_type(number=(seq, int), hash=(head, str)):
            raise Refused(f"The last event is damaged, since {fault}: {_VERIFY}")
        return seq, head

    def count(self) -> int:
        """Of the rows, whatever they hold."""
        return int(self._select("count(*)", "")[0][0])

    def hash_at(self, seq: int) -> str | None:
        return next((found for (found,) in self._select("hash", "AND seq = ?", seq)), None)

    def append(self, events: Sequence[Event]) -> str:
        """Add events, and return the new head."""
        seq, head = self.head()
        for start in range(0, len(events), _BATCH):
            stored = encode_each(events[start : start + _BATCH])
            hashes = list(accumulate(stored, link, initial=head))
            self.insert(zip(count(seq + start + 1), hashes[1:], stored, strict=False))
            head = hashes[-1]
        return head

    def insert(self, entries: Iterable[tuple[int, str, bytes | bytearray]]) -> None:
        """Add entries that have their hashes already."""
        row = f"({self._id:d}, {self._mark}, {self._mark}, {self._mark})"
        remaining = chain.from_iterable(entries)
        while values := tuple(islice(remaining, 3 * _BATCH)):
            rows = ", ".join([row] * (len(values) // 3))
            self._connection.exec_driver_sql(
                f"INSERT INTO event (campaign_id, seq, hash, data) VALUES {rows}", values
            )

    def entries(self) -> Iterator[Entry]:
        """Whatever is stored, in order, as far as a row with a value of the wrong type: that is `Refused`."""
        last, later = 0, ""
        while page := self._select("seq, hash, data", f"{later} ORDER BY seq LIMIT {_PAGE}"):
            for seq, stored_hash, data in page:
                if not (type(seq) is int and type(stored_hash) is str and type(data) is bytes):
                    fault = wrong_type(number=(seq, int), hash=(stored_hash, str), data=(data, bytes))
                    raise Refused(
                        f"Event {seq if type(seq) is int else last + 1} was changed in the database: {fault}."
                    )
                yield seq, stored_hash, data
                last = seq
            later = f"AND seq > {last:d}"

    def events(self, after: int = 0, until: int | None = None) -> Iterator[Event]:
        end = self.head()[0] if until is None else until
        return chain.from_iterable(self._page(at, min(at + _PAGE, end)) for at in range(after, end, _PAGE))

    @uncollected()
    def state(self, at: int | None = None) -> Campaign[Any]:
        """The state now, or just after event `at`."""
        campaign = self.snapshots.latest(at) or Campaign(self._game.new_world())
        replay(campaign, self.events(campaign.seq, at), self.state)
        return campaign

    def _select(self, columns: str, clauses: str, *values: int) -> list[Any]:
        sql = f"SELECT {columns} FROM event WHERE campaign_id = {self._id:d} {clauses}"
        sql = sql.replace("?", self._mark)
        with any_text(self._connection), self._connection.exec_driver_sql(sql, values) as result:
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
        except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError) as error:
            raise Refused(
                f"Event {after + len(events) + 1} cannot be read ({error}). "
                f"Either a newer pbem or game wrote it, or the log is damaged: {_VERIFY}"
            ) from None
        return events
