"""Going to one particular room, as ENTER, SEARCH, ATTACK and TALK do."""

from pbem.engine.phrases import phrase
from pbem.games.swords.combat.meeting import BY_STANCE, Intent
from pbem.games.swords.content.schema import Adventure, Exit
from pbem.games.swords.days import rest
from pbem.games.swords.delving.delve import Delve, Expedition
from pbem.games.swords.delving.exploring import Scout
from pbem.games.swords.delving.paths import exits_along, unseen_rooms
from pbem.games.swords.delving.rooms import enter, walk
from pbem.games.swords.delving.setting_out import set_out
from pbem.games.swords.rules.keys import can_open, is_shut
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.rules.roads import dungeons_by_habit, known_ways
from pbem.games.swords.state import Fighter

Goal = tuple[str, list[int]]
"""A dungeon, and the rooms in it of which the nearest will do."""


def find_room(adventure: Adventure, fighter: Fighter, room: int | str) -> Goal | None:
    """A room by a name, or by its number in the dungeon at hand. It may be unseen, beyond an exit."""
    for name in _dungeons(adventure, fighter):
        dungeon, survey = adventure.dungeons[name], fighter.survey(name)
        if isinstance(room, int):
            return (name, [room]) if room in survey.rooms or room in unseen_rooms(dungeon, survey) else None
        if numbers := [number for number in survey.rooms if dungeon.rooms[number].name == room]:
            return name, numbers
        if numbers := [number for number in survey.rooms if room in dungeon.rooms[number].formerly]:
            return name, numbers
    return None


def find_lair(adventure: Adventure, fighter: Fighter, foes: list[str]) -> Goal:
    """The rooms where he last saw the most of these kinds of foe."""
    for name in _dungeons(adventure, fighter):
        notes = fighter.survey(name).rooms
        matches = {room: sum(band.foe in foes for band in note.foes) for room, note in notes.items()}
        if most := max(matches.values(), default=0):
            return name, [room for room, count in matches.items() if count == most]
    raise Impossible(phrase("foe-unknown", foe=foes[0]))


def seek(party: Expedition, foes: list[str], intent: Intent) -> bool:
    """Work toward foes on the map. True once their lair has been visited, though they may have gone."""
    return run_errand(party, find_lair(party.adventure, party.leader, foes), intent)


def run_errand(party: Expedition, goal: Goal, intent: Intent = BY_STANCE) -> bool:
    """Work toward a room. True once the party has been in it; False if it must try again tomorrow."""
    name, rooms = goal
    fresh = party.delve is None
    delve = party.delve or _begin(party, name)
    if delve is None:
        return False
    if delve.name != name:
        delve.ending = "done"
    delve.shunned.difference_update(rooms)
    while not delve.ending:
        exits = _way_to(delve, rooms)
        if exits is None:
            delve.ending = "done"
        elif lacking := delve.lacks(len(exits)):
            delve.ending = lacking
            if fresh:
                raise Impossible(phrase("too-far", lacking=lacking))
        elif walk(delve, exits, intent) if exits else intent == BY_STANCE or enter(delve, delve.room, intent):
            return True
        elif delve.shunned.intersection(rooms):
            if intent != BY_STANCE:
                return True
            raise Impossible(phrase("room-held"))
        else:
            _require_no_lock(delve, exits)
    if delve.ending in ("retreat", "death"):
        raise Impossible(phrase("beaten-on-the-way"))
    return False


def _way_to(delve: Delve, rooms: list[int]) -> list[Exit] | None:
    """None if it is shut for today. A locked door is tried last, since others may have opened it."""
    for keyless in (False, True):
        for room, trail in Scout(delve.party, delve.name).rooms(boldly=True, keyless=keyless):
            if room in rooms:
                return exits_along(trail)
        if not all(delve.ways_tried.values()):
            return None
    raise Impossible(phrase("no-way-open"))


def _require_no_lock(delve: Delve, exits: list[Exit]) -> None:
    """Whatever else has stopped the party, it may be standing at a door that it cannot open."""
    room, members = delve.room, delve.party.members
    for way in delve.dungeon.rooms[room].exits if room and members else ():
        if way in exits and is_shut(delve.survey, room, way) and not can_open(members, room, way):
            locked, barred = phrase("door-locked", room=way.to), phrase("door-barred", room=way.to)
            raise Impossible(locked if way.kind == "locked" else barred)


def _begin(party: Expedition, dungeon: str) -> Delve | None:
    if any(member.swd <= member.retreat_at for member in party.members):
        rest(party, phrase("too-battered"))
        return None
    return set_out(party, dungeon, known_ways(party.adventure, party.leader), days=1)


def _dungeons(adventure: Adventure, fighter: Fighter) -> list[str]:
    return dungeons_by_habit(adventure, known_ways(adventure, fighter), fighter)
