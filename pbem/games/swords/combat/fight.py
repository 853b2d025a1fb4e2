"""One fight, round by round."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pbem.engine.dice import Rolled
from pbem.engine.events import REFEREE
from pbem.engine.phrases import phrase
from pbem.games.swords.combat.attacks import ally_attacks, attack, burn, kindle
from pbem.games.swords.combat.blows import foe_attacks
from pbem.games.swords.combat.gear import swords_free
from pbem.games.swords.combat.holds import Holds
from pbem.games.swords.combat.judging import size_up
from pbem.games.swords.combat.monsters import Monster, raise_monsters
from pbem.games.swords.combat.openings import open_fight
from pbem.games.swords.combat.tactics import Allotment, split_swords
from pbem.games.swords.combat.traits import TRAITS
from pbem.games.swords.combat.traits.afflicting import cut_at_friends
from pbem.games.swords.combat.traits.base import Trait
from pbem.games.swords.events.fights import FightBegan, FightEnded, Result, Side
from pbem.games.swords.rules.arms import drink
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import merged
from pbem.games.swords.state import Band, Bands, Fighter, bands_phrase

MOST_ROUNDS = 30
FIGHTERS_MOVE = 12
FEARLESS = 12


class Fight:
    def __init__(
        self, party: Party, bands: Bands, ordered: Sequence[Allotment] = (), *, unwilling: bool = False
    ) -> None:
        """`ordered` is the leader's split. An `unwilling` party withdraws as soon as it can act."""
        self.party = party
        self.foes: list[Monster] = []
        self.traits: list[Trait[Any]] = []
        """Of all the foes, living or dead."""
        self.holds = Holds()
        self.round, party.fallen = 0, 0
        self.surprised: Side = "neither"
        self._bands, self._ordered, self.unwilling = bands, ordered, unwilling
        self._leader = party.leader
        self._as_they_came = [copy(member) for member in party.members]
        self._ended: Result | None = None
        self._morale_checks = 0
        self._rout: list[Rolled] = []
        """The check of morale that the foes failed."""
        self._field(raise_monsters(party.table, bands))

    @property
    def won(self) -> bool:
        return self._ended in ("slain", "fled")

    @cached_property
    def hard(self) -> bool:
        return size_up(self.party.table, self._as_they_came, self._bands).hard

    @property
    def standing(self) -> list[Monster]:
        return [foe for foe in self.foes if foe.alive]

    @property
    def survivors(self) -> Bands:
        """The foes that hold the field."""
        return () if self._ended == "fled" else merged([Band(foe.kind.name, 1) for foe in self.standing])

    def run(self, surprised: Side = "neither") -> Result:
        party = self.party
        if party.activity in (None, "rest"):
            party.activity = "fight"
        party.emit(FightBegan(party.names, bands_phrase(party.adventure, self._bands)))
        self.surprised = surprised
        for trait in self.traits:
            trait.sighted()
        for trait in self.traits:
            trait.begin()
        open_fight(self)
        self._is_over()  # A free round may have settled it.
        while not self._ended:
            self.round += 1
            if self.round == 1 and surprised != "neither":
                self._play_round(["foes" if surprised == "party" else "party"])
            else:
                self._play_round(self._initiative())
        with party.table.because(*self._rout):
            party.emit(FightEnded(self._ended, max(1, self.round)))
        for trait in tuple(self.traits):
            trait.end()
        # Traits refer back to the fight, and would keep the whole turn's events until the next collection.
        self.traits = []
        for foe in self.foes:
            foe.traits = ()
        return self._ended

    def reinforce(self, band: Band) -> list[Monster]:
        recruits = raise_monsters(self.party.table, (band,))
        for number, recruit in enumerate(recruits, len(self.foes) + 1):
            recruit.label = f"{recruit.kind.name} {number}"
        self._field(recruits)
        return recruits

    def act(self, fighter: Fighter) -> None:
        """One fighter's turn."""
        party, foes = self.party, self.standing
        if foes and (held_by := self.holds.on(fighter)):
            self.holds.pass_turn(fighter)
            if held_by.treacherous:
                cut_at_friends(party, fighter, held_by)
            return
        if not (foes and self._is_able(fighter)) or any(trait.diverts(fighter) for trait in self.traits):
            return
        kindle(self, fighter)
        swords, ordered = self._swords(fighter), self._ordered if fighter is self._leader else ()
        attacker = fighter if swords == fighter.swd else replace(fighter, swd=swords)
        for foe, share in split_swords(party.adventure, attacker, foes, ordered):
            if self._is_able(fighter):  # What he did to the last target may have undone him.
                attack(self, fighter, foe, share)

    def _field(self, foes: list[Monster]) -> None:
        self.foes += foes
        for foe in foes:
            abilities = (each for each in foe.kind.abilities if type(each) in TRAITS)
            foe.traits = [TRAITS[type(each)](self, foe, each) for each in abilities]
            self.traits += foe.traits
            for trait in foe.traits:
                trait.ready()

    def _is_able(self, fighter: Fighter) -> bool:
        return fighter.swd > 0 and fighter.name not in self.party.idlers and not self.holds.on(fighter)

    def _swords(self, fighter: Fighter) -> int:
        kinds = (foe.kind for foe in self.foes if foe.alive)
        return swords_free(self.party.adventure, fighter, self.party.table.campaign.settings, kinds)

    def _initiative(self) -> list[Side]:
        while True:
            ours = self.party.roll("initiative", (6,), self._leader.name).total
            theirs = self.party.roll("initiative", (6,), "the foe").total
            if ours != theirs:
                return ["party", "foes"] if ours > theirs else ["foes", "party"]

    def _play_round(self, sides: Sequence[Side]) -> None:
        for side in sides:
            if side == "party":
                self._party_acts()
            else:
                self._foes_act()
            if self._is_over():
                return
        for trait in self.traits:
            trait.end_round()
        for foe in self.standing:
            burn(self, foe)
        if not self._is_over() and self.round >= MOST_ROUNDS:
            self._ended = "stalemate"

    def _party_acts(self) -> None:
        party = self.party
        for fighter in party.members:
            if fighter.swd <= fighter.drink_at and fighter.goods.potions and not self.holds.on(fighter):
                drink(party, fighter)
        sickened = self.traits and party.wants_bath
        if self.unwilling or sickened or any(fighter.swd <= fighter.retreat_at for fighter in party.members):
            self._withdraw()
            return
        for fighter in party.members:
            self.act(fighter)
        for ally in party.allies:
            if ally in party.allies:
                ally_attacks(self, ally)

    def _foes_act(self) -> None:
        for foe in self.standing:
            if foe.gawping:
                foe.gawping = False
            elif self.party.members and not any(trait.acts() for trait in foe.traits):
                for fighter, bonuses in foe_attacks(self.party, foe, self.holds):
                    if foe.alive and self._is_able(fighter):
                        attack(self, fighter, foe, range(self._swords(fighter)), bonuses)

    def _withdraw(self) -> None:
        for fighter in filter(self.holds.on, self.party.members):
            self.holds.free(fighter)
            self.party.witness(phrase("came-round", name=fighter.name))
        for foe in self.standing:
            if foe.kind.move >= FIGHTERS_MOVE:
                foe_attacks(self.party, foe, self.holds, parting=True)
        self._ended, self.party.shaken = "withdrew", True

    def _is_over(self) -> bool:
        if not self._ended:
            if not self.party.members:
                self._ended = "lost"
            elif not (standing := self.standing):
                self._ended = "slain"
            elif self._breaks(standing):
                self._ended = "fled"
        return self._ended is not None

    def _breaks(self, standing: list[Monster]) -> bool:
        """Check morale at the first death and at half strength: for a lone foe, half its hit points."""
        if len(self.foes) == 1:
            due = int(2 * standing[0].wounds >= standing[0].hit_points)
        else:
            due = (len(standing) < len(self.foes)) + (2 * len(standing) <= len(self.foes))
        if due <= self._morale_checks:
            return False
        self._morale_checks = due
        boldest = max(standing, key=lambda foe: foe.kind.morale).kind
        if boldest.morale >= FEARLESS:
            return False
        # A shown roll would tell the party when a lone foe is down to half.
        roll = self.party.table.roll(
            REFEREE, "morale", (6, 6), actor=boldest.name, against=boldest.morale, under=True
        )
        self._rout = [] if roll.success else [roll]
        return not roll.success
