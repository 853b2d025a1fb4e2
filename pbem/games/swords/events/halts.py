"""A party's wait at a room for the referee's ruling."""

from pbem.games.swords.events.bases import PartyEvent, State, joined
from pbem.games.swords.events.dungeon import room_label
from pbem.games.swords.state import Halt


class PartyHalted(PartyEvent):
    question: int
    dungeon: str
    room: int
    title: str
    notable = True

    def apply(self, campaign: State) -> None:
        campaign.world.halts.append(Halt(self.question, self.names, self.dungeon, self.room, campaign.turn))
        for survey in (fighter.surveys[self.dungeon] for fighter in self.fighters(campaign)):
            survey.halted, survey.threshold = joined(survey.halted, [self.room]), self.room

    def tell(self) -> str:
        return f"{self.who} stopped at the threshold, to wait for the referee's ruling."

    def headline(self) -> tuple[int, str]:
        return 60, f"Waiting at {room_label(self.title, self.room)}"


class HaltEnded(PartyEvent):
    question: int
    dungeon: str
    room: int
    title: str
    lapsed: bool = False
    """The referee never answered."""
    notable = opens = True

    def apply(self, campaign: State) -> None:
        campaign.world.halts = [halt for halt in campaign.world.halts if halt.question != self.question]

    def tell(self) -> str:
        where = f"{room_label(self.title, self.room)} of {self.dungeon}"
        return f"The wait at {where} was over{', though no ruling had come' * self.lapsed}."
