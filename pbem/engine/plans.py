"""Which of a player's orders stand.

A seat keeps every letter of the turn, and what stands is worked out from them in the order written. So
the order in which mail arrives makes no difference.
"""

from typing import Any, NamedTuple

from pbem.engine.events import Act
from pbem.engine.game import Game
from pbem.engine.questions import QuestionWithdrawn, ask, waiting
from pbem.engine.state import Campaign, Filed, Letter
from pbem.engine.table import Input, Table

DO = "DO"


class Submission(NamedTuple):
    """What a player's letters for one turn come to."""

    orders: list[Filed]
    replaced: bool
    letters: list[Letter]

    @property
    def input(self) -> str:
        return "\n".join(order.text for order in self.orders)

    @property
    def repeatable(self) -> tuple[str, ...]:
        """The plan as it could be sent again. A `DO` has been asked once already."""
        return tuple([order.text for order in self.orders if not order.standing and order.verb != DO])

    def dice_input(self, stream: str) -> Input:
        # One letter written under the commitment is enough to put the rolls beyond the host's choosing.
        under = (letter for letter in self.letters if letter.stream == stream and not letter.by_referee)
        informed = any(order in self.orders for letter in under for order in letter.orders)
        return Input(self.input, late=bool(self.orders) and not informed)


def sent_orders(campaign: Campaign[Any], player: str, turn: int | None = None) -> Submission:
    wanted = turn or campaign.turn
    letters = [letter for letter in campaign.seats[player].letters if letter.turn == wanted]
    letters.sort(key=lambda letter: letter.written)
    orders: list[Filed] = []
    replaced = False
    for letter in letters:
        if letter.effect != "add":
            replaced = True
            orders = [order for order in orders if order.standing and letter.effect == "replace"]
        for new in letter.orders:
            if new.standing:
                orders = [old for old in orders if old.verb != new.verb]
            orders.append(new)
    return Submission(orders, replaced, letters)


def plan_of(
    game: Game[Any, Any], campaign: Campaign[Any], player: str, sent: Submission | None = None
) -> list[Filed]:
    """The plan that would run if the turn were now."""
    character = campaign.living(player)
    if character is None:
        return []
    sent = sent or sent_orders(campaign, player)
    carried = () if sent.replaced else game.carried_plan(campaign.world, character.name)
    plan = [*carried, *(order for order in sent.orders if not order.standing)]
    last_verbs = {order.verb for order in game.orders if getattr(order, "comes_last", False)}
    last = [step for step in plan if step.verb in last_verbs]
    return [step for step in plan if step.verb not in last_verbs] + last[:1]


def raise_questions(table: Table[Any], player: str, turn: int) -> None:
    """Keep the referee's questions in step with the `DO` orders that stand."""
    asked = [order.args for order in sent_orders(table.campaign, player, turn).orders if order.verb == DO]
    texts = [args["what"] for args in asked]
    for question in waiting(table.campaign):
        if (question.player, question.turn, question.by_rules) == (
            player,
            turn,
            False,
        ) and question.text not in texts:
            table.emit(QuestionWithdrawn(question.id), player)
    for at, (text, args) in enumerate(zip(texts, asked, strict=True)):
        repeats = texts[:at].count(text) * table.game.free_form
        ask(table, player, turn, text, repeats, shared=args.get("shared", False))


class OrdersAccepted(Act):
    player: str
    letter: Letter

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.seats[self.player].letters.append(self.letter)

    def carry_out(self, table: Table[Any]) -> None:
        raise_questions(table, self.player, self.letter.turn)
