"""Reading the lists that a referee supplies."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from pbem.content.syntax import parse_toml
from pbem.engine.errors import Refused
from pbem.engine.text import fold, listed, one_line, straight_quotes
from pbem.engine.words import match_name, without_stop

MAX_NAME = 60


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One `[[table]]` of a file. A subclass raises `ValueError` from `check` for a mistake of its own."""

    name: str

    def check(self) -> None:
        check_name(self.name)


def check_name(name: str) -> None:
    """Players must be able to type it in an order."""
    if not 0 < len(name) <= MAX_NAME or any(mark in name for mark in ",;#") or name.endswith((".", "!")):
        raise ValueError(
            f'the name "{name[:MAX_NAME]}" must have 1 to {MAX_NAME} characters, '
            "with no comma, semicolon, # or closing stop"
        )


def read_entries(text: str, source: str, kinds: Mapping[str, type[Entry]]) -> dict[str, Any]:
    """A tuple of entries for each kind, or `Refused` with every mistake in the file."""
    document = parse_toml(text, source)
    expected = listed([f"[[{kind}]]" for kind in kinds], "or")
    entries: dict[str, dict[str, Entry]] = {kind: {} for kind in kinds}
    mistakes = []
    for kind, tables in document.items():
        if kind not in kinds or not isinstance(tables, list):
            mistakes.append(
                f'{source}: "{one_line(kind)}" is not understood. Begin each entry with {expected}.'
            )
            continue
        for number, table in enumerate(tables, 1):
            try:
                entry = _read_entry(table, kinds[kind])
                if entries[kind].setdefault(fold(entry.name), entry) is not entry:
                    raise ValueError(f"{entry.name} is listed twice; keep one")
            except (msgspec.ValidationError, ValueError, Refused) as error:
                keys = listed(list(kinds[kind].__struct_fields__))
                mend = f" Its keys are {keys}." if "field" in str(error) else ""
                mistakes.append(f"{source}, {kind} {number}: {without_stop(one_line(str(error)))}.{mend}")
    if not mistakes and not any(entries.values()):
        mistakes.append(f"{source} has no entries. Begin each with {expected}.")
    if mistakes:
        raise Refused("\n".join(mistakes))
    return {kind: tuple(found.values()) for kind, found in entries.items()}


def _read_entry(table: object, kind: type[Entry]) -> Entry:
    fields = _tidied(table)
    if isinstance(fields, dict):
        for key, hint in get_type_hints(kind).items():
            if get_origin(hint) is Literal and isinstance(fields.get(key), str):
                fields[key] = match_name(without_stop(fields[key]), get_args(hint), key)
    entry = msgspec.convert(fields, kind)
    entry.check()
    return entry


def _tidied(value: object) -> object:
    """Text as it would be had it come in an order, so that the two compare equal."""
    if isinstance(value, dict):
        return {key: _tidied(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_tidied(part) for part in value]
    return straight_quotes(one_line(value)) if isinstance(value, str) else value
