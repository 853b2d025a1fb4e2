"""The roll log: each roll with its cause and what came of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pbem.audit.outcomes import outcomes
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import Act, Event
from pbem.engine.game import Game
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.engine.table import ENGINE_PURPOSES
from pbem.engine.text import fold

Fact = tuple[str, str | int]
"""Something that a roll can be found by."""


class LoggedAct(NamedTuple):
    start: int
    """The number of its first event, the `Act`."""
    events: Sequence[Event]

    def numbered(self) -> Iterator[tuple[int, Event]]:
        return enumerate(self.events, self.start)


class Related(NamedTuple):
    how: str
    id: int
    roll: Rolled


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
    recorded: bool
    """The log says what each roll of its act caused, so an empty `outcome` means that nothing came of it."""
    related: list[Related]
    voided: bool = False


@dataclass(frozen=True, slots=True)
class RollFilter:
    turn: int | None = None
    actor: str | None = None
    purpose: str | None = None
    player: str | None = None
    """The id of the player whose stream it came from, or `REFEREE`."""
    id: int | None = None
    seen_by: str | None = None
    """The id of a player whose mail printed it, whoever's dice they were."""
    character: str | None = None
    """It was rolled by him or against him."""
    day: int | None = None

    def facts(self) -> list[Fact]:
        """Those that `facts_of` must give for a roll."""
        numbers = {"turn": self.turn, "day": self.day}
        names = {
            "actor": self.actor,
            "character": self.character,
            "purpose": self.purpose,
            "player": self.player,
        }
        return [
            *((kind, number) for kind, number in numbers.items() if number is not None),
            *((kind, fold(name)) for kind, name in names.items() if name),
        ]


def facts_of(roll: Rolled, turn: int) -> tuple[Fact, ...]:
    return ("turn", turn), ("day", roll.day), *_names(roll.actor, roll.target, roll.purpose, roll.stream)


@lru_cache(maxsize=4096)
def _names(actor: str, target: str | None, purpose: str, stream: str) -> set[Fact]:
    characters = {("character", fold(name)) for name in (actor, target) if name}
    return {("actor", fold(actor)), ("purpose", fold(purpose)), ("player", owner_of(stream)), *characters}


def acts_in(events: Iterable[Event], after: int = 0) -> Iterator[LoggedAct]:
    """The events that follow event number `after`, act by act."""
    held: list[Event] = []
    for event in events:
        if held and isinstance(event, Act):
            yield LoggedAct(after + 1, held)
            after, held = after + len(held), []
        held.append(event)
    if held:
        yield LoggedAct(after + 1, held)


def records_in(game: Game[Any, Any], act: LoggedAct, turn: int, ids: Iterable[int]) -> Iterator[RollRecord]:
    """These rolls of one act."""
    rules, came = {**ENGINE_PURPOSES, **game.purposes}, outcomes(act.events, game)
    rolls = {place: event for place, event in enumerate(act.events) if type(event) is Rolled}
    streams = {event.stream: event for event in act.events if type(event) is StreamRevealed}
    called_by: dict[int, list[int]] = {}
    for place, outcome in came.items():
        for later in outcome.led_to:
            called_by.setdefault(later, []).append(place)
    for seq in ids:
        roll = rolls.get(place := seq - act.start)
        if not roll or roll.stream not in streams:
            raise damaged(seq)
        outcome = came[place]
        ties = {
            "It followed from": called_by.get(place, []),
            "It led to": outcome.led_to,
            "It counted along with": [at for at in outcome.along_with if at not in called_by.get(place, ())],
        }
        related = [Related(how, act.start + at, rolls[at]) for how, places in ties.items() for at in places]
        rule = rules.get(roll.purpose, "")
        yield RollRecord(seq, turn, roll, streams[roll.stream], rule, outcome.told, outcome.recorded, related)


def damaged(seq: int) -> Refused:
    return Refused(f"The log cannot be read at event {seq}. Verify the campaign to see why (`pbem verify`).")
