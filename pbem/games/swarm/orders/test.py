from pbem.games.refereed import trials
from pbem.games.swarm.trial import TERMS, Trial


class Test(trials.Test, frozen=True):
    trial: Trial

    syntax = f"TEST {TERMS} [SPEND 1|5] [FOR what]"
    help = (
        "Rolls a d6 at or under your attribute, or over the one that it is AGAINST. "
        "SPEND uses Sage Points. The referee judges what comes of it."
    )
    example = "TEST key +1 FOR picking the lock"
