"""Changing a sheet, alike on its player's word and the referee's. Every refusal is made in reading."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from typing import Any, Self

from msgspec import Struct

from pbem.engine.errors import Refused
from pbem.engine.formula import MAX_NUMBER, Formula
from pbem.engine.markup import require_no_markup
from pbem.engine.table import Table
from pbem.engine.text import listed
from pbem.engine.words import Words, match_name
from pbem.games.refereed.choices import MAX_ENTRY
from pbem.games.refereed.sheets import NumberChanged, SheetChange, player_of, spoken
from pbem.games.tabletop.casting import Cast, has_dice, read_dice
from pbem.games.tabletop.form import MAX_FIELDS, is_key, key_for
from pbem.games.tabletop.state import Character, EntryChanged, FieldChanged, character
from pbem.games.tabletop.things import MAX_COUNT, Thing, thing_in

MAX_ENTRIES = 200
MAX_EDITS = 50
_NUMBER = r"[+−–-]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
NUMBERS = rf"({_NUMBER})%?(?: ?(?:/|of|out of) ?({_NUMBER}))?"
_WHOLE = r'"[^"]*"|\([^()]*\)|[0-9],[0-9]{3}(?![0-9])'
_SETS = r"(?: ?[:=] ?| to | is now | is | )"
_NAME = r"[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,2}?"
_NUMBERED = re.compile(
    rf"({_NAME}){_SETS}{NUMBERS}(?: \([+−–-]?[0-9]\))?(?:,? (?:and )?(?=[^\W\d_])|$)", re.IGNORECASE
)


class Edit(Struct, frozen=True, tag=True):
    key: str

    def changes(self, sheet: Character) -> Iterator[SheetChange]:
        """What it would do to this sheet, or `Refused`."""
        raise NotImplementedError


class Put(Edit, frozen=True):
    value: int | str

    def __str__(self) -> str:
        return f'{self.key} = "{self.value}"' if isinstance(self.value, str) else f"{self.key} {self.value}"

    def changes(self, sheet: Character) -> Iterator[SheetChange]:
        was = sheet.values.get(self.key)
        if isinstance(was, int) and isinstance(self.value, int):
            low, high = sheet.numbers[self.key]
            if not low <= self.value <= high:
                limit = f"less than {low:,}" if self.value < low else f"more than {high:,}"
                raise Refused(f"{sheet.name}'s {spoken(self.key)} is {was:,}, and cannot be {limit}.")
            yield from [NumberChanged(sheet.name, self.key, was, self.value)] * (was != self.value)
        elif was is None and len(sheet.values) >= 2 * MAX_FIELDS:
            raise Refused("This sheet has no room for another field. SET one that is not needed to none.")
        elif not isinstance(was, tuple):
            now = None if self.value == "" and self.key not in sheet.form.fields else self.value
            yield from [FieldChanged(sheet.name, self.key, was, now)] * (was != now)


class Shift(Edit, frozen=True, omit_defaults=True):
    by: int
    dice: Formula | None = None
    """With these, `by` is only the sign."""

    def __str__(self) -> str:
        return f"{self.key} {'-' if self.by < 0 else '+'}{self.dice or abs(self.by)}"

    def at(self, total: int, sheet: Character) -> "Shift":
        """Nothing may be refused once dice have fallen, so the number stops at its limits."""
        was, (low, high) = sheet.read(self.key), sheet.numbers[self.key]
        return Shift(self.key, max(low, min(high, was + self.by * max(0, total))) - was)

    def changes(self, sheet: Character) -> Iterator[SheetChange]:
        """A gauge stops at its ends. Any other number must not pass its limits."""
        was: int = sheet.read(self.key)
        now, each = was + (0 if self.dice else self.by), sheet.fields.get(self.key)
        if each and each.kind == "gauge":
            now = max(min(was, each.low), min(now, max(was, sheet.read(f"max_{self.key}"))))
        return Put(self.key, now).changes(sheet)


class Stock(Edit, frozen=True, omit_defaults=True):
    entry: str
    """As it is shown, with its number."""
    drops: bool = False
    leaves: int | None = None
    """If it was given by how many are left."""

    def __str__(self) -> str:
        if self.leaves is None:
            return f'"{self.entry}"'
        return f'all but {self.leaves} "{thing_in(self.entry).noun}"'

    def changes(self, sheet: Character) -> Iterator[SheetChange]:
        thing, entries = thing_in(self.entry), sheet.read(self.key)
        was = next((each for each in entries if thing_in(each).stem == thing.stem), "")
        held = thing_in(was)
        had = (held.number or 1) if was else 0
        number = had + (thing.number or 1) * (-1 if self.drops else 1)
        if number < 0:
            raise Refused(f"{sheet.name} has only {was}." if was else f"{sheet.name} has no {thing.noun}.")
        if number > MAX_COUNT or (not was and len(entries) >= MAX_ENTRIES):
            raise Refused(f"A list holds {MAX_ENTRIES} entries, and up to {MAX_COUNT:,} of each.")
        noun = held.noun if held.is_plural or not thing.is_plural else thing.noun
        yield EntryChanged(
            sheet.name, self.key, was, str(Thing(noun, number)) * bool(number) if was else self.entry
        )


class Edits(Struct, frozen=True):
    """One line's changes, which stand or fall together."""

    each: tuple[Put | Shift | Stock, ...]

    @classmethod
    def checked(cls, edits: Sequence[Put | Shift | Stock], sheet: Character) -> Self:
        if len(edits) > MAX_EDITS:
            raise Refused(f"One line may make {MAX_EDITS} changes. Put the rest on another.")
        whole = cls(tuple(edits))
        whole.tried_on(copy(sheet))
        return whole

    def tried_on(self, sheet: Character) -> list[SheetChange]:
        """Make them on a copy that is the caller's own."""
        changes: list[SheetChange] = []
        for edit in chain(self.each, self._levelling(sheet)):
            for change in list(edit.changes(sheet)):
                assert isinstance(change, NumberChanged | FieldChanged | EntryChanged)
                sheet.write(
                    change.key, change.after(sheet) if isinstance(change, EntryChanged) else change.now
                )
                changes.append(change)
        return changes

    def _levelling(self, sheet: Character) -> Iterator[Put]:
        """A gauge that is set above its maximum lifts that, and one whose maximum falls goes with it."""
        keys = {each.key for each in self.each}
        written = {each.key for each in self.each if isinstance(each, Put)}
        for key, each in sheet.fields.items():
            most = f"max_{key}"
            if each.kind == "gauge" and keys & {key, most} and sheet.read(key) > sheet.read(most):
                if written >= {key, most}:
                    raise Refused(
                        f"{spoken(key)} cannot be {sheet.shown(key)}. Put its maximum last, as in 7/9."
                    )
                yield Put(key, sheet.read(most)) if most in keys else Put(most, sheet.read(key))

    def make(self, table: Table[Any], name: str) -> None:
        sheet = copy(character(table.campaign, name))
        edits, rolls = list(self.each), {}
        for place, each in enumerate(edits):
            if isinstance(each, Shift) and each.dice:
                rolls[each.key] = Cast(each.dice, f"the change to {spoken(each.key)}").roll(table, name)
                edits[place] = each.at(rolls[each.key][0].total, sheet)
        for change in Edits(tuple(edits)).tried_on(sheet):
            with table.because(*rolls.get(change.key, ()), *rolls.get(f"max_{change.key}", ())):
                table.emit(change, player_of(table.campaign, name))

    def __str__(self) -> str:
        return ", ".join(map(str, self.each))

    def as_things(self, keyword: str) -> str:
        """As `ADD` and `DROP` write them."""
        return ", ".join(
            f"{each} {keyword} {each.key}" if isinstance(each, Stock) else f"{abs(each.by)} {each.key}"
            for each in self.each
            if not isinstance(each, Put)
        )


