"""ORDEAL and DREAD, for a campaign with Convictions."""

from typing import Self

from pbem.engine.words import Words
from pbem.games.swords.content.wonders import MOST_ORDEAL_ROUNDS, Conviction, Ordeal
from pbem.games.swords.events.bases import State
from pbem.games.swords.orders.convictions import read_convictions
from pbem.games.swords.rules.convictions import come_to_dread, endures, lose_dread
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter, read_fighter
from pbem.games.swords.settings import require


class CallOrdeal(UponFighter, frozen=True):
    rounds: int
    opposed_by: tuple[Conviction, ...] = ()

    verb = "ORDEAL"
    syntax = "ORDEAL fighter rounds [conviction, conviction]"
    help = "With the house rule convictions: puts a fighter through an ordeal that those Convictions oppose."
    example = "ORDEAL Brunhild 5 pride, faith"
    house_rules = ("convictions",)

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        require(view.settings, cls.verb, *cls.house_rules)
        name, rounds = read_fighter(words, view).name, words.number("number of rounds", 1, MOST_ORDEAL_ROUNDS)
        words.take("ROUND", "ROUNDS")
        return cls(name, rounds, read_convictions(words) if words else ())

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        with table.because():
            endures(Party(table, [fighter]), fighter, Ordeal("the ordeal", self.rounds, self.opposed_by))


class Dread(UponFighter, frozen=True):
    dungeon: str
    lifted: bool = False

    verb = "DREAD"
    syntax = "DREAD fighter [NOT] dungeon"
    help = "With the house rule convictions: gives a fighter Dread of a dungeon, or with NOT lifts it."
    example = "DREAD Brunhild NOT Scabbard"
    house_rules = ("convictions",)

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        require(view.settings, cls.verb, *cls.house_rules)
        name, lifted = read_fighter(words, view).name, words.take("NOT")
        return cls(name, words.name(view.world.adventure.dungeons, "dungeon"), lifted)

    def text(self) -> str:
        return f"DREAD {self.name} {'NOT ' * self.lifted}{self.dungeon}"

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        (lose_dread if self.lifted else come_to_dread)(Party(table, [fighter]), fighter, self.dungeon)
