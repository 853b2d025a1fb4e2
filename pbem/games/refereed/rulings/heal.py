from typing import Any, Self

from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet
from pbem.games.refereed.sheets import heal


class Heal(PersonalRuling, frozen=True):
    points: int

    verb = "HEAL"
    syntax = "HEAL character n"
    help = "Heals a character, up to his maximum."
    example = "HEAL Brunhild 2"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls(read_sheet(words, view).name, words.number("healing", 1, 999))

    def text(self) -> str:
        return f"HEAL {self.name} {self.points}"

    def perform(self, table: Table[Any]) -> None:
        heal(table, self.name, self.points, phrase("healed"))
