"""A stat block's armour, Hit Dice, attack bonus, move and morale, on the scales of `swords`."""

import re
from typing import Literal, NamedTuple

from pbem.engine.errors import Refused
from pbem.games.swords.content.blocks.labels import OF_A_FIGHT, TRIM, Block
from pbem.games.swords.content.notation import attack_bonus_for, read_hit_dice
from pbem.games.swords.content.parts import Amount

ArmourStyle = Literal["descending", "ascending"]

_WORN = {"none": 10, "unarmoured": 10, "unarmored": 10, "leather": 12, "chain": 14, "plate": 16}
_WORN_ARMOUR = re.compile(
    rf"(?:as )?({'|'.join(_WORN)})(?: ?mail)?( ?(?:\+|and|&|with) ?shield)?(?: ?([+-]\d)(?![\dd]))?", re.I
)
_ARMOUR = re.compile(r"(-?\d+)\*?(?: ?([\[(/]) ?(?:AAC )?(-?\d+) ?(?:[\])]|(?![\w ]*[\])])))?")
_ALWAYS_HIT = re.compile(r"no (?:hit|attack) roll|always (?:be )?hit|automatic", re.I)
_WARDED = re.compile(r"\([msc]\)|[*†‡]", re.I)
_POINTS = r" ?(?:hps?|hit points?)\b"
_HIT_POINTS = re.compile(
    rf"\b(?:hp|hit points)[ :=]*(\d+)(?![\dd-])(?:, ?\d+)*"
    rf"|(?<![\dd-])(?<![a-z]\()(?<![a-z] \()(\d+)(?:[/,] ?\d+ ?)*{_POINTS}"
    r"(?P<each> ?(?:per|/) ?(?:hd|hit di|die|head))?",
    re.I,
)
_BRACKETED_BONUS = re.compile(r"[(\[] ?(?:AB:? ?|attack bonus:? ?)?([+-]\d{1,2}) ?[)\]]", re.I)
_CLASS_LEVEL = re.compile(
    r"\b(?:F|C|T|MU|M|D|E|H|Ftr|Thf|Clr|Pal|Rgr|Drd|Asn|Mnk|Fighter|Thief|Cleric|Magic-[Uu]ser) ?(\d{1,2})\b"
)
_MOVE = re.compile(r"""(\()?(\d+) ?(''|'|"|ft|feet)?\.? ?(?:\( ?(\d+) ?(?:'|ft|feet)?\.? ?\)|(?(1)\)))?""")
_SPEED = re.compile(r"\d*[05](?![\d'\"])")
_MORALE = re.compile(r"(^[+-])?(\d+) ?(%?)|^(?:n/?a\b|-+|fearless|never\b)", re.I)
_MORE_MORALE = re.compile(
    r"(?: ?\([^()]*\)|(?:,| ?[/-]| or| to) ?\d{1,2}(?![\d/]| ?(?:points?|hp|damage))%?|[*)]"
    r"|,? (?:if|when|while|with|without|unless|until|after|before|once|on|in|at|for|vs|against|alone"
    r"|(?:or )?see)\b[^,;(A-Z½]*(?<! ))*"
)
_STILL = re.compile(r"none|nil|immobile|stationary|-+$", re.I)


class Armour(NamedTuple):
    ascending: int
    only_ascending: bool
    """The book gives it no other way, as those do that count movement by the round."""
    rest: str


class HitDice(NamedTuple):
    dice: Amount
    points: int
    bonus: int | None
    rest: str


def bare_armour(block: Block) -> int | None:
    """Its armour class, if that is a number which could be of either style."""
    found = None if "ascending" in block.fields else _ARMOUR.match(block.fields.get("armour", ""))
    return int(found[1]) if found and not _is_both_ways(found) else None


def has_bare_speed(block: Block) -> bool:
    """`Level 2 AC 13 Speed 30` is in Dolmenwood's style: armour ascends, and the speed is in feet a round."""
    is_speed = block.labels.get("move") in ("speed", "fly", "swim", "burrow")
    is_ascending = block.labels.get("hit_dice") == "level" or (bare_armour(block) or 0) > 10
    return is_speed and is_ascending and bool(_SPEED.match(block.fields["move"]))


