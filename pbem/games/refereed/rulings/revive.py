from typing import Any, Self

from pbem.engine.characters import CharacterReturned, require_returnable
from pbem.engine.events import EVERYONE
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling


class Revive(PersonalRuling, frozen=True):
    verb = "REVIVE"
    syntax = "REVIVE character"
    help = "Brings a dead or retired character back, with his sheet as it was."
    example = "REVIVE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        require_returnable(view, name := words.name(view.characters, "character"))
        return cls(name)

    def perform(self, table: Table[Any]) -> None:
        table.emit(CharacterReturned(self.name), EVERYONE)
