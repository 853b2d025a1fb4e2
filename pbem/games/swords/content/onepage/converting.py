"""A whole export as a dungeon, with the things that are in it and all that had to be decided."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine.text import fold, listed, one_line
from pbem.games.swords.content.maps import join_rooms
from pbem.games.swords.content.onepage.export import Export
from pbem.games.swords.content.onepage.layout import STAIRS_DOWN, WAY_OUT, Layout, Space
from pbem.games.swords.content.onepage.locking import cut_keys, fit_locks
from pbem.games.swords.content.onepage.naming import Namer
from pbem.games.swords.content.onepage.notes import Meaning, read_note
from pbem.games.swords.content.parts import Amount, Lot, Treasure
from pbem.games.swords.content.schema import Exit, Room

SOME_GOLD, SOME_GEMS = Amount(2, 6, times=10), Lot("gem", Amount(1, 4))
_LONGEST_TEXT = 2000
_BARS = {4: "A portcullis closes one way on.", 7: "A steel door closes one way on."}


@dataclass
class Converted:
    rooms: dict[int, Room] = field(default_factory=dict)
    """The first is the entrance."""
    passages: set[int] = field(default_factory=set)
    things: dict[str, None] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def convert(export: Export) -> Converted:
    done = Converted()
    layout = Layout(export, done.assumed, done.left_out)
    meanings = {space: [read_note(note.text) for note in space.notes] for space in layout.spaces}
    holes = fit_locks(layout, meanings, done.assumed)
    layout.simplify()
    doubled = list(layout.doubled())
    spaces = layout.spaces = layout.in_walking_order()
    numbers, namer = {space: number for number, space in enumerate(spaces, 1)}, Namer(export, spaces)
    for space, number in numbers.items():
        done.rooms[number] = _room(done, namer, space, number, meanings.get(space, []))
    names = {space: done.rooms[number].name for space, number in numbers.items()}
    cut_keys(layout, meanings, holes, names, done.assumed)
    for space, number in numbers.items():
        for way in space.ways:
            opens_from = numbers[way.ends[1]] * (way.kind == "barred")
            join_rooms(done.rooms, number, Exit(numbers[way.beyond(space)], way.kind, way.keys, opens_from))
    done.passages = {number for space, number in numbers.items() if space.is_corridor}
    done.left_out += [
        f"A second way ({way.kind}) between {listed([names[end] for end in way.ends])}." for way in doubled
    ]
    _list_guesses(done, [names[s] for s in spaces if not all(m.is_whole for m in meanings.get(s, []))])
    return done


def _room(done: Converted, namer: Namer, space: Space, number: int, meanings: Sequence[Meaning]) -> Room:
    seen = [said for meaning in meanings for said in meaning.seen]
    notes = [f"Map note {note.ref}: {note.text}" if note.ref else note.text for note in space.notes]
    outer = {door.type for door in space.outer_doors}
    way_out = WAY_OUT in outer and number > 1
    role = "Entrance" if number == 1 else "Stair" if STAIRS_DOWN in outer else "Postern" * way_out
    name = namer.name(space, " ".join(seen), role)
    bars = (_BARS[way.door.type] for way in space.ways if way.door and way.kind == "barred")
    seen += [*dict.fromkeys(bars)] + ["A way leads out."] * (way_out and "entrance" not in " ".join(seen))
    if STAIRS_DOWN in outer:
        seen.append("Stairs go down into the dark.")
        notes.append("The stairs lead off the map.")
        done.left_out.append(
            f"Whatever lies below the stairs in {name}. "
            f'Write a room with level = 2 and exits = "stairs to {name}".'
        )
    texts = [one_line(" ".join(parts)) for parts in ([namer.describe(space), *seen], notes)]
    if max(map(len, texts)) > _LONGEST_TEXT:
        done.left_out.append(f"The notes of {name} past their first {_LONGEST_TEXT:,} characters.")
    return Room(
        number,
        name,
        description=texts[0][:_LONGEST_TEXT],
        treasure=_treasure(done, [item for meaning in meanings for item in meaning.items]),
        hidden=_treasure(done, [item for meaning in meanings for item in meaning.hidden]),
        notes=texts[1][:_LONGEST_TEXT],
        way_out=way_out,
    )


def _treasure(done: Converted, items: Sequence[str]) -> Treasure | None:
    treasure = Treasure()
    for item in items:
        match fold(item):
            case "gold" | "gp" | "coins" | "gold coins":
                treasure = replace(treasure, gold=SOME_GOLD)
            case "gems":
                treasure = replace(treasure, lots=(SOME_GEMS,))
            case "torch" | "torches":
                treasure = replace(treasure, torches=treasure.torches + 1)
            case "potion" | "potions" | "healing potion" | "potion of healing":
                treasure = replace(treasure, potions=treasure.potions + 1)
            case _:
                name = "severed arm" if fold(item) == "arm" else item
                name = next((thing for thing in done.things if fold(thing) == fold(name)), name)
                done.things[name] = None
                treasure = replace(treasure, things=(*treasure.things, name))
    return treasure if items else None


def _list_guesses(done: Converted, to_play: list[str]) -> None:
    treasures = [each for room in done.rooms.values() for each in (room.treasure, room.hidden) if each]
    done.assumed.append("The rooms' names are made up, and a square of the map is 10 feet.")
    if any(each.gold for each in treasures):
        done.assumed.append(f"Gold in a note is {SOME_GOLD}.")
    if any(each.lots for each in treasures):
        done.assumed.append(f"Gems in a note are {SOME_GEMS.count}.")
    if any(way.opens_from for room in done.rooms.values() for way in room.exits):
        done.assumed.append("A portcullis or steel door opens from the side that its dir points to.")
    if done.things:
        done.assumed.append(f"These are things to be carried off: {listed(list(done.things))}.")
        done.left_out.append("Prices and powers for those things. Give them under [[thing]].")
    done.left_out.append("Rules for the people and creatures of the story and the notes. Give a room foes.")
    if to_play:
        done.left_out.append(
            f"The part of a note that players cannot see, in {listed(to_play)}. It is in your notes, "
            "for you to play. With halts = true in such a room, a party waits there for you."
        )
