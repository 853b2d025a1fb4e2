"""The ways to spend a day above ground: on the road, or at rest."""

from pbem.games.swords.combat.meeting import meet_wanderers
from pbem.games.swords.events.journeys import Rested, Travelled
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.roads import Way, a_day_along, known_ways, nearest_town, road_between


def travel(party: Party, way: Way, why: str = "") -> None:
    """One day along a way. Whatever is met, the party gets as far as it meant to."""
    adventure, spot, next_place = party.adventure, party.leader.spot, way.places[0]
    road = road_between(adventure, spot.place, spot.toward or next_place)
    party.activity = "travel"
    party.emit(Travelled(party.names, a_day_along(adventure, spot, next_place), why))
    meet_wanderers(party, road.wanderers or adventure.wanderers)


def rest(party: Party, why: str = "") -> None:
    adventure, spot = party.adventure, party.leader.spot
    party.activity = "rest"
    if party.in_town:
        party.emit(Rested(party.names, f"in {spot.place}", why))
        return
    party.emit(Rested(party.names, "by the road" if spot.toward else f"in camp outside {spot.place}", why))
    local = road_between(adventure, spot.place, spot.toward).wanderers if spot.toward else ()
    meet_wanderers(party, local or adventure.wanderers)


def idle(party: Party) -> None:
    """With nothing to do, a party goes to the nearest town and rests."""
    if not party.in_town:
        ways = known_ways(party.adventure, party.leader)
        if town := nearest_town(party.adventure, ways):
            travel(party, ways[town], "for want of other orders")
            return
    rest(party)
