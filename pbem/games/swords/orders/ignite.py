from typing import Self, cast, get_args

from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.state import Ignition
from pbem.games.swords.view import View


class Ignite(Habit, frozen=True):
    ignite: Ignition

    verb = "IGNITE"
    syntax = "IGNITE always|hard|never"
    help = (
        "When you light a flame sword, which then needs 8 hours. The default, hard, keeps it for hard fights."
    )
    example = "IGNITE always"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(cast(Ignition, words.name(get_args(Ignition), "time to ignite")))
