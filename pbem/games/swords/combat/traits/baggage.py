"""What foes bring to a fight, and what the winners take from it."""

from pbem.engine.events import REFEREE
from pbem.games.swords.combat.blows import pick_target, strike
from pbem.games.swords.combat.traits.base import Trait
from pbem.games.swords.content.abilities import Carries, Quiver, Wields
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.content.schema import Attack
from pbem.games.swords.rules.rolling import hidden_pick, roll_amount, roll_test
from pbem.games.swords.rules.treasure import take_treasure


class Carrying(Trait[Carries]):
    def ready(self) -> None:
        count = roll_amount(self.party.table, REFEREE, "ability", self.ability.count, self.foe.label)
        self.foe.pack += [self.ability.thing] * count

    def end(self) -> None:
        # The first of a foe's `carries` hands over its whole pack, so that it is told as one find.
        if self.foe.pack and not self.foe.alive and self.fight.won:
            take_treasure(self.party, Treasure(things=tuple(self.foe.pack)))
            self.foe.pack.clear()


class Shooting(Trait[Quiver]):
    def ready(self) -> None:
        self._left = roll_amount(self.party.table, REFEREE, "ability", self.ability.count, self.foe.label)

    def end_round(self) -> None:
        if self._left and self.foe.alive and self.party.members and not self.caught_out:
            self._left -= 1
            self.tell("arrow-fired")
            with self.party.table.because():
                target = pick_target(self.party, self.foe)
                strike(self.party, self.foe, Attack("arrow", self.ability.damage), target)

    def end(self) -> None:
        party, thing = self.party, self.ability.tamed
        if thing and not self.foe.alive and self.fight.won:
            with party.table.because() as tests:
                tamed = sum(
                    roll_test(party.table, party.leader, "taming an arrow") for _ in range(self._left)
                )
            with party.table.because(*(test for test in tests if test.success)):
                take_treasure(party, Treasure(things=(thing,) * tamed))


class Wielding(Trait[Wields]):
    def begin(self) -> None:
        if weapons := self.ability.weapons:
            with self.party.table.because():
                weapon = hidden_pick(self.party.table, "ability", weapons, self.foe.label)
                self.tell("weapon-waved", weapon=weapon)
