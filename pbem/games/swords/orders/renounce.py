from typing import Self

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.orders.kinds import Chore
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.convictions import FACING_DREAD, endures, lose_dread, points_left
from pbem.games.swords.rules.market import town_of
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.settings import require
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View


class Renounce(Chore, frozen=True):
    dungeon: str

    verb = "RENOUNCE"
    syntax = "RENOUNCE dungeon"
    help = (
        "With the house rule convictions: spends your Conviction point, in town, on an ordeal of "
        f"{FACING_DREAD.rounds} rounds. Bear it, and you lose your Dread of that dungeon."
    )
    example = "RENOUNCE Scabbard"
    needs_town = True
    house_rules = ("convictions",)

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        require(view.settings, cls.verb, *cls.house_rules)
        if not view.fighter.marks.dreads:
            raise Refused(f"{view.name} dreads no dungeon. To change other Convictions, send CONVICTIONS.")
        return cls(words.name(view.fighter.marks.dreads, "dreaded dungeon"))

    def perform(self, party: Party, fighter: Fighter) -> None:
        self._check(party.adventure, fighter)
        if not points_left(fighter):
            raise Impossible(phrase("no-point-left"))
        party.mark(fighter, points_spent=fighter.marks.points_spent + 1)
        with party.table.because():
            if endures(party, fighter, FACING_DREAD):
                lose_dread(party, fighter, self.dungeon)

    def foresee(self, outlook: Outlook) -> None:
        fighter = outlook.fighter
        self._check(outlook.adventure, fighter)
        dreads = tuple(each for each in fighter.marks.dreads if each != self.dungeon)
        fighter.marks, outlook.exact = replace(fighter.marks, dreads=dreads), False

    def _check(self, adventure: Adventure, fighter: Fighter) -> None:
        town_of(adventure, fighter)
        if self.dungeon not in fighter.marks.dreads:
            raise Impossible(phrase("no-dread", name=fighter.name, dungeon=self.dungeon))
