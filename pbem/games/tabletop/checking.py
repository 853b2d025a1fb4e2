"""Whether the parts of a form fit each other, and the sheets that a campaign has already."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import CycleError

from pbem.content.mistakes import Mistakes, Where, quoted
from pbem.engine.errors import Refused
from pbem.engine.text import fold, listed
from pbem.games.tabletop.casting import FIELD, has_dice, read_dice
from pbem.games.tabletop.form import MAX_FIELDS, Field, Form, key_for, parts_of, spellings_of
from pbem.games.tabletop.starting import blank
from pbem.games.tabletop.state import Character, World
from pbem.games.tabletop.sums import names_in

_DEEPEST = 20
_HOLDS: dict[str, type] = {"number": int, "gauge": int, "text": str, "list": tuple}
_LOOK_UP = re.compile(r"(\w+) ?\( ?(\w+) ?\)")


def check_form(form: Form, world: World, mistakes: Mistakes, where: Where) -> None:
    @contextmanager
    def noting(at: Where) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            mistakes.add(at, str(refusal))

    places = {key: where.entry(each.kind, key, 1) for key, each in form.fields.items()}
    taken: dict[str, str] = {}
    for key, each in form.fields.items():
        for name in spellings_of({key: each}):
            if taken.setdefault(name, key) != key:
                mistakes.add(
                    places[key], f"{quoted(name)} is a name of {taken[name]} too. Change one of them."
                )
        with noting(places[key]):
            _check_kept(key, each, world)
    if form.health != Form().health and form.health not in blank("", form).numbers:
        mistakes.unknown(where.at("health"), "number", form.health, blank("", form).numbers, "Name a gauge.")
    with noting(where):
        _check_order(form)
        sample = blank("The character", form)
        for key, value in sample.values.items():  # Enough to make dice of, as in (str)d6 or 1d(level).
            if isinstance(value, int) or (value == "" and isinstance(value, str)):
                sample.write(key, 6 if isinstance(value, int) else "1d6")
        for key, each in form.fields.items():
            with noting(places[key]):
                _check_field(each, sample)
        for key, dice in form.rolls.items():
            with noting(where.entry("roll", key, 1)):
                _check_dice(dice.replace(FIELD, "sample"), _with_sample(sample))


def _with_sample(sheet: Character) -> Character:
    return Character(name=sheet.name, values=sheet.values | {"sample": 6}, form=sheet.form)


def _check_order(form: Form) -> None:
    if len(form.fields) > MAX_FIELDS:
        raise Refused(f"The sheet would have {len(form.fields)} fields. Keep to {MAX_FIELDS}.")
    try:
        order = form.in_order()
    except CycleError as error:
        circle = listed(sorted(set(error.args[1])))
        raise Refused(f"The value of {circle} depends on itself. Break the circle.") from None
    depths: dict[str, int] = {}
    needs = form.needs()
    for key in order:
        depths[key] = 1 + max((depths[name] for name in needs[key]), default=0)
        if depths[key] > _DEEPEST:
            raise Refused(f"{key} is worked out through more than {_DEEPEST} other fields. Use fewer steps.")


def _check_kept(key: str, each: Field, world: World) -> None:
    """An amendment loses no value."""
    for name, sheet in world.sheets.items():
        for part in (key, *parts_of(key, each)):
            holds = _HOLDS.get(each.kind) if part in (key, f"max_{key}") else None
            if part in sheet.values and type(sheet.values[part]) is not holds:
                raise Refused(
                    f"{name} has {part} as another kind of field, whose value would be lost. "
                    "Give this one a new name."
                )


def _check_field(each: Field, sample: Character) -> None:
    if each.low > each.high:
        raise Refused("Its min is above its max. Change one of them.")
    scored = [name for name, rows in sample.form.tables.items() if isinstance(rows[0][0], int)]
    if each.modifier and each.modifier not in scored:
        mend = f"Use {listed(scored, 'or')}." if scored else "Add one under [tables]."
        raise Refused(f"There is no table of scores called {quoted(each.modifier)}. {mend}")
    if each.kind == "text":
        if each.entries and each.start and each.start not in each.entries:
            raise Refused(f"It starts as {quoted(each.start)}. Use {listed(list(each.entries), 'or')}.")
    elif each.kind != "derived" and has_dice(each.start):
        _check_dice(each.start, sample, judged=False)
    elif each.start or each.kind == "derived":
        _check_sum(each.start, sample)
        if each.start.lstrip("-").isdecimal() and not each.low <= int(each.start) <= each.high:
            raise Refused("It starts outside its min and max. Change one of them.")


def _check_sum(text: str, sample: Character) -> None:
    _check_look_ups(text, sample)
    sample.work_out(text)
    for name in names_in(_LOOK_UP.sub("", text)):
        if f"{name}_mod" in spellings_of(sample.form.fields).keys() - sample.form.fields.keys():
            raise Refused(f"{name} has a score and a modifier. Write {name}_score or {name}_mod.")


def _check_dice(text: str, sample: Character, *, judged: bool = True) -> None:
    _check_look_ups(text, sample)
    dice, label = read_dice(text, sample)
    if label:
        raise Refused(f"{quoted(label)} is neither dice nor a field. Check its spelling, or take it out.")
    if not judged and (dice.repeats > 1 or dice.against is not None):
        raise Refused("A field starts at the total of one roll, such as 3d6 or 4d6kh3. Take the rest out.")


def _check_look_ups(text: str, sample: Character) -> None:
    for table, name in _LOOK_UP.findall(fold(text)):
        rows = [row for row, _ in sample.form.tables.get(table, ())]
        if rows and isinstance(rows[0], str):
            choices = sample.labels.get(sample.spellings().get(name, ""))
            if not choices:
                raise Refused(
                    f"The table {table} is of words, so it needs a text with choices, which {name} is not."
                )
            if missing := [choice for choice in choices if key_for(choice) not in rows]:
                raise Refused(f"The table {table} has no row for {listed(missing)}. Add a row for each.")
