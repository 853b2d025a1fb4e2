"""A swordhand's sheet, and the numbers that follow from it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pbem.engine.causes import roll_before
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.text import plural
from pbem.games.refereed.sheets import MAX_GOLD, Sheet, player_of
from pbem.games.swordhands import tables
from pbem.games.swordhands.tables import ABILITIES, ALIGNMENTS, ARMOURS, LEVELS, SAVES, WEAPONS, modifier


class Swordhand(Sheet, kw_only=True):
    house: str
    alignment: str
    strength: int
    agility: int
    stamina: int
    personality: int
    intelligence: int
    luck: int
    lucky_weapon: str
    lucky_bonus: int
    """His Luck modifier when he was made, which holds for life."""
    weapon: str
    armour: str
    hit_dice: tuple[int, ...]
    languages: tuple[str, ...]
    level: int = 1
    wounds: int = 0
    hp_ruled: int = 0
    """What rulings have added to the hit points that his dice give."""
    ac_ruled: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    wins_this_level: int = 0
    yield_at: int = 0
    deed: str = ""

    numbers: ClassVar[Mapping[str, tuple[int, int]]] = (
        dict.fromkeys(ABILITIES, (3, 18))
        | {"level": (1, tables.TOP_LEVEL), "hp": (0, 999), "max_hp": (1, 999), "ac": (1, 40)}
        | dict.fromkeys(("wins", "losses", "draws", "wins_this_level"), (0, 99_999))
        | {"yield_at": (0, 999), "lucky_bonus": (-3, 3), "gold": (0, MAX_GOLD)}
    )
    labels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "house": (),
        "alignment": ALIGNMENTS,
        "weapon": tuple(WEAPONS),
        "lucky_weapon": tuple(WEAPONS),
        "armour": tuple(ARMOURS),
        "deed": (),
    }
    lists = ("gear", "languages")
    health = "hp"

    @property
    def rank(self) -> tables.Level:
        return LEVELS[self.level]

    @property
    def title(self) -> str:
        return self.rank.titles[ALIGNMENTS.index(self.alignment)]

    @property
    def max_hp(self) -> int:
        rolled = sum(max(1, face + modifier(self.stamina)) for face in self.hit_dice[: self.level])
        return rolled + self.hp_ruled

    @max_hp.setter
    def max_hp(self, points: int) -> None:
        self.hp_ruled += points - self.max_hp

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.wounds)

    @hp.setter
    def hp(self, points: int) -> None:
        self.wounds = self.max_hp - points

    @property
    def ac(self) -> int:
        return 10 + modifier(self.agility) + ARMOURS[self.armour].bonus + self.ac_ruled

    @ac.setter
    def ac(self, ac: int) -> None:
        self.ac_ruled += ac - self.ac

    @property
    def deed_die(self) -> int:
        """Every weapon on the circuit is a melee weapon, so the die always steps up."""
        return tables.step_up(self.rank.deed_die)

    @property
    def saves(self) -> dict[str, int]:
        """The class's bonus to each, without the ability's."""
        return dict(zip(SAVES, self.rank.saves, strict=True))

    @property
    def languages_to_choose(self) -> int:
        return max(0, 2 + max(0, modifier(self.intelligence)) - len(self.languages))

    def introduction(self) -> str:
        return (
            f"{self.name} is a {self.alignment} {self.title} of House {self.house}, "
            f"with {self.state_of_health()}, AC {self.ac} (armour: {self.armour}) "
            f"and a {self.lucky_weapon} as lucky weapon."
        )

    def state_of_health(self) -> str:
        return f"{self.hp} of {plural(self.max_hp, 'hit point')}"

    def as_json(self) -> dict[str, Any]:
        derived = {"title": self.title, "deed_die": self.deed_die, "threat": self.rank.threat}
        return super().as_json() | derived | self.saves | {"languages_to_choose": self.languages_to_choose}

    def settle(self, table: Table[Any]) -> None:
        player = player_of(table.campaign, self.name)
        while len(self.hit_dice) < self.level:
            with table.because():
                roll = table.roll(player, "hit-points", [tables.HIT_DIE], actor=self.name)
                table.emit(HitDieGained(self.name, roll.total), player)


class HitDieGained(Event):
    name: str
    face: int

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.world.sheets[self.name].hit_dice += (self.face,)

    def tell(self) -> str:
        return f"{self.name}'s new hit die shows {self.face}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return roll_before(act, place, "hit-points")
