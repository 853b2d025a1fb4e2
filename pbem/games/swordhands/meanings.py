"""What the roll log says of a roll that no event tells of."""

from pbem.engine.meanings import Meanings, Seen, always, initiative, verdict
from pbem.games.refereed.sheets import scores
from pbem.games.swordhands.tables import ABILITIES


def _rematch(seen: Seen) -> str:
    return seen.say(f"{'An' if seen.roll.success else 'No'} old rival came back for {{actor}}.")


MEANINGS = Meanings(
    1,
    {
        **scores(ABILITIES),
        "hit-points": always("It gave {actor} {total} in hit points, before Stamina."),
        "initiative": initiative,
        "disturbance": verdict("A disturbance came.", "No disturbance came, and the duel went on."),
        "rematch": _rematch,
    },
    {"damage": ("attack",), "fumble": ("attack",), "challenger": ("rematch",)},
)
