"""Meetings and fights. A foe's hit points live only as long as its fight, so few of these change state."""

from collections.abc import Sequence
from typing import Literal

from pbem.engine.causes import roll_before, rolls_before, run_before
from pbem.engine.events import Event
from pbem.engine.phrases import Told
from pbem.engine.text import plural
from pbem.games.swords.events.bases import FighterEvent, Happening, PartyEvent, State, sentence
from pbem.games.swords.events.hindsight import wound_dice
from pbem.games.swords.phrases import say
from pbem.games.swords.state import Bands, Reserve

Mood = Literal["attacking", "hostile", "barring", "peaceful", "friendly"]
Side = Literal["party", "foes", "neither"]
Result = Literal["slain", "fled", "withdrew", "lost", "stalemate"]

_MOODS = {
    "attacking": "charging at once",
    "hostile": "spoiling for a fight",
    "barring": "barring the way",
    "peaceful": "in no mood for trouble",
    "friendly": "glad of company",
}


class FoesMet(PartyEvent):
    foes: Bands
    text: Told
    mood: Mood
    surprised: Side = "neither"
    wandering: bool = False
    new_to: tuple[str, ...] = ()
    """Those who had never seen the first kind of foe."""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            for band in self.foes:
                if band.foe not in fighter.bestiary:
                    fighter.bestiary += (band.foe,)

    def tell(self) -> str:
        mood = "wary and watchful" if self.wandering and self.mood == "barring" else _MOODS[self.mood]
        if self.surprised == "party":
            return f"{self.who} was surprised by {say(self.text)}, {mood}."
        if self.surprised == "foes":
            return f"{self.who} caught {say(self.text)} off guard."
        if self.wandering:
            return f"Along came {say(self.text)}, {mood}."
        return f"{self.who} faced {say(self.text)}, {mood}."

    def tell_of_dice(self, act: Sequence[Event], dice: Sequence[int]) -> str:
        return (
            f"{self.tell()} The other side was {_MOODS[self.mood]}."
            if self.surprised == "foes"
            else self.tell()
        )

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        dice = run_before(act, place, "encounter", "surprise", "reaction")
        at, check = next(rolls_before(act, min(dice, default=0)), (0, None))
        return [*dice, at] if check and check.purpose == "wanderers" and check.success else dice


class Parleyed(PartyEvent):
    mood: Mood
    straight_after = ("reaction",)

    def tell(self) -> str:
        return f"{self.who} tried talking, which left the other side {_MOODS[self.mood]}."


class FoesLeftAlone(PartyEvent):
    why: Literal["passed", "odds", "stance"]

    def tell(self) -> str:
        return {
            "passed": "No sword was raised.",
            "odds": f"{self.who} disliked the odds, and backed away.",
            "stance": f"{self.who} kept well clear.",
        }[self.why]


class FightBegan(PartyEvent):
    foes: Told

    def tell(self) -> str:
        return f"{self.who} fought {say(self.foes)}."


class SwordKindled(FighterEvent):
    tag: str

    def tell(self) -> str:
        return f"{self.name} lit a {self.tag} sword."


class FoeStruck(Happening):
    by: str
    foe: str
    damage: int
    slain: bool = False

    def tell(self) -> str:
        return sentence(f"{self.by} dealt {self.damage} to {self.foe}{', killing it' if self.slain else ''}")

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        if damage := roll_before(act, place, "damage", "hireling-damage"):
            return damage + roll_before(act, damage[0], "attack", "hireling-attack")
        return roll_before(act, place, "burning")


class HirelingStruck(Happening):
    hireling: str
    damage: int

    def tell(self) -> str:
        return sentence(f"{self.hireling} took {self.damage} damage")

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return wound_dice(act, place, self.hireling)


class FightEnded(Happening):
    result: Result
    rounds: int

    def tell(self) -> str:
        rounds = plural(self.rounds, "round")
        return {
            "slain": f"It was won in {rounds}.",
            "fled": f"The foe broke and ran after {rounds}.",
            "withdrew": f"It ended in retreat after {rounds}.",
            "lost": f"After {rounds} nobody was left standing.",
            "stalemate": f"After {rounds} both sides gave it up.",
        }[self.result]


class ReserveChanged(Happening):
    """The referee's record of a foe's breath or the like. With no `reserve`, the foe is gone."""

    key: str
    reserve: Reserve | None = None

    def apply(self, campaign: State) -> None:
        if self.reserve:
            campaign.world.reserves[self.key] = self.reserve
        else:
            del campaign.world.reserves[self.key]
