"""RETREAT AT and DRINK AT, which name a number of arms in the same way."""

from typing import ClassVar, Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.state import NEVER
from pbem.games.swords.view import View

_SLOTS = {
    "fleeing": """
        retreat | flee | run [away|for it] | withdraw | bail [out] | escape | leg it | scarper | bolt
        (pull|get|back) [me|us] (out|off) [of there] | (fall|pull) back
    """,
    "drinking": "(drink|quaff|chug|use|take|have|pop) [a|one [of]] [healing] (potion|pot) | drink [one]",
    "in_fights": "(in|during) [a] {fighting} | automatically",
}


class RetreatAt(Habit, frozen=True):
    arms: int | None = None

    verb = "RETREAT AT"
    aliases: ClassVar[tuple[str, ...]] = ("RETREAT", "FLEE AT")
    syntax = "RETREAT AT n|HALF|NEVER"
    help = "With this many arms or fewer you and your party withdraw from a fight. The default is HALF."
    example = "RETREAT AT 2"
    sets = ("retreat_at",)
    vocabulary = _SLOTS
    phrasings = """
        "Run away if I drop below 2 arms"
        RETREAT AT {threshold} <- {fleeing} {threshold} | {threshold} [,] [then] {lead} {fleeing}
        RETREAT AT {number} <- (set|change) retreat [threshold|level|point|number|limit] (to|at) {number}
               ... [{arms}]
        RETREAT AT NEVER <- (never|no|do not ever) {fleeing} [from [a] {fighting}]
            <- fight to (death|end|last [arm])
    """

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
    phrasings = """
        "Drink a potion if I get hurt"
        DRINK AT {threshold} <- [only|auto] ({drinking}|potion|pot) [{in_fights}] [only] {threshold}
               ... [{in_fights}]
            <- {threshold} [{in_fights}] [,] [then] {lead} {drinking}
        DRINK AT NEVER <- (never|stop) {drinking} [{in_fights}] | do not {drinking} {in_fights}
            <- (turn|switch) off (auto|automatic) [potion] (drink|potion)
    """
