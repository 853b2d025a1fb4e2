from typing import Self

from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.backswords.state import World
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet
from pbem.games.refereed.sheets import adjust


class AwardBene(PersonalRuling, frozen=True):
    verb = "BENE"
    aliases = ("AWARD", "AWARD BENE")
    syntax = "BENE character"
    help = "Awards a Bene token, which also marks an experience dot."
    example = "BENE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: Campaign[World]) -> Self:
        name = read_sheet(words, view).name
        words.take("BENE")
        return cls(name)

    def text(self) -> str:
        return f"BENE {self.name}"

    def perform(self, table: Table[World]) -> None:
        adjust(table, self.name, "bene", 1, phrase("earned"))
        adjust(table, self.name, "dots", 1, phrase("for-bene"))
