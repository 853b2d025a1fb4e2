"""The table at which rules are played: the state, the dice and the log of what happens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, takewhile
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pbem.engine.causes import Because
from pbem.engine.dice import MAX_DICE, Modifier, Rolled, derive_faces, stream_key
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE, Act, Event
from pbem.engine.formula import Formula
from pbem.engine.replay import StateAt, replay
from pbem.engine.state import Campaign, W
from pbem.engine.streams import Seeds, StreamCommitted, StreamRevealed

if TYPE_CHECKING:
    from pbem.engine.game import Game

T = TypeVar("T")


class Input(NamedTuple):
    """What an owner's words add to his seed."""

    text: str = ""
    late: bool = False


@dataclass(slots=True)
class _InUse:
    id: str
    key: bytes
    counts: dict[str, int] = field(default_factory=dict)


class Table(Generic[W]):
    """Rules read `world`, and change it only through `emit` and `roll`."""

    def __init__(
        self,
        game: Game[W, Any],
        campaign: Campaign[W],
        seeds: Seeds,
        history: StateAt | None = None,
        log: Callable[[int], Iterable[Event]] = lambda after: (),
    ) -> None:
        """`history` and `log` give the states and events before `events` begin, for voiding and undoing."""
        self.game = game
        self.campaign = campaign
        self.events: list[Event] = []
        self.day = campaign.day
        """Stamped on each event. A game moves it on as it resolves a turn."""
        self.order = ""
        """Stamped on each roll as its cause. A game sets it to the order that it is carrying out."""
        self.in_turn = False
        self.inputs: dict[str, Input] = {}
        self.other_input = Input()
        """The input of any player who is not in `inputs`."""
        self.asides: Counter[str] = Counter()
        self._seeds = seeds
        self._history = history or partial(_copy_of, deepcopy(campaign))
        self._log = log
        self._in_use: dict[str, _InUse] = {}
        self._blocks: list[Because] = []
        self._causes_version = 0
        self._seq_of: dict[int, int] = {}
        """By `id`, the number in the log of each of this act's rolls."""

    @property
    def world(self) -> W:
        return self.campaign.world

    def play(self, act: Act) -> list[Event]:
        """Log an act and its consequences, and return them all. If it raises, none of it has happened."""
        start, seq = len(self.events), self.campaign.seq
        try:
            self._carry_out(act)
        except Exception as error:
            rolled = not self.in_turn and Rolled in map(type, self.events[start:])
            del self.events[start:]
            self.campaign.seq = seq
            self.campaign.become(self.state_at(seq))
            if rolled and isinstance(error, Refused):  # Its sender could try until the dice suited him.
                raise RuntimeError(f"the game refused an order after rolling for it: {error}") from error
            raise
        return self.events[start:]

    def emit(self, event: Event, *seen_by: str) -> None:
        """Log an event and apply it. Only the referee and those in `seen_by` learn of it."""
        event.day = self.day
        event.seen_by = seen_by
        self.events.append(event)
        self.campaign.seq = seq = self.campaign.seq + 1
        if self._blocks and self._causes_version:
            block = self._blocks[-1]
            for roll in block.given if type(event) is Rolled else block.rolls:
                event.pbem_causes += (seq - self._seq_of[id(roll)],)
        event.apply(self.campaign)

    def because(self, *rolls: Rolled) -> Because:
        """A `with` block that names causes. Outside any, an event has none.

        An event in it is caused by the rolls made in it so far, and by `rolls`: `as` gives that list. A roll
        in it was called for by `rolls`. A block within it shares nothing with it, in either direction.
        """
        return Because(self._blocks, rolls)

    def then(self) -> Because:
        """`because` of whatever causes events just now, for a helper whose own rolls are to go no further."""
        return Because(self._blocks, tuple(self._blocks[-1].rolls) if self._blocks else ())

    def state_at(self, seq: int) -> Campaign[W]:
        """A fresh copy of the state as it was just after an event."""
        before = self.campaign.seq - len(self.events)
        state = self._history(min(seq, before))
        replay(state, self.events[: max(0, seq - before)], self.state_at)
        return state

    def act_at(self, seq: int) -> list[Event]:
        """The act with this number in the log, and its consequences."""
        stored = self.campaign.seq - len(self.events)
        events = chain(self._log(seq - 1) if seq <= stored else (), self.events[max(0, seq - 1 - stored) :])
        return [next(events), *takewhile(lambda event: not isinstance(event, Act), events)]

    def roll(
        self,
        owner: str,
        purpose: str,
        sides: Sequence[int],
        *,
        actor: str,
        target: str | None = None,
        modifiers: Sequence[Modifier] = (),
        against: int | None = None,
        under: bool = False,
        passes_on: int | None = None,
        fails_on: int | None = None,
        seen_by: Sequence[str] = (),
    ) -> Rolled:
        """Roll from the stream of `owner`, a player id or `REFEREE`, and log it.

        A player sees every roll from his own stream in full, so nothing secret may go into one.
        With `against`, the roll succeeds at or over it (or `under`), except that a first face of
        `passes_on` or `fails_on` settles it.
        """
        if not 0 < len(sides) <= MAX_DICE:
            raise ValueError(f"a roll has from 1 to {MAX_DICE} dice, not {len(sides)}")
        stream, n = self._next_roll(owner, purpose)
        faces = self._faces(stream.key, purpose, n, sides)
        roll = Rolled(stream.id, purpose, n, actor, tuple(sides), faces, target, tuple(modifiers), against)
        if against is not None:
            roll.settle(under, passes_on, fails_on)
        self._log_roll(roll, owner, seen_by)
        return roll

    def throw(
        self,
        owner: str,
        purpose: str,
        formula: Formula,
        *,
        actor: str,
        target: str | None = None,
        seen_by: Sequence[str] = (),
    ) -> list[Rolled]:
        """As `roll`, where the faces decide further dice and the modifiers. Each repeat is one roll."""
        rolls = []
        for nth in range(1, formula.repeats + 1):
            stream, n = self._next_roll(owner, purpose)
            sides, faces, modifiers = formula.throw(partial(self._faces, stream.key, purpose, n))
            roll = Rolled(stream.id, purpose, n, actor, sides, faces, target, modifiers, formula.against)
            roll.notation = formula.notation
            roll.repeat = (nth, formula.repeats) if formula.repeats > 1 else None
            roll.settle(under=formula.under, passes_on=None, fails_on=None)
            self._log_roll(roll, owner, seen_by)
            rolls.append(roll)
        return rolls

    def upgrade_world(self) -> None:
        """Only a game that sets `oldest_rules` has the hooks. Any other may use their names for its own."""
        if self.game.oldest_rules and self.campaign.rules_before < self.campaign.rules:
            self.game.upgrade(self)

    def either(self, usual: T, other: T) -> T:
        """For an old rule that differed between machines. `verify` accepts a turn played by either."""
        return usual

    def commit_stream(self, owner: str, *, between: bool) -> None:
        streams = self.campaign.streams.get(owner)
        if streams and streams.promised and not between:
            stream, commitment = streams.promised.id, streams.promised.commitment
        else:
            stream = f"{owner}/{streams.count + 1 if streams else 1}"
            commitment = self._seeds.commit(stream)
        self.emit(StreamCommitted(stream, commitment, between), *_only(owner))

    def replace_used_streams(self) -> None:
        for owner in self._in_use:
            self.commit_stream(owner, between=not self.in_turn)
        self._in_use.clear()

    def _carry_out(self, act: Act) -> None:
        self.order, self.in_turn, self._in_use = "", False, {}
        self.inputs, self.other_input, self.asides = {}, Input(), Counter()
        act.day = self.campaign.day
        replay(self.campaign, [act], self.state_at)
        act.day = self.day = self.campaign.day  # A void has moved it back.
        self.events.append(act)
        self._causes_version, self._seq_of = self._causes_version_for(act), {}
        act.carry_out(self)
        act.pbem_causes_version = self._causes_version if self._seq_of else 0
        self.replace_used_streams()

    def _causes_version_for(self, act: Act) -> int:
        return self.game.dice_meanings.version

    def _next_roll(self, owner: str, purpose: str) -> tuple[_InUse, int]:
        if purpose not in self.game.purposes and purpose not in ENGINE_PURPOSES:
            raise ValueError(f"{purpose!r} is not among the purposes of {self.game.name}")
        stream = self._in_use.get(owner) or self._reveal(owner)
        n = stream.counts.get(purpose, 0)
        stream.counts[purpose] = n + 1
        return stream, n

    def _log_roll(self, roll: Rolled, owner: str, seen_by: Sequence[str]) -> None:
        roll.order = self.order
        if owner == REFEREE or owner in seen_by:
            self.emit(roll, *seen_by)
        else:
            self.emit(roll, owner, *seen_by)
        self._seq_of[id(roll)] = self.campaign.seq
        if self._blocks:
            self._blocks[-1].join(roll)

    def _reveal(self, owner: str) -> _InUse:
        stream = self.campaign.turn_stream(owner) if self.in_turn else self.campaign.between_stream(owner)
        seed = stream.seed or self._seeds.reveal(stream.id)
        text, late = Input() if owner == REFEREE else self.inputs.get(owner, self.other_input)
        revealed = StreamRevealed(stream.id, stream.commitment, seed, text, not self.in_turn, late)
        with self.because():
            self.emit(revealed, *_only(owner))
        in_use = self._in_use[owner] = _InUse(stream.id, stream_key(seed, text))
        return in_use

    def _faces(
        self, key: bytes, purpose: str, n: int, sides: Sequence[int], first: int = 0
    ) -> tuple[int, ...]:
        return derive_faces(key, purpose, n, sides, first)


ENGINE_PURPOSES = {
    "asked-roll": "A player's ROLL order. It changes nothing.",
    "ruling": "A roll that the referee called for.",
}


def _copy_of(opening: Campaign[W], seq: int) -> Campaign[W]:
    if seq != opening.seq:
        raise ValueError(f"this table knows nothing before event {opening.seq}")
    return deepcopy(opening)


def _only(owner: str) -> tuple[str, ...]:
    return () if owner == REFEREE else (owner,)
