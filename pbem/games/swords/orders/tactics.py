from typing import Self, cast, get_args

from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.state import Tactics
from pbem.games.swords.view import View


class SetTactics(Habit, frozen=True):
    tactics: Tactics

    verb = "TACTICS"
    syntax = "TACTICS best|focus|spread"
    help = (
        "How you share out your swords. best, the default, does most by exact odds; focus takes one foe; "
        "spread shares them evenly."
    )
    example = "TACTICS focus"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(cast(Tactics, words.name(get_args(Tactics), "kind of tactics")))
