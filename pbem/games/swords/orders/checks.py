"""TEST and SAVE, which differ only in which way the d20 must fall."""

from typing import Self

from pbem.engine.order import Aside, Plain
from pbem.engine.text import fold
from pbem.engine.words import Words, without_stop
from pbem.games.swords.events.lives import CheckMade
from pbem.games.swords.rules.rolling import SwordsTable, roll_save, roll_test
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View


def make_check(table: SwordsTable, fighter: Fighter, kind: str, what: str, purpose: str) -> None:
    """A test or save that no rule acts on. A test whose reason speaks of climbing is a roll to climb."""
    with table.because():
        if kind == "test":
            passed = roll_test(table, fighter, "", climbing="climb" in fold(what), purpose=purpose)
        else:
            passed = roll_save(table, fighter, "", purpose=purpose)
        table.emit(CheckMade(fighter.name, kind, what, passed), fighter.player)


class Test(Plain, Aside, frozen=True):
    what: str = ""

    verb = "TEST"
    syntax = "TEST what"
    help = "Rolls d20 at or under your SWD, into the log. It changes nothing by itself."
    example = "TEST juggle all my swords"
    free_text = True
    talk = "(test|testing) (mail|email|message|test|result|is|was|went|came|match|drive)"
    phrasings = "TEST {text} <- (make|roll) a test {text}"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(without_stop(words.text("what it is for")) if words else "")

    def perform(self, table: SwordsTable, player: str) -> None:
        fighter, kind = table.world.fighters[table.campaign.seats[player].character], self.verb.lower()
        make_check(table, fighter, kind, self.what, f"asked-{kind}")


class Save(Test, frozen=True):
    verb = "SAVE"
    syntax = "SAVE what"
    help = "Rolls d20 at or over your SWD, into the log. It changes nothing by itself."
    example = "SAVE against the landlord's stew"
    phrasings = "SAVE {text} <- (make|roll) a (save|saving throw) {text}"
    talk = "save (my|our|the|some|up|it|them|me|us|yourself|paper|{own_lot})"
