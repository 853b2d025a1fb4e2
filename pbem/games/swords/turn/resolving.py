"""A turn, day by day."""

from collections.abc import Mapping

from msgspec.structs import replace

from pbem.engine.game import Orders
from pbem.engine.phrases import phrase
from pbem.games.swords.centerra.routine import evening, morning, sleeps_deeply
from pbem.games.swords.days import idle, rest, travel
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.delving.halts import end_halts, withdraw_idle_questions
from pbem.games.swords.delving.rooms import leave
from pbem.games.swords.events.lives import HabitsChanged
from pbem.games.swords.orders.choose import answer_in
from pbem.games.swords.orders.kinds import Habit
from pbem.games.swords.orders.tag import give_usual_tags
from pbem.games.swords.rules.arms import close_ledger, regrow
from pbem.games.swords.rules.hirelings import check_loyalty, pay_wages
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.roads import ways_from
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter
from pbem.games.swords.turn.agenda import Agenda
from pbem.games.swords.turn.deputies import appoint_deputies, stand_down
from pbem.games.swords.turn.muster import in_marching_order, muster
from pbem.games.swords.war.assaults import assault
from pbem.games.swords.war.week import Week, work_off


def resolve(table: SwordsTable, orders: Mapping[str, Orders]) -> None:
    campaign, fighters = table.campaign, table.world.fighters
    end_halts(table)
    for fighter in fighters.values():
        _begin(table, fighter, orders[fighter.player])
    answers = {name: answer_in(orders[fighter.player]) for name, fighter in fighters.items()}
    week, orders = Week(table, answers), dict(orders)
    deputies = appoint_deputies(table, orders)
    agendas = {name: Agenda(table, fighter, orders[fighter.player]) for name, fighter in fighters.items()}
    for day in range(campaign.day, campaign.day + campaign.days):
        table.day, table.order = day, ""
        week.morning()
        parties = in_marching_order(table, muster(table))
        for party in parties:
            _spend_day(party, agendas)
        _end_day(table, parties, agendas)
        week.night()
    for name in fighters:
        agendas[name].carry_over()
    stand_down(table, deputies)
    week.end()
    withdraw_idle_questions(table)


def _begin(table: SwordsTable, fighter: Fighter, orders: Orders) -> None:
    if fighter.tags_due:
        give_usual_tags(table, fighter)
    habits = Habit.changed_by(orders.standing, fighter.habits)
    if orders.on_leave:  # His player gets no reports, so he is not led into danger.
        habits = replace(habits, follow="")
    if habits != fighter.habits:
        table.emit(HabitsChanged(fighter.name, habits), fighter.player)
    if not table.world.is_halted(fighter):
        pay_wages(table, fighter)


def _spend_day(party: Expedition, agendas: Mapping[str, Agenda]) -> None:
    leader = party.leader
    if leader.busy:
        work_off(party)
    assault(party)
    morning(party)
    for member in party.members:
        if member.habits.follow and not member.marks.asleep:
            agendas[member.name].follow(party)
    if party.members and party.leader is leader and not party.activity:
        if leader.habits.follow:
            _catch_up(party)
        else:
            agendas[leader.name].lead(party)
    if party.delve:
        leave(party.delve)
    party.table.order = ""
    if party.members and not party.activity:
        idle(party)
    evening(party)
    if party.shaken:
        check_loyalty(party)


def _catch_up(party: Party) -> None:
    """A leader sends word of where he is bound, so his follower needs no map."""
    follower = party.leader
    party.table.order = f"FOLLOW {follower.habits.follow}"
    leader = party.table.world.fighters.get(follower.habits.follow)
    way = leader and ways_from(party.adventure, follower.spot).get(leader.spot.toward or leader.spot.place)
    if way and way.days:
        travel(party, way, phrase("after-leader", leader=follower.habits.follow))
    else:
        rest(party, phrase("awaiting-leader", leader=follower.habits.follow))


def _end_day(table: SwordsTable, parties: list[Expedition], agendas: Mapping[str, Agenda]) -> None:
    """The last evening's chores come before regrowth, since a wound among them spoils the day."""
    if parties and parties[0].on_last_day:
        for party in parties:
            for member in party.members:
                if not member.marks.asleep:
                    agendas[member.name].wind_down(party)
    spent = {member.name: party for party in parties for member in party.members}
    table.order = ""
    for name, fighter in table.world.fighters.items():
        company = spent.get(name)
        activity = (company and company.activity) or "rest"  # One dismissed this morning has stayed put.
        if activity == "rest" and fighter.today.severed:
            activity = "wounded"
        if activity == "rest":
            regrow(
                table, fighter, "deep-sleep" if company and sleeps_deeply(company, fighter) else "regrowth"
            )
        close_ledger(table, fighter, activity)
