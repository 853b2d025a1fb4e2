"""Doing again what was done after a turn that is now void."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine.acts import OrderPerformed, RulingMade, read_ruling
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import Act, Event
from pbem.engine.order import Creation, Ruling, Throw
from pbem.engine.orders.retire import Retire
from pbem.engine.plans import OrdersAccepted, sent_orders
from pbem.engine.reading.exact import exact_text
from pbem.engine.reading.grammar import order_book, ruling_book
from pbem.engine.rulings.enter_orders import OrdersEntered
from pbem.engine.rulings.undo import Undo
from pbem.engine.seats import PlayerHeard, PlayerJoined, PlayerLeft
from pbem.engine.turns import StreamsRetired
from pbem.engine.upgrade import RulesUpgraded
from pbem.host.core.sitting import Sitting

_STANDS = "was not rolled again. Its result stands, and is in the roll log, but not in the new reports."


@dataclass
class Outcome:
    """What one player must be told."""

    made: str = ""
    """The character whom he made last."""
    stands: bool = True
    dropped: list[str] = field(default_factory=list)
    rerolled: list[str] = field(default_factory=list)


class CarryOver:
    """Rulings and later orders go `before` the turn, so that its reports show them. The rest go `after`.

    Once a player has come, gone or changed character, all that concerns him keeps its order after that.
    """

    def __init__(self, sitting: Sitting, since: Sequence[Event]) -> None:
        self._sitting, self._voided = sitting, sitting.campaign.turn
        self.before: list[Act] = []
        self.after: list[Act] = []
        self.outcomes: dict[str, Outcome] = defaultdict(Outcome)
        self.for_referee: list[str] = []
        self._rolled: set[int] = set()
        """The ids of the acts that rolled dice."""
        changed, last = set[str](), None
        for act in since:
            last = act if isinstance(act, Act) else last
            if type(act) is Rolled:
                self._rolled.add(id(last))
            if isinstance(act, PlayerJoined | PlayerLeft | PlayerHeard | OrderPerformed):
                self.after.append(act)
                if _changes_seat(act):
                    changed.add(act.player)
            elif isinstance(act, Act) and not isinstance(act, RulesUpgraded | StreamsRetired):
                (self.before if changed.isdisjoint(act.seen_by) else self.after).append(act)

    def play(self, acts: list[Act]) -> None:
        """Those that no longer fit are struck from the list."""
        for act in list(acts):
            try:
                events = self._sitting.play(self._afresh(act)) if self._is_due(act) else []
            except Refused as refusal:
                if not _text(act):
                    raise
                acts[:] = (other for other in acts if other is not act)
                when = ". At the start of the turn" if acts is self.before else ""
                self.for_referee.append(line := f'"{_text(act)}" was not carried over{when}: {refusal}')
                for player in act.seen_by:
                    self.outcomes[player].dropped.append(line)
            else:
                self._note_entered_orders(events)
                if Rolled in map(type, events):
                    self.for_referee.append(_rolled_again(act, events[1:]))
                    for player in act.seen_by:
                        seen = [event for event in events[1:] if player in event.seen_by]
                        self.outcomes[player].rerolled.append(_rolled_again(act, seen))

    def _note_entered_orders(self, events: Sequence[Event]) -> None:
        """The referee may have meant them for the turn that is redone."""
        for event in events:
            if isinstance(event, OrdersEntered) and event.letter.turn > self._voided:
                line = (
                    f"The orders that you entered for {self._sitting.label(event.player)} are still for turn "
                    f"{event.letter.turn}. Those for turn {self._voided} can be entered once it is reopened."
                )
                if line not in self.for_referee:
                    self.for_referee.append(line)

    def check_answers(self) -> None:
        """Once all is done again: name each answer to a choice that the new report does not offer."""
        game, campaign = self._sitting.game, self._sitting.campaign
        book = order_book(game).within(campaign)
        for player in filter(campaign.living, campaign.seats):
            for order in sent_orders(campaign, player).orders:
                if book.open(order).numbers_buttons and not book.parses(
                    order.text, game.view(campaign, player)
                ):
                    line = f'"{order.text}" no longer counts, since the new report has another choice.'
                    self.for_referee.append(f"{self._sitting.label(player)}: {line}")
                    self.outcomes[player].dropped.append(line)

    def _afresh(self, act: Act) -> Act:
        """An `UNDO` reverses what its ruling has done this time."""
        if not (isinstance(act, RulingMade) and act.ruling.verb == Undo.verb):
            return act
        return replace(
            read_ruling(self._sitting.table, act.ruling.text, act.why), number=act.number, by=act.by
        )

    def _is_due(self, act: Act) -> bool:
        """Whether to play an act again. If it no longer fits the campaign, `Refused` says why."""
        game, campaign = self._sitting.game, self._sitting.campaign
        if isinstance(act, RulingMade):
            ruling = ruling_book(game).open(act.ruling)
            assert isinstance(ruling, Ruling)
            if id(act) in self._rolled and not ruling.changes_state:
                self.for_referee.append(f'"{act.ruling.text}" {_STANDS}')
            if act.is_words or not ruling.changes_state:
                return False
            if not isinstance(ruling, Undo):
                exact_text(ruling_book(game).within(campaign), ruling, campaign)
        elif isinstance(act, OrderPerformed) and isinstance(order_book(game).open(act.order), Throw):
            self.for_referee.append(f'{self._sitting.label(act.player)}: "{act.order.text}" {_STANDS}')
            return False
        elif isinstance(act, OrdersAccepted | OrderPerformed):
            living = campaign.living(act.player)
            if isinstance(act, OrderPerformed) and act.order.verb == Creation.verb:
                outcome = self.outcomes[act.player]
                outcome.made, outcome.stands = act.order.args["name"], living is None
                if living:
                    raise Refused(f"{living.name} is alive again.")
            elif act.player in self.outcomes and not self.outcomes[act.player].stands:
                raise Refused(f"That was for {self.outcomes[act.player].made}, who is unmade.")
            elif not living:
                raise Refused(f"{self._sitting.label(act.player)} did not live through the turn.")
            if isinstance(act, OrderPerformed):
                book = order_book(game).within(campaign)
                exact_text(book, book.open(act.order), game.view(campaign, act.player))
        return True


def _text(act: Act) -> str:
    if isinstance(act, OrdersAccepted):
        return "; ".join(order.text for order in act.letter.orders) or "CANCEL"
    if isinstance(act, OrderPerformed):
        return act.order.text
    return act.ruling.text if isinstance(act, RulingMade) else ""


def _rolled_again(act: Act, results: Sequence[Event]) -> str:
    return " ".join([f'"{_text(act)}" was rolled again.', *filter(None, (each.tell() for each in results))])


def _changes_seat(act: Act) -> bool:
    if isinstance(act, OrderPerformed):
        return act.order.verb in (Creation.verb, Retire.verb)
    return not isinstance(act, PlayerHeard)
