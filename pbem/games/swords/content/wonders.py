"""Gear, charms, ordeals, quests and covenant trees: what the `centerra` pack adds to things and towns."""

from typing import Annotated, Literal

from pbem.content.reader import Part, Within
from pbem.games.swords.content.parts import (
    NOTHING,
    Amount,
    Gold,
    Group,
    Hireling,
    Name,
    PlaceName,
    Reveal,
    Rumour,
    Text,
    Treasure,
)

MOST_ORDEAL_ROUNDS = 20
Conviction = Literal["pride", "duty", "faith", "greed", "curiosity"]
# What a thing does by being carried. docs/centerra.md gives the rule for each.
Charm = Literal["none", "light", "climbs", "coveted", "busks", "sleep", "grounds", "flies"]


class Gear(Part, frozen=True):
    """Armour or a shield, for the defence house rules."""

    worn: Literal["body", "shield"] = "body"
    dodge: Annotated[int, Within(0, 20)] = 0
    block: Annotated[int, Within(0, 20)] = 0
    # What a blocking fighter takes off one blow by letting this shield break.
    broken: Amount = NOTHING


class Ordeal(Part, frozen=True):
    name: Name = "the pain box"
    rounds: Annotated[int, Within(1, MOST_ORDEAL_ROUNDS)] = 5
    opposed_by: tuple[Conviction, ...] = ("pride", "faith", "curiosity")


class Task(Part, frozen=True):
    """A day's work at one place, tried daily until it is done. `name` is a phrase like `buy the medicine`."""

    name: Name
    at: PlaceName
    done: Text = ""
    failed: Text = ""
    costs: Gold = 0
    # Someone to be brought here. A day on the road is lost unless a fighter passes a test to hold him.
    captive: Text = ""
    # Each fighter saves, or does nothing that day.
    slothful: bool = False
    # One fighter must pass a test, and then be lucky so many times in six.
    test: bool = False
    in_six: Annotated[int, Within(1, 6)] = 6
    # Fights that must all be won, one after another.
    waves: tuple[Group, ...] = ()
    pays: Treasure = Treasure()


class Quest(Part, frozen=True):
    """Heard in its town, and rewarded there once its tasks are done in order. Each fighter has it once."""

    # One line, for the sheet.
    wants: Text
    asks: Text = ""
    thanks: Text = ""
    tasks: tuple[Task, ...] = ()
    reward: Treasure = Treasure()
    reveals: Reveal | None = None
    companion: Hireling | None = None


class Tree(Part, frozen=True):
    """A covenant tree, and the stylite in it."""

    stylite: Name
    answers: tuple[Rumour, ...]
    offering: Gold = 100
    ordeal: Ordeal = Ordeal()
    # For bearing the ordeal, beside the answer.
    prize: Treasure = Treasure()
    # Found under it after a storm.
    windfall: Treasure = Treasure()
