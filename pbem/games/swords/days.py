"""The ways to spend a day above ground: on the road, or at rest."""

from pbem.engine.phrases import Told, phrase
from pbem.games.swords.changes import Change
from pbem.games.swords.combat.meeting import meet_wanderers
from pbem.games.swords.events.journeys import HeadedFor, Rested, Travelled
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.roads import Way, a_day_along, known_ways, nearest_town, road_between


def head_for(party: Party, place: str) -> None:
    if party.table.campaign.has(Change.KEEPS_TO_DUNGEON) and any(m.bound_for != place for m in party.members):
        party.emit(HeadedFor(party.names, place))


def travel(party: Party, way: Way, why: Told = "", *, detour: bool = False) -> None:
    """One day along a way. Whatever is met, the party gets as far as it meant to."""
    if not detour:
        head_for(party, way.places[-1])
    adventure, spot, next_place = party.adventure, party.leader.spot, way.places[0]
    road = road_between(adventure, spot.place, spot.toward or next_place)
    party.activity = "travel"
    party.emit(Travelled(party.names, a_day_along(adventure, spot, next_place), why))
    meet_wanderers(party, party.wanderers(road.wanderers or adventure.wanderers, spot.place, next_place))


def rest(party: Party, why: Told = "") -> None:
    adventure, spot = party.adventure, party.leader.spot
    party.activity = "rest"
    if party.in_town:
        party.emit(Rested(party.names, phrase("in-town", place=spot.place), why))
        return
    where = phrase("by-the-road") if spot.toward else phrase("in-camp", place=spot.place)
    party.emit(Rested(party.names, where, why))
    local = road_between(adventure, spot.place, spot.toward).wanderers if spot.toward else ()
    meet_wanderers(party, party.wanderers(local or adventure.wanderers, spot.place))


def idle(party: Party) -> None:
    """With nothing to do, a party goes to the nearest town and rests."""
    if not party.in_town:
        ways = known_ways(party.adventure, party.leader)
        if town := nearest_town(party.adventure, ways):
            travel(party, ways[town], phrase("no-orders"))
            return
    rest(party)