def _is_both_ways(found: re.Match[str]) -> bool:
    return bool(found[3]) and (found[2] == "[" or int(found[1]) + int(found[3]) in (19, 20))


def read_armour(block: Block, style: ArmourStyle) -> Armour:
    text, notes = block.fields.get("ascending") or block.fields.get("armour", ""), block.notes
    if worn := _WORN_ARMOUR.match(text):
        armour = _WORN[worn[1].lower()] + bool(worn[2]) + int(worn[3] or 0)
        return Armour(armour, style == "ascending", text[worn.end() :])
    found = _ARMOUR.match(text)
    if not found and _ALWAYS_HIT.search(text):
        notes.assumed.append("armour 0, as it is always hit")
        return Armour(0, style == "ascending", "")
    if not found:
        raise Refused(f'"{text}" is not an armour class. Write a number, or none, leather, chain or plate.')
    if _WARDED.search(text):
        notes.left_out.append("its immunity to ordinary weapons")
    first, rest = int(found[1]), text[found.end() :]
    if _is_both_ways(found):
        armour = first if first > 10 else int(found[3])
        if first + int(found[3]) not in (19, 20):
            notes.assumed.append(f"armour {armour}, though the two figures of {found[0]} disagree")
        return Armour(armour, False, rest)
    if found[3]:
        notes.assumed.append(f"AC {first}, the first of {found[0]}")
    if style == "ascending" or "ascending" in block.fields:
        return Armour(first, style == "ascending" and "ascending" not in block.fields, rest)
    if first > 10:
        raise Refused(
            f"AC {first} is too high to be descending. If it is ascending, write AAC {first}, "
            "or set armour to ascending."
        )
    notes.assumed.append(f"AC {first} is descending")
    return Armour(19 - first, False, rest)


def class_level(block: Block) -> re.Match[str] | None:
    """`Thief 4` after its name, or `F5` after its armour."""
    return _CLASS_LEVEL.search(f"{block.aside} {block.fields.get('armour', '')}")


def read_dice(block: Block) -> HitDice:
    text, given = block.fields.get("hit_dice", ""), block.fields.get("hp", "")
    if re.match(rf"\d+{_POINTS}", text, re.I):
        text, given = "", given or text
    elif rolled := re.match(r"(\d+[d-]\d+(?: ?[+-] ?\d+)?)(?: ?\((\d+)(?: ?hp)?\))?", given):
        is_level = block.labels.get("hit_dice") in ("level", "lvl") and "d" in rolled[1]
        if is_level or not text:
            text = given.replace(rolled[0], rolled[1], 1)
        given = rolled[2] or ""
    points = int(number[0]) if (number := re.match(r"\d+(?![\dd-])", given)) else 0
    if level := _CLASS_LEVEL.match(text) or (None if text else class_level(block)):
        text = level[1]
        block.notes.assumed.append(f"HD {text}, from its level")
    if not text and given:
        dice = min(50, max(1, round(within(points, 1, 1000, "hit points") * 2 / 9)))
        block.notes.assumed.append(f"HD {dice}, from its hit points")
        return HitDice(Amount(dice, 8), points, None, "")
    amount, rest = read_hit_dice(text)
    if span := re.match(r"(\d+) ?- ?(\d+)(?!\d)", text):
        rest = f"-{span[2]}{rest}" if 1 < int(span[1]) < int(span[2]) else rest
    # That of "5 to 12 (+10)" is for the greatest, and the least is taken.
    if bonus := _BRACKETED_BONUS.search(re.split(r"\bto \d", rest)[0]):
        rest = rest.replace(bonus[0], "", 1)
    if stated := _HIT_POINTS.search(rest):
        points = points or int(stated[1] or stated[2]) * (amount.count if stated["each"] else 1)
        rest = rest.replace(stated[0], "", 1)
    rest = re.sub(rf"\(\d+[d-]\d+{_POINTS}\)", "", rest, flags=re.I)
    return HitDice(amount, points, int(bonus[1]) if bonus else None, rest)


