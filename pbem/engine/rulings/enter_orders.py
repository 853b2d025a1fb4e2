from typing import Any, ClassVar, Self

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.order import Order, Ruling
from pbem.engine.plans import raise_questions, sent_orders
from pbem.engine.reading.draft import Draft
from pbem.engine.state import Campaign, Letter
from pbem.engine.table import Table
from pbem.engine.words import Words


class OrdersEntered(Event):
    player: str
    letter: Letter
    message: ClassVar[bool] = True

    def apply(self, campaign: Campaign[Any]) -> None:
        seat = campaign.seats[self.player]
        seat.letters.append(self.letter)
        seat.status, seat.heard, seat.silent_turns = "playing", True, 0

    def tell(self) -> str:
        return f"The referee entered orders for you, for turn {self.letter.turn}."


class EnterOrders(Ruling, frozen=True):
    character: str
    letter: Letter
    lines: tuple[str, ...]

    verb = "ORDERS"
    aliases = ("ORDERS FOR",)
    syntax = "ORDERS character order; order; ..."
    help = "Enters orders for a player, as if he had just mailed them. His report says that you did."
    example = "ORDERS Brunhild DO ask for a room; DO wait at the inn"
    free_text = True

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        character = words.leading_name(view.living_names(), "character")
        player = view.characters[character].player
        draft = Draft(words.book.for_players, view, player, _refuse)
        orders = [draft.take(line) for line in words.text("the orders").split(";") if line.strip()]
        written = max((letter.written for letter in sent_orders(view, player).letters), default=0)
        return cls(character, draft.letter(written, by_referee=True), tuple(order.text() for order in orders))

    def text(self) -> str:
        return f"ORDERS {self.character} {'; '.join(self.lines)}"

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        return (campaign.characters[self.character].player,)

    def opposite(self, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> list[str]:
        raise Refused(f"Enter other orders in their place, or none with: ORDERS {self.character} CANCEL")

    def perform(self, table: Table[Any]) -> None:
        (player,) = self.audience(table.campaign)
        table.emit(OrdersEntered(player, self.letter), player)
        raise_questions(table, player, self.letter.turn)


def _refuse(order: Order) -> None:
    raise Refused(f"Only a plan and standing orders can be entered, and {order.verb} is neither.")
