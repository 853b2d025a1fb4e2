from typing import Any

from pbem.engine.characters import CharacterLost
from pbem.engine.events import EVERYONE
from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.games.refereed.rulings.personal import PersonalRuling


class Kill(PersonalRuling, frozen=True):
    verb = "KILL"
    syntax = "KILL character"
    help = "Declares a character dead. His player may CREATE another."
    example = "KILL Brunhild"

    def perform(self, table: Table[Any]) -> None:
        table.emit(CharacterLost(self.name, phrase("died")), EVERYONE)
