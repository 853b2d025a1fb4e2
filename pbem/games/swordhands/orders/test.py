from pbem.games.refereed import trials
from pbem.games.swordhands.trial import TERMS, Trial


class Test(trials.Test, frozen=True):
    trial: Trial

    aliases = ("SAVE",)
    syntax = f"TEST {TERMS}"
    help = "Rolls a d20 check or save, at DC 10 unless you say. The referee judges what comes of it."
    example = "TEST personality DC 12 FOR winning the crowd"
