"""Events and state as stored bytes, and the hash chain over them."""

import hashlib
from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from pbem.engine import acts, characters, plans, questions, replay, seats, streams, turns, upgrade
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.order import AsideSkipped
from pbem.engine.orders.describe import CharacterDescribed
from pbem.engine.orders.roll import RollAnnounced
from pbem.engine.orders.say import Said
from pbem.engine.rulings.enter_orders import OrdersEntered
from pbem.engine.rulings.narrate import Narrated
from pbem.engine.settings import SettingChanged
from pbem.engine.state import Campaign

GENESIS = "0" * 64

ENGINE_EVENTS: tuple[type[Event], ...] = (
    turns.CampaignOpened,
    upgrade.RulesUpgraded,
    turns.StreamsRetired,
    turns.TurnStarted,
    turns.TurnEnded,
    replay.TurnVoided,
    seats.PlayerJoined,
    seats.PlayerLeft,
    seats.PlayerHeard,
    seats.TurnMissed,
    characters.CharacterMade,
    characters.CharacterLost,
    characters.CharacterReturned,
    characters.CreationRollsKept,
    characters.CreationRollsReused,
    questions.QuestionAsked,
    questions.QuestionWithdrawn,
    questions.QuestionAnswered,
    streams.StreamCommitted,
    streams.StreamRevealed,
    plans.OrdersAccepted,
    acts.OrderPerformed,
    acts.RulingMade,
    acts.ContentAdded,
    acts.WordsPassed,
    Rolled,
    RollAnnounced,
    AsideSkipped,
    CharacterDescribed,
    Said,
    Narrated,
    OrdersEntered,
    SettingChanged,
)

encode = msgspec.json.Encoder().encode
"""The stored bytes of an event or a state."""


def link(previous: str, data: bytes) -> str:
    """An event's hash: SHA-256 over the hash before it, in hex, and then its stored bytes."""
    return hashlib.sha256(previous.encode("ascii") + data).hexdigest()


class Codec:
    """Reads one game's events and state. Bad bytes raise `msgspec.DecodeError`."""

    def __init__(self, game: Game[Any, Any]) -> None:
        kinds = (*ENGINE_EVENTS, *game.events)
        self._as_stored: Callable[[bytes], Event] = msgspec.json.Decoder(reduce(or_, kinds)).decode
        self._state = msgspec.json.Decoder(Campaign[game.world_type]).decode  # type: ignore[name-defined]
        self._outdated = {kind for kind in kinds if kind.upgraded is not Event.upgraded}
        self.event = self._upgraded if self._outdated else self._as_stored
        """Today's form of a stored event."""

    def state(self, data: bytes) -> Campaign[Any]:
        return self._state(data)

    def _upgraded(self, data: bytes) -> Event:
        event = self._as_stored(data)
        while type(event) in self._outdated:
            event = event.upgraded()
        return event


@cache
def codec_for(game: Game[Any, Any]) -> Codec:
    return Codec(game)
