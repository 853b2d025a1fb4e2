from typing import Self

from pbem.engine.words import Words
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.journeys import FighterMoved, PlacesLearnt
from pbem.games.swords.rules.roads import known_ways, ways_from
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter, read_fighter


class Move(UponFighter, frozen=True):
    place: str

    verb = "MOVE"
    syntax = "MOVE fighter TO place"
    help = "Puts a fighter in a town, or in camp at a dungeon. He learns the way back."
    example = "MOVE Brunhild TO Hilt"
    form = "{name} TO {place}"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        name = read_fighter(words, view).name
        words.take("TO")
        return cls(name, read_place(words, view.world.adventure))

    def perform(self, table: SwordsTable) -> None:
        fighter, adventure = self.fighter(table), table.world.adventure
        table.emit(FighterMoved(self.name, self.place), fighter.player)
        home = ways_from(adventure, fighter.spot).get(adventure.start)
        if home and adventure.start not in known_ways(adventure, fighter):
            table.emit(PlacesLearnt((self.name,), home.places), fighter.player)


def read_place(words: Words, adventure: Adventure) -> str:
    return words.name([*adventure.towns, *adventure.dungeons], "place")
