"""Events and state as stored bytes, and the hash chain over them."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from hashlib import sha256
from operator import or_
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import fields, replace

from pbem.engine import (
    acts,
    characters,
    dice,
    order,
    plans,
    questions,
    replay,
    seats,
    settings,
    streams,
    turns,
    upgrade,
)
from pbem.engine.events import Act, Event, events_in
from pbem.engine.game import Game
from pbem.engine.orders import describe, roll, say
from pbem.engine.rulings import enter_orders, narrate, undo
from pbem.engine.state import Campaign

GENESIS = "0" * 64

ENGINE_EVENTS = events_in(
    *(acts, characters, dice, order, plans, questions, replay, seats, settings, streams, turns, upgrade),
    *(describe, roll, say, enter_orders, narrate, undo),
)

_ENCODER = msgspec.json.Encoder()
encode = _ENCODER.encode
"""The stored bytes of an event or a state."""


def encode_each(events: Sequence[Event]) -> list[bytearray]:
    """The same for many at once, as arrays, which sqlite3 binds faster than bytes."""
    return bytearray(_ENCODER.encode_lines(events)).split(b"\n")[:-1]


def link(previous: str, data: bytes | bytearray) -> str:
    """An event's hash: SHA-256 over the hash before it, in hex, and then its stored bytes."""
    return sha256(previous.encode() + data).hexdigest()


class Parted(NamedTuple):
    """A copy of a state. Its content seldom changes and may be most of it, so that is left as it is."""

    rest: bytes
    content: Any = None


class Codec:
    """Reads one game's events and state. Bad bytes raise `msgspec.DecodeError`."""

    def __init__(self, game: Game[Any, Any]) -> None:
        kinds = (*ENGINE_EVENTS, *game.events)
        self._as_stored: Callable[[bytes], Event] = msgspec.json.Decoder(reduce(or_, kinds)).decode
        state = msgspec.json.Decoder(Campaign[game.world_type])  # type: ignore[name-defined]
        self.state: Callable[[bytes], Campaign[Any]] = state.decode
        self._outdated = {kind for kind in kinds if kind.upgraded is not Event.upgraded}
        self.event = self._upgraded if self._outdated else self._as_stored
        """Today's form of a stored event."""
        self._content = game.content_field
        self._new_world = game.new_world

    def part(self, campaign: Campaign[Any]) -> Parted:
        if not self._content:
            return Parted(encode(campaign))
        bare = replace(campaign.world, **{self._content: getattr(self._new_world(), self._content)})
        return Parted(encode(replace(campaign, world=bare)), getattr(campaign.world, self._content))

    def join(self, parted: Parted) -> Campaign[Any]:
        campaign = self.state(parted.rest)
        if self._content:
            campaign.world = replace(campaign.world, **{self._content: parted.content})
        return campaign

    def content(self, data: bytes) -> Any:
        if not self._content:
            return None
        (kind,) = (field.type for field in fields(self._new_world()) if field.name == self._content)
        return msgspec.json.decode(data, type=kind)

    def _upgraded(self, data: bytes) -> Event:
        event = self._as_stored(data)
        while type(event) in self._outdated:
            stamps = Act.__struct_fields__ if isinstance(event, Act) else Event.__struct_fields__
            event = replace(event.upgraded(), **{name: getattr(event, name) for name in stamps})
        return event


@cache
def codec_for(game: Game[Any, Any]) -> Codec:
    return Codec(game)