def _pieces(text: str, between: str) -> list[str]:
    """The text, parted wherever `between` matches outside quotes, brackets and numbers."""
    cuts = [
        found for found in re.finditer(f"{_WHOLE}|(?P<cut>{between})", text, re.IGNORECASE) if found["cut"]
    ]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [piece for start, end in zip(starts, ends, strict=True) if (piece := text[start:end].strip())]


def _whole_number(text: str) -> int:
    return int(re.sub("[−–]", "-", text).replace(",", ""))


def _entry(text: str) -> str:
    text = text.strip().removeprefix('"').removesuffix('"').replace('"', "'").strip()
    if len(text) > MAX_ENTRY:
        raise Refused(f"An entry on a sheet is limited to {MAX_ENTRY} characters; this has {len(text):,}.")
    require_no_markup(text)
    return text


def _key(typed: str, sheet: Character) -> str:
    """A field that can be written to, or else a new one if the sheet allows that."""
    key = key_for(re.sub("(?i)^my ", "", typed))
    if key not in sheet.spellings() and sheet.form.own_fields:
        if not is_key(key):
            raise Refused(f'A field cannot be called "{typed[:40]}". Use a short name, such as hp or luck.')
        return key
    key = sheet.find(key).removesuffix("_score")
    if key in sheet.lists:
        raise Refused(
            f"{spoken(key)} is a list. Write ADD or DROP and the entry, or as the referee GIVE or TAKE."
        )
    if key not in (*sheet.numbers, *sheet.labels):
        raise Refused(f"{spoken(key)} is worked out from other fields. Change those instead.")
    return key


