"""GIVE and TAKE."""

from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.belongings import GoodsRuled
from pbem.games.swords.orders.naming import read_wares
from pbem.games.swords.rules.market import Ware
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter, read_fighter


class Grant(UponFighter, frozen=True):
    count: int
    ware: Ware

    verb = "GIVE"
    syntax = "GIVE fighter [n] thing | GIVE [n] thing TO fighter"
    help = "Gives gold, potions, torches, a tagged sword or a thing."
    example = "GIVE Brunhild 1 flame sword"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        what, adventure = words.until("TO"), view.world.adventure
        fighter = read_fighter(words if words.take("TO") else what, view)
        count, ware = read_wares(what, adventure.tags, adventure.things)
        if not ware.goods():
            raise Refused(f"That is not goods. For an arm, write ADJUST {fighter.name} arms +1.")
        return cls(fighter.name, count, ware)

    def text(self) -> str:
        return f"GIVE {self.ware.counted(self.count)} TO {self.name}"

    def perform(self, table: SwordsTable) -> None:
        table.emit(GoodsRuled(self.name, self.ware.goods(self.count)), self.fighter(table).player)


class Take(UponFighter, frozen=True):
    count: int
    ware: Ware

    verb = "TAKE"
    syntax = "TAKE fighter [n] thing | TAKE [n] thing FROM fighter"
    help = "Takes away gold, potions, torches, a tagged sword or a thing, starting gear included."
    example = "TAKE Brunhild 1 torch"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        what, adventure = words.until("FROM"), view.world.adventure
        fighter = read_fighter(words if words.take("FROM") else what, view)
        what.take("HIS", "HER", "THEIR")
        count, ware = read_wares(what, adventure.tags, adventure.things)
        if not ware.goods():
            raise Refused(f"That is not goods. For an arm, write ADJUST {fighter.name} arms -1.")
        if ware.held_in(fighter.goods) < count:
            raise Refused(f"{fighter.name} has not got {ware.counted(count)}, but {fighter.goods}.")
        return cls(fighter.name, count, ware)

    def text(self) -> str:
        return f"TAKE {self.ware.counted(self.count)} FROM {self.name}"

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        taken = self.ware.goods(min(self.count, self.ware.held_in(fighter.goods)))
        table.emit(GoodsRuled(self.name, taken=taken), fighter.player)
