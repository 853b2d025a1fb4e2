"""The enemy's weekly assault on those who are camped at a front."""

from bisect import bisect_left

from msgspec.structs import replace

from pbem.engine.phrases import phrase
from pbem.games.swords.annals import War
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.combat.judging import judge
from pbem.games.swords.combat.meeting import would_fight
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.events.scenes import SceneEnded
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import hidden_pick
from pbem.games.swords.state import Band, bands_phrase

ASSAULT_DAY = 5
REPULSE = 2
"""What each fighter wins for the front by beating it off."""
MOST_EACH = 5
"""Foes for each fighter."""


def assault_day(first_day: int, days: int) -> int:
    return first_day + min(ASSAULT_DAY, days) - 1


def is_assaulted(adventure: Adventure, war: War | None, place: str, days: int) -> bool:
    """A camp is, where Chaos attacks or holds, unless a turn is too short to leave it first."""
    contested = days > 1 and war is not None and (place in war.threats or place in war.chaos)
    return bool(
        war and contested and place in adventure.dungeons and adventure.seasons[war.season].front(place).foes
    )


def assault(party: Party) -> None:
    """As many come as the party could just face at good odds if it were whole. It takes the day."""
    table, adventure, place = party.table, party.adventure, party.leader.spot.at
    war, campaign = table.world.annals.war, table.campaign
    if not (
        war
        and table.day == assault_day(campaign.day, campaign.days)
        and is_assaulted(adventure, war, place, campaign.days)
    ):
        return
    with table.because() as dice:
        foe = hidden_pick(table, "encounter", adventure.seasons[war.season].front(place).foes).foe
    whole = [replace(each, swd=each.max_swd) for each in party.members]
    counts = range(2, MOST_EACH * len(whole) + 1)
    count = 1 + bisect_left(counts, True, key=lambda n: not judge(adventure, whole, (Band(foe, n),)).good)
    bands, new_to = (
        (Band(foe, count),),
        tuple(each.name for each in party.members if foe not in each.bestiary),
    )
    party.emit(SceneEnded(party.names, phrase("assaulted", place=place, enemy=war.enemy)))
    with table.because(*dice):
        party.emit(FoesMet(party.names, bands, bands_phrase(adventure, bands), "attacking", new_to=new_to))
    fight = Fight(party, bands, unwilling=not would_fight(party, bands))
    fight.run()
    if fight.won and party.members:
        party.emit(
            SceneEnded(party.names, phrase("repulsed"), fronts=((place, REPULSE * len(party.members)),))
        )
