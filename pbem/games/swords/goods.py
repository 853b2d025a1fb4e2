"""What fighters carry."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pbem.engine.text import is_proper, listed, plural
from pbem.games.swords.content.notation import plural_of


class Goods(Struct, frozen=True, omit_defaults=True):
    """`swords` holds one tag for each tagged sword. Plain swords are not goods."""

    gold: int = 0
    potions: int = 0
    torches: int = 0
    swords: tuple[str, ...] = ()
    things: tuple[str, ...] = ()

    def __add__(self, other: "Goods") -> "Goods":
        return Goods(
            self.gold + other.gold,
            self.potions + other.potions,
            self.torches + other.torches,
            self.swords + other.swords,
            self.things + other.things,
        )

    def __sub__(self, other: "Goods") -> "Goods":
        """What is left, with nothing below zero."""
        return Goods(
            max(0, self.gold - other.gold),
            max(0, self.potions - other.potions),
            max(0, self.torches - other.torches),
            _without(self.swords, other.swords),
            _without(self.things, other.things),
        )

    def __bool__(self) -> bool:
        return bool(self.gold or self.potions or self.torches or self.swords or self.things)

    def covers(self, other: "Goods") -> bool:
        return not other - self

    def __str__(self) -> str:
        parts = [f"{self.gold:,} gold"] if self.gold else []
        parts += [plural(self.potions, "potion")] if self.potions else []
        parts += [plural(self.torches, "torch", "torches")] if self.torches else []
        parts += [plural(self.swords.count(tag), f"{tag} sword") for tag in dict.fromkeys(self.swords)]
        things = Counter(self.things).items()
        return listed(parts + [so_many(name, count, "the ") for name, count in things]) or "nothing"


def many_of(thing: str) -> str:
    """Its plural. `Excalibur` and `lockpicks` have none."""
    return thing if is_proper(thing) or re.search("[^su]s$", thing) else plural_of(thing)


def so_many(thing: str, count: int, article: str = "") -> str:
    """`rope`, `3 gems` or `lockpicks (2)`."""
    if count == 1:
        return article + thing
    return f"{count} {many}" if (many := many_of(thing)) != thing else f"{article}{thing} ({count})"


def counted(names: Sequence[str]) -> list[str]:
    """Each name once, as `rope` or `rope (2)`."""
    return [name if (n := names.count(name)) == 1 else f"{name} ({n})" for name in dict.fromkeys(names)]


def _without(held: tuple[str, ...], taken: tuple[str, ...]) -> tuple[str, ...]:
    if not taken:
        return held
    left = list(held)
    for name in taken:
        if name in left:
            left.remove(name)
    return tuple(left)
