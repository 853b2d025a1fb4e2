"""A turn on the circuit: days of rest, and then the duels, on its last day."""

from collections.abc import Mapping

from pbem.engine.events import EVERYONE
from pbem.engine.game import Orders
from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.games.refereed.sheets import heal, played_by, player_of
from pbem.games.swordhands.blows import LevelGained
from pbem.games.swordhands.challenges import ChallengeDropped
from pbem.games.swordhands.duel import Duel
from pbem.games.swordhands.orders.habit import Habit
from pbem.games.swordhands.orders.rest import Rest
from pbem.games.swordhands.state import Challenge, Circuit, stands
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import ALIGNMENTS, LEVELS, TOP_LEVEL
from pbem.games.swordhands.visits import VisitorParted, send_visitor


def days_of_rest(orders: Orders, days: int, *, duelling: bool) -> int:
    asked = sum(step.days or days for step in orders.plan if isinstance(step, Rest))
    return min(asked, days - duelling)


def play_turn(table: Table[Circuit], orders: Mapping[str, Orders]) -> None:
    campaign = table.campaign
    for challenge in list(table.world.challenges):
        if not stands(campaign, challenge):
            ChallengeDropped(*challenge.pair, "gone").announce(table)
    card = _card(table.world)
    duellists = {name for challenge in card for name in challenge.pair}
    table.day = campaign.day + campaign.days - 1
    for player, given in orders.items():
        name = played_by(table, player)
        for habit in given.standing:
            assert isinstance(habit, Habit)
            habit.adopt(table, name)
        days = days_of_rest(given, campaign.days, duelling=name in duellists)
        heal(table, name, days, phrase("days-of-rest", days=days))
    for challenge in card:
        _hold_duel(table, challenge)
    for challenge in list(table.world.challenges):
        if table.world.is_visit(challenge) and challenge.rival in duellists:
            ChallengeDropped(*challenge.pair, "displaced").announce(table)
        elif not challenge.accepted and challenge.turn < campaign.turn:
            ChallengeDropped(*challenge.pair, "unanswered").announce(table)
    table.order = ""
    for player, given in orders.items():
        if not given.on_leave:
            send_visitor(table, table.world.sheets[played_by(table, player)])


def _card(circuit: Circuit) -> list[Challenge]:
    """This turn's duels, with those between players first. Nobody fights twice in a turn."""
    card: list[Challenge] = []
    busy: set[str] = set()
    for challenge in sorted(circuit.challenges, key=circuit.is_visit):
        if challenge.accepted and busy.isdisjoint(challenge.pair):
            card.append(challenge)
            busy.update(name for name in challenge.pair if name in circuit.sheets)
    return card


def _hold_duel(table: Table[Circuit], challenge: Challenge) -> None:
    challenger, rival = table.world.duellists(challenge)
    if not (challenger.hp and rival.hp):
        ChallengeDropped(*challenge.pair, "unfit").announce(table)
        return
    entry = table.world.visitors[rival.name].entry if table.world.is_visit(challenge) else None
    table.order = f"ACCEPT {challenger.name}" if entry else f"CHALLENGE {rival.name}"
    winner, last_blow = Duel(table, challenger, rival).fight()
    with table.because(*last_blow):
        if winner and entry and (words := entry.beaten if winner is rival else entry.victorious):
            table.emit(VisitorParted(words), player_of(table.campaign, rival.name))
        if winner and winner.name in table.world.sheets:
            _advance(table, winner)


def _advance(table: Table[Circuit], winner: Swordhand) -> None:
    needed = int(table.campaign.settings["wins_per_level"])
    if winner.level < TOP_LEVEL and 0 < needed <= winner.wins_this_level:
        title = LEVELS[winner.level + 1].titles[ALIGNMENTS.index(winner.alignment)]
        player = player_of(table.campaign, winner.name)
        table.emit(LevelGained(winner.name, winner.level + 1, title), EVERYONE, player)
        winner.settle(table)
