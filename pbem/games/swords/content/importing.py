"""`adventure import`: what kind of file a referee has brought, and the TOML that it becomes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbem.engine.text import plural
from pbem.games.swords.content.blocks.figures import ArmourStyle
from pbem.games.swords.content.checking import notes_on
from pbem.games.swords.content.importing_foes import import_foes
from pbem.games.swords.content.onepage.writing import write_adventure
from pbem.games.swords.content.reading import read_packs


class Wishes(NamedTuple):
    stock_seed: str | None = None
    """With one, a dungeon's rooms are stocked."""
    town: str = "Hilt"
    armour: ArmourStyle | None = None
    """How to take a stat block's AC, if it is given only one way."""


class Imported(NamedTuple):
    text: str
    summary: str
    """What the text holds, to follow "Wrote FILE:"."""
    remarks: list[str]
    """A line for each thing that was assumed or left out."""
    unread: Sequence[str] = ()
    """A line for each entry that is not in the text, with its mend."""


def is_export(text: str, source: str) -> bool:
    return source.lower().endswith(".json") or text.lstrip("\ufeff \t\n").startswith("{")


def import_file(text: str, source: str, library: Mapping[str, str], wishes: Wishes) -> Imported:
    if is_export(text, source):
        return Imported(*write_adventure(text, source, library, wishes.town, wishes.stock_seed))
    foes, toml, unread = import_foes(text, source, wishes.armour, read_packs(library).foes)
    return Imported(toml, plural(len(foes), "foe"), notes_on(foes), unread)
