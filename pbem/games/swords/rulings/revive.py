from typing import Self

from pbem.engine.characters import CharacterReturned, require_returnable
from pbem.engine.events import EVERYONE
from pbem.engine.words import Words
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.lives import FighterRevived
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter


class Revive(UponFighter, frozen=True):
    verb = "REVIVE"
    syntax = "REVIVE fighter"
    help = (
        "Brings a dead or retired fighter back, in the first town, whole but with no goods or map. "
        "To undo a death in the last turn instead, revive him, make the ruling that saves him, and redo it."
    )
    example = "REVIVE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        require_returnable(view, name := words.name(view.characters, "fighter"))
        return cls(name)

    def perform(self, table: SwordsTable) -> None:
        (player,) = self.audience(table.campaign)
        table.emit(CharacterReturned(self.name), EVERYONE)
        table.emit(FighterRevived(self.name, player, table.world.adventure.start), player)
