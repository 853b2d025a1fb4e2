"""The blank sheet of a campaign: its fields, tables and named rolls, as they are logged."""

import re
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
_RESERVED = re.compile(r"d(?:\d\w*|f)?|vs|dc|under|over|for|to|from|and|min|max|adv|dis|hits|field")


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

    def in_order(self) -> list[str]:
        """The fields, each after those that its start needs. Raises `CycleError` if that cannot be."""
        owners = {name: key for key, each in self.fields.items() for name in (key, *parts_of(key, each))}
        needs = {
            key: [owners[name] for name in names_in(each.start) if name in owners and each.kind != "text"]
            for key, each in self.fields.items()
        }
        TopologicalSorter(needs).prepare()
        order: dict[str, None] = {}

        def place(key: str) -> None:
            for needed in needs[key]:
                if needed not in order:
                    place(needed)
            order[key] = None

        for key in sorted(needs, key=lambda key: self.fields[key].kind != "text"):
            place(key)
        return list(order)


def parts_of(key: str, each: Field) -> tuple[str, ...]:
    """The further names that a field brings."""
    return (f"max_{key}",) * (each.kind == "gauge") + (f"{key}_mod", f"{key}_score") * bool(each.modifier)


def key_for(name: str) -> str:
    return re.sub("[ -]", "_", fold(name))


def is_key(key: str) -> bool:
    """Whether it can stand in a roll, where it must not pass for dice or a keyword."""
    return bool(_KEY.fullmatch(key)) and not _RESERVED.fullmatch(key)
