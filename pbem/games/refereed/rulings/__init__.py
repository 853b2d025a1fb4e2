"""The rulings on a sheet, one a module."""

from pbem.games.refereed.rulings.adjust import Adjust
from pbem.games.refereed.rulings.give import Give
from pbem.games.refereed.rulings.heal import Heal
from pbem.games.refereed.rulings.hurt import Hurt
from pbem.games.refereed.rulings.kill import Kill
from pbem.games.refereed.rulings.refuse import RefuseName
from pbem.games.refereed.rulings.revive import Revive
from pbem.games.refereed.rulings.set import Set
from pbem.games.refereed.rulings.take import Take

SHEET_RULINGS = (Set, Adjust, Hurt, Heal, Give, Take, Kill, Revive, RefuseName)
