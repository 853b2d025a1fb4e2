from pbem.games.swords.orders.kinds import Choice
from pbem.games.swords.state import Tactics


class SetTactics(Choice, frozen=True):
    tactics: Tactics

    verb = "TACTICS"
    syntax = "TACTICS best|focus|spread"
    help = (
        "How you share out your swords. best, the default, does most by exact odds; focus takes one foe; "
        "spread shares them evenly."
    )
    example = "TACTICS focus"
    what = "kind of tactics"
