"""A character's sheet, and the events that only this game's sheets need."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, field

from pbem.engine.errors import Refused
from pbem.engine.events import Act, Event
from pbem.engine.state import Campaign
from pbem.engine.text import listed
from pbem.engine.words import match_name
from pbem.games.refereed.sheets import Sheet, SheetChange, SheetMade, SheetView, sheet_of, spoken
from pbem.games.tabletop.form import Field, Form, key_for, parts_of, spellings_of, stored_as
from pbem.games.tabletop.sums import work_out
from pbem.games.tabletop.things import thing_in

Value = int | str | tuple[str, ...]
_MOST_INTRODUCED = 10


class Character(Sheet, kw_only=True):
    values: dict[str, Value] = field(default_factory=dict)
    """All that is not derived. It is replaced, and never changed in place."""
    form: Form = field(default_factory=Form)

    @property
    def fields(self) -> dict[str, Field]:
        """The form's, and then his own. A number of his own with a `max_` beside it is a gauge."""
        fields = dict(self.form.fields)
        for key, value in self.values.items():
            base = key.removeprefix("max_")
            is_most = base != key and type(value) is type(self.values.get(base)) is int
            is_part = is_most and (base not in fields or fields[base].kind == "gauge")
            if key not in fields and not is_part and not isinstance(value, tuple):
                has_most = type(self.values.get(f"max_{key}")) is int
                fields[key] = Field("text" if isinstance(value, str) else "gauge" if has_most else "number")
        return fields

    @property
    def numbers(self) -> Mapping[str, tuple[int, int]]:
        limits: dict[str, tuple[int, int]] = {}
        for key, each in self.fields.items():
            if each.kind in ("number", "gauge"):
                limits |= dict.fromkeys(stored_as(key, each), (each.low, each.high))
        return limits

    @property
    def labels(self) -> Mapping[str, tuple[str, ...]]:
        return {key: each.entries for key, each in self.fields.items() if each.kind == "text"}

    @property
    def lists(self) -> tuple[str, ...]:
        return tuple(key for key, each in self.form.fields.items() if each.kind == "list")

    @property
    def health(self) -> str:
        return self.form.health

    def spellings(self) -> dict[str, str]:
        return spellings_of(self.fields)

    def find(self, typed: str) -> str:
        """The key of the field that these words name, whole or cut short, or `Refused`."""
        names = {spoken(name): key for name, key in self.spellings().items()}
        return names[match_name(spoken(key_for(typed)), names, "part of the sheet")]

    def read(self, key: str) -> Any:
        each = self.form.fields.get(key)
        return self.work_out(key) if each and each.kind == "derived" else self.values.get(key, 0)

    def write(self, key: str, value: Any) -> None:
        self.values = {name: each for name, each in (self.values | {key: value}).items() if each is not None}

    def work_out(self, text: str) -> int:
        """What a sum of his fields comes to, or `Refused`."""
        known: dict[str, int] = {}
        spellings, fields = self.spellings(), self.form.fields

        def number(name: str) -> int:
            key = spellings.get(key_for(name)) or self._unknown(name)
            base, _, part = key.rpartition("_")
            if key in known:
                return known[key]
            if key in fields and fields[key].kind == "derived":
                value: Value = work_out(fields[key].start, number, look_up)
            elif key not in self.values and part in ("mod", "score") and base in fields:
                value = number(base) if part == "score" else look_up(fields[base].modifier, base)
            else:
                value = self.values.get(key, 0)
            if not isinstance(value, int):
                raise Refused(f"{spoken(key)} is not a number, so it cannot stand in a sum.")
            known[key] = value
            return value

        def look_up(table: str, name: str) -> int:
            rows = self.form.tables[self._table(table)]
            if isinstance(rows[0][0], str):
                choice = self.values.get(spellings.get(key_for(name)) or self._unknown(name))
                return next((gives for row, gives in rows if row == key_for(str(choice))), 0)
            score = number(name)
            return next((gives for least, gives in rows[::-1] if score >= int(least)), rows[0][1])

        return work_out(text, number, look_up)

    def _table(self, name: str) -> str:
        if key_for(name) not in self.form.tables:
            mend = (
                f"Use {listed(list(self.form.tables), 'or')}." if self.form.tables else "The sheet has none."
            )
            raise Refused(f'There is no table called "{name}". {mend}')
        return key_for(name)

    def _unknown(self, name: str) -> str:
        raise Refused(f'"{name}" is not the whole name of a field. Write {self.find(name)}.')

    def shown(self, key: str) -> str:
        each, value = self.fields[key], self.read(key)
        if not isinstance(value, int):
            return value if isinstance(value, str) else "; ".join(value)
        most = f" of {self.read(f'max_{key}'):,}" if each.kind == "gauge" else ""
        return f"{value:,}{most}" + (f" ({self.work_out(f'{key}_mod'):+})" if each.modifier else "")

    def as_json(self) -> dict[str, Any]:
        sheet = {}
        for key, each in self.fields.items():
            sheet[key] = list(self.read(key)) if each.kind == "list" else self.read(key)
            sheet |= {part: self.work_out(part) for part in parts_of(key, each) if part != f"{key}_score"}
        return {"sheet": sheet}

    def introduction(self) -> str:
        fields = [key for key, each in self.fields.items() if each.kind not in ("derived", "list")]
        chief = [f"{spoken(key)} {self.shown(key)}" for key in fields if self.read(key)][:_MOST_INTRODUCED]
        return f"{self.name} has {listed(chief) or 'a blank sheet'}."

    def state_of_health(self) -> str:
        return f"{spoken(self.health)} {self.shown(self.health)}" if self.health in self.numbers else ""


