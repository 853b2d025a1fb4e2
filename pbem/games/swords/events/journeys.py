"""Travel, rest, and what is learnt of the wider world."""

from pbem.engine.phrases import Told, phrase
from pbem.engine.text import is_proper
from pbem.games.swords.changes import Change
from pbem.games.swords.events.bases import FighterEvent, PartyEvent, State, joined, sentence
from pbem.games.swords.phrases import say
from pbem.games.swords.state import Spot, Survey


class HeadedFor(PartyEvent):
    place: str

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.bound_for = self.place
            _arrive(campaign, fighter.name, fighter.spot)


class Travelled(PartyEvent):
    """One day on the road."""

    to: Spot
    why: Told = ""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            _arrive(campaign, fighter.name, self.to)

    def tell(self) -> str:
        went = f"took the road toward {self.to.toward}" if self.to.toward else f"walked to {self.to.place}"
        return f"{self.who} {went}{f' {say(self.why)}' if self.why else ''}."


class FighterMoved(FighterEvent):
    place: str

    def apply(self, campaign: State) -> None:
        if campaign.has(Change.KEEPS_TO_DUNGEON):
            self.fighter(campaign).bound_for = self.place
        _arrive(campaign, self.name, Spot(self.place))

    def tell(self) -> str:
        return f"By a ruling, {self.name} was moved to {self.place}."


def _arrive(campaign: State, name: str, spot: Spot) -> None:
    fighter, adventure = campaign.world.fighters[name], campaign.world.adventure
    fighter.spot = spot
    for place in (spot.place, spot.toward):
        if place and not adventure.place(place).known and place not in fighter.places:
            fighter.places += (place,)
    passing = campaign.has(Change.KEEPS_TO_DUNGEON) and spot.at != fighter.bound_for
    if spot.at in adventure.dungeons and not passing:
        fighter.last_dungeon = spot.at


NOTHING_TO_DO = phrase("nothing-to-do")


class Rested(PartyEvent):
    where: Told
    why: Told = ""

    def tell(self) -> str:
        return f"{self.who} rested {say(self.where)}{f', {say(self.why)}' if self.why else ''}."


class RumourHeard(PartyEvent):
    text: str
    straight_after = ("rumour",)

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            if self.text not in fighter.rumours:
                fighter.rumours += (self.text,)

    def tell(self) -> str:
        return f"{self.who} heard a rumour: “{self.text}”"


class PlacesLearnt(PartyEvent):
    """The last of `places` was revealed, and the others lie on the way to it."""

    places: tuple[str, ...]

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.places = joined(fighter.places, self.places)

    def tell(self) -> str:
        return f"{self.who} learnt the way to {self.places[-1]}."


class SecretDoorsLearnt(PartyEvent):
    dungeon: str
    room: int
    doors: tuple[tuple[int, int], ...]

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            survey = fighter.surveys.setdefault(self.dungeon, Survey())
            survey.secrets = joined(survey.secrets, self.doors)

    def tell(self) -> str:
        doors = "a secret door" if len(self.doors) == 1 else "secret doors"
        return f"{self.who} discovered {doors} in room {self.room} of {self.dungeon}."


class FoeStudied(PartyEvent):
    foe: str

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.bestiary = joined(fighter.bestiary, [self.foe])

    def tell(self) -> str:
        return f"{self.who} learnt all about {'the ' * (not is_proper(self.foe))}{self.foe}."


class Witnessed(PartyEvent):
    """Something seen that changes nothing by itself, or a piece of the adventure's own text."""

    text: Told
    straight_after = ("dawdling", "ordeal")

    def tell(self) -> str:
        return sentence(say(self.text))
