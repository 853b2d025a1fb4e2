"""Calling for a test or a save."""

from typing import Self

from pbem.engine.words import Words, without_stop
from pbem.games.swords.events.bases import State
from pbem.games.swords.orders.checks import make_check
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter, read_fighter


class CallTest(UponFighter, frozen=True):
    what: str = ""

    verb = "TEST"
    syntax = "TEST fighter [what]"
    help = "Has a fighter roll a test from his own dice. If it speaks of climbing, climbing swords count."
    example = "TEST Brunhild to climb the bell tower"
    free_text = True
    changes_state = False

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        name = read_fighter(words, view).name
        return cls(name, without_stop(words.text("what it is for")) if words else "")

    def perform(self, table: SwordsTable) -> None:
        make_check(table, self.fighter(table), self.verb.lower(), self.what, self.verb.lower())


class CallSave(CallTest, frozen=True):
    verb = "SAVE"
    syntax = "SAVE fighter [what]"
    help = "Has a fighter roll a save from his own dice. Follow it with HURT if there is harm."
    example = "SAVE Brunhild against the falling bell"
