from typing import Any, Self

from pbem.engine.markup import require_no_markup
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_entry
from pbem.games.refereed.rulings.personal import PersonalRuling, read_key, read_sheet
from pbem.games.refereed.sheets import adjust, relabel, sheet_of, spoken


class Set(PersonalRuling, frozen=True):
    key: str
    value: int | str

    verb = "SET"
    syntax = "SET character key value"
    help = "Sets a number or a word on a sheet. The key is its name there, such as gold."
    example = "SET Brunhild gold 900"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        sheet = read_sheet(words, view)
        key = read_key(words, [*sheet.numbers, *sheet.labels])
        words.take("=", "TO")
        if key in sheet.numbers:
            return cls(sheet.name, key, words.number(spoken(key), *sheet.numbers[key]))
        if choices := sheet.labels[key]:
            return cls(sheet.name, key, words.name(choices, spoken(key)))
        label = read_entry(words, f"the new {spoken(key)}")
        require_no_markup(label)
        return cls(sheet.name, key, label)

    def perform(self, table: Table[Any]) -> None:
        if isinstance(self.value, str):
            relabel(table, self.name, self.key, self.value)
        else:
            adjust(
                table, self.name, self.key, self.value - sheet_of(table.campaign, self.name).read(self.key)
            )
