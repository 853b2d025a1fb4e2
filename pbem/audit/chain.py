"""Reading a log that may have been tampered with: its hash chain, its events, and the acts they fall into."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import repeat
from operator import or_
from typing import Any

import msgspec

from pbem.audit.verdict import Disagreement
from pbem.engine.codec import ENGINE_EVENTS, GENESIS, codec_for, link
from pbem.engine.errors import Refused
from pbem.engine.events import Act, Event
from pbem.engine.game import Game
from pbem.engine.registry import find_game
from pbem.engine.replay import TurnVoided
from pbem.engine.turns import CampaignOpened, TurnEnded, TurnStarted
from pbem.engine.upgrade import RulesUpgraded

Entry = tuple[int, str, bytes]
"""An event as it is stored: its number from 1, its hash and its bytes."""

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All that decoding bad JSON can raise."""

_MOST_HELD = 1000
_NAME_THE_RULES = (CampaignOpened, RulesUpgraded)
_ENGINE_TYPES = {kind.__name__ for kind in ENGINE_EVENTS}
_engine_event = msgspec.json.Decoder(reduce(or_, ENGINE_EVENTS)).decode


class Foreign(Event):
    """Stands for an event of a game that is not installed."""

    kind: str


class _Typed(msgspec.Struct):
    type: str


class Logged(msgspec.Struct, frozen=True, gc=False):
    seq: int
    hash: str
    event: Event
    turn: int
    """The turn that was open or running."""

    @property
    def place(self) -> str:
        return _place(self.seq, kind_of(self.event), self.turn)

    def disagrees(self, how: str) -> Disagreement:
        return Disagreement(f"{self.place}: {how}.")


def kind_of(event: Event) -> str:
    return event.kind if isinstance(event, Foreign) else type(event).__name__


def installed_game(name: str) -> Game[Any, Any] | None:
    try:
        return find_game(name)
    except Refused:
        return None


def read_acts(entries: Iterable[Entry]) -> Iterator[list[Logged]]:
    """Each act, followed by the events that are logged as its consequences."""
    act: list[Logged] = []
    for logged in _read_events(entries):
        if act and isinstance(logged.event, Act):
            yield act
            act = []
        act.append(logged)
    if not act:
        raise Disagreement("The log holds no events.")
    yield act


def with_hindsight(acts: Iterable[list[Logged]]) -> Iterator[tuple[list[Logged], bool]]:
    """Each act, and whether a void may come before the next turn starts. It holds one turn's acts at most."""
    held: list[list[Logged]] = []
    fault = None
    try:
        for act in acts:
            starts_turn = type(act[0].event) is TurnStarted
            if starts_turn or type(act[0].event) is TurnVoided or len(held) == _MOST_HELD:
                yield from zip(held, repeat(not starts_turn))
                held = []
            held.append(act)
    except (Disagreement, Refused) as error:  # An earlier act may be wrong too, and is to be named first.
        fault = error
    yield from zip(held, repeat(False))
    if fault:
        raise fault


def _read_events(entries: Iterable[Entry]) -> Iterator[Logged]:
    decode: Callable[[bytes], Event] = _without_game
    head, turn, game = GENESIS, 1, None
    for due, (seq, stored_hash, data) in enumerate(entries, 1):
        if seq != due:
            raise Disagreement(
                f"Event {due} (turn {turn}) is missing or out of place: "
                f"event {seq} ({_stated_kind(data)}) stands where it should."
            )
        head = link(head, data)
        if stored_hash != head:
            raise Disagreement(
                f"{_place(seq, _stated_kind(data), turn)}: its hash does not follow from its bytes "
                "and the event before it. It was changed, or events were dropped, added or moved here."
            )
        try:
            event = decode(data)
        except UNREADABLE as error:
            raise Disagreement(f"{_place(seq, _stated_kind(data), turn)} cannot be read: {error}.") from None
        logged = Logged(seq, head, event, turn)
        if (seq == 1) != (type(event) is CampaignOpened):
            raise logged.disagrees("a log has one CampaignOpened, as its first event")
        if type(event) is CampaignOpened and (game := installed_game(event.game)):
            decode = codec_for(game).event
        if game and isinstance(event, _NAME_THE_RULES) and event.rules > game.rules_version:
            raise logged.disagrees(
                f"the log cannot be checked, since it claims version {event.rules} of the {game.name} rules "
                f"and version {game.rules_version} is installed. Upgrade, and check it again"
            )
        yield logged
        if type(event) is TurnEnded or type(event) is TurnVoided:
            turn = event.turn + isinstance(event, TurnEnded)


def _without_game(data: bytes) -> Event:
    kind = msgspec.json.decode(data, type=_Typed).type
    event: Event = _engine_event(data) if kind in _ENGINE_TYPES else Foreign(kind[:60])
    return event


def _stated_kind(data: bytes) -> str:
    try:
        return msgspec.json.decode(data, type=_Typed).type[:60]
    except UNREADABLE:
        return "of no known type"


def _place(seq: int, kind: str, turn: int) -> str:
    return f"Event {seq} ({kind}, turn {turn})"
