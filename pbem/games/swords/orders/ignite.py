from pbem.games.swords.orders.kinds import Choice
from pbem.games.swords.state import Ignition


class Ignite(Choice, frozen=True):
    ignite: Ignition

    verb = "IGNITE"
    syntax = "IGNITE always|hard|never"
    help = (
        "When you light a flame sword, which then needs 8 hours. The default, hard, keeps it for hard fights."
    )
    example = "IGNITE always"
    what = "time to ignite"
