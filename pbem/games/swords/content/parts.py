"""What every piece of content is made of: the base record, amounts, and marks that guide the reader."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pbem.content.reader import Part, Within


@dataclass(frozen=True)
class NameOf:
    """Marks a reference. The reader checks it and stores the name exactly as its owner spells it."""

    what: Literal["foe", "tag", "thing", "place", "ware"]


Name = Annotated[str, Within(1, 60)]
Text = Annotated[str, Within(0, 2000)]
Gold = Annotated[int, Within(0, 1_000_000)]
Modifier = Annotated[int, Within(-20, 20)]
FoeName = Annotated[str, NameOf("foe")]
TagName = Annotated[str, NameOf("tag")]
ThingName = Annotated[str, NameOf("thing")]
PlaceName = Annotated[str, NameOf("place")]
WareName = Annotated[str, NameOf("ware")]


class Amount(Part, frozen=True):
    """`(count d sides + plus) x times`, written `3`, `1d4`, `2d6+1` or `2d6x10`.

    With no dice it is the fixed number `plus` and needs no roll. It is false when it is plain zero.
    """

    count: int = 0
    sides: int = 0
    plus: int = 0
    times: int = 1

    def total(self, faces: int) -> int:
        """The amount, given the sum of the faces rolled."""
        return (faces + self.plus) * self.times

    @property
    def least(self) -> int:
        return self.total(self.count)

    @property
    def most(self) -> int:
        return self.total(self.count * self.sides)

    def __bool__(self) -> bool:
        return bool(self.count or self.plus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.total(0))
        plus = f"{self.plus:+}" if self.plus else ""
        times = f"x{self.times}" if self.times != 1 else ""
        return f"{self.count}d{self.sides}{plus}{times}"


NOTHING = Amount()
ONE = Amount(plus=1)
