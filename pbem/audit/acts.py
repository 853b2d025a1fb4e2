"""What an act itself may say. Carrying it out again takes its word, so a forger would lie here."""

from typing import Any

from pbem.audit.difference import difference, quoted
from pbem.engine.acts import OrderPerformed, RulingMade
from pbem.engine.characters import check_logged_character
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, REFEREE, Act, Event
from pbem.engine.game import Game
from pbem.engine.order import Creation, Order
from pbem.engine.plans import OrdersAccepted
from pbem.engine.reading.grammar import Book, order_book, ruling_book
from pbem.engine.replay import TurnVoided
from pbem.engine.rulings.enter_orders import EnterOrders
from pbem.engine.rulings.undo import Undo
from pbem.engine.seats import PlayerJoined
from pbem.engine.state import Campaign, Filed, found_in
from pbem.engine.turns import CampaignOpened, TurnStarted
from pbem.engine.upgrade import RulesUpgraded


def check_sequence(act: Event, campaign: Campaign[Any]) -> None:
    """Raise `Refused` unless this act can come now, in any game and under any rules."""
    match act:
        case CampaignOpened() | RulesUpgraded() if act.rules < max(campaign.rules, 1):
            raise Refused(f"the rules version goes down, to {act.rules}")
        case TurnStarted() if act.turn != campaign.turn:
            raise Refused(f"it runs turn {act.turn}, but the open turn is {campaign.turn}")
        case TurnStarted() if act.rules != campaign.rules:
            raise Refused(f"it runs under rules version {act.rules}, but {campaign.rules} is in force")
        case TurnVoided() if not campaign.before_last_turn:
            raise Refused("there is no turn to void")
        case TurnVoided() if (act.turn, act.back_to) != (campaign.turn - 1, campaign.before_last_turn):
            raise Refused(
                f"it voids turn {act.turn} back to event {act.back_to}, but only the last turn can be "
                f"voided: turn {campaign.turn - 1}, back to event {campaign.before_last_turn}"
            )
        case RulingMade() if act.number > campaign.rulings_made + 1:
            raise Refused(f"it is ruling {act.number}, but only {campaign.rulings_made} came before it")
        case PlayerJoined() if act.player in (REFEREE, EVERYONE) or "/" in act.player:
            raise Refused(f"{quoted(act.player)} cannot be a player's id")


def check_orders(act: Event, game: Game[Any, Any], campaign: Campaign[Any]) -> None:
    """Raise `Refused` unless each order in this act would do what its text says."""
    orders = order_book(game)
    match act:
        case OrdersAccepted():
            for filed in act.letter.orders:
                _opened(filed, orders)
        case OrderPerformed():
            order = _opened(act.order, orders)
            if isinstance(order, Creation):
                check_logged_character(campaign, act.player, order.name)
        case RulingMade():
            ruling = _opened(act.ruling, ruling_book(game))
            if isinstance(ruling, EnterOrders):
                shown = {line.removeprefix("ALSO ") for line in ruling.lines}
                if not ruling.letter.by_referee or any(o.text not in shown for o in ruling.letter.orders):
                    raise Refused("the orders that it enters are not those that its text shows")


def check_causes_version(act: Event, game: Game[Any, Any]) -> None:
    """Raise `Refused` unless the installed game knows how this act records causes."""
    known = game.dice_meanings.version
    if isinstance(act, Act) and not 0 <= act.pbem_causes_version <= known:
        raise Refused(
            f"it records causes in version {act.pbem_causes_version}, "
            f"and the installed game knows them only up to version {known}"
        )


def _opened(filed: Filed, book: Book) -> Order:
    if filed.verb not in book.orders:
        raise Refused(f"the game has no order {quoted(filed.verb)}")
    order = book.open(filed)
    again = order.filed()
    if (filed.text, filed.standing) != (again.text, again.standing):
        raise Refused("an order's " + difference(filed, again, "in the log", "by its parsed form"))
    for inner in found_in(order, Filed):
        _opened(inner, book if isinstance(order, Undo) else order_book(book.game))
    return order
