"""Every order, as HELP lists them."""

from pbem.engine.order import Order
from pbem.games.swords.orders.attack import Attack
from pbem.games.swords.orders.buy import Buy
from pbem.games.swords.orders.checks import Save, Test
from pbem.games.swords.orders.choose import Choose
from pbem.games.swords.orders.convictions import Convictions
from pbem.games.swords.orders.create import Create
from pbem.games.swords.orders.defend import Defend
from pbem.games.swords.orders.dismiss import Dismiss
from pbem.games.swords.orders.drink import Drink
from pbem.games.swords.orders.enter import Enter
from pbem.games.swords.orders.explore import Explore
from pbem.games.swords.orders.follow import Follow
from pbem.games.swords.orders.give import Give
from pbem.games.swords.orders.go import Go
from pbem.games.swords.orders.hire import Hire
from pbem.games.swords.orders.ignite import Ignite
from pbem.games.swords.orders.odds import Odds
from pbem.games.swords.orders.petition import Petition
from pbem.games.swords.orders.quest import GoQuesting
from pbem.games.swords.orders.renounce import Renounce
from pbem.games.swords.orders.repeat import Repeat
from pbem.games.swords.orders.rest import Rest
from pbem.games.swords.orders.role import Cry, SetRole
from pbem.games.swords.orders.search import Search
from pbem.games.swords.orders.sell import Sell
from pbem.games.swords.orders.stance import SetStance
from pbem.games.swords.orders.strike import Strike
from pbem.games.swords.orders.sunder import SunderAt
from pbem.games.swords.orders.tactics import SetTactics
from pbem.games.swords.orders.tag import ChooseTags
from pbem.games.swords.orders.talk import Talk
from pbem.games.swords.orders.target import SetTarget
from pbem.games.swords.orders.thresholds import DrinkAt, RetreatAt
from pbem.games.swords.orders.use import Use
from pbem.games.swords.orders.wear import Wear
from pbem.games.swords.orders.when import If
from pbem.games.swords.orders.wield import Wield

ORDERS: tuple[type[Order], ...] = (
    *(Create, ChooseTags, Choose, Odds),
    *(Explore, Rest, Go, Enter, Search, Attack, Talk),
    *(Buy, Sell, Give, Drink, Use, Hire, Dismiss, Test, Save, If, Repeat),
    *(Follow, SetRole, Cry, SetStance, RetreatAt, DrinkAt, SetTactics, SetTarget, Ignite, Wield),
    *(GoQuesting, Petition, Convictions, Renounce, Defend, Wear, SunderAt, Strike),
)
