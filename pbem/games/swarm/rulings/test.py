from pbem.games.refereed import trials
from pbem.games.swarm.trial import TERMS, Trial


class CallTest(trials.CallTest, frozen=True):
    trial: Trial

    syntax = f"TEST character {TERMS} [FOR what]"
    help = "Calls for a test now, from the player's own dice."
    example = "TEST Brunhild mallet AGAINST 3 FOR holding the door"
