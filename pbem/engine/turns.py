"""Opening a campaign, running a turn, and voiding one."""

from collections.abc import Iterable, Iterator
from typing import Any

from pbem.engine.events import REFEREE, Act, Event
from pbem.engine.game import Game, Orders
from pbem.engine.order import Standing, Step
from pbem.engine.orders.luck import Luck
from pbem.engine.plans import DO, Submission, plan_of, sent_orders
from pbem.engine.reading.grammar import order_book
from pbem.engine.replay import TurnVoided
from pbem.engine.rulings.undo import RulingUndone
from pbem.engine.seats import TurnMissed
from pbem.engine.state import Campaign, SettingValue
from pbem.engine.table import Table


class CampaignOpened(Act):
    name: str
    game: str
    rules: int
    settings: dict[str, SettingValue]
    reproducible: bool = False
    """The seeds follow from a demo's seed, so anyone who knows it can foresee the dice."""

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.name, campaign.game, campaign.rules = self.name, self.game, self.rules
        campaign.settings, campaign.reproducible = dict(self.settings), self.reproducible

    def carry_out(self, table: Table[Any]) -> None:
        table.commit_stream(REFEREE, between=True)
        table.commit_stream(REFEREE, between=False)


class StreamsRetired(Act):
    """Every unused stream is replaced, since a restored copy may hold seeds that were revealed later."""

    def apply(self, campaign: Campaign[Any]) -> None:
        for streams in campaign.streams.values():
            streams.promised = None

    def carry_out(self, table: Table[Any]) -> None:
        for owner in table.campaign.streams:
            table.commit_stream(owner, between=True)
            table.commit_stream(owner, between=False)


def orders_for(game: Game[Any, Any], campaign: Campaign[Any], player: str, sent: Submission) -> Orders:
    """A player's orders as his game gets them: without `LUCK`, or a `DO` that the referee has already."""
    filed = [*plan_of(game, campaign, player, sent), *(order for order in sent.orders if order.standing)]
    orders = [order_book(game).open(order) for order in filed if order.verb not in (DO, Luck.verb)]
    if game.oldest_rules:
        orders = [order.upgraded(campaign) for order in orders]
    return Orders(
        [step for step in orders if isinstance(step, Step)],
        [order for order in orders if isinstance(order, Standing)],
        sent.replaced,
        campaign.seats[player].status == "on leave",
    )


class TurnStarted(Act):
    turn: int
    rules: int
    cutoff: str = ""
    next_deadline: str = ""
    away: tuple[str, ...] = ()
    """Players whose silence is excused."""

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.before_last_turn = campaign.seq - 1
        for streams in campaign.streams.values():
            streams.spent = streams.turn if streams.promised else None

    def carry_out(self, table: Table[Any]) -> None:
        campaign = table.campaign
        table.in_turn = True
        orders: dict[str, Orders] = {}
        for player in campaign.seats:
            if campaign.living(player):
                sent = sent_orders(campaign, player)
                table.inputs[player] = sent.dice_input(campaign.turn_stream(player).id)
                orders[player] = orders_for(table.game, campaign, player, sent)
        table.game.resolve(table, orders)
        table.day, table.order = campaign.day + campaign.days - 1, ""
        self._count_silence(table, {player for player, given in orders.items() if given.plan})
        table.replace_used_streams()
        for owner, streams in campaign.streams.items():
            if streams.promised:  # Revealed by the voided turn, though this one did not use it.
                table.commit_stream(owner, between=False)
        table.emit(TurnEnded(self.turn))

    def _count_silence(self, table: Table[Any], busy: set[str]) -> None:
        allowed = int(table.campaign.settings["missed_turns"])
        excused = busy.union(self.away)
        for player, seat in table.campaign.seats.items():
            if allowed and seat.status == "playing" and not seat.heard and player not in excused:
                table.emit(TurnMissed(player, allowed - seat.silent_turns - 1), player)


class TurnEnded(Event):
    """The last event of a turn. Its hash is the `chain` that the turn's reports print."""

    turn: int

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.turn, campaign.day, campaign.opened_after = self.turn + 1, self.day + 1, campaign.seq
        campaign.questions = [q for q in campaign.questions if not q.answered or q.turn >= self.turn]
        for player, seat in campaign.seats.items():
            seat.last_plan = sent_orders(campaign, player, self.turn).repeatable or seat.last_plan
            seat.letters = [letter for letter in seat.letters if letter.turn > self.turn]
            seat.heard = False


def mark_voided(events: Iterable[Event], after: int = 0) -> Iterator[tuple[int, Event, bool]]:
    """The events that follow event number `after`, each with its number and whether it was voided."""
    held: list[tuple[int, Event]] = []  # Until the next turn starts, these may yet be voided.
    for seq, event in enumerate(events, after + 1):
        if type(event) is TurnStarted or type(event) is TurnVoided:
            last_kept = event.back_to if type(event) is TurnVoided else seq
            yield from ((number, earlier, number > last_kept) for number, earlier in held)
            held = []
        held.append((seq, event))
    yield from ((number, earlier, False) for number, earlier in held)


def without_voided(events: Iterable[Event], after: int = 0) -> list[Event]:
    """Words that the referee has taken back stay so, whatever becomes of the turn."""
    marked = mark_voided(events, after)
    return [each for _, each, voided in marked if not voided or (type(each) is RulingUndone and each.words)]
