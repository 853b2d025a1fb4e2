"""The rulings that every game has, one a module."""

from pbem.engine.order import Ruling
from pbem.engine.rulings.answer import Answer
from pbem.engine.rulings.enter_orders import EnterOrders
from pbem.engine.rulings.house import House
from pbem.engine.rulings.narrate import Narrate, Tell
from pbem.engine.rulings.roll import RefereeRoll
from pbem.engine.rulings.undo import Undo

RULINGS: tuple[type[Ruling], ...] = (Answer, Narrate, RefereeRoll, House, EnterOrders)
LATER_RULINGS: tuple[type[Ruling], ...] = (Tell, Undo)
"""A game that has its own by one of these verbs keeps that."""
