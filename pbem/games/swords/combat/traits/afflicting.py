"""Abilities that call for a save: poison, a gaze, a spell. What each kind does is data in its record."""

from collections.abc import Sequence

from pbem.engine.dice import Rolled
from pbem.engine.events import REFEREE
from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.combat.blows import at_most_half, hurt_ally
from pbem.games.swords.combat.traits.base import Trait
from pbem.games.swords.content.abilities import AGAIN_IN_SIX, Affliction
from pbem.games.swords.content.schema import Attack
from pbem.games.swords.rules.arms import wound
from pbem.games.swords.rules.party import Ally, Party
from pbem.games.swords.rules.rolling import hidden_pick, roll_amount, roll_save
from pbem.games.swords.state import Fighter


class Afflicting(Trait[Affliction]):
    """Hirelings have so few arms that they always save, and are not worth aiming at."""

    _opened = False
    _sick: tuple[str, ...] = ()

    def sighted(self) -> None:
        if self.ability.on == "sight" and not self.caught_out and not self._shown_already:
            with self.party.table.because():
                self._loose(self._aim())

    def acts(self) -> bool:
        if self.ability.on != "turn" or not self._prey:
            return False
        with self.party.table.because():
            if self._opened and not self.chance(AGAIN_IN_SIX):
                return False
            self._opened = True
            self._loose(self._aim())
        return True

    def landed(self, target: Fighter | Ally, hits: Sequence[Attack]) -> None:
        if self.ability.on == "hit" and not set(hits).isdisjoint(self.foe.kind.carriers(self.ability)):
            self._loose([each for each in self._prey if self.ability.all or each is target])

    def slain(self, by: str) -> None:
        if self.ability.on == "death":
            self._loose([each for each in self._prey if self.ability.all or each.name == by])

    def end_round(self) -> None:
        sick, self._sick = self._sick, ()
        for fighter in self._prey if sick else ():
            if fighter.name in sick and not (save := self._save(fighter)).success:
                self._suffer(fighter, save)

    @property
    def _source(self) -> Phrase:
        return phrase("foes-ability", foe=self.foe.kind.name, ability=self.ability.name)

    @property
    def _shown_already(self) -> bool:
        """Foes of one kind are one sight to a party."""
        first = next(foe for foe in self.fight.foes if foe.kind is self.foe.kind)
        return self.ability.all and first is not self.foe

    @property
    def _prey(self) -> list[Fighter]:
        """Those to whom it could do something."""
        return [
            fighter
            for fighter in self.party.members
            if fighter.swd > 1 and (self.ability.wounds or self._would_hold(fighter))
        ]

    def _would_hold(self, fighter: Fighter) -> bool:
        return bool(self.ability.turns) and self.fight.holds.can_take(fighter)

    def _aim(self) -> list[Fighter]:
        prey = self._prey
        if self.ability.all or not prey:
            return prey
        return [hidden_pick(self.party.table, "foe-target", prey, self.foe.label)]

    def _loose(self, victims: list[Fighter]) -> None:
        if self.ability.percent == 100:
            self._strike(victims)
        elif victims:
            table, percent = self.party.table, self.ability.percent
            with table.then():
                roll = table.roll(
                    REFEREE, "ability", (100,), actor=self.foe.label, against=percent, under=True
                )
            if roll.success:
                with table.because(roll):
                    self._strike(victims)

    def _strike(self, victims: list[Fighter]) -> None:
        party, ability = self.party, self.ability
        for fighter in victims:
            if not (save := self._save(fighter)).success:
                self._suffer(fighter, save)
                continue
            with party.table.because(save):
                party.witness(phrase("saved", name=fighter.name, source=self._source))
                if ability.halved:
                    harm = self._harm(fighter, fighter.name) // 2
                    wound(party, fighter, at_most_half(fighter, harm), self._source)
        for ally in party.allies if ability.all and ability.halved else ():
            with party.table.then():
                if harm := self._harm(ally.employer, ally.hireling.name) // 2:
                    hurt_ally(party, ally, harm, self._source)

    def _save(self, fighter: Fighter) -> Rolled:
        with self.party.table.then() as rolls:
            roll_save(self.party.table, fighter, f"the {self.ability.name}")
        return rolls[0]

    def _harm(self, owner: Fighter, target: str) -> int:
        if not self.ability.wounds:
            return 0
        harm = self.ability.harm
        return max(1, roll_amount(self.party.table, owner.player, "harm", harm, self.foe.label, target))

    def _suffer(self, fighter: Fighter, save: Rolled) -> None:
        party, foe, ability, name = self.party, self.foe, self.ability, fighter.name
        with party.table.because(save):
            arms = at_most_half(fighter, self._harm(fighter, name))
            with party.table.because(save):
                party.witness(phrase("afflicted", name=name, fate=ability.told, source=self._source))
            wound(party, fighter, arms, self._source)
        if ability.feeds and foe.alive:
            foe.wounds = max(0, foe.wounds - arms)
        if ability.lingers:
            self._sick += (name,)
        if self._would_hold(fighter):
            with party.table.because(save):
                turns = roll_amount(party.table, fighter.player, "ability", ability.turns, foe.label, name)
            self.fight.holds.take(fighter, ability, turns)


def cut_at_friends(party: Party, fighter: Fighter, charm: Affliction) -> None:
    """A charmed fighter's turn. His victim is any fighter with an arm to spare, himself included."""
    friends = [member for member in party.members if member.swd > 1]
    if not (friends and charm.harm):
        return
    with party.table.because() as pick:
        victim = hidden_pick(party.table, "foe-target", friends, fighter.name)
    with party.table.because(*pick):
        harm = max(1, roll_amount(party.table, victim.player, "harm", charm.harm, fighter.name, victim.name))
        if victim is fighter:
            party.witness(phrase("cut-self", name=fighter.name))
        else:
            party.witness(phrase("cut-friend", name=fighter.name, friend=victim.name))
        wound(party, victim, at_most_half(victim, harm), phrase("charmed-sword", name=fighter.name))
