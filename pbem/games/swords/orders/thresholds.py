"""RETREAT AT and DRINK AT, which name a number of arms in the same way."""

from typing import ClassVar, Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.state import MOST_ARMS, NEVER
from pbem.games.swords.view import View


class RetreatAt(Habit, frozen=True):
    arms: int | None = None

    verb = "RETREAT AT"
    aliases: ClassVar[tuple[str, ...]] = ("RETREAT", "FLEE AT")
    syntax = "RETREAT AT n|HALF|NEVER"
    help = "With this many arms or fewer you and your party withdraw from a fight. The default is HALF."
    example = "RETREAT AT 2"
    sets = ("retreat_at",)

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        if words.take("HALF"):
            return cls()
        if words.take("NEVER"):
            return cls(NEVER)
        arms, most = words.maybe_number("number of arms", 0, MOST_ARMS), view.fighter.max_swd
        if arms is None or arms >= most:
            raise Refused(
                f"Give a number of arms from 0 to {most - 1}, which is below your {most}; or NEVER."
            )
        words.take("ARMS", "ARM", "SWD")
        return cls(arms)

    def text(self) -> str:
        return f"{self.verb} {'HALF' if self.arms is None else 'NEVER' if self.arms == NEVER else self.arms}"


class DrinkAt(RetreatAt, frozen=True):
    verb = "DRINK AT"
    aliases = ()
    syntax = "DRINK AT n|HALF|NEVER"
    help = (
        "With this many arms or fewer you drink a potion in a fight, before any retreat. The default is HALF."
    )
    example = "DRINK AT 2"
    sets = ("drink_at",)
