"""A `[[dungeon]]` entry: its rooms, their exits and its levels."""

import re

from msgspec.structs import replace

from pbem.content.mistakes import Where, quoted
from pbem.content.reader import fields_of
from pbem.engine.text import fold
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry, named_entries
from pbem.games.swords.content.maps import join_rooms, reachable
from pbem.games.swords.content.parts import RoomNumber
from pbem.games.swords.content.renaming import find_renamed
from pbem.games.swords.content.schema import Dungeon, Exit, Level, Room, Stock
from pbem.games.swords.content.shorthand import expanded
from pbem.games.swords.content.stocking import stock_at


def number_rooms(reader: AdventureReader, dungeon: Entry, known: Dungeon | None) -> dict[int, Entry]:
    """Gives each written room its number: its own, that of the known room of its name, or the next free."""
    entries = named_entries(reader, "room", Room, dungeon.table.get("rooms", []), dungeon.where)
    owners = {room.number: room.name for room in known.rooms.values()} if known else {}
    numbers = {fold(name): number for number, name in owners.items()}
    for entry in entries:
        at = entry.where.at("number")
        if known and "number" not in entry.table:
            _check_namesake(reader, entry, known, numbers.get(fold(entry.name), 0))
        number = "number" in entry.table and reader.value(RoomNumber, entry.table["number"], at)
        if not number or numbers.get(fold(entry.name)) == number:
            continue
        if known and number in known.rooms and fold(entry.name) in map(fold, known.rooms[number].formerly):
            reader.mistakes.add(at, f"Room {number} is now {quoted(owners[number])}. Call it that here too.")
        elif number in owners:
            rename = f" To rename that room, rule RENAME {dungeon.name} {number} TO {entry.name}."
            reader.mistakes.add(
                at,
                f"Room {number} is {quoted(owners[number])}. Give this one another number."
                + rename * bool(known and number in known.rooms),
            )
        elif fold(entry.name) in numbers:
            reader.mistakes.add(
                at,
                f"Players know it as room {numbers[fold(entry.name)]}. Keep that number, "
                "or give a new room another name.",
            )
        else:
            owners[number], numbers[fold(entry.name)] = entry.name, number
    free = (number for number in range(1, len(owners) + len(entries) + 1) if number not in owners)
    for entry in entries:
        if entry.name.isdecimal():
            reader.mistakes.add(
                entry.where, f"That name reads as a number. Write number = {entry.name} beside a name."
            )
        if fold(entry.name) not in numbers:
            numbers[fold(entry.name)] = number = next(free)
            owners[number] = entry.name
    for number, name in owners.items():
        reader.names.define_room(dungeon.name, name, number)
    written = reader.rooms_written[dungeon.name] = {numbers[fold(entry.name)]: entry for entry in entries}
    return written


def _check_namesake(reader: AdventureReader, entry: Entry, known: Dungeon, number: int) -> None:
    """A name alone is not enough to amend a room that its author never wrote, nor to copy one that he did."""
    grown = reader.grown.get(known.name, ())
    if number in grown:
        reader.mistakes.add(
            entry.where,
            f"{known.name} has grown a room of this name, number {number}. For a new room, choose another "
            f"name, or RENAME that one first. To change that one, add number = {number}.",
        )
    for room in () if number else known.rooms.values():
        if room.number not in grown and fold(entry.name) in map(fold, room.formerly):
            reader.mistakes.add(
                entry.where,
                f"Room {room.number} had this name, and is now {quoted(room.name)}. Call it that here too. "
                f"For a new room, add number = {max(known.rooms) + 1}.",
            )


def read_dungeon(
    reader: AdventureReader,
    entry: Entry,
    written: dict[int, Entry],
    known: Dungeon | None,
    stocks: tuple[Stock, ...],
) -> Dungeon | None:
    """The dungeon, without its new roads. `written` holds its rooms by number."""
    rooms = dict(known.rooms) if known else {}
    for number, room in written.items():
        old = rooms.get(number)
        ready = {"number": number, "name": old.name if old else room.name, "exits": old.exits if old else ()}
        rooms[number] = reader.fill(Room, room.table, room.where, old, **ready) or Room(number, room.name)
    if not rooms:
        reader.mistakes.add(entry.where, "It has no rooms. Add a [[dungeon.room]] below it.")
    _join(reader, entry.name, rooms, written)
    if known and reader.is_adding:
        find_renamed(reader, known, rooms, written)
    entrance = known.entrance if known else next(iter(rooms), 0)
    if "entrance" in entry.table:
        at = entry.where.at("entrance")
        entrance = reader.names.resolve_room(entry.name, entry.table["entrance"], at) or entrance
    if rooms:
        _check_reach(reader, rooms, entrance, written)
    levels = _levels(reader, entry, max((room.level for room in rooms.values()), default=1), known, stocks)
    ready = {"name": entry.name, "rooms": rooms, "entrance": entrance, "levels": levels}
    base = known or Dungeon(entry.name, (), {}, grows=False)
    return reader.fill(Dungeon, entry.table, entry.where, base, roads=base.roads, **ready)


