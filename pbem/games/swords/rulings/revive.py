from typing import Self

from pbem.engine.characters import CharacterReturned
from pbem.engine.errors import Refused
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
        name = words.name(view.characters, "fighter")
        character = view.characters[name]
        seat = view.seats[character.player]
        if character.alive:
            raise Refused(f"{name} is alive.")
        if seat.status == "left" or seat.character != name:
            raise Refused(
                f"The player of {name} has left, or has another fighter. "
                "Redo the turn with its orders reopened."
            )
        return cls(name)

    def perform(self, table: SwordsTable) -> None:
        (player,) = self.audience(table.campaign)
        table.emit(CharacterReturned(self.name), EVERYONE)
        table.emit(FighterRevived(self.name, player, table.world.adventure.start), player)
