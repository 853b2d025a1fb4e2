"""Following every dice stream through a log. This trusts nothing to the engine's own bookkeeping."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pbem.audit.chain import Logged
from pbem.audit.difference import quoted
from pbem.audit.faces import OpenStream, seed_fits
from pbem.audit.verdict import Disagreement
from pbem.engine.acts import OrderPerformed, RulingMade
from pbem.engine.dice import Rolled
from pbem.engine.events import REFEREE, Event
from pbem.engine.plans import sent_orders
from pbem.engine.replay import TurnVoided
from pbem.engine.state import Campaign
from pbem.engine.streams import StreamCommitted, StreamRevealed, owner_of
from pbem.engine.turns import StreamsRetired, TurnEnded, TurnStarted


class StreamLedger:
    """Call `begin` before each act changes the state, and then `check` on each of its events."""

    def __init__(self) -> None:
        self.streams = 0
        self.rolls = 0
        self.dice = 0
        self._counts: Counter[str] = Counter()
        self._unused: dict[tuple[str, bool], tuple[Logged, StreamCommitted]] = {}
        """By owner, and by whether it is for rolls between turns."""
        self._last_turn: dict[str, StreamRevealed] = {}
        self._redo: dict[str, StreamRevealed] = {}
        self._in_use: dict[str, tuple[str, OpenStream]] = {}
        """By owner, the id and the dice of the stream that this act rolls from."""
        self._inputs: dict[str, str] = {}
        self._other_input = ""
        self._in_turn = False
        self._retiring = False

    def begin(self, act: Event, campaign: Campaign[Any]) -> None:
        self._in_use, self._inputs, self._other_input = {}, {REFEREE: ""}, ""
        self._in_turn, self._retiring = isinstance(act, TurnStarted), isinstance(act, StreamsRetired)
        match act:
            case TurnStarted():
                self._last_turn = dict(self._redo)
                for player in filter(campaign.living, campaign.seats):
                    self._inputs[player] = sent_orders(campaign, player).input
            case TurnVoided():
                self._redo = {} if act.reopened else self._last_turn
            case StreamsRetired():
                self._redo = {}
            case OrderPerformed():
                self._other_input = act.order.text
            case RulingMade():
                self._other_input = act.ruling.text

    def check(self, logged: Logged) -> None:
        event, fault = logged.event, ""
        if type(event) is Rolled:
            stream, dice = self._in_use.get(owner_of(event.stream), ("", None))
            fault = dice.fault(event) if dice and stream == event.stream else "its stream is not in use here"
            self.rolls += 1
            self.dice += len(event.sides)
        elif type(event) is StreamCommitted:
            fault = self._commit(logged, event)
        elif type(event) is StreamRevealed:
            fault = self._reveal(event)
        elif type(event) is TurnEnded:
            self._in_use, self._redo, self._in_turn = {}, {}, False
        if fault:
            raise logged.disagrees(fault)

    def check_unused(self, seeds: Mapping[str, str]) -> tuple[int, int]:
        """Return how many unused streams have their seed among these, and how many have none."""
        held = [(logged, stream) for logged, stream in self._unused.values() if stream.stream in seeds]
        for logged, stream in held:
            if not seed_fits(str(seeds[stream.stream]), stream.commitment):
                raise Disagreement(
                    f"{logged.place}: the seed kept for stream {stream.stream} is not the one committed here."
                )
        return len(held), len(self._unused) - len(held)

    def _commit(self, logged: Logged, event: StreamCommitted) -> str:
        owner = owner_of(event.stream)
        _, standing = self._unused.get((owner, event.between), (None, None))
        if standing and not self._retiring:
            # A redo announces again the stream that the voided turn had promised.
            repeated = (standing.stream, standing.commitment) == (event.stream, event.commitment)
            return "" if repeated else f"it replaces the commitment of {standing.stream}, which is unused"
        self._counts[owner] += 1
        if event.stream != (due := f"{owner}/{self._counts[owner]}"):
            return f"it commits stream {event.stream}, where {due} is due"
        self._unused[owner, event.between] = logged, event
        self._in_use.pop(owner, None)
        return ""

    def _reveal(self, event: StreamRevealed) -> str:
        owner = owner_of(event.stream)
        if event.between == self._in_turn:
            return "a turn's rolls come from turn streams, and no other rolls do"
        voided = self._redo.pop(owner, None) if self._in_turn else None
        due = voided or self._unused.pop((owner, event.between), (None, None))[1]
        if due is None or due.stream != event.stream or owner in self._in_use:
            return f"stream {event.stream} is not the one due: it was used before, or never committed"
        if event.commitment != due.commitment or not seed_fits(event.seed, due.commitment):
            return f"the seed of stream {event.stream} is not the one that was committed"
        if event.input != (orders := self._inputs.get(owner, self._other_input)):
            return f"its input is {quoted(event.input)}, but its owner's orders were {quoted(orders)}"
        if voided and event.input != voided.input:
            return f"the redo changes the input of stream {event.stream}, whose seed was already known"
        if self._in_turn:
            self._last_turn[owner] = event
        self._in_use[owner] = event.stream, OpenStream(event.seed, event.input)
        self.streams += 1
        return ""
