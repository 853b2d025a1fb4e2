from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_key, read_sheet
from pbem.games.refereed.sheets import MAX_GOLD, adjust, spoken


class Adjust(PersonalRuling, frozen=True):
    key: str
    by: int

    verb = "ADJUST"
    syntax = "ADJUST character key +n|-n"
    help = "Raises or lowers a number on a sheet."
    example = "ADJUST Brunhild gold +25"
    form = "{name} {key} {by:+}"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        sheet = read_sheet(words, view)
        key = read_key(words, sheet.numbers)
        words.take("BY")
        by = words.number("change", -MAX_GOLD, MAX_GOLD)
        (low, high), was = sheet.numbers[key], sheet.read(key)
        if not low <= was + by <= high:
            raise Refused(f"{sheet.name}'s {spoken(key)} is {was:,}, and must stay from {low:,} to {high:,}.")
        return cls(sheet.name, key, by)

    def perform(self, table: Table[Any]) -> None:
        adjust(table, self.name, self.key, self.by)
