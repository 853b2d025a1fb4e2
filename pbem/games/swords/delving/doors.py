"""Getting through a way that is stuck, steep, secret, locked or barred."""

from pbem.games.swords.combat.gear import charm_of
from pbem.games.swords.content.schema import Exit, Room
from pbem.games.swords.delving.delve import Delve
from pbem.games.swords.events.doors import DoorFoundOpen, DoorOpened
from pbem.games.swords.events.dungeon import WayTried
from pbem.games.swords.events.journeys import SecretDoorsLearnt
from pbem.games.swords.rules.keys import SHUT, can_open, is_shut
from pbem.games.swords.rules.rolling import roll_test
from pbem.games.swords.state import doorway


def gets_through(delve: Delve, way: Exit) -> bool:
    """Each fighter has one try a day at a stuck door or a climb. One who climbs lets down a rope."""
    party, door = delve.party, doorway(delve.room, way.to)
    if way.kind == "secret" and any(door not in each.survey(delve.name).secrets for each in party.members):
        party.emit(SecretDoorsLearnt(party.names, delve.name, delve.room, (door,)))
    if way.kind not in ("stuck", "climb", *SHUT) or party.table.world.is_open(delve.name, *door):
        return True
    if way.kind != "stuck" and way.kind != "climb":
        if opens := can_open(party.members, delve.room, way):
            party.emit(DoorOpened(party.names, delve.name, delve.room, way.to, way.keys))
        return opens
    if way.kind == "climb" and charm_of(party.adventure, party.members, "climbs"):
        return True
    if door not in delve.ways_tried:
        for fighter in sorted(party.members, key=lambda member: -member.swd):
            what = "a stuck door" if way.kind == "stuck" else "a climb"
            with party.table.because():
                passed = delve.ways_tried[door] = roll_test(
                    party.table, fighter, what, climbing=way.kind == "climb"
                )
                party.emit(WayTried(fighter.name, delve.name, delve.room, way.to, way.kind, passed))
            if passed:
                break
    return delve.ways_tried[door]


def note_open_doors(delve: Delve, room: Room) -> None:
    """A party learns of what others have opened only by coming to see."""
    party = delve.party
    for way in room.exits:
        is_open = way.kind in SHUT and party.table.world.is_open(delve.name, room.number, way.to)
        if is_open and any(is_shut(each.survey(delve.name), room.number, way) for each in party.members):
            party.emit(DoorFoundOpen(party.names, delve.name, room.number, way.to))
