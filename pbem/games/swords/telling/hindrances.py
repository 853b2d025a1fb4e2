"""What stands in a party's way underground, as its report puts it."""

from pbem.games.swords.events.dungeon import RoomEntered, room_label
from pbem.games.swords.rules.keys import can_open, is_shut
from pbem.games.swords.telling.seen import Seen
from pbem.games.swords.view import View

_MOST_DOORS = 3


def shut_doors(view: View, seen: Seen) -> list[str]:
    """The locked and barred doors that he has just found, and that keep him from a room."""
    told = []
    for entry in seen.of(RoomEntered):
        survey, room = (
            view.fighter.survey(entry.dungeon),
            view.adventure.dungeons[entry.dungeon].rooms[entry.room],
        )
        for way in room.exits if view.name in entry.new_to else ():
            if way.to in survey.rooms or not is_shut(survey, room.number, way):
                continue
            door = f"The door from {room_label(room.name, room.number)} to room {way.to}"
            if can_open([view.fighter], room.number, way):
                told += [f"{door} is locked, but you carry what opens it."] * bool(way.keys)
            elif way.kind == "barred":
                told.append(f"{door} is barred from the other side.")
            else:
                holes = f", with {len(way.keys)} keyholes" * (len(way.keys) > 1)
                told.append(
                    f"{door} is locked{holes}. Keys that your party carries are tried without an order; "
                    "for any other way in, ask the referee with DO."
                )
    return told[:_MOST_DOORS]


def waits(view: View) -> list[str]:
    """Why he cannot go on in a dungeon, and what he can do."""
    told = []
    for halt in view.halts:
        room = view.adventure.dungeons[halt.dungeon].rooms[halt.room]
        told.append(
            f"You are waiting for the referee to rule on {room_label(room.name, room.number)} of "
            f"{halt.dungeon}. Until he does, orders to delve there wait while you rest in camp. "
            f"You may GO elsewhere. With no ruling by the end of turn {halt.last_turn}, the wait is over."
        )
    return told
