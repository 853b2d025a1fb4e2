from typing import Self, cast, get_args

from pbem.engine.words import Words
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.settings import require
from pbem.games.swords.state import Defence
from pbem.games.swords.view import View


class Defend(Habit, frozen=True):
    style: Defence
    swords: int = 0

    verb = "DEFEND"
    syntax = "DEFEND dodge|block|parry n"
    help = (
        "With the house rule defence: dodge adds your gear to your armour; block takes every blow, less "
        "your gear's Block; parry holds back n swords, for armour 10 + n against armed foes."
    )
    example = "DEFEND parry 4"
    sets = ("defend", "parry")
    phrasings = "DEFEND parry {number} <- parry with {number} [{arms}]"
    house_rules = ("defence",)

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        require(view.settings, cls.verb, *cls.house_rules)
        words.take("BY", "WITH")
        style = cast(Defence, words.leading_name(get_args(Defence), "defence"))
        if style != "parry":
            return cls(style)
        words.take("WITH")
        swords = words.number("number of swords to hold back", 1, MOST_ARMS)
        words.take("SWORD", "SWORDS")
        return cls(style, swords)

    def text(self) -> str:
        return f"DEFEND {self.style} {self.swords or ''}".rstrip()
