import re
from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_entry
from pbem.games.refereed.rulings.personal import PersonalRuling, read_list, read_sheet
from pbem.games.refereed.sheets import give


class Give(PersonalRuling, frozen=True):
    key: str
    entry: str

    verb = "GIVE"
    syntax = "GIVE character [list] entry"
    help = "Adds to a character's gear, or to another list on his sheet, whatever the rules of creation say."
    example = "GIVE Brunhild a brass key"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        sheet = read_sheet(words, view)
        key, entry = read_list(words, sheet), read_entry(words, "what to give")
        amount = re.fullmatch(r"([0-9,]+) (\w+)", entry.lower())
        if amount and amount[2] in sheet.numbers:
            raise Refused(
                f"That is a number on the sheet. Write ADJUST {sheet.name} {amount[2]} +{amount[1]}."
            )
        return cls(sheet.name, key, entry)

    def perform(self, table: Table[Any]) -> None:
        give(table, self.name, self.key, self.entry)
