"""Abilities that fill the air: stench, vomit and breath."""

from pbem.engine.dice import Modifier
from pbem.engine.events import REFEREE
from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.changes import Change
from pbem.games.swords.combat.blows import hurt_ally, pick_target
from pbem.games.swords.combat.traits.base import P, Trait
from pbem.games.swords.content.abilities import Breathes, Stench, Vomits
from pbem.games.swords.events.fights import ReserveChanged
from pbem.games.swords.rules.arms import wound
from pbem.games.swords.rules.party import Ally, Party
from pbem.games.swords.rules.rolling import roll_amount, roll_save
from pbem.games.swords.state import Fighter, Reserve


class Stinking(Trait[Stench]):
    """However many of them there are, and living or dead, there is one smell."""

    retching: tuple[str, ...] = ()

    def begin(self) -> None:
        fight, party = self.fight, self.party
        first = next(trait for trait in fight.traits if isinstance(trait, Stinking))
        if first is not self or fight.surprised == "foes":
            return
        with party.table.because() as saves:
            prepared = [fighter for fighter in party.members if roll_save(party.table, fighter, "the stench")]
        self.retching = tuple(member.name for member in party.members if member not in prepared)
        for save in saves:
            if not save.success:
                with party.table.because(save):
                    party.witness(phrase("retching", name=save.actor))
        for fighter in () if fight.unwilling else prepared:
            fight.act(fighter)

    def diverts(self, fighter: Fighter) -> bool:
        return fighter.name in self.retching

    def end_round(self) -> None:
        sick = [member for member in self.party.members if member.name in self.retching]
        self.retching = tuple(
            each.name for each in sick if not roll_save(self.party.table, each, "the stench")
        )


class _Drawing(Trait[P]):
    """It uses something up. Foes have no life between fights, so that is kept by their label and place."""

    def ready(self) -> None:
        self._key = f"{self.foe.label} {self.ability.__struct_config__.tag} at {self.party.leader.spot}"

    def end(self) -> None:
        if not self.holds_the_field and self._key in self.party.table.world.reserves:
            self.party.table.emit(ReserveChanged(self._key))

    @property
    def reserve(self) -> Reserve:
        return self.party.table.world.reserves.get(self._key) or Reserve()

    def spend(self, spent: int) -> None:
        self.party.table.emit(ReserveChanged(self._key, Reserve(spent, self.party.table.day)))


class Vomiting(_Drawing[Vomits]):
    def acts(self) -> bool:
        if not self._full:
            return False
        with self.party.table.because():
            self._spew([pick_target(self.party, self.foe)], phrase("vomited", foe=self.foe.kind.name))
        return True

    def struck(self, *, flat: bool) -> None:
        if self._full and not self.foe.alive and not flat:
            self._spew([*self.party.members, *self.party.allies], phrase("sprayed", foe=self.foe.kind.name))

    def end(self) -> None:
        super().end()
        if self.party.wants_bath:
            self.party.turn_back()

    @property
    def _full(self) -> bool:
        return self.reserve.day != self.party.table.day

    def _spew(self, victims: list[Fighter | Ally], how: Phrase) -> None:
        self.spend(1)
        self.party.witness(how)
        for victim in victims:
            with self.party.table.then():
                if isinstance(victim, Fighter):
                    self._splash(victim)
                elif victim in self.party.allies:
                    harm = self._harm(victim.employer, victim.hireling.name)
                    hurt_ally(self.party, victim, harm, self.foe.cause)

    def _harm(self, owner: Fighter, target: str) -> int:
        return roll_amount(self.party.table, owner.player, "harm", self.ability.harm, self.foe.label, target)

    def _splash(self, fighter: Fighter) -> None:
        party, harm, disgust = self.party, self._harm(fighter, fighter.name), fighter.marks.disgust
        if party.table.campaign.settings.get("convictions"):
            harm //= 2 if roll_save(party.table, fighter, "the vomit") else 1
            self._sicken(fighter, disgust + harm, grossed_out=disgust + harm >= fighter.max_swd)
        else:
            with party.table.because():  # This save does nothing to the harm.
                bonus = [Modifier("bonus", self.ability.save)]
                saved = roll_save(party.table, fighter, "the vomit", bonuses=bonus)
                self._sicken(fighter, disgust, grossed_out=not saved)
        _scald(party, fighter, harm, self.foe.cause)

    def _sicken(self, fighter: Fighter, disgust: int, *, grossed_out: bool) -> None:
        newly = grossed_out and not fighter.marks.grossed_out
        told = phrase("grossed-out", name=fighter.name) if newly else ""
        if newly or disgust != fighter.marks.disgust:
            self.party.mark(fighter, told, disgust=disgust, grossed_out=newly or fighter.marks.grossed_out)


class Breathing(_Drawing[Breathes]):
    """As a B/X dragon, it opens with its breath, and afterwards uses it half the time."""

    _opened = False

    def acts(self) -> bool:
        party, table, ability = self.party, self.party.table, self.ability
        spent, day = self.reserve.spent, self.reserve.day
        if spent >= ability.store and table.day >= day + ability.refill_days:
            spent = 0
        with table.because():
            if spent >= ability.store or (self._opened and not self.chance(3)):
                return False
            self._opened = True
            shed = min(
                ability.store - spent, roll_amount(table, REFEREE, "ability", ability.sheds, self.foe.label)
            )
            self.spend(spent + shed)
            self.tell("breathed", count=shed, shed=ability.of)
        harm, cause = self.foe.hit_points - self.foe.wounds, self.foe.cause
        for ally in party.allies:
            hurt_ally(party, ally, harm // 2, cause)
        for fighter in party.members:
            with table.because():
                _scald(party, fighter, harm // 2 if roll_save(table, fighter, "the breath") else harm, cause)
        return True


def _scald(party: Party, fighter: Fighter, harm: int, cause: Phrase) -> None:
    spared = fighter.swd == fighter.max_swd and party.table.campaign.has(Change.SAVES_SPARE)
    wound(party, fighter, harm, cause, can_kill=not spared)
