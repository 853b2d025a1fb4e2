from pbem.games.swords.orders.kinds import Choice
from pbem.games.swords.state import Stance


class SetStance(Choice, frozen=True):
    stance: Stance

    verb = "STANCE"
    syntax = "STANCE fight|careful|talk|avoid"
    help = (
        "How a party that you lead meets foes. fight takes on anything, at any depth; careful, the default, "
        "fights only at good odds; talk parleys first; avoid never starts a fight."
    )
    example = "STANCE talk"
    what = "stance"
