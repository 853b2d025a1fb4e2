from typing import Any, Self

from pbem.engine.characters import CharacterLost
from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet


class RefuseName(PersonalRuling, frozen=True):
    verb = "REFUSE"
    aliases = ("REFUSE NAME",)
    syntax = "REFUSE character"
    help = "Refuses a new character's name. His player sends CREATE again, and keeps his rolls."
    example = "REFUSE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls(read_sheet(words, view).name)

    def text(self) -> str:
        return f"REFUSE {self.name}"

    def perform(self, table: Table[Any]) -> None:
        table.emit(CharacterLost(self.name, phrase("name-refused")), *self.audience(table.campaign))
