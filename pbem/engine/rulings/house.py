from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE
from pbem.engine.order import Ruling
from pbem.engine.settings import ENGINE_SETTINGS, SettingChanged, show_value
from pbem.engine.state import Campaign, SettingValue
from pbem.engine.table import Table
from pbem.engine.words import Words, match_name


class House(Ruling, frozen=True):
    name: str
    value: SettingValue

    verb = "HOUSE"
    aliases = ("HOUSE RULE",)
    syntax = "HOUSE setting value"
    help = "Changes a house rule, or any other setting that the rules read."
    example = "HOUSE missed_turns 6"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        settings = {**ENGINE_SETTINGS, **words.book.game.settings}
        name = match_name(words.word("which setting"), settings, "setting")
        words.take("=")
        return cls(name, settings[name].read(name, words.rest()))

    def text(self) -> str:
        return f"HOUSE {self.name} {show_value(self.value)}".rstrip()

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        return (EVERYONE,)

    def opposite(self, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> list[str]:
        if now.settings[self.name] != self.value:
            raise Refused(f"{self.name} has been changed again since.")
        return [f"HOUSE {self.name} {show_value(before.settings[self.name])}"]

    def perform(self, table: Table[Any]) -> None:
        table.emit(SettingChanged(self.name, self.value))
