from typing import Any

from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.games.refereed.rulings.hurt import Hurt
from pbem.games.refereed.sheets import heal


class Heal(Hurt, frozen=True):
    verb = "HEAL"
    syntax = "HEAL character n"
    help = "Heals a character, up to his maximum."
    example = "HEAL Brunhild 2"

    def perform(self, table: Table[Any]) -> None:
        heal(table, self.name, self.points, phrase("healed"))
