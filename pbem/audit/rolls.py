"""The roll log: each roll with its cause and what came of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pbem.audit.chain import UNREADABLE, Entry
from pbem.engine.characters import CreationRollsKept
from pbem.engine.codec import codec_for
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.game import Game
from pbem.engine.replay import TurnVoided
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.engine.table import ENGINE_PURPOSES
from pbem.engine.text import fold
from pbem.engine.turns import TurnEnded, TurnStarted, mark_voided


@dataclass(slots=True)
class RollRecord:
    id: int
    """The number of its event in the log."""
    turn: int
    """A roll between turns belongs to the turn that was open."""
    roll: Rolled
    stream: StreamRevealed
    rule: str
    outcome: list[str]
    """What the events up to the next roll tell, or those after the roll that this one called for."""
    voided: bool = False


@dataclass(frozen=True, slots=True)
class RollFilter:
    turn: int | None = None
    actor: str | None = None
    purpose: str | None = None
    player: str | None = None
    """The id of the player whose stream it came from, or `REFEREE`."""
    id: int | None = None

    def takes(self, seq: int, turn: int, roll: Rolled) -> bool:
        return (
            self.id in (None, seq)
            and self.turn in (None, turn)
            and (not self.actor or fold(self.actor) == fold(roll.actor))
            and (not self.purpose or fold(self.purpose) == fold(roll.purpose))
            and (not self.player or self.player == owner_of(roll.stream))
        )

    def is_past(self, seq: int, turn: int) -> bool:
        return (self.id is not None and seq > self.id) or (self.turn is not None and turn > self.turn)


def roll_records(game: Game[Any, Any], entries: Iterable[Entry], wanted: RollFilter) -> Iterator[RollRecord]:
    """The rolls that a filter takes, in the order rolled. The entries begin with the log's first."""
    rules = {**ENGINE_PURPOSES, **game.purposes}
    streams: dict[str, StreamRevealed] = {}
    held: list[RollRecord] = []  # Those of the act being read.
    latest: list[RollRecord] = []  # Those whose outcome is still being told.
    turn = 1
    for seq, event, voided in mark_voided(_events(game, entries)):
        if type(event) is Rolled:
            latest = _leading_to(latest, seq, event)
            if wanted.takes(seq, turn, event):
                rule = rules.get(event.purpose, "")
                latest.append(RollRecord(seq, turn, event, streams[event.stream], rule, [], voided))
                held.append(latest[-1])
        elif type(event) is StreamRevealed:
            streams[event.stream] = event
        elif type(event) is CreationRollsKept:  # These outlast a void.
            for record in held:
                record.voided = False
        elif type(event) is TurnEnded:
            turn = event.turn + 1
        elif isinstance(event, Act):
            yield from held
            held, latest, streams = [], [], {}
            turn = event.turn if type(event) is TurnVoided else turn
            if type(event) is TurnStarted and wanted.is_past(seq, turn):
                return
        elif latest:
            latest = _told(latest, event)
    yield from held


def _leading_to(latest: list[RollRecord], seq: int, roll: Rolled) -> list[RollRecord]:
    """The roll before this one, if this follows from it as damage does from a hit."""
    if not latest or latest[-1].outcome:
        return []
    first = latest[-1].roll
    same_pair = first.target is not None and (first.actor, first.target) == (roll.actor, roll.target)
    if not (first.success and same_pair and first.purpose != roll.purpose):
        return []
    latest[-1].outcome.append(f"It led to roll {seq}, for {roll.purpose}: {roll.arithmetic()}.")
    return latest[-1:]


def _told(latest: list[RollRecord], event: Event) -> list[RollRecord]:
    """Add an event to these outcomes, unless the log has moved on to another day or other players."""
    roll = latest[-1].roll
    others = roll.seen_by and event.seen_by and not {EVERYONE, *roll.seen_by}.intersection(event.seen_by)
    if event.day != roll.day or others:
        return []
    if told := event.tell():
        for record in latest:
            record.outcome.append(told)
    return latest


def _events(game: Game[Any, Any], entries: Iterable[Entry]) -> Iterator[Event]:
    decode = codec_for(game).event
    revealed: set[str] = set()
    for seq, _, data in entries:
        try:
            event = decode(data)
        except UNREADABLE:
            raise _damaged(seq) from None
        if isinstance(event, Act):
            revealed.clear()
        elif type(event) is StreamRevealed:
            revealed.add(event.stream)
        elif type(event) is Rolled and event.stream not in revealed:
            raise _damaged(seq)
        yield event


def _damaged(seq: int) -> Refused:
    return Refused(f"The log cannot be read at event {seq}. Run `pbem verify` to see why.")
