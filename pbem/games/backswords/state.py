"""A rogue's sheet, the world, and what one player knows of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct, field

from pbem.engine.dice import Dice
from pbem.games.backswords.lists import CLASSES, ClassList
from pbem.games.refereed.sheets import MAX_GOLD, Sheet, SheetMade, SheetView

ATTRIBUTES = ("heart", "stomach", "arm", "tongue", "mind", "eye")
BEST_SCORE = 18


class Rogue(Sheet, kw_only=True):
    class_: str
    heart: int
    stomach: int
    arm: int
    tongue: int
    mind: int
    eye: int
    wounds: int = 0
    fortune_ruled: int = 0
    """What rulings have added to the Fortune that his attributes give."""
    combat_rating_ruled: int = 0
    bene: int = 0
    dots: int = 0
    skills: tuple[str, ...] = ()
    choices: tuple[tuple[str, ...], ...] = ()
    """Starting equipment that he has yet to choose between."""

    numbers: ClassVar[Mapping[str, tuple[int, int]]] = dict.fromkeys(ATTRIBUTES, (1, 30)) | {
        "stamina": (0, 99),
        "fortune": (0, 99),
        "combat_rating": (0, 99),
        "bene": (0, 999),
        "dots": (0, 999),
        "gold": (0, MAX_GOLD),
    }
    labels: ClassVar[Mapping[str, tuple[str, ...]]] = {"class": CLASSES}
    lists = ("gear", "skills")
    health = "stamina"

    @property
    def max_stamina(self) -> int:
        return self.stomach

    @property
    def stamina(self) -> int:
        return max(0, self.stomach - self.wounds)

    @stamina.setter
    def stamina(self, stamina: int) -> None:
        self.wounds = self.stomach - stamina

    @property
    def fortune(self) -> int:
        scores: list[int] = [self.read(attribute) for attribute in ATTRIBUTES]
        return 10 + sum((score < 10) - (score > 10) for score in scores) + self.fortune_ruled

    @fortune.setter
    def fortune(self, fortune: int) -> None:
        self.fortune_ruled += fortune - self.fortune

    @property
    def combat_rating(self) -> int:
        return max(0, self.heart - 10) + max(0, self.arm - 10) + self.combat_rating_ruled

    @combat_rating.setter
    def combat_rating(self, rating: int) -> None:
        self.combat_rating_ruled += rating - self.combat_rating

    def introduction(self) -> str:
        scores = ", ".join(f"{key.title()} {self.read(key)}" for key in ATTRIBUTES)
        return f"{self.name}, {self.class_}, has {scores}."


class World(Struct):
    classes: dict[str, ClassList] = field(default_factory=dict)
    sheets: dict[str, Rogue] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class View(SheetView[Rogue]):
    classes: Mapping[str, ClassList]
    barred: Sequence[str]
    test_dice: Dice
    attribute_dots: int
    skill_dots: int


class RogueMade(SheetMade):
    rogue: Rogue

    @property
    def made(self) -> Rogue:
        return self.rogue
