"""Foes as they stand in one fight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pbem.engine.events import REFEREE
from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount
from pbem.games.swords.state import Bands

if TYPE_CHECKING:
    from pbem.games.swords.combat.traits.base import Trait


@dataclass(slots=True)
class Fire:
    harm: Amount
    rounds: int
    player: str
    """Whose dice it burns by."""


@dataclass(slots=True, eq=False)
class Monster:
    kind: Foe
    label: str
    """`goblin 2`, as rolls name it."""
    hit_points: int
    """The referee's secret. Fighters choose by `kind` and `wounds`, which they can see."""
    wounds: int = 0
    fires: dict[tuple[str, str, int], Fire] = field(default_factory=dict)
    """By the sword that lit each."""
    traits: Sequence[Trait[Any]] = ()
    pack: list[str] = field(default_factory=list)
    """The things that it carries."""
    hampered: bool = False
    """It is not free to guard itself."""
    gawping: bool = False
    """It loses its next turn."""

    @property
    def armour(self) -> int:
        return self.kind.armour + sum(trait.armour() for trait in self.traits)

    @property
    def cause(self) -> Phrase:
        """What its victims fall to: `an ogre`."""
        return phrase("one-foe", foe=self.kind.name)

    @property
    def alive(self) -> bool:
        return self.wounds < self.hit_points


def raise_monsters(table: SwordsTable, bands: Bands) -> list[Monster]:
    monsters = []
    for band in bands:
        kind = table.world.adventure.foes[band.foe]
        for number in range(1, band.count + 1):
            label = f"{kind.name} {number}" if band.count > 1 else kind.name
            hit_points = roll_amount(table, REFEREE, "hit-points", kind.hit_points, label)
            monsters.append(Monster(kind, label, max(1, hit_points)))
    return monsters


def doubled_mean(amount: Amount) -> int:
    """Twice the mean, which is a whole number."""
    return max(2, amount.least + amount.most)


def menace(kind: Foe) -> int:
    """How much a foe's attacks hurt, for ranking foes."""
    return max(1, sum(doubled_mean(attack.damage) for attack in kind.attacks))
