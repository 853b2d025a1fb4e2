from typing import Any, Self

from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet
from pbem.games.refereed.sheets import adjust, sheet_of


class Hurt(PersonalRuling, frozen=True):
    points: int

    verb = "HURT"
    syntax = "HURT character n"
    help = "Wounds a character. It never kills him: that takes KILL."
    example = "HURT Brunhild 2"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls(read_sheet(words, view).name, words.number("number of points", 1, 999))

    def perform(self, table: Table[Any]) -> None:
        adjust(table, self.name, sheet_of(table.campaign, self.name).health, -self.points, phrase("hurt"))