def read_bonus(block: Block, hit_dice: HitDice, beside_attack: int | None) -> int:
    if given := re.match(r"[+-]?\d+", text := block.fields.get("bonus", "")):
        note_choice(block, f"attack bonus {given[0]}", text, text[given.end() :])
        return int(given[0])
    if given := re.search(r"(\d+)(?: ?[\[(/]([+-]?\d+)[\])]?)?", text := block.fields.get("thac0", "")):
        note_choice(block, f"THAC0 {given[1]}", text, text[given.end() :])
        is_bonus = given[2] and ("/" not in given[0] or "+" in given[0]) and abs(int(given[2])) < 20
        return int(given[2]) if is_bonus else 19 - int(given[1])
    if hit_dice.bonus is not None:
        return hit_dice.bonus
    return attack_bonus_for(hit_dice.dice) if beside_attack is None else beside_attack


def read_move(block: Block, armour: Armour) -> int:
    """Its first speed, on the scale where a fighter moves 12."""
    text = block.fields.get("move", "")
    if _STILL.match(text):
        return 0
    found = _MOVE.search(text)
    if not found:
        block.notes.assumed.append("move 12, as no number is given")
        return 12
    if re.search(r"\d", text[found.end() :]):
        block.notes.assumed.append("move is the first of its speeds")
    if OF_A_FIGHT.search(text):
        block.leave_out(text[found.end() :].strip(TRIM))
    speed, unit, bracketed = int(found[2]), found[3], int(found[4] or 0)
    if is_bare := has_bare_speed(block):
        unit = "'"
    if unit in ('"', "''") or not (unit or bracketed or speed > 36):
        return speed
    by_rounds = armour.only_ascending and "thac0" not in block.fields
    if is_bare and not bracketed:
        a_turn = False
    elif bracketed:
        # B/X brackets a third, for a round. Basic Fantasy brackets a turning distance, of 20' at most.
        a_turn = 3 * bracketed == speed > 60 if by_rounds else abs(3 * bracketed - speed) <= 5
    else:
        a_turn = not found[1] and (speed > 90 and "damage" not in block.fields if by_rounds else speed >= 60)
    if not a_turn:
        block.notes.assumed.append("move is in feet a round, in which a fighter moves 40'")
    elif by_rounds or not (bracketed or speed > 90):
        block.notes.assumed.append("move is in feet a turn, in which a fighter moves 120'")
    return max(speed // 10 if a_turn else speed * 3 // 10, int(speed >= 5))


def read_morale(block: Block) -> int:
    text = block.fields.get("morale", "")
    found = _MORALE.search(text)
    if found:
        rest = text[len(found.string[: found.end()].rstrip()) :]
        remark = _MORE_MORALE.sub("", rest, count=1)
        _keep_remark(block, remark.strip(TRIM + "-"))
        if found[2]:
            note_choice(block, f"morale {found[2]}", text.removesuffix(remark), rest.removesuffix(remark))
    if not (found and found[2]):
        morale = 12 if found else 7
        block.notes.assumed.append(f"morale {morale}, as no number is given")
        return morale
    morale = int(found[2])
    if found[1]:
        block.notes.assumed.append(f"morale {found[0]} is added to 7")
        morale = min(12, 7 + int(found[1] + found[2]))
    elif found[3] or morale > 12:
        scale = 100 if found[3] else 20
        morale = within(morale, 0, scale, "morale") * 12 // scale
        block.notes.assumed.append(f"morale {found[2]} is out of {scale}")
    return max(2, morale)


def _keep_remark(block: Block, remark: str) -> None:
    """Morale often comes last, so what follows it is a list of specials, or a sentence, with no label."""
    if len(remark.split()) > 6 and not remark[0].islower():
        block.leave_out(remark)
    elif remark:
        block.specials.append(remark)


def note_choice(block: Block, taken: str, written: str, rest: str) -> None:
    """Says so, if figures or words were left over when a field had been read."""
    if re.search(r"\d", rest):
        block.notes.assumed.append(f"{taken}, the first of {written.strip(TRIM)}")
    elif re.search(r"[^\W\d]{3}", rest):
        block.pass_over(rest.strip(TRIM + "*"))


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refused(f"The stat block's {what} comes to {number}. Keep it from {low} to {high}.")
    return number
