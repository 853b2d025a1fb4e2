from typing import Self

from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_entry
from pbem.games.refereed.sheets import relabel
from pbem.games.swordhands.orders.habit import Habit
from pbem.games.swordhands.state import Circuit, View


class Deed(Habit, frozen=True):
    deed: str

    verb = "DEED"
    syntax = "DEED text|none"
    help = "Declares the deed that you try with every blow. A hit with 3 or more on the deed die performs it."
    example = "DEED flick the sword from his hand"
    if_empty = "none"
    free_text = True

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        deed = read_entry(words, "what deed you try")
        return cls("" if deed.lower() == "none" else deed)

    def adopt(self, table: Table[Circuit], name: str) -> None:
        relabel(table, name, "deed", self.deed)
