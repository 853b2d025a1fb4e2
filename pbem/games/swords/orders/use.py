from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.centerra.routine import fall_asleep
from pbem.games.swords.combat.meeting import meet
from pbem.games.swords.content.parts import Outcome
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.orders.drink import Drink
from pbem.games.swords.orders.kinds import Chore
from pbem.games.swords.orders.naming import read_wares
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.market import POTION, Ware
from pbem.games.swords.rules.outcomes import befall
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View


class Use(Chore, frozen=True):
    ware: Ware

    verb = "USE"
    syntax = "USE thing"
    help = "Uses up a thing that you carry. Your sheet says which have a use."
    example = "USE troll salve"
    phrasings = "USE {ware} <- (apply|try [out]|activate|try using|look through) {ware}"
    talk = "use (force|caution|less|it|your)"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        count, ware = read_wares(words, (), view.things)
        if count > 1 or not (ware.kind == "thing" or ware == POTION):
            raise Refused("USE takes one potion, or one thing from your sheet. Torches are lit as needed.")
        return cls(ware)

    def text(self) -> str:
        return f"USE {self.ware.name or 'potion'}"

    def perform(self, party: Party, fighter: Fighter) -> None:
        if self.ware == POTION:
            Drink().perform(party, fighter)
            return
        if self._is_sleep(party.adventure, fighter):
            fall_asleep(party, fighter, self.ware.name)
            return
        outcome, name = self._outcome(party.adventure, fighter), self.ware.name
        party.use_up(fighter, name, phrase("used", name=fighter.name, thing=name))
        with party.table.because() as dice:
            foes = befall(party, fighter, outcome, f"the {name}")
        if foes:
            meet(party, foes, wandering=True, dice=dice)

    def foresee(self, outlook: Outlook) -> None:
        if self.ware == POTION:
            Drink().foresee(outlook)
        elif self._is_sleep(outlook.adventure, outlook.fighter):
            raise Impossible(phrase("sleep-alone"))
        else:
            self._outcome(outlook.adventure, outlook.fighter)
            outlook.fighter.spend(self.ware.goods())

    def _is_sleep(self, adventure: Adventure, fighter: Fighter) -> bool:
        return self.ware.name in fighter.goods.things and adventure.things[self.ware.name].charm == "sleep"

    def _outcome(self, adventure: Adventure, fighter: Fighter) -> Outcome:
        if self.ware.name not in fighter.goods.things:
            raise Impossible(phrase("not-held", thing=self.ware.name))
        thing = adventure.things[self.ware.name]
        if thing.use:
            return thing.use
        if thing.gear or thing.charm != "none":
            raise Impossible(phrase("needs-no-order", thing=thing.name))
        raise Impossible(phrase("no-use", thing=self.ware.name))
