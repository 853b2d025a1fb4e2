"""The three kinds of order that a fighter's turn is made of."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import asdict, replace

from pbem.engine.order import Plain, Standing, Step
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Fighter, Habits


class Undertaking(Plain, Step, frozen=True):
    """A step that takes days, and that a leader takes for his whole party."""

    underground: ClassVar[bool] = False
    """It can go on from where a delve has got to, on the same day."""

    def advance(self, party: Expedition) -> "Undertaking | None":
        """Spend today on this, unless it is done already, and return what is left. Or raise `Impossible`."""
        raise NotImplementedError

    def foresee(self, outlook: Outlook) -> None:
        """Add this to the forecast. Or raise `Impossible`, which becomes a warning."""
        raise NotImplementedError


class Chore(Plain, Step, frozen=True):
    """A step that takes no time, and that each fighter takes for himself."""

    needs_town: ClassVar[bool] = False

    def must_wait(self, party: Party) -> bool:
        """Whether a follower keeps this for a later day."""
        return self.needs_town and not party.in_town

    def perform(self, party: Party, fighter: Fighter) -> None:
        """Do it, or raise `Impossible`."""
        raise NotImplementedError

    def foresee(self, outlook: Outlook) -> None:
        """Change the outlook's fighter as this would. Or raise `Impossible`, which becomes a warning."""


class Habit(Plain, Standing, frozen=True):
    """A standing order. Unless it says otherwise, it sets the habits that its fields name."""

    def change(self, habits: Habits) -> Habits:
        return replace(habits, **asdict(self))

    @staticmethod
    def changed_by(orders: Iterable[Standing], habits: Habits) -> Habits:
        for order in orders:
            if isinstance(order, Habit):
                habits = order.change(habits)
        return habits