def read_puts(words: Words, sheet: Character) -> Edits:
    """`str 15, hp 7/9, class elf`. Words run on past a comma that no field follows."""
    pieces: list[str] = []
    for piece in _pieces(words.rest(), "[,;]"):
        in_words = pieces and not _NUMBERED.match(pieces[-1]) and not pieces[-1].endswith('"')
        if in_words and not (
            _NUMBERED.match(piece) or re.match(f"{_NAME} ?[:=]", piece) or leading_field(piece, sheet)
        ):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(re.sub("(?i)^and ", "", piece))
    if not pieces:
        raise Refused("Name a field and its value, as in SET hp 5.")
    return Edits.checked([put for piece in pieces for put in _puts(piece, sheet)], sheet)


def leading_field(text: str, sheet: Character) -> str:
    """The most words at its start that name a field."""
    spellings, heads = (
        sheet.spellings(),
        (text[: end.start()] for end in re.finditer("[ :=+]| ?-[0-9]|$", text[:80])),
    )
    return max((head for head in heads if key_for(head) in spellings), key=len, default="")


def _puts(piece: str, sheet: Character) -> list[Put]:
    named, numbered = leading_field(piece, sheet), list(_NUMBERED.finditer(piece))
    is_text = named and sheet.spellings()[key_for(named)] in sheet.form.fields.keys() & sheet.labels.keys()
    if "".join(each[0] for each in numbered) == piece and not is_text:
        return [put for each in numbered for put in _numbers(_key(each[1], sheet), each[2], each[3], sheet)]
    marked = re.match(f"({_NAME}) ?[:=]", piece)
    name = marked[1] if marked and len(marked[1]) >= len(named) else named or piece.partition(" ")[0]
    key, text = _key(name, sheet), re.sub(f"(?i)^{_SETS}", "", piece[len(name) :])
    if not text:
        raise Refused(f"Give {spoken(key)} a value, as in SET {spoken(key)} 5.")
    value = "" if text.lower() == "none" else _entry(text)
    is_own = key not in sheet.form.fields and key.removeprefix("max_") not in sheet.form.fields
    if key in sheet.numbers and (value or not is_own):
        raise Refused(f"Give {spoken(key)} as a whole number.")
    if choices := sheet.labels.get(key):
        value = match_name(value or text, choices, spoken(key))
    return [Put(key, value)] + [Put(f"max_{key}", "")] * (not value and f"max_{key}" in sheet.numbers)


def _numbers(key: str, now: str, most: str | None, sheet: Character) -> list[Put]:
    each = sheet.form.fields.get(key)
    if each and each.kind == "text":
        raise Refused(f"{spoken(key)} takes words. Put it on a line of its own, with a colon after its name.")
    if most is None:
        return [Put(key, _whole_number(now))]
    if (each and each.kind != "gauge") or key.startswith("max_") or not is_key(f"max_{key}"):
        raise Refused(f"{spoken(key)} has no maximum, so give it one number.")
    return [Put(key, _whole_number(now)), Put(f"max_{key}", _whole_number(most))]


