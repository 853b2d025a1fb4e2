from pbem.games.backswords.trial import Trial
from pbem.games.refereed import trials


class Test(trials.Test, frozen=True):
    trial: Trial

    syntax = "TEST attribute|skill [FOR what]"
    help = "Rolls the campaign's test dice beside an attribute or a skill. The referee judges the result."
    example = "TEST tongue FOR talking my way past the watch"
