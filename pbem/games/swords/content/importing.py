"""`adventure import`: what kind of file a referee has brought, and the TOML that it becomes."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.games.swords.content.onepage.writing import write_adventure


class Wishes(NamedTuple):
    stock_seed: str | None = None
    """With one, a dungeon's rooms are stocked."""
    town: str = "Hilt"


class Imported(NamedTuple):
    text: str
    summary: str
    """What the text holds, to follow "Wrote FILE:"."""
    remarks: list[str]
    """A line for each thing that was assumed or left out."""


def is_export(text: str, source: str) -> bool:
    return source.lower().endswith(".json") or text.lstrip("\ufeff \t\n").startswith("{")


def import_file(text: str, source: str, library: Mapping[str, str], wishes: Wishes) -> Imported:
    if is_export(text, source):
        return Imported(*write_adventure(text, source, library, wishes.town, wishes.stock_seed))
    raise Refused(f"{source} is not a One Page Dungeon export. In the generator, export it as JSON.")
