"""Reading a sheet file, on top of the form that a campaign has already."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

from msgspec.structs import replace

from pbem.content.mistakes import Where, quoted
from pbem.content.reader import Reader, Within
from pbem.content.syntax import TomlTable, parse_toml
from pbem.engine.formula import MAX_NUMBER
from pbem.engine.text import straight_quotes
from pbem.games.tabletop.checking import check_form
from pbem.games.tabletop.form import MAX_FIELDS, Field, Form, Kind, is_key, key_for
from pbem.games.tabletop.starting import start
from pbem.games.tabletop.state import FormLoaded, World

SECTIONS: dict[str, Kind] = {
    "numbers": "number",
    "gauges": "gauge",
    "derived": "derived",
    "texts": "text",
    "lists": "list",
}
_Short = Annotated[str, Within(0, 200)]
_Number = Annotated[int, Within(-MAX_NUMBER, MAX_NUMBER)]
_HEAD = {"title": _Short, "premise": Annotated[str, Within(0, 2000)], "health": _Short, "own_fields": bool}
_NAMES = {"label": ("label", Annotated[str, Within(0, 40)]), "also": ("also", tuple[_Short, ...])}
_NUMBER = {"start": ("start", _Short), "min": ("low", _Number), "max": ("high", _Number)}
_MODIFIER = {"modifier": ("modifier", _Short)}
_KEYS: dict[Kind, dict[str, tuple[str, Any]]] = {
    "number": _NUMBER | _MODIFIER | _NAMES,
    "gauge": _NUMBER | _NAMES,
    "derived": {"sum": ("start", _Short)} | _MODIFIER | _NAMES,
    "text": {"start": ("start", _Short), "choices": ("entries", tuple[_Short, ...])} | _NAMES,
    "list": {"start": ("entries", tuple[_Short, ...])} | _NAMES,
}
"""By kind, each key in a file, with its place in a `Field` and its type. The first may stand alone."""
_SCORES = re.compile(r"(-?[0-9]{1,9})(?: ?(?:-|–|to) ?(-?[0-9]{1,9})|\+)?")


def is_sheet(document: TomlTable) -> bool:
    """Whether a file is plainly a sheet, and no adventure."""
    sections = (key_for(key) for key, value in document.items() if isinstance(value, dict))
    return "own_fields" in document or any({key, f"{key}s"} & {*SECTIONS, "rolls"} for key in sections)


def read_sheet_file(text: str, source: str, world: World) -> FormLoaded:
    """An entry replaces any of its name, and the rest stay. Raises `Refused` with every mistake."""
    reader, where = _SheetReader(), Where(source)
    form = reader.form(parse_toml(text, source), world.form, where)
    check_form(form, world, reader.mistakes, where)
    reader.mistakes.refuse_if_any()
    filled = {
        name: {
            key: value
            for key, value in start(name, form, sheet.values, None).items()
            if key not in sheet.values
        }
        for name, sheet in world.sheets.items()
    }
    return FormLoaded(form, {name: values for name, values in filled.items() if values})


class _SheetReader(Reader):
    spellings = {"minimum": "min", "maximum": "max", "name": "title", "options": "choices", "formula": "sum"}  # noqa: RUF012

    def form(self, document: TomlTable, old: Form, where: Where) -> Form:
        if not document:
            self.mistakes.add(where, "It is empty. Begin with a section such as [numbers] or [lists].")
        top = self.table(document, [*_HEAD, *SECTIONS, "tables", "rolls"], where) or {}
        head = {key: self.value(kind, top[key], where.at(key)) for key, kind in _HEAD.items() if key in top}
        fields: dict[str, Field] = {}
        for section in (section for section in top if section in SECTIONS):
            for key, written, at in self._named(top, section, where):
                if key in fields:
                    self.mistakes.add(
                        at, f"It is a {fields[key].kind} already. Give one of them another name."
                    )
                fields[key] = self._field(SECTIONS[section], written, at)
        tables = {key: self._rows(written, at) for key, written, at in self._named(top, "tables", where)}
        rolls = {
            key: self.value(_Short, written, at) for key, written, at in self._named(top, "rolls", where)
        }
        if head.get("health"):
            head["health"] = key_for(head["health"])
        return replace(
            old,
            **{key: value for key, value in head.items() if value is not None},
            fields=old.fields | fields,
            tables=old.tables | tables,
            rolls=old.rolls | {key: dice for key, dice in rolls.items() if dice is not None},
        )

    def _named(self, top: TomlTable, section: str, where: Where) -> Iterator[tuple[str, Any, Where]]:
        entries, seen = top.get(section, {}), set()
        if not isinstance(entries, dict):
            mend = f"Write [{section}] on a line of its own, and below it a line of name = ... for each."
            self.mistakes.add(where.at(section), mend)
        elif len(entries) > MAX_FIELDS:
            self.mistakes.add(where.at(section), f"It has {len(entries):,} entries. Keep to {MAX_FIELDS}.")
        else:
            for name, written in entries.items():
                key, at = key_for(name), where.entry(section, name, 1)
                if key in seen:
                    self.mistakes.add(at, "It is given twice. Keep one.")
                elif key in ("premise", "own_fields") or (key == "health" and written in ("hp", *entries)):
                    self.mistakes.add(at, "It belongs at the top of the file, above every [section].")
                elif not is_key(key):
                    self.mistakes.add(
                        at,
                        "Rename it. A name is a letter and up to 29 more letters, digits or spaces, "
                        "and is neither dice nor a word such as vs, for or max.",
                    )
                else:
                    seen.add(key)
                    yield key, written, at

    def _field(self, kind: Kind, written: object, where: Where) -> Field:
        keys = _KEYS[kind]
        if not isinstance(written, dict):
            written = {
                "choices" if kind == "text" and isinstance(written, list) else next(iter(keys)): written
            }
        table = self.table(written, keys, where) or {}
        values = {
            keys[key][0]: self.value(keys[key][1], value, where.at(key)) for key, value in table.items()
        }
        each = Field(kind, **{name: value for name, value in values.items() if value is not None})
        entries = tuple(straight_quotes(entry).replace('"', "'") for entry in each.entries if entry)
        return replace(each, modifier=key_for(each.modifier), entries=entries)

    def _rows(self, written: object, where: Where) -> tuple[tuple[int | str, int], ...]:
        """A table that cannot be read is given a row, so that nothing which uses it is blamed too."""
        if not (isinstance(written, dict) and 0 < len(written) <= MAX_FIELDS):
            self.mistakes.add(
                where, f'Give it 1 to {MAX_FIELDS} rows, like {{ "3-8" = -1, "9-12" = 0, "13-18" = 1 }}.'
            )
            return ((0, 0),)
        gives = [self.value(_Number, value, where.at(row)) or 0 for row, value in written.items()]
        spans = [span for row in written if (span := _SCORES.fullmatch(row.strip()))]
        if not spans:
            return tuple(zip(map(key_for, written), gives, strict=True))
        if len(spans) < len(written):
            odd = next(row for row in written if not _SCORES.fullmatch(row.strip()))
            self.mistakes.add(where, f'{quoted(odd)} is not a score. Write one like 3 or "4-5".')
            return ((0, 0),)
        rows = sorted(
            (int(span[1]), int(span[2] or span[1]), each) for span, each in zip(spans, gives, strict=True)
        )
        if any(low > high for low, high, _ in rows):
            self.mistakes.add(where, 'Put the lower score first in each row, as in "4-5".')
        for (_, high, _), (low, _, _) in pairwise(rows):
            if low != high + 1:
                fault = f"two rows for {low}" if low <= high else f"no row for {high + 1}"
                self.mistakes.add(where, f'It has {fault}. Cover each score once, with rows like "4-5".')
        return tuple((low, each) for low, _, each in rows)
