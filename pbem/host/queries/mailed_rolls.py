"""Which mails printed which rolls, and under what numbers. It all follows from the log alone."""

from array import array
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pbem.audit.rolls import LoggedAct
from pbem.engine.acts import OrderPerformed, RulingMade
from pbem.engine.characters import CharacterMade
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.names import shown
from pbem.engine.order import Ruling, Throw
from pbem.engine.reading.grammar import ruling_book
from pbem.engine.replay import TurnVoided
from pbem.engine.seats import PlayerHeard, PlayerJoined, PlayerLeft, TurnMissed
from pbem.engine.state import Campaign, Filed, Seat
from pbem.engine.turns import TurnStarted
from pbem.host.queries.summaries import Summary
from pbem.reports.visibility import printed_rolls

_OF_SEATS = frozenset((PlayerJoined, PlayerLeft, PlayerHeard, TurnMissed, CharacterMade))


@dataclass(frozen=True, slots=True)
class RollMail:
    """A mail that prints rolls. A report repeats those of the welcomes and notices of its turn."""

    player: str
    character: str
    turn: int
    kind: Literal["report", "welcome", "notice", "receipt"]
    ids: Sequence[int]
    """Of its rolls, from #1 on."""
    seq: int
    """The mail is void if this event is."""
    sure_of: int
    """How many of the numbers are certain.

    One mail's orders get one answer, and the log does not say where a mail ended. So where a player's orders
    roll one after another, each begins a possible answer that runs on through the rest.
    """

    @property
    def title(self) -> str:
        whose = shown(self.character) if self.character else f"player {self.player}"
        return f"{whose}'s {self.kind} {'of' if self.kind == 'report' else 'in'} turn {self.turn}"


class MailedRolls(Summary):
    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        self.by_turn: dict[int, tuple[RollMail, ...]] = {}
        self.roster = Campaign(None)
        """Only its seats are kept up, and its characters, who outlast a void here."""
        self._turn, self._redone = 1, 0
        self._unreported: list[tuple[int, Rolled]] = []
        self._before_turn: tuple[dict[str, Seat], tuple[tuple[int, Rolled], ...]] = {}, ()
        self._since_turn: list[Filed] = []
        """The orders and rulings that rolled, and that a redo would carry out again."""
        self._carried: list[Filed] = []
        self._sender, self._sending_since = "", 0
        """The player whose orders are the latest acts, and where the first of those is."""

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin.roster = Campaign(
            None, seats=_copied(self.roster.seats), characters=dict(self.roster.characters)
        )
        return twin

    def take(self, act: LoggedAct) -> None:
        first = act.events[0]
        rolls = [(seq, event) for seq, event in act.numbered() if type(event) is Rolled]
        if (sender := first.player if type(first) is OrderPerformed else "") != self._sender:
            self._sender, self._sending_since = sender, act.start
        if type(first) is TurnStarted:
            self._report(first, act.start, rolls)
        elif type(first) is TurnVoided:
            self._void(first)
        for event in act.events:
            if type(event) in _OF_SEATS:
                event.apply(self.roster)
        if rolls and type(first) is not TurnStarted:
            self._unreported += rolls
            if isinstance(first, OrderPerformed | RulingMade) and not self._is_carried_over(first):
                self._notify(act.events, rolls)

    def _report(self, start: TurnStarted, seq: int, rolls: list[tuple[int, Rolled]]) -> None:
        seats = self.roster.seats
        self._before_turn = _copied(seats), tuple(self._unreported)
        readers = [player for player, seat in seats.items() if seat.status == "playing"]
        self._add(
            [
                RollMail(player, seats[player].character, start.turn, "report", ids, seq, len(ids))
                for player, ids in _printed(readers, self._unreported + rolls).items()
            ]
        )
        if start.turn != self._redone:
            self._carried = []
        self._turn, self._unreported, self._since_turn = start.turn + 1, [], []

    def _void(self, void: TurnVoided) -> None:
        seats = _copied(self._before_turn[0])
        for player, seat in seats.items():
            if self.roster.seats[player].status == "left":  # He is sent nothing of a redo.
                seat.status = "left"
        self.roster.seats, self._unreported = seats, list(self._before_turn[1])
        self._turn = self._redone = void.turn
        self._carried, self._since_turn = self._since_turn, []

    def _is_carried_over(self, act: OrderPerformed | RulingMade) -> bool:
        """Whether a redo did this again, in which case no notice numbers its rolls."""
        filed = act.order if isinstance(act, OrderPerformed) else act.ruling
        kind = ruling_book(self.game).orders.get(filed.verb) if isinstance(act, RulingMade) else None
        is_throw = kind is None and filed.verb == Throw.verb
        if not (is_throw or (kind and issubclass(kind, Ruling) and not kind.changes_state)):
            self._since_turn.append(filed)
        if carried := filed in self._carried:
            self._carried.remove(filed)
        return carried

    def _notify(self, events: Sequence[Event], rolls: list[tuple[int, Rolled]]) -> None:
        seats = self.roster.seats
        made = {event.player for event in events if type(event) is CharacterMade}
        named = dict.fromkeys(player for _, roll in rolls for player in roll.seen_by)
        readers = [player for player in named if player in seats and seats[player].status != "left"]
        for player, ids in _printed(readers, rolls).items():
            kind: Literal["welcome", "notice", "receipt"] = "welcome" if player in made else "notice"
            if type(events[0]) is OrderPerformed and events[0].order.verb == Throw.verb:
                kind = "receipt"
            sure_of = 0 if self._run_on(player, ids) else len(ids)
            self._add([RollMail(player, seats[player].character, self._turn, kind, ids, ids[-1], sure_of)])

    def _run_on(self, player: str, ids: Sequence[int]) -> bool:
        """Add these rolls to each answer that they may be part of, and return whether there is any."""
        mails = self.by_turn.get(self._turn, ())
        begun = [m for m in mails if self._sender and m.player == player and m.seq > self._sending_since]
        self.by_turn[self._turn] = tuple(replace(m, ids=[*m.ids, *ids]) if m in begun else m for m in mails)
        return bool(begun)

    def _add(self, mails: list[RollMail]) -> None:
        self.by_turn[self._turn] = (*self.by_turn.get(self._turn, ()), *mails)


def _printed(players: Sequence[str], rolls: Sequence[tuple[int, Rolled]]) -> dict[str, Sequence[int]]:
    numbers = {id(roll): seq for seq, roll in rolls}
    printed = printed_rolls(players, [roll for _, roll in rolls])
    return {player: array("I", [numbers[id(roll)] for roll in printed[player]]) for player in players}


def _copied(seats: dict[str, Seat]) -> dict[str, Seat]:
    return {player: copy(seat) for player, seat in seats.items()}
