from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.order import Instant, Plain, Vocabulary
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.sheets import played_by
from pbem.games.swordhands.challenges import ChallengeAccepted, ChallengeMade
from pbem.games.swordhands.state import Circuit, View

MAX_CHALLENGES = 3


def _within_call(view: View) -> list[str]:
    return [
        *(rung.name for rung in view.ladder),
        *filter(view.is_visitor, (c.challenger for c in view.challenges)),
    ]


_SLOTS: Vocabulary = {
    "rival": lambda view: [name for name in _within_call(view) if name != view.living().name]
}


class MakeChallenge(Plain, Instant, frozen=True):
    rival: str

    verb = "CHALLENGE"
    syntax = "CHALLENGE name"
    help = "Calls someone out. He is told at once, and has until the end of next turn to answer."
    example = "CHALLENGE Gunther"
    vocabulary = _SLOTS
    phrasings = """
        "I challenge {rival} to a duel"
        CHALLENGE {rival} <- (challenge|duel|fight|take on|call out) {rival} [(to|for|in) a {duel}]
            <- call {rival} out | (demand satisfaction (from|of)|cross swords with) {rival}
            <- (throw down gauntlet|(send|issue) a challenge) to {rival}
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name = view.living().name
        rival = words.name(_within_call(view), "swordhand")
        if rival == name:
            raise Refused("You cannot challenge yourself. Choose someone else on the ladder.")
        if rival in view.awaiting_answer():
            return cls(rival)
        if any(rival in challenge.pair for challenge in view.challenges):
            raise Refused(f"A challenge already stands between you and {rival}.")
        if sum(challenge.challenger == name for challenge in view.challenges) >= MAX_CHALLENGES:
            raise Refused(f"You may have {MAX_CHALLENGES} challenges out at once. Wait until one is settled.")
        return cls(rival)

    def perform(self, table: Table[Circuit], player: str) -> None:
        name = played_by(table, player)
        if any(challenge.pair == (self.rival, name) for challenge in table.world.challenges):
            ChallengeAccepted(self.rival, name).announce(table)
        else:
            ChallengeMade(name, self.rival).announce(table)
