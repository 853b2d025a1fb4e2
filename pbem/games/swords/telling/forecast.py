"""What a plan will do, day by day, as far as its player can know."""

from typing import Any

from pbem.engine.game import Game, Orders
from pbem.engine.order import Step
from pbem.engine.story import Forecast
from pbem.engine.text import plural
from pbem.games.swords.orders.choose import answer_in
from pbem.games.swords.orders.kinds import Chore, Habit, Undertaking
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.orders.repeat import Repeat
from pbem.games.swords.orders.when import If
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.telling.hindrances import waits
from pbem.games.swords.view import View
from pbem.games.swords.war.terms import days_of

_NOT_MENDED_BY_DELVING = ("needs-town", "dreaded")


def forecast(game: Game[Any, Any], view: View, orders: Orders) -> Forecast:
    outlook = Outlook(view)
    outlook.fighter.habits = Habit.changed_by(orders.standing, outlook.fighter.habits)
    if leader := outlook.fighter.habits.follow:
        return _following(view, leader, orders)
    schedule, warnings = _days_owed(view, orders, outlook), []
    for at, written in enumerate(orders.plan):
        outlook.began = outlook.day
        step: Step | None = written
        if isinstance(written, If):
            step = written.branch(game, outlook.fighter)
            outlook.exact &= not outlook.delved and not outlook.fighter.swd < outlook.fighter.max_swd
        try:
            if isinstance(step, Chore):
                outlook.underground = False
            if isinstance(step, Chore | Undertaking):
                step.foresee(outlook)
        except Impossible as doubt:
            hopeful = outlook.delved and doubt.reason.key not in _NOT_MENDED_BY_DELVING
            hope = " The delving before it may change that." if hopeful else ""
            warnings.append(f"{written.text()} looks doubtful: {say(doubt.reason)}.{hope}")
        if _must_wait(view, outlook, step):
            schedule += [("Once the referee has ruled", each.text()) for each in orders.plan[at:]]
            return Forecast(schedule, [*warnings, *waits(view)])
        schedule.append((_when(outlook), written.text()))
    end = view.day + view.days
    if outlook.day < end and not (orders.plan and isinstance(orders.plan[-1], Repeat)):
        outlook.began, outlook.day = outlook.day, end
        in_town = outlook.fighter.spot.at in view.adventure.towns
        schedule.append((_when(outlook), "No orders: rest" if in_town else "No orders: go to town and rest"))
    return Forecast(schedule, warnings)


def _must_wait(view: View, outlook: Outlook, step: Step | None) -> bool:
    is_there = any(halt.dungeon == outlook.fighter.spot.at for halt in view.halts)
    return is_there and isinstance(step, Undertaking) and step.underground


def _days_owed(view: View, orders: Orders, outlook: Outlook) -> list[tuple[str, str]]:
    """Those that a choice takes before the plan begins. One that comes later only makes the timing rough."""
    fighter, label, rows = view.fighter, answer_in(orders), []
    owed = [(fighter.busy, f"“{fighter.busy_with}”", 1)]
    if offer := fighter.offer:
        scene, vote = view.annals.scene(view.adventure, offer), ", if it carries" * bool(offer.names[1:])
        chosen = (choice for choice in scene.choices if choice.label == label)
        owed += [
            (days_of(offer, each), f"CHOOSE {label}{vote}", min(scene.day, view.days)) for each in chosen
        ]
    for days, what, day in owed:
        if days and day == 1:
            outlook.began = outlook.day
            outlook.spend(days)
            rows.append((_when(outlook), what))
        elif days:
            outlook.exact = False
            rows.append((f"From day {view.day + day - 1}", f"{what}: it takes {plural(days, 'day')}"))
    return rows


def _when(outlook: Outlook) -> str:
    first, last, turn_ends = outlook.began, outlook.day - 1, outlook.view.day + outlook.view.days - 1
    if last < first and first == turn_ends + 1:
        when = f"evening of day {turn_ends}"
    else:
        when = f"days {first}-{last}" if last > first else f"day {first}"
        when += (
            " (a later turn)" if first > turn_ends else " (into the next turn)" if last > turn_ends else ""
        )
    return when[0].upper() + when[1:] if outlook.exact else f"About {when}"


def _following(view: View, leader: str, orders: Orders) -> Forecast:
    schedule = [(f"Days {view.day}-{view.day + view.days - 1}", f"With {leader}, or on the way there")]
    warnings = []
    for step in orders.plan:
        if isinstance(step, Undertaking):
            warnings.append(
                f"{step.text()} will be skipped while you follow {leader}, unless {leader} gives no plan. "
                "Send FOLLOW none to go your own way."
            )
        else:
            schedule.append(
                ("In town" if isinstance(step, Chore) and step.needs_town else "In turn", step.text())
            )
    if not warnings and leader in view.fighter.company:
        schedule.append((f"If {leader} sends nothing", "You may lead as deputy, and explore"))
    return Forecast(schedule, [*warnings, *waits(view)])
