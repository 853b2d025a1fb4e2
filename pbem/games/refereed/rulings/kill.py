from typing import Any, Self

from pbem.engine.characters import CharacterLost
from pbem.engine.events import EVERYONE
from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet


class Kill(PersonalRuling, frozen=True):
    verb = "KILL"
    syntax = "KILL character"
    help = "Declares a character dead. His player may CREATE another."
    example = "KILL Brunhild"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls(read_sheet(words, view).name)

    def text(self) -> str:
        return f"KILL {self.name}"

    def perform(self, table: Table[Any]) -> None:
        table.emit(CharacterLost(self.name, phrase("died")), EVERYONE)
