"""From dice that name a sheet's fields to dice that hold their values: `1d20+str` to `1d20+2[str_mod]`.

The values stand in the order's text, which is the input of its stream, so a player's report pins them.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from msgspec import Struct

from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.formula import Formula
from pbem.engine.notation import Reading, read_notation
from pbem.engine.orders.roll import free_roll, read_reason, typed_dice
from pbem.engine.table import Table
from pbem.engine.text import listed
from pbem.engine.words import Words, match_name
from pbem.games.refereed.sheets import player_of, spoken
from pbem.games.tabletop.form import key_for
from pbem.games.tabletop.state import Character, World, character
from pbem.games.tabletop.sums import NAME, names_in

FIELD = "{field}"
TEST = "test"
MAX_TYPED = 200
MAX_LABEL = 200
_GOAL = re.compile(r"(?i)(?:<=|>=|[≤≥]|\b(?:vs\b\.?|(?:versus|against|under|over|dc)\b)) ?(?![^\[]*\])")
_SUM = r"\((?:[^()\[\]]|\([^()]*\))*\)"
_OUTSIDE_LABELS = r"(?![^\[]*\])"
_DICE = re.compile(r"(?i)(?:(?<![^\W\d])|(?<=\)))d ?(?:[0-9%(]|f\b)")
_EDGE = re.compile(r"(?i)(?: with)? (?:adv|dis)(?:antage|advantage)?$")


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))


def read_dice(typed: str, sheet: Character) -> Reading:
    """Any dice, with his fields as they are now."""
    names = "|".join(
        re.escape(name).replace("_", "[ _-]") for name in sorted(sheet.spellings(), key=len)[::-1]
    )
    field = rf"(?i:{names or '(?!)'})(?![\w(]){_OUTSIDE_LABELS}"
    typed = re.sub(rf"(?:^|(?<=[-+*/(,=≤≥])|(?<=[-+*/(,=≤≥] )){field}", lambda m: sheet.find(m[0]), typed)
    edge = _EDGE.search(typed)
    dice, mark, goal = _parted(typed.removesuffix(edge[0]) if edge else typed)
    goal = re.sub(rf"^{field}", lambda m: sheet.find(m[0]), goal)
    if any(name in sheet.spellings() for name in names_in(goal.partition("[")[0])):
        goal = f"{sheet.work_out(goal)}[{_pin(goal)}]"
    reading = read_notation(f"{_filled(dice, sheet)}{edge[0] if edge else ''} {mark} {goal}", any_game=True)
    require_true(reading.formula, sheet)
    return reading


def _parted(text: str) -> tuple[str, str, str]:
    """The dice, the word for how they are judged, and the number to meet."""
    found = _GOAL.search(text)
    return (text[: found.start()].strip(), found[0].strip(), text[found.end() :]) if found else (text, "", "")


def _filled(dice: str, sheet: Character) -> str:
    fields, spellings = sheet.fields, sheet.spellings()

    def words(found: re.Match[str]) -> str:
        value = sheet.values.get(spellings.get(key_for(found[0]), ""))
        if isinstance(value, str) and not has_dice(value):
            raise Refused(f"{sheet.name}'s {spoken(found[0])} holds no dice. SET it to some, such as 1d8.")
        return value if isinstance(value, str) else found[0]

    def added(found: re.Match[str]) -> str:
        sign, text = found[1], found[2]
        is_hyphen = (
            sign == "-" and key_for(text) not in spellings and not text.startswith("(")
        )  # Or the -L of 4d6-L.
        if has_dice(text) or text == "d" or is_hyphen or not names_in(text):
            return found[0]
        text = spellings.get(key_for(text), text)
        if text in fields and fields[text].modifier:
            text = f"{text}_mod"
        text = f"-{text}" if sign == "-" else text[1:-1] if text.startswith("(") else text
        return f"{sheet.work_out(text):+}[{_pin(text)}]"

    dice = re.sub(rf"(?:^|(?<=[+-])|(?<=[+-] )){NAME.pattern}{_OUTSIDE_LABELS}", words, dice)
    sized = rf"{_SUM}(?=d[0-9%(])|(?<=d)(?<![^\W\d]d){_SUM}|(?<=hits ){_SUM}"
    dice = re.sub(rf"(?:{sized}){_OUTSIDE_LABELS}", lambda found: str(sheet.work_out(found[0])), dice)
    if (first := NAME.match(dice.lstrip("+-"))) and key_for(first[0]) in spellings:
        dice = f"0{dice}" if dice[0] in "+-" else f"0+{dice}"
    return re.sub(rf"([+-]) ?({_SUM}|{NAME.pattern}){_OUTSIDE_LABELS}", added, dice)


def _pin(text: str) -> str:
    return "".join(text.lower().split()).translate(str.maketrans("×÷−–", "*/--"))


def require_true(dice: Formula, sheet: Character) -> None:
    """A number that bears a field's name must be that field's value. Any other name is a label."""
    spellings = sheet.spellings()
    for name, stated in (*((each.why, each.value) for each in dice.named), (dice.against_name, dice.against)):
        value = stated
        if any(key_for(each) in spellings for each in (name, *names_in(name))):
            with suppress(Refused):
                value = sheet.work_out(key_for(name) if key_for(name) in spellings else name)
        if value != stated:
            raise Refused(f"{sheet.name}'s {name} is {value}, not {stated}. Write the name with no number.")


def _named(typed: str, sheet: Character) -> tuple[str, str]:
    """The dice that a named roll or a field stands for, with whatever was typed after it; and its name."""
    rolls, spellings = sheet.form.rolls, sheet.spellings()
    head = re.match(r"(?:[^\W\d](?:[\w ]|-(?=[^\W\d]))*)?", _parted(_EDGE.sub("", typed))[0])
    name = head[0].strip() if head else ""
    key, extra = key_for(name), typed[len(name) :]
    roll = next((each for each in rolls if FIELD in rolls[each] and key.startswith(f"{each}_")), "")
    field = key.removeprefix(f"{roll}_") if roll else ""
    if not roll:
        roll = key if key in rolls else next((each for each in rolls if key.endswith(f"_{each}")), "")
        field = key.removesuffix(roll).rstrip("_") if FIELD in rolls.get(roll, "") else ""
        roll = roll if field or key == roll else ""
    if not roll:
        key = key.removesuffix("_check")
        if has_dice(name) or not name or (key not in spellings and has_dice(typed)):
            return typed, ""
        key = key_for(match_name(spoken(key), map(spoken, [*rolls, *spellings]), "roll or field"))
        roll, field = (key, "") if key in rolls else _roll_against(spellings[key], rolls) or (TEST, key)
        if field and (has_dice(extra) or spellings[key] in sheet.labels):
            return typed, ""
    if roll not in rolls:
        raise Refused(f"This sheet has no rule for a test. Name the dice, as in ROLL 1d20 under {field}.")
    if FIELD in rolls[roll] and not field:
        raise Refused(
            f"Say which field to use, as in ROLL {spoken(roll)} {next(iter(sheet.numbers), 'str')}."
        )
    field = sheet.find(field) if field else ""
    dice, *goal = _parted(rolls[roll].replace(FIELD, field))
    edge = _EDGE.search(extra)
    more, *other_goal = _parted(_EDGE.sub("", extra))
    text = " ".join([dice + more.strip(), *(other_goal if other_goal[0] else goal)]).strip()
    return text + (edge[0] if edge else ""), spoken(f"{field}_{roll}".lstrip("_"))


def _roll_against(field: str, rolls: Mapping[str, str]) -> tuple[str, str] | None:
    """A field that is the target of just one named roll is tested by that roll."""
    named = [name for name, dice in rolls.items() if key_for(_parted(dice)[2]) == field]
    return (named[0], "") if len(named) == 1 else None


class Cast(Struct, frozen=True, omit_defaults=True):
    """One roll that was asked for."""

    dice: Formula
    reason: str = ""

    @classmethod
    def parse(cls, words: Words, sheet: Character) -> Self:
        words.take("A", "AN", "MY", "FOR")
        if not words and sheet.form.rolls:
            raise Refused(f"Say which dice, or one of {listed([*map(spoken, sheet.form.rolls)], 'or')}.")
        typed = typed_dice(words).rstrip(". ")
        if len(typed) > MAX_TYPED + 100 * typed.count("["):
            raise Refused(f"The dice of a roll are limited to {MAX_TYPED} characters. Put words after FOR.")
        text, name = _named(typed, sheet)
        dice, label = read_dice(text, sheet)
        reason = read_reason(words, Reading(dice, ", ".join(filter(None, (name, label)))))
        if len(reason) > MAX_LABEL:
            raise Refused(
                f"The label of a roll is limited to {MAX_LABEL} characters; it has {len(reason):,}."
            )
        return cls(dice, reason)

    def __str__(self) -> str:
        return f"{self.dice} FOR {self.reason}" if self.reason else str(self.dice)

    def roll(self, table: Table[World], name: str, purpose: str = "ruling") -> list[Rolled]:
        player = player_of(table.campaign, name)
        require_true(self.dice, character(table.campaign, name))  # For `verify`, which parses nothing.
        return free_roll(table, player, purpose, self.dice, name, self.reason, (player,))
