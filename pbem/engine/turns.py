"""Opening a campaign, running a turn, and voiding one."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pbem.engine.events import REFEREE, Act, Event
from pbem.engine.game import Game, Orders
from pbem.engine.order import Standing, Step
from pbem.engine.orders.luck import Luck
from pbem.engine.plans import DO, Submission, plan_of, sent_orders
from pbem.engine.reading.grammar import order_book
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


class RulesUpgraded(Act):
    """Everything from here on is decided by a newer version of the game."""

    rules: int
    new_settings: dict[str, SettingValue]

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.rules = self.rules
        campaign.settings = self.new_settings | campaign.settings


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
    book = order_book(game)
    plan = [book.open(step) for step in plan_of(game, campaign, player, sent) if step.verb != DO]
    standing = [book.open(order) for order in sent.orders if order.standing and order.verb != Luck.verb]
    return Orders(
        [step for step in plan if isinstance(step, Step)],
        [order for order in standing if isinstance(order, Standing)],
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
        for seat in campaign.seats.values():
            seat.letters = [letter for letter in seat.letters if letter.turn > self.turn]
            seat.heard = False


class TurnVoided(Act):
    """The state goes back to event `back_to`. The events since stay in the log, and no longer count.

    It needs the earlier state, so whoever plays or replays it calls `rewind` first.
    """

    turn: int
    back_to: int
    why: str
    reopened: bool = False
    """Players may change their orders, so the turn will run on the next streams and not the same ones."""
    message: ClassVar[bool] = True

    def rewind(self, campaign: Campaign[Any], earlier: Campaign[Any]) -> None:
        # Commitments that were mailed, and questions put to the referee, cannot be taken back.
        earlier.seq, earlier.streams, earlier.rules = campaign.seq, campaign.streams, campaign.rules
        earlier.questions, earlier.questions_asked = campaign.questions, campaign.questions_asked
        earlier.settings = campaign.settings | earlier.settings
        earlier.before_last_turn = 0
        campaign.become(earlier)
        for streams in campaign.streams.values():
            if streams.spent and not self.reopened:
                streams.turn, streams.promised = streams.spent, streams.turn
            streams.spent = None

    def tell(self) -> str:
        return f"The referee voided turn {self.turn}: {self.why}"


def without_voided(events: Sequence[Event], after: int) -> list[Event]:
    """Of the events that follow event number `after`, those that still count."""
    kept: list[tuple[int, Event]] = []
    for seq, event in enumerate(events, after + 1):
        if isinstance(event, TurnVoided):
            kept = [entry for entry in kept if entry[0] <= event.back_to]
        kept.append((seq, event))
    return [event for _, event in kept]
