"""Carrying an act out again, from its inputs and the logged seeds."""

import copy
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import le
from typing import Any, NamedTuple

from msgspec.structs import fields, replace

from pbem.audit.chain import Logged, kind_of
from pbem.audit.difference import difference
from pbem.engine.dice import Rolled, is_seed
from pbem.engine.events import Act, Event
from pbem.engine.game import Game
from pbem.engine.phrases import Phrase, Phrasebook, Told
from pbem.engine.replay import StateAt
from pbem.engine.state import Campaign
from pbem.engine.streams import StreamCommitted, StreamRevealed
from pbem.engine.table import T, Table
from pbem.engine.text import listed
from pbem.engine.turns import TurnStarted

_OLD = Phrasebook(tomllib.loads((files("pbem.audit") / "logged-by-1.0.0.toml").read_text("utf-8")))
"""Where a log of first rules holds a sentence in place of a phrase, it must be this one."""


class Divergence(NamedTuple):
    """The first event at which the log and the rules part, and how."""

    at: Logged
    how: str


class _LoggedSeeds:
    """Where the log lacks a stream, a blank stands in, and the comparison then shows what is missing."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._commitments = {e.stream: e.commitment for e in events if type(e) is StreamCommitted}
        self._seeds = {e.stream: e.seed for e in events if type(e) is StreamRevealed and is_seed(e.seed)}

    def commit(self, stream: str) -> str:
        return self._commitments.get(stream, "")

    def reveal(self, stream: str) -> str:
        return self._seeds.get(stream, "")


class _Overrun(Exception):
    """The rules give more events than the log holds. A forged act could make them go on for ever."""


class _ReenactingTable(Table[Any]):
    logged: Sequence[Event] = ()
    other_way = False
    could_differ = False
    _causes_are_outdated = False

    def either(self, usual: T, other: T) -> T:
        self.could_differ |= usual != other
        return other if self.other_way else usual

    def attempt(self, act: Act) -> None:
        """Unlike `play`, this leaves the events of an act that fails, to be compared."""
        self._carry_out(act)

    def emit(self, event: Event, *seen_by: str) -> None:
        at = len(self.events)
        for name in _fields_with_phrases(type(event)) if self.campaign.rules == 1 else ():
            told, due = getattr(event, name), self.logged[at] if at < len(self.logged) else None
            in_words = type(due) is type(event) and isinstance(getattr(due, name), str)
            if in_words and type(told) is Phrase and told.key in _OLD.wordings:
                setattr(event, name, _OLD.say(told))
        Table.emit(self, event, *seen_by)
        if at >= len(self.logged):
            raise _Overrun
        if self._causes_are_outdated:
            event.pbem_causes = self.logged[at].pbem_causes

    def _causes_version_for(self, act: Act) -> int:
        """An act that records no causes is given none. Those of an earlier version stand as logged."""
        self._causes_are_outdated = 0 < act.pbem_causes_version < self.game.dice_meanings.version
        return act.pbem_causes_version

    def _faces(
        self, key: bytes, purpose: str, n: int, sides: Sequence[int], first: int = 0
    ) -> tuple[int, ...]:
        # The ledger derives every logged face. Doing it here as well makes `verify` a quarter slower.
        due = self.logged[len(self.events)] if len(self.events) < len(self.logged) else None
        faces = due.faces[first : first + len(sides)] if type(due) is Rolled else ()
        if len(faces) == len(sides) and min(faces) > 0 and all(map(le, faces, sides)):
            return faces
        return super()._faces(key, purpose, n, sides, first)


def reenact(
    game: Game[Any, Any], campaign: Campaign[Any], logged: Sequence[Logged], history: StateAt
) -> Divergence | None:
    """Play the act that `logged` begins with, and compare what follows. This moves the campaign on.

    Faces are taken from the log, so each event must also pass the `StreamLedger`.
    """
    events, seq = [entry.event for entry in logged], campaign.seq
    table = _ReenactingTable(game, campaign, _LoggedSeeds(events), history)
    table.logged = events
    divergence = _compare(table, logged)
    if divergence and table.could_differ and isinstance(events[0], TurnStarted):
        campaign.become(history(seq))
        table.events, table.other_way = [], True
        return _compare(table, logged)
    return divergence


def _compare(table: _ReenactingTable, logged: Sequence[Logged]) -> Divergence | None:
    act = copy.copy(logged[0].event)  # Playing it stamps the day on it.
    assert isinstance(act, Act)
    crash = None
    try:
        table.attempt(act)
    except _Overrun:
        pass
    except Exception as error:  # Rules trust their inputs, so forged ones can raise anything.
        crash = error
    again = table.events
    if again == table.logged and not crash:
        return None
    for entry, event in zip(logged, again, strict=False):
        if type(entry.event) is not type(event):
            return Divergence(entry, f"the rules give {_described(event)} here")
        if entry.event.pbem_causes != event.pbem_causes and event == replace(
            entry.event, pbem_causes=event.pbem_causes
        ):
            found, due = (_causes_of(each, entry.seq) for each in (entry.event, event))
            return Divergence(entry, f"it was caused by {found} in the log, but by {due} by the rules")
        if entry.event != event and (how := difference(entry.event, event, "in the log", "by the rules")):
            return Divergence(entry, how)
    if crash:
        return Divergence(logged[0], f"the rules cannot carry it out ({crash!r})")
    if len(again) > len(logged):
        return Divergence(logged[-1], f"the rules give {_described(again[-1])} next, which the log lacks")
    if len(again) < len(logged):
        return Divergence(logged[len(again)], "no order, ruling or turn gives rise to it")
    return None


@cache
def _fields_with_phrases(kind: type[Event]) -> list[str]:
    return [field.name for field in fields(kind) if field.type == Told]


def _causes_of(event: Event, seq: int) -> str:
    return listed([f"event {seq - back}" for back in event.pbem_causes]) or "no roll"


def _described(event: Event) -> str:
    told = event.tell()
    return f'{kind_of(event)} ("{told}")' if told else kind_of(event)
