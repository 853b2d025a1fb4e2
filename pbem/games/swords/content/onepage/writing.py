"""The adventure file for an export."""

from collections.abc import Mapping
from textwrap import wrap
from typing import NamedTuple

import tomli_w
from msgspec.structs import replace

from pbem.content.syntax import TomlTable
from pbem.engine.text import fold, one_line, plural
from pbem.games.swords.content.generating import dice_from
from pbem.games.swords.content.onepage.converting import Converted, convert
from pbem.games.swords.content.onepage.export import read_export
from pbem.games.swords.content.reading import read_adventure, read_packs
from pbem.games.swords.content.schema import Dungeon, Stock
from pbem.games.swords.content.stocking import stock_at, stock_room
from pbem.games.swords.content.writing import written_room

_LONGEST_NAME = 60


class Written(NamedTuple):
    text: str
    summary: str
    remarks: list[str]


def write_adventure(
    text: str, source: str, library: Mapping[str, str], town: str, seed: str | None
) -> Written:
    """With a `seed`, its rooms are stocked. The same export, seed and library give the same text."""
    export, packs = read_export(text, source), read_packs(library)
    done = convert(export)
    name = _name(export.title, source, town, done)
    if seed is not None:
        _stock(done, stock_at(packs.stocks, 1), seed)
    done.assumed.append(
        f"It lies a day from the town of {town}, and has the usual wanderers of depth 1. "
        f"It does not grow, and {'does not restock' if seed is None else 'restocks'}."
    )
    remarks = [f"Assumed: {line}" for line in done.assumed] + [f"Left out: {line}" for line in done.left_out]
    remarks = [one_line(line) for line in remarks]
    origin = f"Imported from {source}" + (f", and stocked from the seed {seed}" if seed is not None else "")
    header = [
        f"# {line}"
        for said in (one_line(f"{origin}."), *remarks)
        for line in wrap(said, 108, subsequent_indent="  ")
    ]
    dungeon: TomlTable = {"name": name, "description": export.story, "roads": f"1 day to {town}"}
    dungeon |= {"grows": False, "restocks": seed is not None}
    plan = Dungeon(name, (), done.rooms)
    entries = [
        _entry({"name": town}, "town"),
        _entry(dungeon, "dungeon"),
        *(_entry(written_room(room, plan), "dungeon", "room") for room in done.rooms.values()),
        *(_entry({"name": thing}, "thing") for thing in done.things if thing not in packs.things),
    ]
    adventure = "\n".join(["\n".join(header) + "\n", *entries])
    read_adventure(adventure, f"The adventure made from {source}", library, packs)
    return Written(adventure, f"{name}, with {plural(len(done.rooms), 'room')}", remarks)


def _name(title: str, source: str, town: str, done: Converted) -> str:
    name = title or one_line(source.removesuffix(".json").replace("_", " ")).title() or "Dungeon"
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME + 1].rpartition(" ")[0] or name[:_LONGEST_NAME]
    if fold(name) == fold(town):
        name = f"Under {name}"
    if name != title:
        done.assumed.append(f"The dungeon is called {name}, for want of a title that will do.")
    return name


def _stock(done: Converted, stock: Stock, seed: str) -> None:
    """All but the entrance and the passages. What a note put in a room stays."""
    roll = dice_from(seed)
    for number, room in done.rooms.items():
        if number > 1 and number not in done.passages:
            stocked = stock_room(roll, stock, room)
            done.rooms[number] = replace(
                stocked, treasure=room.treasure or stocked.treasure, hidden=room.hidden
            )


def _entry(table: TomlTable, *path: str) -> str:
    """One entry of a list, under its own heading however short it is."""
    for key in reversed(path):
        table = {key: table}
    heading, _, keys = tomli_w.dumps(table).partition("\n")
    return f"[{heading}]\n{keys}"
