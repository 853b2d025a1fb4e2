"""What the schema, abilities and quests are all made of: names, amounts and the smallest entries."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pbem.content.reader import Part, Within


@dataclass(frozen=True)
class NameOf:
    """Marks a reference. The reader checks it and stores the name exactly as its owner spells it."""

    what: Literal["foe", "tag", "thing", "place", "ware", "scene", "season"]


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


MOST_ARMS = 100
MOST_OF_A_THING = 100
NOTHING = Amount()
ONE = Amount(plus=1)
RoomNumber = Annotated[int, Within(1, 9999)]
TwoDice = Annotated[int, Within(2, 12)]


class Group(Part, frozen=True):
    """`3 goblins` or `1d4 goblins`. The count is never below 1."""

    foe: FoeName
    count: Amount = ONE


class Lot(Part, frozen=True):
    """`1d6 gems`: so many of a thing, rolled as it is found."""

    thing: ThingName
    count: Amount = ONE


class Treasure(Part, frozen=True):
    """Goods to be had. `swords` holds one tag for each tagged sword."""

    gold: Amount = NOTHING
    potions: Annotated[int, Within(0, 100)] = 0
    torches: Annotated[int, Within(0, 100)] = 0
    swords: tuple[TagName, ...] = ()
    things: tuple[ThingName, ...] = ()
    # Worked out by the reader: those of the written things whose number is dice.
    lots: tuple[Lot, ...] = ()


class Reveal(Part, frozen=True):
    """Knowledge gained: the way to `place`; with `room`, that room's secret doors too; a `foe`'s numbers."""

    place: PlaceName = ""
    room: RoomNumber = 0
    foe: FoeName = ""


class Outcome(Part, frozen=True):
    """What a special or a used thing does: `text` is told, then each effect happens in this order.

    Healing and harm fall on the one fighter who acted, who is the text's `{name}`. The rest is the party's.
    """

    text: Text = ""
    heal: Amount = NOTHING
    harm: Amount = NOTHING
    treasure: Treasure | None = None
    reveals: Reveal | None = None
    # They appear in the room and are met as usual.
    foes: tuple[Group, ...] = ()


class Hireling(Part, frozen=True):
    """Someone for hire, who fights with the numbers of a foe, for `wage` gold a turn and a half share."""

    name: Name
    fights_as: FoeName
    description: Text = ""
    wage: Gold = 10
    # He leaves when 2d6 exceeds this.
    loyalty: TwoDice = 7


class Rumour(Part, frozen=True):
    """Heard in its town or from a friendly foe. One that reveals nothing may well be false."""

    text: Text
    reveals: Reveal | None = None
