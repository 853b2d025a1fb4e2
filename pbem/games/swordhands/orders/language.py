from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.order import Instant, Plain
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_entry
from pbem.games.refereed.sheets import give, played_by
from pbem.games.swordhands.state import Circuit, View


class Language(Plain, Instant, frozen=True):
    language: str

    verb = "LANGUAGE"
    syntax = "LANGUAGE name"
    help = "Names one of the further languages that your Intelligence gives you."
    example = "LANGUAGE Old Imperial"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        swordhand, language = view.living(), read_entry(words, "which language")
        if not swordhand.languages_to_choose:
            raise Refused(
                "You have one further language for each point of Intelligence bonus, and none is left."
            )
        if fold(language) in map(fold, swordhand.languages):
            raise Refused(f"You speak {language} already. Choose another.")
        return cls(language)

    def perform(self, table: Table[Circuit], player: str) -> None:
        give(table, played_by(table, player), "languages", self.language)
