"""The referee's rulings in `swords`."""

from pbem.engine.order import Ruling
from pbem.games.swords.rulings.add import AddFoe, AddTag
from pbem.games.swords.rulings.checks import CallSave, CallTest
from pbem.games.swords.rulings.give import Grant, Take
from pbem.games.swords.rulings.move import Move
from pbem.games.swords.rulings.offer import OfferScene
from pbem.games.swords.rulings.ordeal import CallOrdeal, Dread
from pbem.games.swords.rulings.place import Place, Remove
from pbem.games.swords.rulings.revive import Revive
from pbem.games.swords.rulings.rooms import Rename, Unlock
from pbem.games.swords.rulings.sheet import Adjust, Set
from pbem.games.swords.rulings.wounds import Heal, Hurt

RULINGS: tuple[type[Ruling], ...] = (
    Set,
    Adjust,
    Hurt,
    Heal,
    Revive,
    Grant,
    Take,
    Move,
    Place,
    Remove,
    Unlock,
    Rename,
    CallTest,
    CallSave,
    OfferScene,
    AddTag,
    AddFoe,
    CallOrdeal,
    Dread,
)
