"""What the reader makes of a mail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pbem.engine.order import Order


@dataclass(frozen=True, slots=True)
class Line:
    """An order, or what was surely meant as one. The exact parser has the last word."""

    text: str
    order: type[Order] | None
    typed: str = ""
    """The writer's own words, if they were not this order's exact form."""
    ran_on: bool = False
    """Its prose took in the lines below it."""
    offered: bool = False
    """It is one of a button's orders, all of which are kept."""

    def through(self, change: Callable[[str], str]) -> Self:
        return replace(self, text=change(self.text), typed=change(self.typed))


@dataclass(frozen=True, slots=True)
class Unsure:
    """Words that are not acted on until their writer says what he meant."""

    typed: str
    why: str
    choices: Sequence[Sequence[str]]
    fits_plan: bool = False
    """The choices are for one place among the mail's other orders, and are not whole plans."""

    def through(self, change: Callable[[str], str]) -> Self:
        choices = [[*map(change, orders)] for orders in self.choices]
        return replace(self, typed=change(self.typed), why=change(self.why), choices=choices)


@dataclass(frozen=True, slots=True)
class Remark:
    """Words that are no order."""

    text: str

    def through(self, change: Callable[[str], str]) -> Self:
        return replace(self, text=change(self.text))


Finding = Line | Unsure | Remark
