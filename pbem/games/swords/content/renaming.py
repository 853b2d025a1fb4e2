"""Telling a room that a file has renamed from one that it adds, so that none is copied by mistake."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from pbem.content.mistakes import quoted
from pbem.engine.text import fold
from pbem.games.swords.content.additions import HOLDINGS
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.schema import Dungeon, Room

_NUMBERING = re.compile(r"\w?|[ivx]+|.*\d.*")


class _Marks(NamedTuple):
    """What a room can be known by."""

    number: int
    words: list[str]
    letters: frozenset[str]
    contents: tuple[object, ...]
    neighbours: frozenset[int]


def _marks(room: Room) -> _Marks:
    words = re.findall(r"\w+", fold(room.name))
    contents = tuple(getattr(room, key) for key in ("description", "notes", *HOLDINGS))
    neighbours = frozenset(way.to for way in room.exits)
    return _Marks(room.number, words, frozenset("".join(words)), contents, neighbours)


def find_renamed(
    reader: AdventureReader, known: Dungeon, rooms: Mapping[int, Room], written: Mapping[int, Entry]
) -> None:
    """Sets each new room beside those left out. A sure match is noted as renamed, and a likely one refused.

    Only a file that has most of the dungeon is sure, since any other leaves rooms out as a matter of course.
    """
    own = known.rooms.keys() - set(reader.grown.get(known.name, ()))
    missing = [_marks(known.rooms[number]) for number in sorted(own - written.keys())]
    restated = len(own) - len(missing)
    is_whole = restated > len(missing)
    former = {fold(name) for number in own for name in known.rooms[number].formerly}
    sure: list[tuple[int, int]] = []
    likely: dict[int, int] = {}
    for number, entry in written.items():
        given = str(entry.table.get("number", ""))
        if number in known.rooms or fold(entry.name) in former or given == str(number):
            continue
        new = _marks(rooms[number])
        for old in missing:
            is_near, is_equal = _is_respelt(old, new), old.contents == new.contents
            is_alike, is_placed = is_equal and any(old.contents), old.neighbours == new.neighbours
            if given:
                sure += [(number, old.number)] * (given == str(old.number) and (is_near or is_alike))
            elif is_near and (is_alike or is_placed):
                sure.append((number, old.number))
                likely[number] = old.number
            elif (restated and (is_near or (is_alike and is_placed))) or (
                is_whole and (is_alike or (is_equal and is_placed))
            ):
                likely.setdefault(number, old.number)
    claims = Counter(number for pair in sure for number in pair)
    for number, was in sure if is_whole else ():
        if claims[number] == claims[was] == 1:
            reader.renamed[known.name, was] = written[number].name
    for number, was in likely.items():
        reader.mistakes.add(
            written[number].where,
            f"It looks like room {was}, {quoted(known.rooms[was].name)}, which the file leaves out. If it is "
            f"that room, rule RENAME {known.name} {was} TO {written[number].name}, and add the file again. "
            f"For a new room, add number = {number}.",
        )


def _is_respelt(old: _Marks, new: _Marks) -> bool:
    """`Gaurd Room` and `Guard Room`, but not `East Cell` and `West Cell`, nor `Cell 1` and `Cell 2`."""
    if len(old.letters ^ new.letters) > 2:
        return False
    one = "".join(word for word in old.words if word not in new.words)
    other = "".join(word for word in new.words if word not in old.words)
    if _NUMBERING.fullmatch(one) and _NUMBERING.fullmatch(other):
        return old.words == new.words
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= 0.8
