"""The circuit, and what one player knows of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct, field

from pbem.engine.state import Campaign
from pbem.engine.text import fold
from pbem.games.refereed.sheets import SheetMade, SheetView
from pbem.games.swordhands.houses import House
from pbem.games.swordhands.roster import Challenger, Style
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


class Visitor(Struct):
    """A challenger whom pbem plays, from when he calls a swordhand out until that is settled."""

    sheet: Swordhand
    entry: Challenger
    manner: str


class Acquaintance(Struct):
    """What has passed between a swordhand and a visitor, from the swordhand's side."""

    seen: int = 0
    """The turn in which he last came."""
    duels: int = 0
    last: Literal["", "won", "lost", "drew"] = ""
    fought: int = 0
    """The turn of their last duel."""


class Circuit(Struct):
    houses: dict[str, House]
    """By their folded names."""
    sheets: dict[str, Swordhand] = field(default_factory=dict)
    ladder: list[str] = field(default_factory=list)
    """Everyone who was ever made, from the top down."""
    challenges: list[Challenge] = field(default_factory=list)
    styles: dict[str, Style] = field(default_factory=dict)
    roster: dict[str, Challenger] = field(default_factory=dict)
    """Both by their folded names."""
    visitors: dict[str, Visitor] = field(default_factory=dict)
    """By the swordhand on whom each waits."""
    met: dict[str, dict[str, Acquaintance]] = field(default_factory=dict)
    """By swordhand, and then by visitor."""

    def is_visit(self, challenge: Challenge) -> bool:
        return challenge.challenger not in self.sheets

    def duellists(self, challenge: Challenge) -> tuple[Swordhand, Swordhand]:
        rival = self.sheets[challenge.rival]
        if self.is_visit(challenge):
            return self.visitors[rival.name].sheet, rival
        return self.sheets[challenge.challenger], rival

    def settle(self, challenge: Challenge) -> None:
        self.challenges.remove(challenge)
        if self.is_visit(challenge):
            del self.visitors[challenge.rival]


def stands(campaign: Campaign[Circuit], challenge: Challenge) -> bool:
    """Whether both are still on the circuit."""
    return all(campaign.characters[name].alive for name in challenge.pair if name in campaign.world.sheets)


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
    """Only those that he has made or been sent, with a visitor's last."""
    houses: Mapping[str, House]
    days: int
    wins_per_level: int
    visitor: Visitor | None
    met: Mapping[str, Acquaintance]
    reserved: Collection[str]
    """The folded names of all whom pbem may play."""

    def is_visitor(self, name: str) -> bool:
        return self.visitor is not None and self.visitor.sheet.name == name

    def awaiting_answer(self) -> list[str]:
        """Those whose challenges he has yet to answer."""
        name = self.living().name
        return [c.challenger for c in self.challenges if c.rival == name and not c.accepted]

    def foremost(self) -> list[str]:
        """Those of them whom an answer with no name may mean: the players, if there are any."""
        waiting = self.awaiting_answer()
        return [name for name in waiting if not self.is_visitor(name)] or waiting

    def booked(self) -> list[str]:
        """Those with whom a duel is agreed, soonest first. A visitor gives way to any player."""
        names = [c.other(self.living().name) for c in self.challenges if c.accepted]
        return [name for name in names if not self.is_visitor(name)] or names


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
