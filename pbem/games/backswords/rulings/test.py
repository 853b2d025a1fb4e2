from pbem.games.backswords.trial import Trial
from pbem.games.refereed import trials


class CallTest(trials.CallTest, frozen=True):
    trial: Trial

    syntax = "TEST character attribute|skill [FOR what]"
    help = "Rolls the campaign's test dice now, from the player's own dice."
    example = "TEST Brunhild eye FOR spotting the cutpurse"
    changes_state = False
