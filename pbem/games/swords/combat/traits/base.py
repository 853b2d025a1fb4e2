"""What foes do besides attack. A fight calls each trait at its set moments, and names no monster."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from pbem.engine.phrases import phrase
from pbem.games.swords.content.abilities import Power, Regenerates
from pbem.games.swords.content.schema import Attack
from pbem.games.swords.rules.party import Ally
from pbem.games.swords.rules.rolling import hidden_chance
from pbem.games.swords.state import Fighter

if TYPE_CHECKING:
    from pbem.games.swords.combat.fight import Fight
    from pbem.games.swords.combat.monsters import Monster

P = TypeVar("P", bound=Power)


class Trait(Generic[P]):
    """One ability of one foe, for the length of one fight."""

    def __init__(self, fight: Fight, foe: Monster, ability: P) -> None:
        self.fight, self.party, self.foe, self.ability = fight, fight.party, foe, ability

    # The moments

    def ready(self) -> None:
        """As the foe takes the field, before anyone has done anything."""

    def sighted(self) -> None:
        """As the fight opens, before even a free attack."""

    def begin(self) -> None:
        """Before the first round."""

    def armour(self) -> int:
        """What it adds to the foe's armour just now."""
        return 0

    def acts(self) -> bool:
        """On the foe's turn. True if this took the place of its attacks."""
        return False

    def diverts(self, fighter: Fighter) -> bool:
        """On a fighter's turn. True if this took the place of his attack."""
        return False

    def landed(self, target: Fighter | Ally, hits: Sequence[Attack]) -> None:
        """After the foe's attacks on its turn, with those that hit, if any did."""

    def slain(self, by: str) -> None:
        """As the foe dies, by whatever means. This and the next two are each called in a `because` block."""

    def struck(self, *, flat: bool) -> None:
        """After a weapon has hurt the foe, perhaps to death."""

    def missed(self, attacker: Fighter | Ally) -> None:
        """After a weapon has missed it."""

    def end_round(self) -> None:
        """Whether or not the foe lives."""

    def end(self) -> None:
        """After the fight, however it went."""

    # What traits share

    @property
    def caught_out(self) -> bool:
        return self.fight.surprised == "foes" and self.fight.round <= 1

    @property
    def aware_and_free(self) -> bool:
        return not (self.caught_out or self.foe.hampered)

    @property
    def holds_the_field(self) -> bool:
        return self.foe.alive and not self.fight.won

    def chance(self, in_six: int) -> bool:
        return hidden_chance(self.party.table, "ability", in_six, self.foe.label)

    def tell(self, deed: str, /, **facts: int | str) -> None:
        self.party.witness(phrase(deed, foe=self.foe.kind.name, **facts))


class Regenerating(Trait[Regenerates]):
    def end_round(self) -> None:
        if self.foe.alive and not self.foe.fires:
            self.foe.wounds = max(0, self.foe.wounds - self.ability.points)
