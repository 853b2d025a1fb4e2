"""Parties and hirelings."""

from typing import ClassVar

from msgspec.structs import replace

from pbem.engine.phrases import Told
from pbem.engine.text import listed
from pbem.games.swords.content.parts import Hireling
from pbem.games.swords.events.bases import FighterEvent, PartyEvent, State, sentence
from pbem.games.swords.phrases import say


class PartyFormed(PartyEvent):
    """These now go together, the first as leader. One name alone is a fighter by himself."""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.company = self.names if len(self.names) > 1 else ()

    def tell(self) -> str:
        leader, *followers = self.names
        return f"{leader} led a party with {listed(followers)}." if followers else f"{leader} went on alone."


class LeaderChanged(FighterEvent):
    """His FOLLOW order changed of itself. With no `leader`, he follows nobody."""

    leader: str
    why: Told

    def apply(self, campaign: State) -> None:
        _follow(campaign, self.name, self.leader)

    def tell(self) -> str:
        change = f"fell in behind {self.leader}" if self.leader else "stopped following"
        return f"{self.name} {change}, since {say(self.why)}."


class DeputyLed(PartyEvent):
    """For one turn, `names` and their `leader` follow one of `names`. A leader on leave is `left_behind`."""

    deputy: str
    leader: str
    left_behind: bool = False
    notable: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        for name in (*self.names, *[self.leader] * (not self.left_behind)):
            _follow(campaign, name, "" if name == self.deputy else self.deputy)

    def tell(self) -> str:
        why = "was away" if self.left_behind else "gave no plan"
        return f"{self.leader} {why}, so {self.deputy} led as deputy."


class DeputyStoodDown(PartyEvent):
    leader: str

    def apply(self, campaign: State) -> None:
        for name in (*self.names, self.leader):
            _follow(campaign, name, "" if name == self.leader else self.leader)


class PartyIdled(PartyEvent):
    leader: str
    notable: ClassVar[bool] = True

    def tell(self) -> str:
        return f"{self.leader} gave no plan, and no deputy stood in."


class Cried(FighterEvent):
    cry: str
    notable: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).cried = self.cry

    def tell(self) -> str:
        return f"{self.name} gave the cry: “{self.cry}”"


def _follow(campaign: State, name: str, leader: str) -> None:
    fighter = campaign.world.fighters[name]
    fighter.habits = replace(fighter.habits, follow=leader)


class FollowerBarred(FighterEvent):
    follower: str
    until_turn: int

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        running = {name: turn for name, turn in fighter.barred.items() if turn > campaign.turn}
        fighter.barred = running | {self.follower: self.until_turn}

    def tell(self) -> str:
        return f"{self.name} would not have {self.follower} as a follower before turn {self.until_turn}."


class HirelingTaken(FighterEvent):
    hireling: Hireling

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).hirelings += (self.hireling,)

    def tell(self) -> str:
        return f"{self.name} hired {self.hireling.name}."


class HirelingLost(FighterEvent):
    hireling: str
    how: Told

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.hirelings = tuple(hired for hired in fighter.hirelings if hired.name != self.hireling)

    def tell(self) -> str:
        return sentence(f"{self.hireling} {say(self.how)}")
