from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.games.backswords.state import World
from pbem.games.refereed.rulings.personal import PersonalRuling
from pbem.games.refereed.sheets import adjust


class AwardBene(PersonalRuling, frozen=True):
    verb = "BENE"
    aliases = ("AWARD", "AWARD BENE")
    syntax = "BENE character"
    help = "Awards a Bene token, which also marks an experience dot."
    example = "BENE Brunhild"

    def perform(self, table: Table[World]) -> None:
        adjust(table, self.name, "bene", 1, phrase("earned"))
        adjust(table, self.name, "dots", 1, phrase("for-bene"))
