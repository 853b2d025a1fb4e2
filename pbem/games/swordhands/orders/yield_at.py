from typing import Self

from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.sheets import adjust
from pbem.games.swordhands.orders.habit import Habit
from pbem.games.swordhands.state import Circuit, View


class YieldAt(Habit, frozen=True):
    hp: int

    verb = "YIELD AT"
    aliases = ("YIELD",)
    syntax = "YIELD AT n"
    help = "You yield when a wound leaves you with this many hit points or fewer. At 0 you fight to the end."
    example = "YIELD AT 3"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        hp = words.number("hit points to yield at", 0, 999)
        words.take("HP")
        return cls(hp)

    def adopt(self, table: Table[Circuit], name: str) -> None:
        adjust(table, name, "yield_at", self.hp - table.world.sheets[name].yield_at)
