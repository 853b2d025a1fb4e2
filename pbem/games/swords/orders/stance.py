from typing import Self, cast, get_args

from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.state import Stance
from pbem.games.swords.view import View


class SetStance(Habit, frozen=True):
    stance: Stance

    verb = "STANCE"
    syntax = "STANCE fight|careful|talk|avoid"
    help = (
        "How a party that you lead meets foes. fight takes on anything, at any depth; careful, the default, "
        "fights only at good odds; talk parleys first; avoid never starts a fight."
    )
    example = "STANCE talk"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(cast(Stance, words.name(get_args(Stance), "stance")))
