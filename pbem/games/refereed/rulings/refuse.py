from typing import Any

from pbem.engine.characters import CharacterLost
from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.games.refereed.rulings.personal import PersonalRuling


class RefuseName(PersonalRuling, frozen=True):
    verb = "REFUSE"
    aliases = ("REFUSE NAME",)
    syntax = "REFUSE character"
    help = "Refuses a new character's name. His player sends CREATE again, and keeps his rolls."
    example = "REFUSE Brunhild"

    def perform(self, table: Table[Any]) -> None:
        table.emit(CharacterLost(self.name, phrase("name-refused")), *self.audience(table.campaign))
