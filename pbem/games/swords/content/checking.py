"""What `adventure check` says of a file's foes, and how it checks a file that has nothing else."""

from collections import Counter
from collections.abc import Collection, Mapping

from pbem.content.syntax import parse_toml
from pbem.engine.text import fold, listed
from pbem.games.swords.content.reading import read_adventure
from pbem.games.swords.content.schema import Adventure, Foe

_WIDELY_SHARED = 6
_SOMEWHERE = """
town = { name = "Town" }
dungeon = { name = "Dungeon", roads = "Town", room = { name = "Room" } }
"""


def stage_for(text: str, source: str, library: Mapping[str, str]) -> Adventure | None:
    """A file of foes alone is for adding to a campaign, so it is checked as an addition to this."""
    keys = {fold(key).removesuffix("s") for key in parse_toml(text, source)}
    is_bestiary = "foe" in keys and not keys & {"town", "dungeon", "pack"}
    return read_adventure(_SOMEWHERE, source, library) if is_bestiary else None


def notes_on(foes: Collection[Foe]) -> list[str]:
    """What was assumed and left out, foe by foe. An assumption that many of them share is said once."""
    times = Counter(note for foe in foes for note in foe.assumed)
    shared = [note for note, number in times.items() if number >= _WIDELY_SHARED]
    lines = []
    for note in shared:
        names = [foe.name for foe in foes if note in foe.assumed]
        lines.append(f"{'each foe' if len(names) == len(foes) else listed(names)}: assumed: {note}")
    for foe in foes:
        own = {"assumed": [note for note in foe.assumed if note not in shared], "left out": foe.left_out}
        lines += [f"{foe.name}: {heading}: {'; '.join(notes)}" for heading, notes in own.items() if notes]
    return lines
