from pbem.games.refereed import trials
from pbem.games.swordhands.trial import TERMS, Trial


class CallTest(trials.CallTest, frozen=True):
    trial: Trial

    aliases = ("SAVE",)
    syntax = f"TEST character {TERMS}"
    help = "Calls for a check or a save now, from the player's own dice."
    example = "TEST Brunhild fortitude DC 14 FOR the poisoned blade"
    changes_state = False
