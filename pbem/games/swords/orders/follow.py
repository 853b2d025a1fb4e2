from typing import Self

from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.orders.naming import says_only
from pbem.games.swords.view import View


class Follow(Habit, frozen=True):
    leader: str = ""

    verb = "FOLLOW"
    syntax = "FOLLOW name|none"
    help = "Travels to another fighter and goes where he goes. Gold is shared; shopping waits for town."
    example = "FOLLOW Cato"
    if_empty = "none"
    sets = ("follow",)

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return (
            cls()
            if says_only(words, "none", "nobody", "no one")
            else cls(words.name(view.others, "other fighter"))
        )
