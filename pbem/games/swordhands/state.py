"""The circuit, and what one player knows of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct, field

from pbem.engine.state import Campaign
from pbem.engine.text import fold
from pbem.games.refereed.sheets import SheetMade, SheetView
from pbem.games.swordhands.houses import House
from pbem.games.swordhands.swordhand import Swordhand


class Challenge(Struct):
    challenger: str
    rival: str
    turn: int
    accepted: bool = False

    @property
    def pair(self) -> tuple[str, str]:
        return self.challenger, self.rival

    def other(self, name: str) -> str:
        return self.rival if name == self.challenger else self.challenger


class Circuit(Struct):
    houses: dict[str, House]
    """By their folded names."""
    sheets: dict[str, Swordhand] = field(default_factory=dict)
    ladder: list[str] = field(default_factory=list)
    """Everyone who was ever made, from the top down."""
    challenges: list[Challenge] = field(default_factory=list)


class Rung(NamedTuple):
    """What everyone knows of a swordhand."""

    place: int
    name: str
    house: str
    level: int
    wins: int
    losses: int
    draws: int


def ladder_of(campaign: Campaign[Circuit]) -> list[Rung]:
    living = [
        campaign.world.sheets[name] for name in campaign.world.ladder if campaign.characters[name].alive
    ]
    return [
        Rung(place, s.name, s.house, s.level, s.wins, s.losses, s.draws) for place, s in enumerate(living, 1)
    ]


@dataclass(frozen=True, slots=True)
class View(SheetView[Swordhand]):
    ladder: Sequence[Rung]
    challenges: Sequence[Challenge]
    """Only those that he has made or been sent."""
    houses: Mapping[str, House]
    days: int
    wins_per_level: int

    def awaiting_answer(self) -> list[str]:
        """Those whose challenges he has yet to answer."""
        name = self.living().name
        return [c.challenger for c in self.challenges if c.rival == name and not c.accepted]

    def booked(self) -> list[str]:
        """Those with whom a duel is agreed, soonest first."""
        return [c.other(self.living().name) for c in self.challenges if c.accepted]


class SwordhandMade(SheetMade):
    swordhand: Swordhand
    house: House

    @property
    def made(self) -> Swordhand:
        return self.swordhand

    def apply(self, campaign: Campaign[Circuit]) -> None:
        super().apply(campaign)
        campaign.world.ladder.append(self.swordhand.name)
        campaign.world.houses.setdefault(fold(self.house.name), self.house)
