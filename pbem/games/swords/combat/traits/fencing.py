"""The abilities of a swordsman, living or otherwise: guard, free attacks, a helmet, and new recruits."""

from pbem.engine.phrases import phrase
from pbem.games.swords.combat.attacks import fell
from pbem.games.swords.combat.blows import FREE_ATTACK, strike
from pbem.games.swords.combat.traits.base import Trait
from pbem.games.swords.content.abilities import Guarded, Helmeted, Raises, Ripostes
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Ally
from pbem.games.swords.rules.rolling import roll_test
from pbem.games.swords.state import Band, Fighter


class Guarding(Trait[Guarded]):
    def armour(self) -> int:
        return self.ability.armour if self.aware_and_free else 0


class Riposting(Trait[Ripostes]):
    def missed(self, attacker: Fighter | Ally) -> None:
        if self.aware_and_free and self.foe.kind.blows:
            self.tell("riposte")
            strike(self.party, self.foe, self.foe.kind.blows[0], attacker, bonuses=FREE_ATTACK)


class Unhelming(Trait[Helmeted]):
    _bloodied = False
    _pulled_in = -1
    """The last round in which someone tried the hilt. There is room for one hand on it."""

    def struck(self, *, flat: bool) -> None:
        foe = self.foe
        newly_bloodied = not self._bloodied and 2 * foe.wounds >= foe.hit_points
        self._bloodied |= newly_bloodied
        if foe.alive and not foe.hampered and (flat or newly_bloodied) and self.chance(3):
            foe.hampered = True
            self.tell("helmet-lost")

    def acts(self) -> bool:
        if not self.foe.hampered:
            return False
        with self.party.table.because():
            if self.chance(3):
                self.foe.hampered = False
                self.tell("helmet-regained")
        return True

    def diverts(self, fighter: Fighter) -> bool:
        if not (self.foe.alive and self.foe.hampered) or self._pulled_in == self.fight.round:
            return False
        self._pulled_in = self.fight.round
        with self.party.table.because():
            if roll_test(self.party.table, fighter, "the bare hilt"):
                sword = Goods(swords=(self.ability.yields,))
                self.party.witness(phrase("hilt-pulled", name=fighter.name))
                fell(self.fight, self.foe, fighter.name)
                self.party.emit(TreasureFound((fighter.name,), sword, (sword,)))
        return True


class Raising(Trait[Raises]):
    _rounds = 0

    def acts(self) -> bool:
        if not self._can_raise:
            self._rounds = 0
            return False
        self._rounds += 1
        if self._rounds == self.ability.rounds:
            self._raise()
        return True

    def end(self) -> None:
        """Left with the dead, it has all the time that it needs."""
        while self.holds_the_field and self._can_raise:
            self._raise()

    @property
    def _can_raise(self) -> bool:
        return self.party.fallen > 0 and self.ability.blade in self.foe.pack

    def _raise(self) -> None:
        self._rounds = 0
        self.party.fallen -= 1
        self.foe.pack.remove(self.ability.blade)
        self.tell("dead-raised", recruit=self.ability.foe)
        for recruit in self.fight.reinforce(Band(self.ability.foe, 1)):
            recruit.pack.clear()
