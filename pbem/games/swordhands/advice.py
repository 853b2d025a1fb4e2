"""What a player has to decide, and what he might send."""

from pbem.engine.game import Orders
from pbem.engine.story import Forecast, Suggestion
from pbem.engine.text import listed, plural
from pbem.games.swordhands.orders.challenge import MAX_CHALLENGES
from pbem.games.swordhands.orders.create import Create
from pbem.games.swordhands.orders.deed import Deed
from pbem.games.swordhands.orders.rest import Rest
from pbem.games.swordhands.state import View, Visitor
from pbem.games.swordhands.turn import days_of_rest

_RETURNS = {
    "won": "whom you beat in turn {turn}, is back with a grudge",
    "lost": "who beat you in turn {turn}, offers you your revenge",
    "drew": "who drew with you in turn {turn}, is back to finish it",
}


def decisions(view: View) -> list[str]:
    if not view.alive:
        return [f"Make a swordhand, as in {Create.example}."]
    hand = view.living()
    left = [
        _call(view, view.visitor)
        if view.visitor and view.is_visitor(name)
        else f"{name} awaits your answer: ACCEPT {name} or DECLINE {name}."
        for name in _worth_answering(view)
    ]
    if booked := view.booked():
        left.append(f"You are to fight {listed(booked, 'and then')}. Duels are on the last day of a turn.")
    if hand.hp < hand.max_hp:
        left.append(f"Your hit points are {hand.hp} of {hand.max_hp}. They come back only if you REST.")
    if not hand.deed:
        left.append(f"You have no deed to try in a duel. Declare one, as in {Deed.example}.")
    if hand.languages_to_choose:
        left.append(f"{plural(hand.languages_to_choose, 'language')} still to choose, with LANGUAGE name.")
    return left


def _worth_answering(view: View) -> list[str]:
    """A visitor is not, once a duel with a player is agreed."""
    return [name for name in view.awaiting_answer() if not (view.is_visitor(name) and view.booked())]


def _call(view: View, visitor: Visitor) -> str:
    hand, known = visitor.sheet, view.met[visitor.sheet.name]
    if known.last:
        call = f"{hand.name}, {_RETURNS[known.last].format(turn=known.fought)}."
    else:
        call = f"{hand.name} of House {hand.house} calls you out. {visitor.entry.text}"
    rest = " and REST" if view.living().hp < view.living().max_hp else ""
    if view.awaiting_answer()[1:]:
        return f"{call} If you take on no player, ACCEPT {hand.name}{rest} to fight this turn."
    return f"{call} ACCEPT{rest} to fight this turn; silence costs nothing."


def suggestions(view: View) -> list[Suggestion]:
    hand = view.living()
    rest = ["REST"] if hand.hp < hand.max_hp else []
    found = []
    for name in _worth_answering(view):
        found.append(Suggestion(f"Fight {name}", [f"ACCEPT {name}", *rest]))
        if not view.is_visitor(name):
            found.append(Suggestion(f"Turn {name} down", [f"DECLINE {name}", *rest]))
    if sum(challenge.challenger == hand.name for challenge in view.challenges) < MAX_CHALLENGES:
        found += [Suggestion(f"Challenge {name}", [f"CHALLENGE {name}", *rest]) for name in _rivals(view)[:2]]
    return [*found, Suggestion("Rest", ["REST"])]


def _rivals(view: View) -> list[str]:
    """Those he could challenge: first the nearest above him, since only they can give him a higher rung."""
    names = [rung.name for rung in view.ladder]
    own = names.index(view.living().name)
    engaged = {name for challenge in view.challenges for name in challenge.pair}
    return [name for name in (*reversed(names[:own]), *names[own + 1 :]) if name not in engaged]


def forecast(view: View, orders: Orders) -> Forecast:
    if not view.alive:
        return Forecast()
    hand, booked = view.living(), view.booked()
    days = days_of_rest(orders, view.days, duelling=bool(booked))
    hp = max(hand.hp, min(hand.max_hp, hand.hp + days))
    schedule = [("This turn", step.text()) for step in orders.plan if not isinstance(step, Rest)]
    if days:
        schedule.append((plural(days, "day"), f"REST, to {hp} of {hand.max_hp} hit points"))
    if booked:
        schedule.append(("Last day", f"The duel with {booked[0]}"))
    warnings = []
    if booked and not hp:
        warnings.append("With no hit points you cannot fight, and the duel will be called off. Send REST.")
    elif booked and not days and hp < hand.max_hp and view.days > 1:
        warnings.append(f"You will fight with {hand.state_of_health()}. Send REST to heal first.")
    return Forecast(schedule, warnings)
