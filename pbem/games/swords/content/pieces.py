"""The small entries that the schema shares with abilities and quests."""

from typing import Annotated

from pbem.content.reader import Part, Within
from pbem.games.swords.content.parts import (
    NOTHING,
    ONE,
    Amount,
    FoeName,
    Gold,
    Name,
    PlaceName,
    TagName,
    Text,
    ThingName,
)

RoomNumber = Annotated[int, Within(1, 9999)]
TwoDice = Annotated[int, Within(2, 12)]


class Group(Part, frozen=True):
    """`3 goblins` or `1d4 goblins`. The count is never below 1."""

    foe: FoeName
    count: Amount = ONE


class Treasure(Part, frozen=True):
    """Goods to be had. `swords` holds one tag for each tagged sword."""

    gold: Amount = NOTHING
    potions: Annotated[int, Within(0, 100)] = 0
    torches: Annotated[int, Within(0, 100)] = 0
    swords: tuple[TagName, ...] = ()
    things: tuple[ThingName, ...] = ()


class Reveal(Part, frozen=True):
    """Knowledge gained: the way to `place`; with `room`, that room's secret doors too; a `foe`'s numbers."""

    place: PlaceName = ""
    room: RoomNumber = 0
    foe: FoeName = ""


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
