"""The blank sheet of a campaign: its fields, tables and named rolls, as they are logged."""

import re
from collections.abc import Mapping
from functools import lru_cache
from graphlib import TopologicalSorter
from typing import Literal

from msgspec import field

from pbem.content.reader import Part
from pbem.engine.formula import MAX_NUMBER
from pbem.engine.text import fold
from pbem.games.tabletop.sums import names_in

MAX_FIELDS = 200
Kind = Literal["number", "gauge", "derived", "text", "list"]
_KEY = re.compile(r"[^\W\d_]\w{0,29}")
_RESERVED = re.compile(
    r"d(?:\d\w*|f)?|vs|dc|under|over|for|to|from|and|min|max|adv|dis|hits|field|max_max_\w*"
)


class Field(Part, frozen=True):
    kind: Kind
    label: str = ""
    also: tuple[str, ...] = ()
    """Other names that players may call it."""
    start: str = ""
    """Dice, a sum or words. A derived field is always worth this sum."""
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    modifier: str = ""
    """The table that gives what it adds to a roll."""
    entries: tuple[str, ...] = ()
    """A text's choices, or what a list starts with."""


class Form(Part, frozen=True):
    title: str = ""
    premise: str = ""
    health: str = "hp"
    own_fields: bool = False
    fields: dict[str, Field] = field(default_factory=dict)
    tables: dict[str, tuple[tuple[int | str, int], ...]] = field(default_factory=dict)
    """Each row has a choice or the least score that it covers, and what that gives. Scores rise."""
    rolls: dict[str, str] = field(default_factory=dict)

    def needs(self) -> dict[str, list[str]]:
        """For each field, those that its start is worked out from."""
        owners = {name: key for key, each in self.fields.items() for name in spellings_of({key: each})}
        return {
            key: [owners[name] for name in names_in(each.start) if name in owners and each.kind != "text"]
            for key, each in self.fields.items()
        }

    def in_order(self) -> list[str]:
        """The fields, each as soon as those that it needs have come. Raises `CycleError` if none can."""
        sorter, order = TopologicalSorter(self.needs()), list[str]()
        sorter.prepare()
        while ready := set(sorter.get_ready()):
            order += [key for key in self.fields if key in ready]
            sorter.done(*ready)
        return order


def spellings_of(fields: Mapping[str, Field]) -> dict[str, str]:
    """Each name that may be typed, as a key, and the key that it stands for."""
    names: dict[str, str] = {}
    for key, each in fields.items():
        for name in map(key_for, filter(None, (key, each.label, *each.also))):
            names |= dict(zip((name, *parts_of(name, each)), (key, *parts_of(key, each)), strict=True))
    return names


def stored_as(key: str, each: Field) -> tuple[str, ...]:
    """The keys of a number's values. A gauge has two."""
    return (key, f"max_{key}") if each.kind == "gauge" else (key,)


def parts_of(key: str, each: Field) -> tuple[str, ...]:
    """The further names that a field brings."""
    return stored_as(key, each)[1:] + (f"{key}_mod", f"{key}_score") * bool(each.modifier)


@lru_cache(maxsize=2**12)
def key_for(name: str) -> str:
    return re.sub("[ -]", "_", fold(name))


def is_key(key: str) -> bool:
    """Whether it can stand in a roll, where it must not pass for dice or a keyword."""
    return bool(_KEY.fullmatch(key)) and not _RESERVED.fullmatch(key)
