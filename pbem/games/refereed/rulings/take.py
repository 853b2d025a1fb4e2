from typing import Any, Self

from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words, match_name
from pbem.games.refereed.choices import read_entry
from pbem.games.refereed.rulings.personal import PersonalRuling, read_list, read_sheet
from pbem.games.refereed.sheets import take


class Take(PersonalRuling, frozen=True):
    key: str
    entry: str

    verb = "TAKE"
    syntax = "TAKE character [list] entry"
    help = "Strikes something from a character's gear, or from another list on his sheet."
    example = "TAKE Brunhild a brass key"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        sheet = read_sheet(words, view)
        key, typed = read_list(words, sheet), read_entry(words, "what to take")
        return cls(sheet.name, key, match_name(typed, sheet.read(key), f"entry in {sheet.name}'s {key}"))

    def perform(self, table: Table[Any]) -> None:
        take(table, self.name, self.key, self.entry)
