"""Gathering the plan and standing orders of one mail into a letter."""

from typing import Any, Literal

from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.order import MAX_ASIDES, Aside, Order, Standing, Step
from pbem.engine.orders.also import Also
from pbem.engine.orders.cancel import Cancel
from pbem.engine.orders.roll import Roll
from pbem.engine.plans import DO, plan_of
from pbem.engine.state import Campaign, Filed, Letter

MAX_LINES = 200


class Draft:
    def __init__(self, game: Game[Any, Any], campaign: Campaign[Any], player: str) -> None:
        self._game, self._campaign, self._player = game, campaign, player
        self._rolling = {order.verb for order in game.orders if issubclass(order, Aside)} | {Roll.verb}
        self._orders: list[Filed] = []
        self._effect: Literal["add", "replace", "cancel"] = "add"
        self._closed_by = ""

    def __bool__(self) -> bool:
        return bool(self._orders) or self._effect != "add"

    def add(self, order: Order) -> bool:
        """Take an order if it belongs in a letter, or raise `Refused` if there is no room for it."""
        if isinstance(order, Cancel):
            self._orders, self._effect, self._closed_by = [], "cancel", ""
        elif isinstance(order, Also):
            self._append(order.order, replaces=False)
        elif isinstance(order, Standing | Aside):
            self._append(order.filed(), replaces=False)
        elif isinstance(order, Step):
            if self._closed_by:
                raise Refused(f"Nothing after {self._closed_by} would run. Put this line above it.")
            # On its own, a line such as REPEAT can only be meant for the plan already there.
            self._append(order.filed(), replaces=not order.comes_last)
            self._closed_by = order.verb if order.comes_last else ""
        else:
            return False
        return True

    def letter(self, written: int, *, stream: str = "", by_referee: bool = False) -> Letter:
        return Letter(self._campaign.turn, written, self._effect, tuple(self._orders), stream, by_referee)

    def _append(self, order: Filed, *, replaces: bool) -> None:
        effect = "replace" if replaces and self._effect == "add" else self._effect
        if not order.standing:
            kept = plan_of(self._game, self._campaign, self._player) if effect == "add" else []
            verbs = [step.verb for step in (*kept, *self._orders) if not step.standing]
            if len(verbs) >= MAX_LINES:
                raise Refused(f"A plan is limited to {MAX_LINES} lines.")
            if order.verb in self._rolling and sum(verb in self._rolling for verb in verbs) >= MAX_ASIDES:
                raise Refused(
                    f"A turn allows {MAX_ASIDES} orders of {', '.join(sorted(self._rolling))} in all."
                )
            if order.verb == DO and verbs.count(DO) >= MAX_ASIDES:
                raise Refused(f"A turn allows {MAX_ASIDES} DO orders.")
        self._effect = effect
        self._orders.append(order)
