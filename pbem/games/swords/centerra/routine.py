"""The pack's share of each day: sleepers in the morning; baths, points and busking in the evening."""

from pbem.engine.phrases import phrase
from pbem.games.swords.centerra.dawdling import dawdle
from pbem.games.swords.combat.gear import charm_of
from pbem.games.swords.content.parts import Amount, Treasure
from pbem.games.swords.days import rest
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Fighter

TAKINGS = Treasure(Amount(1, 6))


def fall_asleep(party: Party, fighter: Fighter, charm: str) -> None:
    """For one who is alone. In company the charm is worn on each day of rest without an order."""
    if _in_company(party):
        raise Impossible(phrase("sleep-in-company", charm=charm))
    party.mark(fighter, phrase("fell-asleep", name=fighter.name, charm=charm), asleep=True)
    if not party.activity:
        rest(party, phrase("asleep"))


def morning(party: Party) -> None:
    """A sleeper's day goes by, unless there is someone at hand to take off his charm."""
    for sleeper in party.members:
        if sleeper.marks.asleep:
            others = (each for each in party.table.world.fighters.values() if not each.marks.asleep)
            helped = party.allies or any(other.spot == sleeper.spot for other in others)
            if helped or not charm_of(party.adventure, [sleeper], "sleep"):
                party.mark(sleeper, phrase("woken", name=sleeper.name), asleep=False)
            elif not party.activity:
                rest(party, phrase("asleep"))


def evening(party: Party) -> None:
    if party.allies:
        dawdle(party)
    for fighter in party.members:
        marks = fighter.marks
        if (marks.grossed_out or marks.disgust or marks.points_spent) and party.in_town:
            told = phrase("bathed", name=fighter.name) if marks.grossed_out else ""
            party.mark(fighter, told, grossed_out=False, disgust=0, points_spent=0)
        if fighter.goods.things and party.activity == "rest" and party.in_town:
            _busk(party, fighter)


def sleeps_deeply(party: Party, fighter: Fighter) -> bool:
    if not charm_of(party.adventure, [fighter], "sleep"):
        return False
    return fighter.marks.asleep or _in_company(party)


def _in_company(party: Party) -> bool:
    return len(party.members) > 1 or bool(party.allies)


def _busk(party: Party, fighter: Fighter) -> None:
    if thing := charm_of(party.adventure, [fighter], "busks"):
        party.witness(phrase("busked", thing=thing.name))
        take_treasure(party, TAKINGS)
