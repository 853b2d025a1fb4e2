"""Writes a new adventure from a seed, as a file that a referee can go on to edit."""

from collections.abc import Mapping
from hashlib import sha256
from itertools import count
from typing import Any

import tomli_w

from pbem.engine.dice import derive_faces
from pbem.engine.errors import Refused
from pbem.engine.text import one_line, plural
from pbem.games.swords.content.reading import read_packs
from pbem.games.swords.content.schema import Dungeon, Stock
from pbem.games.swords.content.stocking import ROOMS_A_LEVEL, Roll, lay_out_level, pick
from pbem.games.swords.content.writing import written_room

MOST_DUNGEONS = 8
MOST_ROOMS = 200

_TOWNS = ("Pommel", "Quillon", "Tang", "Ricasso", "Fuller's End", "Scabbard", "Whetstone", "Great Parry")
_MOODS = ("Weeping", "Crooked", "Drowned", "Unpaid", "Whistling", "Forgotten", "Hungry", "Second-Best")
_SITES = ("Barrow", "Mine", "Priory", "Keep", "Warren", "Vaults", "Aqueduct", "Granary", "Mint", "College")
_BUILDERS = (
    "a king who was afraid of the sky",
    "dwarves, who were paid by the yard",
    "a wizard with a great deal to hide",
    "a committee",
    "monks under a vow of digging",
    "nobody, according to the tax rolls",
)
_HIRELINGS = (
    {"name": "Wat", "fights_as": "porter", "wage": 5, "description": "Asks only to walk at the back."},
    {"name": "Isolde", "fights_as": "mercenary", "wage": 25, "loyalty": 9, "description": "Brings receipts."},
)


def generate_adventure(seed: str, library: Mapping[str, str], dungeons: int = 2, rooms: int = 20) -> str:
    """A town and its dungeons of `rooms` rooms each. The same seed and library give the same text."""
    if not 1 <= dungeons <= MOST_DUNGEONS:
        raise Refused(f"{dungeons} dungeons cannot be generated. Ask for 1 to {MOST_DUNGEONS}.")
    if not 1 <= rooms <= MOST_ROOMS:
        raise Refused(f"{rooms} rooms a dungeon cannot be generated. Ask for 1 to {MOST_ROOMS}.")
    seed = one_line(seed)
    roll, stocks = dice_from(seed), read_packs(library).stocks
    town = pick(roll, _TOWNS)
    moods, sites = list(_MOODS), list(_SITES)
    dug: list[Dungeon] = []
    for _ in range(dungeons):
        name = f"{moods.pop(roll(len(moods)) - 1)} {sites.pop(roll(len(sites)) - 1)}"
        dug.append(_dig(roll, stocks, name, rooms, dug))
    adventure = {
        "name": f"The Country Round {town}",
        "town": [
            {
                "name": town,
                "description": "An inn, an arm-wright, and a graveyard with unusually wide plots.",
                "hireling": _HIRELINGS,
                "rumour": [rumour for dungeon in dug for rumour in _rumours(dungeon)],
            }
        ],
        "dungeon": [_written(roll, dungeon, town) for dungeon in dug],
    }
    return f"# Generated from the seed: {seed}\n{tomli_w.dumps(adventure)}"


def dice_from(seed: str) -> Roll:
    key, rolled = sha256(seed.encode()).digest(), count()
    return lambda sides: derive_faces(key, "adventure", next(rolled), [sides])[0]


def _dig(roll: Roll, stocks: tuple[Stock, ...], name: str, rooms: int, dug: list[Dungeon]) -> Dungeon:
    """Each dungeon starts one deeper than the last. Only the first is known from the start."""
    dungeon = Dungeon(name, (), {}, known=not dug)
    levels = -(-rooms // ROOMS_A_LEVEL)
    for level in range(levels):
        dungeon = lay_out_level(roll, stocks, dungeon, dug, (rooms + level) // levels, len(dug) + 1 + level)
    return dungeon


def _rumours(dungeon: Dungeon) -> list[dict[str, Any]]:
    rumours: list[dict[str, Any]] = []
    if not dungeon.known:
        rumours.append({"text": f"A shepherd can show you the {dungeon.name}.", "reveals": dungeon.name})
    rooms = dungeon.rooms.values()
    for room in [room for room in rooms if any(way.kind == "secret" for way in room.exits)][:1]:
        text = f"There is a draught in the {room.name} of the {dungeon.name}, and no door to account for it."
        rumours.append({"text": text, "reveals": {"place": dungeon.name, "room": room.name}})
    for group in [group for room in rooms for group in room.foes][-1:]:
        text = f"Just one came back from the {dungeon.name}, and will describe the {group.foe} for a drink."
        rumours.append({"text": text, "reveals": {"foe": group.foe}})
    return rumours


def _written(roll: Roll, dungeon: Dungeon, town: str) -> dict[str, Any]:
    days = 1 if dungeon.known else 1 + roll(2)
    return {
        "name": dungeon.name,
        "description": f"It was built by {pick(roll, _BUILDERS)}.",
        "known": dungeon.known,
        "grows": True,
        "roads": f"{plural(days, 'day')} to {town}",
        "levels": [{"name": level.name, "depth": level.depth} for level in dungeon.levels],
        "room": [written_room(room, dungeon) for room in dungeon.rooms.values()],
    }
