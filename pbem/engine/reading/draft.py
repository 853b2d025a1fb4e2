"""The one path from a player's line to its effect, alike for mail, rehearsals and the referee's `ORDERS`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from pbem.engine.errors import Refused
from pbem.engine.order import MAX_ASIDES, Aside, Creation, Order, Query, Standing, Step, Throw
from pbem.engine.orders.also import Also
from pbem.engine.orders.cancel import Cancel
from pbem.engine.orders.roll import Roll
from pbem.engine.plans import DO, plan_of
from pbem.engine.state import Campaign, Filed, Letter

if TYPE_CHECKING:
    from pbem.engine.reading.grammar import Book

MAX_LINES = 200
MAX_QUERIES = 10
MAX_FREE_FORM = 100
"""How many `DO` orders a turn allows in a game that is played by them."""


class Draft:
    """One mail's orders. Its plan and standing orders make a letter, and any other goes to `at_once`."""

    def __init__(
        self, book: Book, campaign: Campaign[Any], player: str, at_once: Callable[[Order], None]
    ) -> None:
        self._book, self._game = book.within(campaign), book.game
        self._campaign, self._player = campaign, player
        self._at_once = at_once
        self._rolling = {order.verb for order in book.game.orders if issubclass(order, Aside)} | {Roll.verb}
        self._orders: list[Filed] = []
        self._effect: Literal["add", "replace", "cancel"] = "add"
        self._closed_by = ""
        self._queries = 0
        self._gathers = False
        self._gathered: Throw | None = None

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Within it, rolls that are answered at once wait for each other. They are made as it ends."""
        self._gathers = True
        yield
        self._gathers = False
        self._throw()

    def __bool__(self) -> bool:
        """Whether there is a letter to file."""
        return bool((self._orders or self._effect != "add") and self._campaign.living(self._player))

    def take(self, line: str) -> Order:
        """Read a line and act on it, or raise `Refused`."""
        kind = self._book.kind_of(line)
        if kind and kind.needs_character and not self._campaign.living(self._player):
            raise Refused(
                f"You have no living character. Send {self._book.orders[Creation.verb].example} first."
            )
        view = self._game.view(self._campaign, self._player)
        order = self._book.parse(line, view)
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
        elif isinstance(order, Throw) and self._gathers:
            self._gathered = self._gathered.joined(order) if self._gathered else order
        else:
            if self._gathered and self._gathered.must_precede(order, view):
                self._throw()
            self._queries += isinstance(order, Query)
            if isinstance(order, Query) and self._queries > MAX_QUERIES:
                raise Refused(f"One mail may ask {MAX_QUERIES} such questions.")
            self._at_once(order)
        return order

    def letter(self, written: int, *, stream: str = "", by_referee: bool = False) -> Letter:
        return Letter(self._campaign.turn, written, self._effect, tuple(self._orders), stream, by_referee)

    def _throw(self) -> None:
        gathered, self._gathered = self._gathered, None
        if gathered:
            self._at_once(gathered)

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
            most = MAX_FREE_FORM if self._game.free_form else MAX_ASIDES
            if order.verb == DO and verbs.count(DO) >= most:
                raise Refused(f"A turn allows {most} DO orders.")
        self._effect = effect
        self._orders.append(order)
