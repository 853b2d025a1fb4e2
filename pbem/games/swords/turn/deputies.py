"""Who leads a party for a turn in which its leader does not."""

from collections.abc import Mapping, Sequence

from pbem.engine.game import Orders
from pbem.games.swords.changes import Change
from pbem.games.swords.events.company import DeputyLed, DeputyStoodDown, PartyIdled
from pbem.games.swords.orders.explore import Explore
from pbem.games.swords.orders.kinds import Undertaking
from pbem.games.swords.rules.roads import dungeons_by_habit, known_ways
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter
from pbem.games.swords.war.assaults import is_assaulted


def appoint_deputies(table: SwordsTable, orders: dict[str, Orders]) -> list[DeputyLed]:
    """A deputy with no plan of his own is given EXPLORE, in `orders`."""
    fighters, seats = table.world.fighters, table.campaign.seats
    companies: dict[str, list[Fighter]] = {}
    for fighter in fighters.values() if table.campaign.has(Change.DEPUTIES) else ():
        leader = fighters.get(fighter.habits.follow)
        if leader and not leader.habits.follow and leader.barred.get(fighter.name, 0) <= table.campaign.turn:
            companies.setdefault(leader.name, []).append(fighter)
    appointed = []
    for leader, followers in ((fighters[name], each) for name, each in companies.items()):
        given = orders[leader.player]
        if _has_plan(given) and not given.on_leave:
            continue
        silent = (given.on_leave or not seats[leader.player].heard) and not _faces_a_front(table, followers)
        willing = [f for f in followers if _has_plan(orders[f.player]) or (silent and seats[f.player].heard)]
        willing = [each for each in willing if given.on_leave or _is_trusted(each, leader)]
        names = tuple(each.name for each in followers)
        if not willing:
            table.emit(PartyIdled(names, leader.name), *(each.player for each in followers))
            continue
        deputy = _best(willing, orders)
        if not _has_plan(own := orders[deputy.player]):
            orders[deputy.player] = Orders([*own.plan, Explore()], own.standing, own.replaced)
        led = DeputyLed(names, deputy.name, leader.name, left_behind=given.on_leave)
        table.emit(led, leader.player, *(each.player for each in followers))
        appointed.append(led)
    return appointed


def stand_down(table: SwordsTable, appointed: Sequence[DeputyLed]) -> None:
    """As the turn ends. If their leader has died, they keep the one that they have."""
    fighters = table.world.fighters
    for led in appointed:
        if led.leader in fighters:
            table.emit(DeputyStoodDown(tuple(name for name in led.names if name in fighters), led.leader))


def _is_trusted(follower: Fighter, leader: Fighter) -> bool:
    """Nobody is carried off by a stranger, or by someone more reckless than himself."""
    is_rash = follower.habits.stance == "fight" != leader.habits.stance
    return follower.name in leader.company and not is_rash


def _faces_a_front(table: SwordsTable, followers: Sequence[Fighter]) -> bool:
    """Whether EXPLORE might take them under an assault, which nobody has asked for."""
    adventure, war = table.world.adventure, table.world.annals.war
    habits = (dungeons_by_habit(adventure, known_ways(adventure, each), each)[:1] for each in followers)
    return any(
        is_assaulted(adventure, war, place, table.campaign.days) for places in habits for place in places
    )


def _has_plan(orders: Orders) -> bool:
    return any(isinstance(step, Undertaking) or step.verb in ("IF", "REPEAT") for step in orders.plan)


def _best(willing: Sequence[Fighter], orders: Mapping[str, Orders]) -> Fighter:
    return max(willing, key=lambda f: (f.habits.role == "deputy", _has_plan(orders[f.player]), f.max_swd))
