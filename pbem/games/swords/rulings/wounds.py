"""HURT and HEAL, which follow the rules for wounds where SET does not."""

from typing import Self

from pbem.engine.names import THE_REFEREE
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.content.notation import read_amount
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.events.bases import State
from pbem.games.swords.rules.arms import heal, wound
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount
from pbem.games.swords.rulings.upon import UponFighter, read_fighter

_CAUSE = phrase("a-ruling")


class Hurt(UponFighter, frozen=True):
    amount: Amount

    verb = "HURT"
    syntax = "HURT fighter n|dice"
    help = "Deals one blow. It stops at SWD 0, kills one who is at 0, and spoils the next day's rest."
    example = "HURT Brunhild 1d6"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        name = read_fighter(words, view).name
        words.take("FOR", "BY")
        amount = read_amount(words.until("ARM", "ARMS").rest())
        words.take("ARM", "ARMS")
        return cls(name, amount)

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        with table.because():
            damage = roll_amount(table, fighter.player, "harm", self.amount, THE_REFEREE, self.name)
            wound(Party(table, [fighter]), fighter, damage, _CAUSE)


class Heal(Hurt, frozen=True):
    verb = "HEAL"
    syntax = "HEAL fighter n|dice"
    help = "Heals one arm a point, up to the maximum."
    example = "HEAL Brunhild 3"

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        with table.because():
            points = roll_amount(table, fighter.player, "healing", self.amount, self.name)
            heal(Party(table, [fighter]), fighter, points, _CAUSE)
