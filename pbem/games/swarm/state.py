"""A hero's sheet, the world, and what one player knows of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from msgspec import Struct, field

from pbem.engine.text import fold
from pbem.games.refereed.sheets import MAX_GOLD, Sheet, SheetMade, SheetView
from pbem.games.swarm.lists import ATTRIBUTES, CLASSES, Gear, Trait

STARTING_BOOTS = 6


class Hero(Sheet, kw_only=True):
    class_: str
    mallet: int
    key: int
    runes: int
    coronet: int
    max_star: int
    wounds: int = 0
    shield: int = 0
    melee_bonus: int = 0
    unladen_boots: int = STARTING_BOOTS
    encumbrance: int = 0
    level: int = 1
    languages: int = 0
    """His rank in Languages."""
    sage_points_spent: int = 0
    traits: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()

    numbers: ClassVar[Mapping[str, tuple[int, int]]] = dict.fromkeys(ATTRIBUTES, (0, 10)) | {
        "star": (-99, 99),
        "max_star": (1, 99),
        "shield": (0, 10),
        "melee_shield": (0, 20),
        "boots": (0, 99),
        "encumbrance": (0, 99),
        "gold": (0, MAX_GOLD),
        "level": (1, 99),
        "languages": (0, 10),
        "sage_points": (0, 99),
    }
    labels: ClassVar[Mapping[str, tuple[str, ...]]] = {"class": tuple(CLASSES)}
    lists = ("gear", "traits", "wants", "needs")
    health = "star"

    @property
    def star(self) -> int:
        return self.max_star - self.wounds

    @star.setter
    def star(self, star: int) -> None:
        self.wounds = self.max_star - star

    @property
    def melee_shield(self) -> int:
        return self.shield + self.melee_bonus

    @melee_shield.setter
    def melee_shield(self, total: int) -> None:
        self.melee_bonus = total - self.shield

    @property
    def boots(self) -> int:
        return max(0, self.unladen_boots - self.encumbrance)

    @boots.setter
    def boots(self, boots: int) -> None:
        self.unladen_boots = boots + self.encumbrance

    @property
    def max_sage_points(self) -> int:
        return self.level if self.class_ == "sage" else 0

    @property
    def sage_points(self) -> int:
        return max(0, self.max_sage_points - self.sage_points_spent)

    @sage_points.setter
    def sage_points(self, points: int) -> None:
        self.sage_points_spent = self.max_sage_points - points

    @property
    def condition(self) -> str:
        return "at risk of death" if self.star < 0 else "defeated" if self.star == 0 else "standing"

    def introduction(self) -> str:
        scores = ", ".join(f"{key.title()} {self.read(key)}" for key in ATTRIBUTES)
        return f"{self.name} is a {self.class_} with {scores}."

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"condition": self.condition}

    def raised_by(self, world: "World", key: str, entry: str) -> Mapping[str, int]:
        known: Mapping[str, Mapping[str, Gear]] = {"gear": world.gear, "traits": world.traits}
        found = known.get(key, {}).get(fold(entry))
        return found.raises if found else {}


class World(Struct):
    """Traits and gear are kept by their folded names."""

    traits: dict[str, Trait]
    gear: dict[str, Gear]
    sheets: dict[str, Hero] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class View(SheetView[Hero]):
    traits: Mapping[str, Trait]
    barred: Sequence[str]
    sage_traits: int


class HeroMade(SheetMade):
    hero: Hero

    @property
    def made(self) -> Hero:
        return self.hero
