"""What a reader has been told before, worked out from the maps of his fighters."""

from collections.abc import Sequence

from pbem.games.swords.events.dungeon import OddityMet, RoomEntered
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.telling.episodes import Episode
from pbem.games.swords.view import View

_ROOMS_TO_LEARN_TRAPS = 60
"""No map keeps traps. One who has seen so many rooms is taken to know the usual ones."""


class Memory:
    def __init__(self, view: View, week: Sequence[Episode]) -> None:
        events = [episode.first for episode in week]
        new = {(e.dungeon, e.room) for e in events if type(e) is RoomEntered and view.name in e.new_to}
        odd = {(e.dungeon, e.room) for e in events if type(e) is OddityMet}
        self._read: set[str] = {""}
        self._levels: set[tuple[str, int]] = set()
        rooms = 0
        for name, survey in view.living.surveys.items() if view.living else ():
            for number, note in survey.rooms.items():
                if (name, number) not in odd:
                    self._read.add(note.special)
                if (name, number) not in new:
                    room, rooms = view.adventure.dungeons[name].rooms[number], rooms + 1
                    self._read.add(room.description)
                    self._levels.add((name, room.level))
        # The map of a fighter who has just died is among his player's old ones already.
        legend, dead = view.annals.legend(view.player), view.living is None
        met = {e.foes[0].foe for e in events if type(e) is FoesMet and view.name in e.new_to and dead}
        self._read.update(view.adventure.foes[foe].description for foe in legend.foes if foe not in met)
        for name, numbers in legend.rooms.items():
            dungeon = view.adventure.dungeons[name]
            for room in (dungeon.rooms[number] for number in numbers if not (dead and (name, number) in new)):
                self._read.update(
                    (dungeon.description, room.description, room.special.name if room.special else "")
                )
                rooms += 1
        self._read.update(town.description for town in view.adventure.towns.values() if legend.forebear)
        self.knows_traps = rooms >= _ROOMS_TO_LEARN_TRAPS

    def is_new(self, text: str) -> bool:
        """Whether he has yet to read this description, or of this oddity. From now on he has."""
        is_new = text not in self._read
        self._read.add(text)
        return is_new

    def is_new_level(self, dungeon: str, level: int) -> bool:
        is_new = (dungeon, level) not in self._levels
        self._levels.add((dungeon, level))
        return is_new
