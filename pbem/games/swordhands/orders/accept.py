from typing import Self

from pbem.engine.order import Instant, Plain, Vocabulary
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.sheets import played_by
from pbem.games.swordhands.challenges import ChallengeAccepted, read_challenger
from pbem.games.swordhands.state import Circuit, View

_SLOTS: Vocabulary = {
    "challenger": lambda view: view.awaiting_answer(),
    "foremost": lambda view: view.foremost(),
    "duel": "challenge | duel | fight | bout",
}


class Accept(Plain, Instant, frozen=True):
    challenger: str

    verb = "ACCEPT"
    syntax = "ACCEPT name"
    help = "Agrees to a duel, on the last day of the turn. You fight one a turn, so any others wait."
    example = "ACCEPT Gunther"
    vocabulary = _SLOTS
    phrasings = """
        "I accept {challenger}'s challenge"
        ACCEPT {challenger} <- (accept|except|agree to|take up)
               ... ({challenger} [{duel}]|{duel} (from|of|with) {challenger})
            <- say yes to {challenger} [{duel}] | take {challenger} up on (it|that)
        ACCEPT {foremost} <- (accept|except|agree to|take up) {duel}
            <- accept | challenge accepted | take up gauntlet
        ~ACCEPT {challenger} <- (bring it [on]|you are on|fight (him|her)) [,] {challenger}
        ~ACCEPT {foremost} <- bring it [on] | you are on | fight (him|her)
    """
    talk = "accept (my|our) (apology|thanks)"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(read_challenger(words, view))

    def perform(self, table: Table[Circuit], player: str) -> None:
        ChallengeAccepted(self.challenger, played_by(table, player)).announce(table)
