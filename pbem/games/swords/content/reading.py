"""Reads an adventure file, over its packs or over a running campaign, into one checked whole."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import structs

from pbem.content.mistakes import Where, quoted
from pbem.content.reader import fields_of
from pbem.engine.errors import Refused
from pbem.engine.state import found_in
from pbem.engine.text import fold
from pbem.games.swords.content.additions import with_room_renamed
from pbem.games.swords.content.blocks.figures import ArmourStyle
from pbem.games.swords.content.dungeons import number_rooms, read_dungeon
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry, File, open_file
from pbem.games.swords.content.foes import read_foe
from pbem.games.swords.content.locks import check_keys, with_keys
from pbem.games.swords.content.notation import plural_of
from pbem.games.swords.content.parts import Reveal, Treasure
from pbem.games.swords.content.places import (
    Places,
    check_reach,
    check_wares,
    join_packs,
    join_places,
    read_town,
)
from pbem.games.swords.content.plots import check_plots, read_scene, with_thresholds
from pbem.games.swords.content.schema import (
    BASIC_WARES,
    Adventure,
    Depth,
    Dungeon,
    Prices,
    Stock,
    Tag,
    Thing,
    Town,
)
from pbem.games.swords.content.seasons import Season
from pbem.games.swords.content.stocking import making_way

# Every adventure has these packs without asking.
STANDARD_PACKS = ("bestiary", "basics", "stocking", "themes")

_BLANK = Adventure("", "", Treasure(), Prices(0, 0, 0, 0), {}, {}, {}, {}, {}, (), ())


def read_adventure(
    text: str, source: str, library: Mapping[str, str], onto: Adventure | None = None
) -> Adventure:
    """The adventure in `text`, or one `Refused` with a line for each mistake, which names `source`.

    `library` holds the text of each library file by its stem. With `onto`, the text adds to that adventure
    and amends its entries by name; nothing is ever taken away.
    """
    return read_addition(text, source, library, onto, {}).adventure


class Addition(NamedTuple):
    adventure: Adventure
    rooms: Mapping[str, Mapping[int, Entry]]
    """By dungeon and number, those that the file writes."""
    assumed: Sequence[str]


def read_addition(
    text: str,
    source: str,
    library: Mapping[str, str],
    onto: Adventure | None,
    grown: Mapping[str, Collection[int]],
) -> Addition:
    """As `read_adventure`, for a campaign whose dungeons have `grown` these rooms."""
    if not onto:
        return _read_afresh(text, source, tuple(library.items()))
    reader = AdventureReader(grown)
    try:
        return _read(reader, text, source, library, onto)
    except Refused:
        if not reader.renamed:
            raise
    # A renamed room is a mistake until the campaign has its new name.
    for (dungeon, number), name in reader.renamed.items():
        onto = with_room_renamed(onto, dungeon, number, name)
    return read_addition(text, source, library, onto, grown)


@lru_cache(maxsize=8)
def _read_afresh(text: str, source: str, library: tuple[tuple[str, str], ...]) -> Addition:
    """The war takes most of a second to read, and nothing changes an adventure in place."""
    return _read(AdventureReader(), text, source, dict(library), None)


def _read(
    reader: AdventureReader, text: str, source: str, library: Mapping[str, str], onto: Adventure | None
) -> Addition:
    file = open_file(reader, text, source)
    packs = _open_packs(reader, file, library, () if onto else STANDARD_PACKS)
    if onto:
        packs = [_only_new(pack, onto) for pack in packs]
    base = onto or _BLANK
    if _place_names([file]) & _place_names(packs):
        # A place is amended only in a whole adventure, so the packs are made into one first.
        base, packs = _read_files(reader, packs, base), []
        base = base if onto else structs.replace(base, name="", start="")
    adventure = _read_files(reader, [*packs, file], base)
    reader.mistakes.refuse_if_any()
    adventure = adventure if adventure.name else structs.replace(adventure, name=_stem(source))
    return Addition(adventure, reader.rooms_written if onto else {}, tuple(reader.assumed))


def read_packs(library: Mapping[str, str]) -> Adventure:
    """The standard packs, with no places: the foes, tags and tables of the rulebook."""
    return _read_packs(tuple(library.items()))


@lru_cache(maxsize=1)
def _read_packs(library: tuple[tuple[str, str], ...]) -> Adventure:
    reader = AdventureReader()
    packs = _open_packs(reader, File(Where("packs"), {}), dict(library), STANDARD_PACKS)
    content = _read_files(reader, packs, _BLANK, playable=False)
    reader.mistakes.refuse_if_any()
    return content


def _place_names(files: list[File]) -> set[str]:
    return {fold(entry.name) for word in ("town", "dungeon") for entry in _entries(files, word)}


def _stem(source: str) -> str:
    return re.split(r"[/\\]", source)[-1].removesuffix(".toml")


def _open_packs(
    reader: AdventureReader, file: File, library: Mapping[str, str], standard: tuple[str, ...]
) -> list[File]:
    """Each comes once, after any that it names itself. An adventure of the library serves as a pack too."""
    stems = {stem.removeprefix("_"): stem for stem in sorted(library, reverse=True)}
    seen: set[str] = set()
    packs: list[File] = []

    def add(names: Iterable[object], where: Where) -> None:
        for written in map(str, names):
            name = fold(written)
            name = name if name in stems else reader.mistakes.unknown(where, "pack", written, stems)
            if name and name not in seen:
                seen.add(name)
                pack = open_file(reader, library[stems[name]], f"{stems[name]}.toml")
                add_those_of(pack)
                packs.append(pack)

    def add_those_of(file: File) -> None:
        where = file.where.at("packs")
        add(reader.entries(file.table.get("packs", []), where), where)

    add(standard, file.where)
    add_those_of(file)
    return packs


def _only_new(pack: File, onto: Adventure) -> File:
    """A pack without what a campaign already has, which its referee may since have changed."""
    entries = {}
    for word, written in pack.entries.items():
        places = word in ("town", "dungeon")
        held = set(map(fold, [*onto.towns, *onto.dungeons] if places else getattr(onto, f"{word}s")))
        entries[word] = [entry for entry in written if fold(entry.name) not in held]
    lacking = ("armour", *(key for key in ("rivals", "legacy") if getattr(onto, key) == getattr(_BLANK, key)))
    return File(pack.where, {key: value for key, value in pack.table.items() if key in lacking}, entries)


def _read_files(
    reader: AdventureReader, files: list[File], base: Adventure, playable: bool = True
) -> Adventure:
    _define_names(reader, files, base)
    rooms = {
        entry.where: number_rooms(reader, entry, base.dungeons.get(entry.name))
        for entry in _entries(files, "dungeon")
    }
    adventure = base
    for file in files:
        adventure = _read_tables(reader, file, adventure)
    if not playable:
        return adventure
    places: Places = {**base.towns, **base.dungeons}
    for entry in _entries(files, "town"):
        if town := read_town(reader, entry, base.towns.get(entry.name), adventure.tags):
            check_wares(reader, entry, town, adventure.tags, adventure.things)
            places[entry.name] = town
    for entry in _entries(files, "dungeon"):
        known = base.dungeons.get(entry.name)
        dungeon = read_dungeon(reader, entry, rooms[entry.where], known, adventure.stocks)
        if dungeon and not isinstance(places.get(entry.name), Town):
            places[entry.name] = dungeon
    adventure = _with_places(reader, files, adventure, places)
    check_keys(reader.mistakes, adventure, _entries(files, "dungeon"))
    check_plots(
        reader.mistakes, files[-1].where, adventure, _entries(files, "scene"), _entries(files, "season")
    )
    return with_keys(with_thresholds(adventure))


def _entries(files: list[File], word: str) -> list[Entry]:
    return [entry for file in files for entry in file.entries[word]]


def _define_names(reader: AdventureReader, files: list[File], base: Adventure) -> None:
    """Makes every name known, and respells an entry that amends another to match it."""
    names = reader.names
    for ware in BASIC_WARES:
        names.define("ware", ware, plural_of(ware))
    kinds = {
        "foe": ["foe"],
        "tag": ["tag"],
        "thing": ["ware", "thing"],
        "town": ["place"],
        "dungeon": ["place"],
        "scene": ["scene"],
        "season": ["season"],
    }
    for word, whats in kinds.items():
        for what in whats:
            for name, held in getattr(base, f"{word}s").items():
                names.define(what, name, plural_of(name) if word == "thing" else getattr(held, "plural", ""))
            for entries in (file.entries[word] for file in files):
                for n, entry in enumerate(entries):
                    counted = word in ("foe", "thing")
                    plural = str(entry.table.get("plural") or plural_of(entry.name)) if counted else ""
                    entries[n] = entry._replace(name=names.define(what, entry.name, plural))
    for dungeon, room in ((each, room) for each in base.dungeons.values() for room in each.rooms.values()):
        names.define_room(dungeon.name, room.name, room.number)
    towns = {*base.towns, *(entry.name for entry in _entries(files, "town"))}
    dungeons = {*base.dungeons, *(entry.name for entry in _entries(files, "dungeon"))}
    for entry in _entries(files, "town") + _entries(files, "dungeon"):
        if entry.name in towns & dungeons:
            reader.mistakes.add(entry.where, "A town and a dungeon both have this name. Rename one.")
    for entry in _entries(files, "thing"):
        if entry.name in BASIC_WARES:
            reader.mistakes.add(
                entry.where, "Every adventure has this already. Set its price under [prices]."
            )


def _read_tables(reader: AdventureReader, file: File, base: Adventure) -> Adventure:
    """Lays everything in one file but its places over what came before."""
    table, where = file.table, file.where
    armour = reader.value(ArmourStyle, table.get("armour", "descending"), where.at("armour"))
    ready: dict[str, Any] = {"foes": dict(base.foes), "tags": dict(base.tags), "things": dict(base.things)}
    reader.things = ready["things"]
    for entry in file.entries["foe"]:
        if foe := read_foe(reader, entry, ready["foes"], armour or "descending"):
            ready["foes"][entry.name] = foe
    for word, kind in (("tag", Tag), ("thing", Thing)):
        held = ready[f"{word}s"]
        for name, keys, at in file.entries[word]:
            held[name] = reader.fill(kind, keys, at, held.get(name), name=name)
    scenes = (read_scene(reader, entry) for entry in file.entries["scene"])
    ready["scenes"] = base.scenes | {scene.name: scene for scene in scenes if scene}
    seasons = (reader.fill(Season, keys, at, name=name) for name, keys, at in file.entries["season"])
    ready["seasons"] = base.seasons | {season.name: season for season in seasons if season}
    ready["prices"] = (
        reader.record(Prices, table.get("prices", {}), where.at("prices"), base.prices) or base.prices
    )
    ready["stocks"] = _read_stocks(reader, table.get("stocks", []), where, base.stocks)
    if table.get("wanderers") == []:
        reader.mistakes.add(where.at("wanderers"), "The table is empty. Name a foe, or leave the key out.")
    return reader.fill(Adventure, table, where, base, **ready) or base


def _read_stocks(
    reader: AdventureReader, written: object, where: Where, known: tuple[Stock, ...]
) -> tuple[Stock, ...]:
    """A table that a stock leaves out is that of the same depth in a pack, or else of the depth above."""
    stocks = {stock.depth: stock for stock in known}
    for number, entry in enumerate(reader.entries(written, where.at("stock")), 1):
        at = where.at(f"stock {number}")
        table = reader.table(entry, fields_of(Stock), at) or {}
        depth = reader.value(Depth, table.get("depth", 1), at.at("depth")) or 1
        above = stocks.get(max((each for each in stocks if each <= depth), default=0))
        above = above and making_way(above, table.keys())
        stocks[depth] = reader.fill(Stock, table, at, above, depth=depth) or Stock(depth)
        for key in (key for key, value in table.items() if value == []):
            reader.mistakes.add(at.at(key), "The table is empty. Give it an entry, or leave the key out.")
    return tuple(stocks[depth] for depth in sorted(stocks))


def _with_places(
    reader: AdventureReader, files: list[File], adventure: Adventure, places: Places
) -> Adventure:
    where, entries = files[-1].where, _entries(files, "town") + _entries(files, "dungeon")
    join_places(reader, places, entries)
    own = [entry.name for entry in files[-1].entries["town"] if entry.name in places]
    start = adventure.start or next(iter(own or (n for n, p in places.items() if isinstance(p, Town))), "")
    if start in places:
        join_packs(places, start, [entry.name for entry in _entries(files[:-1], "town")])
    towns = {name: place for name, place in places.items() if isinstance(place, Town)}
    dungeons = {name: place for name, place in places.items() if isinstance(place, Dungeon)}
    adventure = structs.replace(adventure, start=start, towns=towns, dungeons=dungeons)
    for word, found in (("town", towns), ("dungeon", dungeons)):
        if not found and not _entries(files, word):
            reader.mistakes.add(where, f'It has no {word}. Add [[{word}]], and name = "..." below it.')
    if start in towns:
        revealed = {each.place for each in found_in(adventure, Reveal)}
        revealed.update(front.place for season in adventure.seasons.values() for front in season.fronts)
        check_reach(reader, places, start, entries, revealed)
    if start in dungeons or (start in towns and not towns[start].known):
        reader.mistakes.add(where.at("start"), f"{quoted(start)} is not a known town. Start in one.")
    return adventure
