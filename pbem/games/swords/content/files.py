"""One TOML file, parsed and cut into its named entries."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbem.content.mistakes import Where
from pbem.content.reader import Part, fields_of
from pbem.content.syntax import TomlTable, parse_toml
from pbem.engine.text import fold
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.parts import Name
from pbem.games.swords.content.scenes import Scene
from pbem.games.swords.content.schema import Adventure, Dungeon, Foe, Tag, Thing, Town
from pbem.games.swords.content.seasons import Season
from pbem.games.swords.content.statblock import name_in

_NAMED: dict[str, type[Part]] = {
    "foe": Foe,
    "tag": Tag,
    "thing": Thing,
    "town": Town,
    "dungeon": Dungeon,
    "scene": Scene,
    "season": Season,
}


class Entry(NamedTuple):
    name: str
    table: TomlTable
    where: Where


@dataclass
class File:
    """`entries` holds its foes, towns, scenes and other named entries, under those words in the singular."""

    where: Where
    table: TomlTable
    entries: dict[str, list[Entry]] = field(default_factory=dict)


def open_file(reader: AdventureReader, text: str, source: str) -> File:
    where, written = Where(source), parse_toml(text, source)
    for key in written.keys() & {"room", "rooms"}:
        del written[key]
        reader.mistakes.add(
            where, "A room belongs to a dungeon. Write [[dungeon.room]] under its [[dungeon]]."
        )
    file = File(where, reader.table(written, [*fields_of(Adventure), "packs", "armour"], where) or {})
    for word, kind in _NAMED.items():
        file.entries[word] = named_entries(reader, word, kind, file.table.pop(f"{word}s", []), where)
    return file


def named_entries(
    reader: AdventureReader, word: str, kind: type[Part], written: object, where: Where
) -> list[Entry]:
    """The entries of a list that have a sound name of their own."""
    keys = [*fields_of(kind), *(["stats", "like", "also"] if kind is Foe else [])]
    entries: dict[str, Entry] = {}
    for number, entry in enumerate(reader.entries(written, where.at(word)), 1):
        if kind is Foe:
            entry = _with_name({"stats": entry} if isinstance(entry, str) else entry)
        at = where.entry(word, entry.get("name") if isinstance(entry, dict) else None, number)
        table = reader.table(entry, keys, at)
        if table is not None and "name" not in table:
            reader.mistakes.add(at, 'It has no name. Add name = "...".')
        elif table is not None and (name := reader.value(Name, table["name"], at.at("name"))):
            if fold(name) in entries:
                reader.mistakes.add(at, f"Another {word} has this name. Rename one.")
            entries.setdefault(fold(name), Entry(name, table, at))
    return list(entries.values())


def _with_name(foe: Any) -> Any:
    if isinstance(foe, dict) and "stats" in foe and "name" not in map(fold, foe):
        return {"name": name_in(str(foe["stats"])), **foe}
    return foe
