"""Working through a town's quest, a day at a time."""

from pbem.engine.phrases import phrase
from pbem.games.swords.centerra.dawdling import take_on
from pbem.games.swords.combat.meeting import Intent, meet, would_fight
from pbem.games.swords.combat.tactics import Allotment
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.wonders import Quest, Task
from pbem.games.swords.days import rest, travel
from pbem.games.swords.delving.exploring import needs_rest
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.journeys import FoeStudied
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.lore import reveal
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.rules.roads import Way, ways_from
from pbem.games.swords.rules.rolling import hidden_chance, roll_bands, roll_save, roll_test
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Band, Bands, Fighter, bands_phrase


def quest_of(adventure: Adventure, town: str) -> Quest:
    quest = adventure.towns[town].quest
    assert quest is not None, "only a town with a quest can be named, and nothing is ever taken away"
    return quest


def stops_left(adventure: Adventure, fighter: Fighter, town: str) -> list[tuple[str, Task | None]]:
    """Where he has yet to go. With no task, it is to hear the quest or to claim its reward."""
    if town in fighter.marks.quests_done:
        raise Impossible(phrase("quest-done", name=fighter.name, town=town))
    stops = [(town, None), *((task.at, task) for task in quest_of(adventure, town).tasks), (town, None)]
    return stops[min(fighter.marks.quests.get(town, 0), len(stops) - 1) :]


def usual_foes(task: Task) -> Bands:
    """The first wave at its usual size, to judge the odds by."""
    return tuple(Band(each.foe, (each.count.least + each.count.most + 1) // 2) for each in task.waves[:1])


def pursue(party: Party, town: str) -> bool:
    """Spend today on the leader's quest. True once he has its reward, which takes no time."""
    leader, quest = party.leader, quest_of(party.adventure, town)
    (place, task), *later = stops_left(party.adventure, leader, town)
    way = ways_from(party.adventure, leader.spot)[place]
    if task and task.waves and needs_rest(party):
        rest(party, phrase("regrow-for-fight"))
    elif task and task.waves and not would_fight(party, usual_foes(task)):
        raise Impossible(phrase("bad-odds", foes=bands_phrase(party.adventure, usual_foes(task))))
    elif way.days:
        _journey(party, way, task.captive if task else "")
    elif task:
        if _attempt(party, task) and leader in party.members:
            party.witness(task.done)
            take_treasure(party, task.pays)
            _move_on(party, leader, town)
    elif later:
        party.witness(quest.asks)
        for foe in dict.fromkeys(wave.foe for each in quest.tasks for wave in each.waves):
            party.emit(FoeStudied(party.names, foe))
        _move_on(party, leader, town)
    else:
        _reward(party, town, quest)
        return True
    return False


def _move_on(party: Party, leader: Fighter, town: str) -> None:
    quests = leader.marks.quests
    party.mark(leader, quests=quests | {town: quests.get(town, 0) + 1})


def _journey(party: Party, way: Way, captive: str) -> None:
    table = party.table
    with table.because():
        if captive and not any(roll_test(table, member, f"holding {captive}") for member in party.members):
            party.activity = "travel"
            party.witness(phrase("captive-fled", captive=captive))
            return
    travel(party, way)


def _attempt(party: Party, task: Task) -> bool:
    table, leader = party.table, party.leader
    if task.costs > leader.goods.gold:
        raise Impossible(phrase("task-too-dear", price=task.costs, task=task.name, gold=leader.goods.gold))
    party.activity = "travel"
    if task.slothful:
        with table.because() as saves:
            party.idlers = [each.name for each in party.members if not roll_save(table, each, "sloth")]
        for save in saves:
            if not save.success:
                with table.because(save):
                    party.witness(phrase("slothful", name=save.actor))
    workers = [member for member in party.members if member.name not in party.idlers]
    if not workers:
        return False
    with table.because() as tries:
        done = any(_succeeds(party, worker, task) for worker in workers)
    if not done:
        with table.because(*(each for each in tries if not each.success)):
            party.witness(task.failed or phrase("task-failed", task=task.name))
        return False
    for wave in task.waves:
        with table.because() as dice:
            bands = roll_bands(table, [wave])
        if meet(party, bands, Intent(attack=[Allotment(wave.foe)]), dice=dice).how != "won":
            raise Impossible(phrase("beaten"))
    if task.costs and leader in party.members:
        table.emit(GoodsSpent(leader.name, Goods(task.costs), phrase("quest-costs")), leader.player)
    return True


def _succeeds(party: Party, worker: Fighter, task: Task) -> bool:
    if task.test and not roll_test(party.table, worker, task.name):
        return False
    return task.in_six == 6 or hidden_chance(party.table, "quest", task.in_six, worker.name)


def _reward(party: Party, town: str, quest: Quest) -> None:
    """The quest is done for all who are there, so that a party cannot earn it again under each leader."""
    party.witness(quest.thanks)
    take_treasure(party, quest.reward)
    if quest.reveals:
        reveal(party, quest.reveals)
    if quest.companion:
        take_on(party, party.leader, quest.companion)
    for member in party.members:
        marks = member.marks
        if town not in marks.quests_done:
            rest_of_them = {other: stop for other, stop in marks.quests.items() if other != town}
            done = (*marks.quests_done, town)
            party.mark(member, quests=rest_of_them, quests_done=done, favours=marks.favours + 1)
