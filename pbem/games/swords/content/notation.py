"""Amounts, Hit Dice and plurals, as referees write them."""

import re

from pbem.engine.errors import Refused
from pbem.engine.text import one_line, straight_quotes
from pbem.games.swords.content.parts import Amount

MOST_DICE = 50
MOST_SIDES = 100

_SIGNS = str.maketrans("‐‑‒–—−×✕", "------xx")
_AMOUNT = re.compile(r"\(?(\d{0,4})d(\d{1,4})([+-]\d{1,7})?\)?(?:[x*]([1-9]\d{0,5}))?")
_RANGE = re.compile(r"(\d{1,4})-(\d{1,4})")
_NUMBER = re.compile(r"\d{1,7}|\d{1,3}(?:,\d{3}){1,2}")
_HIT_DICE = re.compile(r"(\d{1,4})(?: ?d(\d{1,3}))?(?: ?([+-]) ?(\d{1,3})(?![\dd]))?", re.I)
_PART_OF_A_DIE = re.compile(r"½|¼|1[/⁄][248]|0?\.2?5|<\s?1|0(?![\d+])")
_IRREGULAR = {"man": "men", "lf": "lves", "arf": "arves", "ief": "ieves", "mouse": "mice", "folk": "folk"}


def plain_signs(text: str) -> str:
    """One line, with a typesetter's dashes, crosses and quotes as a keyboard has them."""
    return straight_quotes(one_line(text)).translate(_SIGNS)


def read_amount(text: str) -> Amount:
    """`3`, `d6`, `2d6+1`, `2d6x10`, or a range such as `2-7`."""
    written = re.sub(r"(?<!\d) | (?!\d)", "", plain_signs(text).lower())
    if _NUMBER.fullmatch(written):
        return Amount(plus=int(written.replace(",", "")))
    if dice := _AMOUNT.fullmatch(written):
        amount = Amount(int(dice[1] or 1), int(dice[2]), int(dice[3] or 0), int(dice[4] or 1))
    elif (span := _RANGE.fullmatch(written)) and int(span[1]) < int(span[2]):
        amount = _dice_spanning(int(span[1]), int(span[2]))
    else:
        raise Refused(f'"{one_line(text)}" is not a number or dice. Write it like 3, 1d4, 2d6+1 or 2d6x10.')
    return _within_limits(amount, text)


def read_hit_dice(text: str) -> tuple[Amount, str]:
    """The Hit Dice that the text starts with, and the rest of it. `1-1` is 1d8-1, and half a die is 1d4."""
    text = plain_signs(text)
    if part := _PART_OF_A_DIE.match(text):
        return Amount(1, 4), text[part.end() :]
    found = _HIT_DICE.match(re.sub(r"^[dD](?=\d)", "1d", text))
    if not found:
        raise Refused(f'"{text}" is not Hit Dice. Write them like 2, 3+1, 1-1 or 1/2.')
    count, plus = int(found[1]), int(found[3] + found[4]) if found[3] else 0
    rest = found.string[found.end() :]
    if not found[2] and -plus > count:
        # No die is worth less than nothing: "1-4" gives hit points, and "6-8" a choice of Hit Dice.
        if count == 1:
            return _within_limits(Amount(1, -plus), text), rest
        plus = 0
    return _within_limits(Amount(count, int(found[2] or 8), plus), text), rest


def written_hit_dice(dice: Amount) -> str:
    return str(dice).replace("d8", "") if dice.sides == 8 else str(dice)


def attack_bonus_for(hit_dice: Amount) -> int:
    """+0 up to 1 HD, +1 for each further die to +6 at 7, then +1 for every two. 2+1 counts as 3."""
    dice = hit_dice.count + (hit_dice.plus > 0)
    return max(0, dice - 1) if dice <= 7 else 3 + dice // 2


def plural_of(name: str) -> str:
    head, of, tail = name.partition(" of ")
    for ending, many in _IRREGULAR.items():
        if head.endswith(ending) and not head.lower().endswith(("human", "shaman")):
            return head.removesuffix(ending) + many + of + tail
    if re.search(r"[^aeiou]y$", head):
        return f"{head[:-1]}ies{of}{tail}"
    return head + ("es" if head.endswith(("s", "x", "ch", "sh")) else "s") + of + tail


def singular_of(name: str) -> str:
    for one, many in {
        "hoof": "hooves",
        "tooth": "teeth",
        "foot": "feet",
        "knife": "knives",
        "yclops": "yclops",
        **_IRREGULAR,
    }.items():
        if name.endswith(many) and not name.endswith("abdomen"):
            return name.removesuffix(many) + one
    return re.sub(r"(?:(?<=ch|sh|ss)es|(?<![su])s)$", "", name)


def _dice_spanning(low: int, high: int) -> Amount:
    """The dice that old modules mean by a range: 2-8 is 2d4, 2-7 is 1d6+1, and 4-14 is 2d6+2."""
    if low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return Amount(low, high // low)
    for count in range(1, min(low, 10) + 1):
        for sides in (6, 4, 8, 10, 12):
            if count * (sides - 1) == high - low:
                return Amount(count, sides, low - count)
    return Amount(1, high - low + 1, low - 1)


def _within_limits(amount: Amount, text: str) -> Amount:
    if not (1 <= amount.count <= MOST_DICE and 2 <= amount.sides <= MOST_SIDES):
        raise Refused(
            f'"{one_line(text)}" cannot be rolled. Use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.'
        )
    return amount