def read_shifts(words: Words, sheet: Character, *, may_roll: bool = False) -> Edits:
    """`hp -3, gold +25`. A sign before dice is for the whole of their total."""
    shifts = []
    for piece in _pieces(words.rest(), "[,;]| and ") or [""]:
        found = re.fullmatch(
            r"(.+?)(?::| by)? ?([+−–-]) ?(?:([0-9][0-9,]{0,11})|([dD]?[0-9%].{0,199}))", piece
        )
        if not found or (found[4] and not has_dice(found[4])):
            raise Refused("Name a number and say whether it goes up or down, as in hp -3 or gold +25.")
        key = _key(found[1], sheet)
        if key not in sheet.numbers:
            raise Refused(
                f"{sheet.name} has no number called {spoken(key)}. SET it first, as in {spoken(key)} 8/8."
            )
        if found[4] and not may_roll:
            raise Refused(f"ROLL {found[4]} first, and then give the number that it came to.")
        by = max(-MAX_NUMBER, min(MAX_NUMBER, _whole_number(found[2] + (found[3] or "1"))))
        shifts.append(Shift(key, by, _one_total(found[4], sheet) if found[4] else None))
    if any(each.dice for each in shifts) and len({each.key for each in shifts}) < len(shifts):
        raise Refused("A line with dice may change each number once. Put the rest on another.")
    return Edits.checked(shifts, sheet)


def _one_total(typed: str, sheet: Character) -> Formula:
    dice, label = read_dice(typed, sheet)
    if label or dice.repeats > 1 or dice.against is not None:
        raise Refused("Give just the dice for one total, such as 1d4+1.")
    return dice


def read_things(words: Words, sheet: Character, *, drops: bool) -> Edits:
    """`a rope, 3 torches and 20 gold`. A list is named before them all, or after any of them."""
    lists = {name: key for name, key in sheet.spellings().items() if key in sheet.lists}
    lists |= {name.removesuffix("s"): key for name, key in lists.items()}
    names, text = "|".join(re.escape(name).replace("_", "[ _]") for name in lists) or "(?!)", words.rest()
    first = re.match(rf"(?i)({names})(?:: ?| (?!of |book\b))(?=.)", text)
    pieces = _pieces(
        text[first.end() if first else 0 :], r"[,;](?: and )?| and (?=an? |the |my |some |two |three |[0-9])"
    )
    edits: list[Put | Shift | Stock] = []
    key = lists[key_for(first[1])] if first else ""
    for piece in reversed(pieces):
        if last := re.search(rf"(?i) (?:to|from|in) (?:my |the )?({names})$", piece):
            key, piece = lists[key_for(last[1])], piece[: last.start()]
        edits.insert(0, _thing(piece, key, sheet, drops=drops))
    if not edits:
        raise Refused("Say what, as in 3 torches.")
    return Edits.checked(edits, sheet)


def _thing(piece: str, key: str, sheet: Character, *, drops: bool) -> Shift | Stock:
    kept = re.fullmatch(r"(?i)all but ([0-9]{1,9}) (.+)", piece) if drops else None
    thing = thing_in(_entry(kept[2] if kept else piece))
    reads_back = str(thing_in(_entry(str(thing)))) == str(thing)
    if thing.number == 0 or not (reads_back and any(map(str.isalnum, thing.noun))):
        raise Refused("Say what and how many, as in 3 torches.")
    number = sheet.spellings().get(key_for(re.sub("(?i)^(?:to|from) (?:my )?", "", thing.noun)), "")
    if number in sheet.numbers and thing.number and not piece.startswith('"'):
        return Shift(number, -thing.number if drops else thing.number)
    if not sheet.lists:
        raise Refused("This sheet has no lists. Ask the referee to add one.")
    if not drops:
        return Stock(key or sheet.lists[0], str(thing))
    held = [(each, entry) for each in ([key] if key else sheet.lists) for entry in sheet.read(each)]
    found = [each for each in held if thing_in(each[1]).stem == thing.stem][:1]
    found = found or [each for each in held if f" {thing.stem} " in f" {thing_in(each[1]).stem} "]
    if len(found) != 1:
        names = listed([entry for _, entry in found or held][:12], "or")
        mend = f" Write {names}." if names else ""
        raise Refused(
            f'"{thing.noun[:60]}" is {"more than one thing" if found else "not"} on the sheet.{mend}'
        )
    key, whole = found[0][0], thing_in(found[0][1])
    how_many = thing.number or (whole.number if thing.is_plural else 1) or 1
    if kept and (how_many := (whole.number or 1) - int(kept[1])) < 1:
        raise Refused(f"{sheet.name} has only {found[0][1]}.")
    entry = found[0][1] if how_many == (whole.number or 1) else str(Thing(whole.noun, how_many))
    return Stock(key, entry, drops=True, leaves=int(kept[1]) if kept else None)
