"""What the fields of a sheet start at."""

from collections.abc import Callable, Mapping

from pbem.engine.errors import Refused
from pbem.engine.formula import MAX_NUMBER, Formula
from pbem.games.tabletop.casting import has_dice, read_dice
from pbem.games.tabletop.form import Field, Form, stored_as
from pbem.games.tabletop.state import Character, Value

Roller = Callable[[str, Formula], int]
"""Gives the total of a field's dice."""


def blank(name: str, form: Form) -> Character:
    """A sheet with every field, and nothing rolled or worked out."""
    values: dict[str, Value] = {}
    for key, each in form.fields.items():
        if each.kind in ("text", "list"):
            values[key] = each.entries if each.kind == "list" else each.start or "".join(each.entries[:1])
        elif each.kind != "derived":
            values |= dict.fromkeys(stored_as(key, each), _within(each, 0))
    return Character(name=name, values=values, form=form)


def start(name: str, form: Form, given: Mapping[str, Value], roll: Roller | None) -> dict[str, Value]:
    """The `given` values, and the form's for the rest. Without `roll`, one that has dice is left blank."""
    sheet = blank(name, form)
    sheet.values |= {key: value for key, value in given.items() if value != "" or key in sheet.values}
    for key in form.in_order():
        each = form.fields[key]
        keys = stored_as(key, each)
        if each.kind in ("number", "gauge"):
            known = [given[part] for part in keys if part in given]
            value = known[0] if known else _first_value(key, each, sheet, roll)
            sheet.values |= {part: value for part in keys if part not in given}
    return sheet.values


def _first_value(key: str, each: Field, sheet: Character, roll: Roller | None) -> int:
    if not has_dice(each.start):
        return _within(each, sheet.work_out(each.start or "0"))
    try:
        dice = read_dice(each.start, sheet).formula
    except Refused:  # The file was checked, but a field may have come to no dice at all, as in (con)d6.
        return _within(each, 0)
    return _within(each, max(roll(key, dice), 1 if each.kind == "gauge" else -MAX_NUMBER) if roll else 0)


def _within(each: Field, value: int) -> int:
    return max(each.low, min(each.high, value))
