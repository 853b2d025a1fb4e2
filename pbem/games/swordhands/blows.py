"""What happens in a duel, as both duellists see it."""

from collections.abc import Sequence
from typing import Literal

from pbem.engine.causes import earlier, roll_before
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.phrases import Told
from pbem.engine.state import Campaign
from pbem.engine.text import plural
from pbem.games.refereed.phrases import PHRASES
from pbem.games.refereed.sheets import NumberChanged
from pbem.games.swordhands.challenges import ChallengeEvent
from pbem.games.swordhands.state import Circuit

Outcome = Literal["fumble", "miss", "turned", "wound", "critical"]
Ending = Literal["felled", "yielded", "disturbance"]


class DuelBegan(ChallengeEvent):
    """Here and in each blow, a pair of numbers has the challenger's first."""

    first: str
    precision: tuple[int, int]
    ac: tuple[int, int]

    def tell(self) -> str:
        return f"{self.challenger} and {self.rival} raise their shields, and {self.first} is the quicker."


class BlowStruck(Event):
    round: int
    attacker: str
    outcome: Outcome
    precision: tuple[int, int]
    damage: int = 0
    deed: str = ""
    """The declared deed, if it was performed."""
    look_up: Told = ""
    """The table and the roll on it that the referee is to read."""

    def tell(self) -> str:
        did = {
            "fumble": "fumbles",
            "miss": "misses",
            "turned": "hits, but the shield turns it",
            "wound": f"wounds for {self.damage}",
            "critical": f"lands a critical for {self.damage}",
        }
        deed = f", with the deed: {self.deed}" if self.deed else ""
        look_up = f" ({PHRASES.say(self.look_up)})" if self.look_up else ""
        return f"{self.attacker} {did[self.outcome]}{look_up}{deed}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return _blow(act, place, "damage", "critical", "fumble", "attack")


class Wounded(NumberChanged):
    """Seen by the wounded alone, since hit points are not public."""

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return _blow(act, place, "damage", "attack")


class DuelEnded(ChallengeEvent):
    how: Ending
    rounds: int
    winner: str = ""

    def apply(self, campaign: Campaign[Circuit]) -> None:
        circuit = campaign.world
        challenge = self.find(circuit)
        circuit.settle(challenge)
        for hand in (circuit.sheets[name] for name in challenge.pair if name in circuit.sheets):
            if not self.winner:
                hand.draws += 1
            elif hand.name == self.winner:
                hand.wins += 1
                hand.wins_this_level += 1
            else:
                hand.losses += 1
        if circuit.is_visit(challenge):
            known = circuit.met[self.rival][self.challenger]
            known.duels, known.fought = known.duels + 1, campaign.turn
            known.last = "won" if self.winner == self.rival else "lost" if self.winner else "drew"
        elif self.winner:
            self._climb(circuit, challenge.other(self.winner))

    def _climb(self, circuit: Circuit, loser: str) -> None:
        if (rung := circuit.ladder.index(loser)) < circuit.ladder.index(self.winner):
            circuit.ladder.remove(self.winner)
            circuit.ladder.insert(rung, self.winner)

    def tell(self) -> str:
        rounds = plural(self.rounds, "round")
        if not self.winner:
            return (
                f"A phlogiston disturbance parts {self.challenger} and {self.rival} after {rounds}: a draw."
            )
        loser = self.rival if self.winner == self.challenger else self.challenger
        if self.how == "yielded":
            return f"{loser} yields to {self.winner} after {rounds}."
        return f"{self.winner} fells {loser} in {rounds}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return (
            _blow(act, place, "damage", "attack") if self.winner else roll_before(act, place, "disturbance")
        )


class LevelGained(Event):
    name: str
    level: int
    title: str

    def apply(self, campaign: Campaign[Circuit]) -> None:
        swordhand = campaign.world.sheets[self.name]
        swordhand.level, swordhand.wins_this_level = self.level, 0

    def tell(self) -> str:
        return f"{self.name} reaches level {self.level}, and is styled {self.title}."


def _blow(act: Sequence[Event], place: int, *purposes: str) -> list[int]:
    """The rolls of the latest blow, in the order of these purposes. Its attack is its first."""
    rolls: dict[str, int] = {}
    for at, event in earlier(act, place):
        if type(event) is Rolled:
            rolls[event.purpose] = at
            if event.purpose == "attack":
                break
    return [rolls[purpose] for purpose in purposes if purpose in rolls]
