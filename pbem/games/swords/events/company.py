"""Parties and hirelings."""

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
        fighter = self.fighter(campaign)
        fighter.habits = replace(fighter.habits, follow=self.leader)

    def tell(self) -> str:
        change = f"fell in behind {self.leader}" if self.leader else "stopped following"
        return f"{self.name} {change}, since {say(self.why)}."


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