def _join(reader: AdventureReader, dungeon: str, rooms: dict[int, Room], written: dict[int, Entry]) -> None:
    first: dict[frozenset[int], Exit] = {}
    for number, room in written.items():
        where = room.where.at("exits")
        for phrase in reader.entries(room.table.get("exits", []), where):
            if not (way := _exit(reader, dungeon, phrase, where)):
                continue
            way = replace(way, opens_from=number) if way.kind == "barred" else way
            if way.to == number:
                reader.mistakes.add(where, "An exit leads back to this same room. Name another.")
            elif clash := _clash(first.setdefault(frozenset((number, way.to)), way), way):
                reader.mistakes.add(where, f"The way to {quoted(rooms[way.to].name)} {clash}")
            else:
                join_rooms(rooms, number, way)


def _clash(one: Exit, other: Exit) -> str:
    if one.kind != other.kind:
        return f'is both "{one.kind}" and "{other.kind}". Write it once: an exit works both ways.'
    if sorted(one.keys) != sorted(other.keys):
        return "has different keys from its two sides. Write it once: an exit works both ways."
    if one.opens_from != other.opens_from:
        return "is barred in both rooms. Write it only in the room from which it opens."
    return ""


def _exit(reader: AdventureReader, dungeon: str, written: object, where: Where) -> Exit | None:
    # A room may well be called "Stairs to Nowhere".
    if isinstance(written, str) and (number := reader.names.find_room(dungeon, written)):
        return Exit(number)
    table = reader.table(expanded(Exit, written), fields_of(Exit), where)
    if table is None:
        return None
    if not reader.names.find_room(dungeon, to := str(table.get("to", ""))) and (
        keyed := re.fullmatch(r"(.+) with (.+)", to, re.I)
    ):
        table |= {"to": keyed[1], "keys": re.split(", | and ", keyed[2])}
    if table.get("keys"):
        reader.count_exactly(table, "keys", where)
        table.setdefault("kind", "locked")
    number = reader.names.resolve_room(dungeon, table.get("to", ""), where)
    way = reader.fill(Exit, table, where, to=number)
    if way and way.keys and way.kind != "locked":
        reader.mistakes.add(where, 'Only a locked door has a key. Write "locked door to", or drop the key.')
    return way if number else None


def _check_reach(
    reader: AdventureReader, rooms: dict[int, Room], entrance: int, written: dict[int, Entry]
) -> None:
    reached = reachable(entrance, lambda number: (way.to for way in rooms[number].exits))
    for number, room in written.items():
        if number not in reached:
            reader.mistakes.add(
                room.where,
                f"It cannot be reached from the entrance, {quoted(rooms[entrance].name)}. "
                "Add an exit between it and a room that can.",
            )


def _levels(
    reader: AdventureReader, entry: Entry, deepest: int, known: Dungeon | None, stocks: tuple[Stock, ...]
) -> tuple[Level, ...]:
    """As many levels as are written or have rooms. Each is one deeper than the last unless it says so."""
    written = reader.entries(entry.table.get("levels", []), entry.where.at("levels"))
    old = known.levels if known else ()
    levels: list[Level] = []
    for n in range(max(deepest, len(old), len(written))):
        level = old[n] if n < len(old) else Level(f"Level {n + 1}", levels[-1].depth + 1 if levels else 1, ())
        if n < len(written):
            level = reader.record(Level, written[n], entry.where.at(f"level {n + 1}"), level) or level
        if not level.wanderers and stocks:
            level = replace(level, wanderers=stock_at(stocks, level.depth).foes)
        levels.append(level)
    if len(levels) > deepest:
        reader.mistakes.add(entry.where, f"Level {len(levels)} has no rooms. Give one level = {len(levels)}.")
    return tuple(levels)
