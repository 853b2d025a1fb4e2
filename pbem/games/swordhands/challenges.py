"""The life of a challenge: made, then accepted or dropped."""

from typing import Literal

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.swordhands.state import Challenge, Circuit, View


class ChallengeEvent(Event):
    challenger: str
    rival: str

    def announce(self, table: Table[Circuit]) -> None:
        """Emit this to both sides. One who has left play may have a new character, and is not told."""
        characters = map(table.campaign.characters.get, (self.challenger, self.rival))
        table.emit(self, *(character.player for character in characters if character and character.alive))

    def find(self, circuit: Circuit) -> Challenge:
        return next(found for found in circuit.challenges if found.pair == (self.challenger, self.rival))


class ChallengeMade(ChallengeEvent):
    def apply(self, campaign: Campaign[Circuit]) -> None:
        campaign.world.challenges.append(Challenge(self.challenger, self.rival, campaign.turn))

    def tell(self) -> str:
        return f"{self.challenger} challenges {self.rival} to a duel."


class ChallengeAccepted(ChallengeEvent):
    def apply(self, campaign: Campaign[Circuit]) -> None:
        self.find(campaign.world).accepted = True

    def tell(self) -> str:
        return f"{self.rival} accepts {self.challenger}'s challenge."


class ChallengeDropped(ChallengeEvent):
    why: Literal["declined", "unanswered", "gone", "unfit", "displaced"]

    def apply(self, campaign: Campaign[Circuit]) -> None:
        campaign.world.settle(self.find(campaign.world))

    def tell(self) -> str:
        end = {
            "declined": "is declined",
            "unanswered": "lapses unanswered",
            "gone": "is void, since one of them has left the circuit",
            "unfit": "is called off, since one of them has no hit points",
            "displaced": "gives way to a duel on the ladder",
        }
        return f"{self.challenger}'s challenge to {self.rival} {end[self.why]}."


def read_challenger(words: Words, view: View) -> str:
    """Whose challenge is being answered. His name may be left out if there is only one, or one player."""
    waiting = view.awaiting_answer()
    if not waiting:
        raise Refused("No challenge is waiting for your answer. Make one of your own with CHALLENGE name.")
    likely = view.foremost()
    return likely[0] if len(likely) == 1 and not words else words.name(waiting, "challenger")
