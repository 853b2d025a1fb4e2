from typing import Self

from pbem.engine.characters import creation_rolls
from pbem.engine.errors import Refused
from pbem.engine.order import Creation, Plain
from pbem.engine.words import Words
from pbem.games.swords.events.lives import FighterRolled
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rules.treasure import count_out
from pbem.games.swords.view import View
from pbem.games.swords.war.week import welcome


class Create(Plain, Creation, frozen=True):
    syntax = "CREATE name"
    help = "Rolls a new fighter: 3d6 arms, each with a sword, and 1d4 of those swords for you to TAG."
    example = "CREATE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        what = "your fighter's name, as in CREATE Brunhild"
        if not (name := words.text(what).strip(" \"'.!,;")):
            raise Refused(f"Say {what}.")
        return cls(name)

    def perform(self, table: SwordsTable, player: str) -> None:
        with table.because():
            arms, tags = creation_rolls(table, player, self.name, [("swd", (6, 6, 6)), ("tags", (4,))])
            adventure, swd = table.world.adventure, sum(arms)
            kit = count_out(table, adventure.kit, self.name)
            table.emit(FighterRolled(self.name, player, swd, min(tags[0], swd), adventure.start, kit), player)
        welcome(table, table.world.fighters[self.name])
