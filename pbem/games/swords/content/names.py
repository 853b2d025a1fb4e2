"""The names that an adventure defines, and what a referee may write for each."""

import re
from collections import defaultdict

from pbem.content.mistakes import Mistakes, Where
from pbem.engine.text import fold

_MENDS = {
    "foe": "Define it under [[foe]], or name a pack that has it.",
    "tag": "Define it under [[tag]].",
    "thing": "Define it under [[thing]].",
    "ware": 'A town sells "arm", "potion", "torch", and things defined under [[thing]].',
    "place": "Define it under [[town]] or [[dungeon]].",
    "scene": "Define it under [[scene]].",
    "season": "Define it under [[season]].",
}


class Names:
    """Filled before any entry is read, so that entries may come in any order and one mistake stays one."""

    def __init__(self, mistakes: Mistakes) -> None:
        self._mistakes = mistakes
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        self._rooms: dict[str, dict[str, int]] = defaultdict(dict)
        self._room_names: dict[str, dict[str, None]] = defaultdict(dict)

    def define(self, what: str, name: str, plural: str = "") -> str:
        """Returns the name as it was first spelt."""
        spellings = self._spellings[what]
        if fold(spellings.get(fold(name), "")) != fold(name):
            spellings[fold(name)] = name
        name = spellings[fold(name)]
        spellings.setdefault(fold(plural or name), name)
        return name

    def find(self, what: str, written: str) -> str:
        """The name meant, with or without an article, or ""."""
        spellings, folded = self._spellings[what], fold(written)
        bare = re.sub(r"^(?:an?|the) ", "", folded)
        return spellings.get(folded) or spellings.get(bare) or spellings.get(f"the {bare}", "")

    def resolve(self, what: str, written: str, where: Where) -> str:
        """The name meant. An unknown one is a mistake, and gives the best guess or ""."""
        if name := self.find(what, written):
            return name
        known = dict.fromkeys(self._spellings[what].values())
        return self._mistakes.unknown(where, what, written, known, _MENDS[what])

    def define_room(self, dungeon: str, name: str, number: int) -> None:
        self._rooms[dungeon] |= {fold(name): number, str(number): number}
        self._room_names[dungeon][name] = None

    def find_room(self, dungeon: str, written: object) -> int:
        """The number of the room with that name or number, or 0."""
        return self._rooms[dungeon].get(fold(str(written)), 0)

    def resolve_room(self, dungeon: str, written: object, where: Where) -> int:
        if number := self.find_room(dungeon, written):
            return number
        mend = f"Give the name or number of a room in {dungeon}."
        guess = self._mistakes.unknown(where, "room", str(written), self._room_names[dungeon], mend)
        return self.find_room(dungeon, guess)
