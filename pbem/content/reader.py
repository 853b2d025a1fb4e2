"""Turns TOML values into records by following their annotations, noting each mistake."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from pbem.content.mistakes import Mistakes, Where, quoted
from pbem.content.syntax import TomlTable
from pbem.engine.text import fold, one_line


class Part(Struct, frozen=True, omit_defaults=True):
    """A piece of content. Defaults are left out of the log, so a released default never changes."""


@dataclass(frozen=True)
class Within:
    """The range that a written number, or the length of a written text, must keep to."""

    low: int
    high: int


P = TypeVar("P", bound=Part)

LONGEST_LIST = 2000


@cache
def fields_of(kind: type[Part]) -> dict[str, structs.FieldInfo]:
    return {field.name: field for field in structs.fields(kind)}


class Reader:
    """Each method gives None for what it cannot read, once it has noted why. A game adds its own forms."""

    spellings: ClassVar[Mapping[str, str]] = {}
    """Other ways to write a key."""

    def __init__(self) -> None:
        self.mistakes = Mistakes()

    def table(self, written: object, keys: Collection[str], where: Where) -> TomlTable | None:
        """A table under the keys' own spellings. A list's key may be singular, as in `[[room]]`."""
        if not isinstance(written, dict):
            self.mistakes.add(
                where, f"{quoted(written)} should be a table, with keys like {next(iter(keys))}."
            )
            return None
        table: TomlTable = {}
        for spelt, value in written.items():
            key = spelt if spelt in keys else self._key_meant(spelt, keys)
            if key in table:
                self.mistakes.add(where, f"{key} is given twice, once as {quoted(spelt)}. Keep one spelling.")
            elif key:
                table[key] = value
            elif guess := self.mistakes.unknown(where, "key", spelt, keys):
                table.setdefault(guess, value)
        return table

    def entries(self, written: object, where: Where) -> list[Any]:
        """A list. One entry needs no brackets."""
        entries = written if isinstance(written, list) else [written]
        if len(entries) > LONGEST_LIST:
            self.mistakes.add(where, f"It has {len(entries):,} entries. Keep to {LONGEST_LIST:,}.")
        return entries[:LONGEST_LIST]

    def record(self, kind: type[P], written: object, where: Where, base: P | None = None) -> P | None:
        table = self.table(written, fields_of(kind), where)
        return None if table is None else self.fill(kind, table, where, base)

    def fill(
        self, kind: type[P], table: TomlTable, where: Where, base: P | None = None, **ready: Any
    ) -> P | None:
        """A record of the `ready` values, else the table's, else those of `base`, else the defaults."""
        values = structs.asdict(base) if base else {}
        for key, field in fields_of(kind).items():
            if key in ready:
                values[key] = ready[key]
            elif key in table:
                if (value := self.value(field.type, table[key], where.at(key))) is not None:
                    values[key] = value
            elif field.required and not base:
                self.mistakes.add(where, f"It has no {key}. Add {key} = ...")
        whole = all(key in values for key, field in fields_of(kind).items() if field.required)
        return kind(**values) if whole else None

    def value(self, annotation: Any, written: object, where: Where) -> Any:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._within(arguments[1], self.value(arguments[0], written, where), where)
        if origin is tuple:
            return self._list(arguments[0], written, where)
        if origin is Literal:
            return self._choice(written, arguments, where)
        if origin in (Union, UnionType):
            kinds = [kind for kind in arguments if kind is not NoneType]
            return self._one_of(kinds, written, where) if kinds[1:] else self.value(kinds[0], written, where)
        if not issubclass(annotation, Part):
            return self._plain(annotation, written, where)
        if annotation.__struct_config__.tag:
            return self._one_of([annotation], written, where)
        return self.record(annotation, written, where)

    def _key_meant(self, spelt: str, keys: Collection[str]) -> str:
        plain = re.sub("[ -]", "_", fold(spelt))
        forms = (self.spellings.get(plain, plain), f"{plain}s", re.sub("y$", "ies", plain))
        return next((form for form in forms if form in keys), "")

    def _list(self, annotation: Any, written: object, where: Where) -> tuple[Any, ...]:
        values = []
        for number, entry in enumerate(self.entries(written, where), 1):
            at = where.entry("entry", entry.get("name"), number) if isinstance(entry, dict) else where
            values.append(self.value(annotation, entry, at))
        return tuple(value for value in values if value is not None)

    def _choice(self, written: object, choices: Collection[str], where: Where) -> str | None:
        # The very object, since that is how the log tells a default, which it leaves out.
        if choice := next((each for each in choices if each == fold(str(written))), None):
            return choice
        return self.mistakes.unknown(where, "choice", str(written), choices) or None

    def _one_of(self, kinds: list[type[Part]], written: object, where: Where) -> Part | None:
        """The record that the table's `kind` names. With nothing else to say, the kind alone will do."""
        by_tag = {str(kind.__struct_config__.tag): kind for kind in kinds}
        table = dict(written) if isinstance(written, dict) else {"kind": written}
        tag = self._choice(table.pop("kind", ""), by_tag, where.at("kind"))
        return self.record(by_tag[tag], table, where) if tag else None

    def _plain(self, kind: type, written: object, where: Where) -> object:
        if kind is str and type(written) in (str, int):
            return one_line(str(written))
        if kind is int and type(written) in (str, int) and re.fullmatch(r"[+-]?\d{1,18}", str(written)):
            return int(str(written))
        if kind is bool and str(written).lower() in ("true", "yes", "false", "no"):
            return str(written).lower() in ("true", "yes")
        wanted = {str: "text in quotes", int: "a whole number", bool: "true or false"}[kind]
        self.mistakes.add(where, f"{quoted(written)} will not do here. Write {wanted}.")
        return None

    def _within(self, mark: Within, value: Any, where: Where) -> Any:
        if value is None:
            return None
        size, unit = (len(value), " characters") if isinstance(value, str) else (value, "")
        if not mark.low <= size <= mark.high:
            self.mistakes.add(where, f"It is {size:,}{unit}. Keep it from {mark.low} to {mark.high:,}.")
            return None
        return value
