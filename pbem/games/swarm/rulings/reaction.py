from collections.abc import Sequence
from typing import Self

from pbem.engine.causes import run_before
from pbem.engine.dice import Dice, Modifier
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet
from pbem.games.swarm.state import World


class Reacted(Event):
    name: str
    total: int

    def tell(self) -> str:
        return f"The reaction to {self.name} is {self.total}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return run_before(act, place, "reaction")


class Reaction(PersonalRuling, frozen=True):
    dice: Dice

    verb = "REACTION"
    syntax = "REACTION character [dice]"
    help = "Rolls a reaction to a character, on 2d6 unless you say. A skald rolls twice and keeps the higher."
    example = "REACTION Brunhild 2d6+1"

    @classmethod
    def parse(cls, words: Words, view: Campaign[World]) -> Self:
        name = read_sheet(words, view).name
        return cls(name, Dice.parse(words.text("which dice").rstrip(".,; ") if words else "2d6"))

    def perform(self, table: Table[World]) -> None:
        (player,) = self.audience(table.campaign)
        modifiers = [Modifier("stated", self.dice.plus)] if self.dice.plus else []
        with table.because():
            rolls = [
                table.roll(player, "reaction", self.dice.sides, actor=self.name, modifiers=modifiers)
                for _ in range(2 if table.world.sheets[self.name].class_ == "skald" else 1)
            ]
            table.emit(Reacted(self.name, max(roll.total for roll in rolls)), player)
