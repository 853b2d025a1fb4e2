"""Rumours, and the knowledge that they and oddities give."""

from collections.abc import Sequence

from pbem.games.swords.content.parts import Reveal, Rumour
from pbem.games.swords.events.journeys import FoeStudied, PlacesLearnt, RumourHeard, SecretDoorsLearnt
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.roads import known_ways, ways_from
from pbem.games.swords.rules.rolling import hidden_pick
from pbem.games.swords.state import Fighter, doorway


def unheard(fighter: Fighter, rumours: Sequence[Rumour]) -> list[Rumour]:
    return [rumour for rumour in rumours if rumour.text not in fighter.rumours]


def hear_rumour(party: Party, rumours: Sequence[Rumour]) -> None:
    with party.table.then():
        rumour = hidden_pick(party.table, "rumour", rumours)
        party.emit(RumourHeard(party.names, rumour.text))
        if rumour.reveals:
            reveal(party, rumour.reveals)


def reveal(party: Party, what: Reveal) -> None:
    adventure = party.adventure
    if what.place and any(what.place not in known_ways(adventure, member) for member in party.members):
        way = ways_from(adventure, party.leader.spot).get(what.place)
        party.emit(PlacesLearnt(party.names, (way and way.places) or (what.place,)))
    dungeon = adventure.dungeons.get(what.place or party.leader.spot.at)
    if dungeon and (room := dungeon.rooms.get(what.room)):
        doors = tuple(doorway(room.number, way.to) for way in room.exits if way.kind == "secret")
        if doors:
            party.emit(SecretDoorsLearnt(party.names, dungeon.name, room.number, doors))
    if what.foe:
        party.emit(FoeStudied(party.names, what.foe))