class World(Struct):
    form: Form = field(default_factory=Form)
    sheets: dict[str, Character] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class View(SheetView[Character]):
    form: Form


def character(campaign: Campaign[Any], name: str) -> Character:
    sheet = sheet_of(campaign, name)
    assert isinstance(sheet, Character)
    return sheet


class FormLoaded(Act):
    """The whole form as it now is. No value is lost."""

    form: Form
    filled: dict[str, dict[str, Value]] = field(default_factory=dict)
    """By character, the values of the fields that are new to him."""

    def apply(self, campaign: Campaign[World]) -> None:
        campaign.world.form = self.form
        for name, sheet in campaign.world.sheets.items():
            sheet.form, sheet.values = self.form, self.filled.get(name, {}) | sheet.values

    def tell(self) -> str:
        return "The referee has set out the character sheet."


class CharacterWritten(SheetMade):
    name: str
    values: dict[str, Value]
    health: str

    @property
    def made(self) -> Character:
        """Until it is applied it has no form, so all but its lists pass for fields of his own."""
        return Character(name=self.name, values=dict(self.values), form=Form(health=self.health))

    def apply(self, campaign: Campaign[World]) -> None:
        super().apply(campaign)
        campaign.world.sheets[self.name].form = campaign.world.form


class FieldChanged(SheetChange):
    """Words that change, or a field of his own that comes or goes."""

    was: int | str | None
    now: int | str | None

    def apply(self, campaign: Campaign[Any]) -> None:
        sheet_of(campaign, self.name).write(self.key, self.now)

    def tell(self) -> str:
        was, now = (
            f"{each:,}" if isinstance(each, int) else f'"{each}"' if each else "blank"
            for each in (self.was, self.now)
        )
        if self.was is None:
            return f"{self.name}: {spoken(self.key)} is new on the sheet, at {now}."
        if self.now is None:
            return f"{self.name}: {spoken(self.key)} was {was}, and is struck from the sheet."
        return f"{self.name}: {spoken(self.key)} from {was} to {now}."


class EntryChanged(SheetChange):
    """An entry of a list comes, goes or is counted anew. What is not there is empty."""

    was: str
    now: str

    @property
    def part(self) -> tuple[str, ...]:
        return self.name, self.key, thing_in(self.was or self.now).stem

    def after(self, sheet: Sheet) -> tuple[str, ...]:
        entries = [*sheet.read(self.key), ""]
        entries[entries.index(self.was)] = self.now
        return tuple(filter(None, entries))

    def apply(self, campaign: Campaign[Any]) -> None:
        sheet = sheet_of(campaign, self.name)
        sheet.write(self.key, self.after(sheet))

    def tell(self) -> str:
        where = f"{self.name}'s {spoken(self.key)}"
        if self.was and self.now:
            return f"{where}: from {self.was} to {self.now}."
        return f"Added to {where}: {self.now}." if self.now else f"Struck from {where}: {self.was}."


class TurnSummedUp(Event):
    """How a character stands as a turn ends. It heads his report, and his line in the referee's digest."""

    name: str
    health: str

    def summary(self) -> str:
        return f"{self.name} ends the turn with {self.health}." if self.health else f"{self.name} plays on."
