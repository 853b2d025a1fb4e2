"""A campaign's state at a few points of its log. They are a cache, and a damaged one is passed over."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select
from sqlmodel import SQLModel

from pbem import __version__
from pbem.engine.codec import Codec, Parted, codec_for, encode
from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.state import Campaign
from pbem.store.damage import any_text, wrong_type
from pbem.store.tables import Snapshot

_TABLE = SQLModel.metadata.tables[str(Snapshot.__tablename__)]
_MINE = _TABLE.c.campaign_id == bindparam("campaign")
_USABLE = _MINE & (_TABLE.c.version == bindparam("written_by"))
_LATEST = select(_TABLE.c.data, _TABLE.c.content).where(_USABLE).order_by(_TABLE.c.seq.desc()).limit(1)
_LATEST_UNTIL = _LATEST.where(_TABLE.c.seq <= bindparam("until"))
_NUMBERS = select(_TABLE.c.seq).where(_USABLE)
_DROP_OTHERS = delete(_TABLE).where(_MINE, _TABLE.c.seq != bindparam("kept"))


class Snapshots:
    def __init__(self, connection: Connection, campaign_id: int, game: Game[Any, Any]) -> None:
        self._connection, self._id, self._codec = connection, campaign_id, codec_for(game)
        self._version = f"{__version__} {game.name} {game.rules_version}"
        self._content: Any = None
        self._packed_content = b""
        """Of the content that was last loaded or saved, which the next state will most likely share."""

    def latest(self, until: int | None = None) -> Campaign[Any] | None:
        rows = self._rows(_LATEST) if until is None else self._rows(_LATEST_UNTIL, until=until)
        return self._state(*rows[0]) if rows else None

    def save(self, campaign: Campaign[Any], *, unless_within: int = 0) -> None:
        """Store the state at the log's head, unless the last snapshot is fewer than so many events old.

        One other is kept: the one from which a redo gets the state before the last turn.
        """
        seqs = [seq for (seq,) in self._rows(_NUMBERS) if type(seq) is int]
        if seqs and campaign.seq - max(seqs) < unless_within:
            return
        for_redo = max((seq for seq in seqs if seq <= campaign.before_last_turn), default=0)
        self._connection.execute(_DROP_OTHERS, {"campaign": self._id, "kept": for_redo})
        rest, content = self._codec.part(campaign)
        if content is not self._content:
            self._content, self._packed_content = content, zlib.compress(encode(content), 1)
        row = {"campaign_id": self._id, "seq": campaign.seq, "version": self._version}
        packed = {"data": zlib.compress(rest, 1), "content": self._packed_content}
        self._connection.execute(insert(_TABLE), row | packed)

    def encoded(self) -> dict[int, bytes | str]:
        """By event number, each state that this version would load, or else how its row is damaged."""
        query = select(_TABLE.c.seq, _TABLE.c.data, _TABLE.c.content).where(_USABLE)
        found: dict[int, bytes | str] = {}
        for seq, data, content in self._rows(query):
            if fault := wrong_type(number=(seq, int)):
                raise Refused(f"The snapshot of event {seq!r:.40} was changed in the database: {fault}.")
            try:
                found[seq] = encode(self._read(data, content))
            except Refused as damage:
                found[seq] = str(damage)
        return found

    def _rows(self, query: Executable, **values: int) -> Sequence[Any]:
        with any_text(self._connection):
            return self._connection.execute(
                query, {"campaign": self._id, "written_by": self._version, **values}
            ).all()

    def _state(self, data: bytes, content: bytes) -> Campaign[Any] | None:
        try:
            return self._read(data, content)
        except Refused:
            return None

    def _read(self, data: bytes, content: bytes) -> Campaign[Any]:
        if fault := wrong_type(data=(data, bytes), content=(content, bytes)):
            raise Refused(fault)
        try:
            self._content, self._packed_content = _content(self._codec, content), content
            return self._codec.join(Parted(zlib.decompress(data), self._content))
        except (zlib.error, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refused(f"the state cannot be read: {error}") from None


@lru_cache(maxsize=4)
def _content(codec: Codec, packed: bytes) -> Any:
    """Each mail would else decode it afresh."""
    return codec.content(packed and zlib.decompress(packed))
