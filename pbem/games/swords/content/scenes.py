"""A scene: a text, when it may appear, and choices whose outcomes alter that for other scenes."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pbem.content.reader import Part, Within
from pbem.games.swords.content.parts import (
    Gold,
    Group,
    Hireling,
    Name,
    NameOf,
    Outcome,
    PlaceName,
    RoomNumber,
    TagName,
    Text,
    ThingName,
)

SceneName = Annotated[str, NameOf("scene")]
SeasonName = Annotated[str, NameOf("season")]
Flag = Annotated[str, Within(1, 80)]
Points = Annotated[int, Within(-10, 10)]
Role = Literal["alone", "leader", "follower", "scout", "rearguard", "deputy", "heir"]
Stuff = Literal["arm", "potion", "sword", "thing"]

BLANK = re.compile(r"\{([^{}]*)\}")
"""A name in braces, for the game to fill in."""
ALWAYS_FILLED = ("name", "party", "Party")
WAR_BLANKS = ("enemy", "front", "other_front")
RIVAL_BLANKS = ("rivals", "rival")
FIGHTER_BLANKS = ("leader", "other", "friend", "killer", "sword")


def filled(text: str, facts: Mapping[str, str]) -> str:
    """What is filled in is never read again, so a player's braces stay as they are."""

    def fill(blank: re.Match[str]) -> str:
        fact, before = facts.get(blank[1], blank[0]), text[: blank.start()].rstrip(' "“')
        opens = fact.startswith("the ") and (not before or before.endswith((".", "!", "?")))
        return f"T{fact[1:]}" if opens else fact

    return BLANK.sub(fill, text) if "{" in text else text


class Span(Part, frozen=True):
    """`5`, `3-6` or `9+`."""

    low: Gold = 0
    high: Gold = 1_000_000

    def __contains__(self, number: int) -> bool:
        return self.low <= min(number, 1_000_000) <= self.high

    def __str__(self) -> str:
        if self.high == 1_000_000:
            return f"{self.low:,} or more"
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"


class When(Part, frozen=True):
    """Conditions, which must all hold. One on a fighter holds for a party if any member meets it."""

    seasons: tuple[SeasonName, ...] = ()
    weeks: Span | None = None
    law: tuple[PlaceName, ...] = ()
    chaos: tuple[PlaceName, ...] = ()
    ahead: Literal["law", "chaos"] | None = None
    flags: tuple[Flag, ...] = ()
    not_flags: tuple[Flag, ...] = ()
    at: tuple[PlaceName, ...] = ()
    where: Literal["town", "dungeon"] | None = None
    arms: Span | None = None
    gold: Span | None = None
    hurt: bool = False
    tags: tuple[TagName, ...] = ()
    things: tuple[ThingName, ...] = ()
    roles: tuple[Role, ...] = ()


ALWAYS = When()
OF_FIGHTERS = ("at", "where", "arms", "gold", "hurt", "tags", "things", "roles")
"""The conditions that the world alone cannot meet."""


class Costs(Part, frozen=True):
    """Arms and gold are for each fighter."""

    arms: Annotated[int, Within(0, 20)] = 0
    days: Annotated[int, Within(0, 7)] = 0
    gold: Gold = 0
    potions: Annotated[int, Within(0, 20)] = 0
    things: tuple[ThingName, ...] = ()


FREE = Costs()


class NamedSword(Part, frozen=True):
    name: Name
    tag: TagName


class Markup(Part, frozen=True):
    ware: Stuff
    percent: Annotated[int, Within(-50, 300)]


class Sequel(Part, frozen=True):
    """`The Reckoning in 3 turns`."""

    scene: SceneName
    turns: Annotated[int, Within(1, 52)] = 1


class Consequence(Outcome, frozen=True):
    """An outcome that may also touch the war, flags and renown. docs/scenes.md has each key."""

    headline: Annotated[str, Within(0, 120)] = ""
    sets: tuple[Flag, ...] = ()
    clears: tuple[Flag, ...] = ()
    declares: tuple[Flag, ...] = ()
    war: Points = 0
    front: Points = 0
    other_front: Points = 0
    title: Name = ""
    scar: Annotated[str, Within(0, 120)] = ""
    sword: NamedSword | None = None
    hires: Hireling | None = None
    price: Markup | None = None
    builds: Name = ""
    grave: bool = False
    news: Text = ""
    deed: Text = ""
    then: Sequel | None = None


class Choice(Part, frozen=True):
    label: Name
    outcome: Consequence
    default: bool = False
    needs: When = ALWAYS
    costs: Costs = FREE
    roll: Literal["none", "test", "save"] = "none"
    harder: Annotated[int, Within(0, 10)] = 0
    fight: tuple[Group, ...] = ()
    fights: Literal["room", "killer"] | None = None
    otherwise: Consequence | None = None

    @property
    def consequences(self) -> tuple[Consequence, ...]:
        return (self.outcome, self.otherwise) if self.otherwise else (self.outcome,)


class Threshold(Part, frozen=True):
    """A room of a dungeon."""

    place: PlaceName
    room: RoomNumber


class Scene(Part, frozen=True):
    name: Name
    text: Text
    choices: tuple[Choice, ...]
    audience: Literal["fighter", "party", "everyone"] = "fighter"
    when: When = ALWAYS
    comes: Literal["chance", "first", "called", "ruling"] = "chance"
    weight: Annotated[int, Within(1, 20)] = 1
    again: Annotated[int, Within(0, 520)] = 0
    unique: bool = False
    day: Annotated[int, Within(1, 60)] = 1
    front: PlaceName = ""
    other_front: PlaceName = ""
    room: Threshold | None = None
    # Worked out by the reader: the blanks that must be filled before it can be offered.
    fills: tuple[str, ...] = ()

    @property
    def default(self) -> Choice:
        return next(choice for choice in self.choices if choice.default)
