from pbem.engine.table import Table
from pbem.games.refereed.sheets import played_by
from pbem.games.swordhands.challenges import ChallengeDropped
from pbem.games.swordhands.orders.accept import Accept
from pbem.games.swordhands.state import Circuit


class Decline(Accept, frozen=True):
    verb = "DECLINE"
    syntax = "DECLINE name"
    help = "Turns a challenge down. It costs nothing on the ladder."
    example = "DECLINE Gunther"
    phrasings = """
        "Turn {challenger} down"
        DECLINE {challenger} <- (decline|refuse|reject|turn down|pass on|say no to) {challenger} [{duel}]
            <- (decline|refuse|reject|turn down|pass on) {duel} (from|of|with) {challenger}
            <- turn {challenger} down
        DECLINE {foremost} <- (decline|refuse|reject|turn down|pass on) {duel} | decline
    """

    def perform(self, table: Table[Circuit], player: str) -> None:
        ChallengeDropped(self.challenger, played_by(table, player), "declined").announce(table)
