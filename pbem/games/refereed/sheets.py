"""Character sheets, and the few events through which anything on one changes."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any, Generic, TypeVar

from msgspec import Struct

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.meanings import Meaning, always
from pbem.engine.phrases import Told, phrase
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.games.refereed.phrases import PHRASES

MAX_GOLD = 1_000_000_000


class Sheet(Struct, kw_only=True):
    """A game's world keeps these in `sheets`, by name. Every field is immutable, so a shallow copy is whole.

    A derived number is a property. If it has a setter too, the referee can rule on it like any other.
    """

    name: str
    gold: int = 0
    gear: tuple[str, ...] = ()

    @property
    def numbers(self) -> Mapping[str, tuple[int, int]]:
        """The numbers that a ruling may change, by JSON key, each with its least and greatest value."""
        raise NotImplementedError

    @property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        """Likewise the words, each with its choices. With no choices, any text will do."""
        raise NotImplementedError

    @property
    def lists(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def health(self) -> str:
        """The number that `HURT` lowers. `max_` before it names the number at which `HEAL` stops."""
        raise NotImplementedError

    def read(self, key: str) -> Any:
        return getattr(self, _attribute(key))

    def write(self, key: str, value: object) -> None:
        setattr(self, _attribute(key), value)

    def as_json(self) -> dict[str, Any]:
        singles = {key: self.read(key) for key in (*self.labels, *self.numbers)}
        return singles | {key: list(self.read(key)) for key in self.lists}

    def introduction(self) -> str:
        """Who he is and his chief numbers, in a sentence."""
        raise NotImplementedError

    def state_of_health(self) -> str:
        return f"{spoken(self.health)} {self.read(self.health)} of {self.read(f'max_{self.health}')}"

    def raised_by(self, world: Any, key: str, entry: str) -> Mapping[str, int]:
        """The numbers that an entry of a list raises for as long as he has it."""
        return {}

    def settle(self, table: Table[Any]) -> None:
        """Emit whatever must follow from a changed number, such as the hit die of a new level."""


S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True, slots=True)
class SheetView(Generic[S]):
    """The beginning of what a player knows: the sheet of his latest character, if he has had one."""

    sheet: S | None
    alive: bool

    def living(self) -> S:
        if self.sheet is None or not self.alive:
            raise Refused("That needs a living character. Send CREATE and a name first.")
        return self.sheet


def played_by(table: Table[Any], player: str) -> str:
    return table.campaign.seats[player].character


def _attribute(key: str) -> str:
    return f"{key}_" if iskeyword(key) else key


def spoken(key: str) -> str:
    return key.replace("_", " ")


def scores(purposes: Iterable[str]) -> dict[str, Meaning]:
    """What the roll log says of the rolls for a new character's scores."""
    return {each: always(f"It gave {{actor}} {each.title()} {{total}}.") for each in purposes}


def sheet_of(campaign: Campaign[Any], name: str) -> Sheet:
    sheet: Sheet = campaign.world.sheets[name]
    return sheet


def player_of(campaign: Campaign[Any], name: str) -> str:
    return campaign.characters[name].player


class SheetMade(Event):
    """Each game's own form of this holds a sheet of its own type."""

    @property
    def made(self) -> Sheet:
        raise NotImplementedError

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.world.sheets[self.made.name] = copy(self.made)

    def tell(self) -> str:
        return self.made.introduction()


class SheetChange(Event):
    name: str
    key: str

    @property
    def part(self) -> tuple[str, ...]:
        """What it changes. Of two changes to one part, only the later still holds."""
        return self.name, self.key


class NumberChanged(SheetChange):
    was: int
    now: int
    why: Told = ""

    def apply(self, campaign: Campaign[Any]) -> None:
        sheet_of(campaign, self.name).write(self.key, self.now)

    def tell(self) -> str:
        why = f" ({PHRASES.say(self.why)})" if self.why else ""
        return f"{self.name}: {spoken(self.key)} from {self.was:,} to {self.now:,}{why}."


class LabelChanged(SheetChange):
    now: str

    def apply(self, campaign: Campaign[Any]) -> None:
        sheet_of(campaign, self.name).write(self.key, self.now)

    def tell(self) -> str:
        return f"{self.name}: {spoken(self.key)} is now {self.now or 'none'}."


class _EntryChange(SheetChange):
    entry: str

    @property
    def part(self) -> tuple[str, ...]:
        return self.name, self.key, self.entry


class EntryAdded(_EntryChange):
    def apply(self, campaign: Campaign[Any]) -> None:
        sheet = sheet_of(campaign, self.name)
        sheet.write(self.key, (*sheet.read(self.key), self.entry))

    def tell(self) -> str:
        return f"{self.name}'s {self.key} now include{'' if self.key.endswith('s') else 's'}: {self.entry}."


class EntryRemoved(_EntryChange):
    def apply(self, campaign: Campaign[Any]) -> None:
        sheet = sheet_of(campaign, self.name)
        entries = list(sheet.read(self.key))
        entries.remove(self.entry)
        sheet.write(self.key, tuple(entries))

    def tell(self) -> str:
        return f"Struck from {self.name}'s {self.key}: {self.entry}."


SHEET_EVENTS = (NumberChanged, LabelChanged, EntryAdded, EntryRemoved)


def adjust(table: Table[Any], name: str, key: str, by: int, why: Told = "") -> None:
    """Move a number as far as its limits allow."""
    sheet = sheet_of(table.campaign, name)
    (low, high), was = sheet.numbers[key], sheet.read(key)
    now = max(low, min(high, was + by))
    if now != was:
        table.emit(NumberChanged(name, key, was, now, why), player_of(table.campaign, name))
        sheet.settle(table)


def heal(table: Table[Any], name: str, points: int, why: Told = "") -> None:
    sheet = sheet_of(table.campaign, name)
    missing = sheet.read(f"max_{sheet.health}") - sheet.read(sheet.health)
    adjust(table, name, sheet.health, max(0, min(points, missing)), why)


def relabel(table: Table[Any], name: str, key: str, now: str) -> None:
    if sheet_of(table.campaign, name).read(key) != now:
        table.emit(LabelChanged(name, key, now), player_of(table.campaign, name))


def give(table: Table[Any], name: str, key: str, entry: str) -> None:
    table.emit(EntryAdded(name, key, entry), player_of(table.campaign, name))
    for number, by in sheet_of(table.campaign, name).raised_by(table.world, key, entry).items():
        adjust(table, name, number, by, entry)


def take(table: Table[Any], name: str, key: str, entry: str) -> None:
    table.emit(EntryRemoved(name, key, entry), player_of(table.campaign, name))
    for number, by in sheet_of(table.campaign, name).raised_by(table.world, key, entry).items():
        adjust(table, name, number, -by, phrase("without", entry=entry))
