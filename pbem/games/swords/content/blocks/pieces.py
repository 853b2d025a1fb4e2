"""The grammar of a list of attacks, or of their damage: `2 claws (1d3), bite (1d6 + poison) or breath`."""

import re
from dataclasses import dataclass, field

from pbem.engine.words import NUMBER_WORDS
from pbem.games.swords.content.blocks.labels import TRIM, outside_brackets, split_outside_brackets
from pbem.games.swords.content.notation import read_amount, singular_of
from pbem.games.swords.content.parts import Amount

# In "1d4 + 5% chance" and "1d6 + 2 hp a round", what follows the plus is no part of the dice.
_NO_MODIFIER = r"[\dd%]| ?%|-\d|[ -]in[ -]\d| ?(?:hp |points? |damage )?(?:per|a|each) (?:round|turn)"
_NOR = r"| (?:level|point|str|dex|con|to hit|to save|save)(?!s? (?:of )?damage)"
DAMAGE = re.compile(
    rf"(?<![a-wyz\d])(?:\d*d\d+(?: ?[+-] ?\d{{1,3}}(?!{_NO_MODIFIER}{_NOR}))?"
    r"|\d+-\d+(?:\+\d(?![\dd%-]))?)(?!\d)",
    re.I,
)
WEAPONS = re.compile(
    r"weapon|sword|axe|bow\b|lance|spear|dagger|mace|hammer|flail|staff|club|sling|scimitar|rapier|pole"
    r"|halberd|trident|javelin|morning ?star|blade|knife|pike|cudgel|cutlass|sabre|scythe|sickle|glaive"
)
_FIXED = r"(\d{1,2})(?: ?(?:hp|hit points?|points?|pts?|damage|dmg)\b|(?= ?(?:[)+,]|plus|or |$)))"
NUMBERS = {word: n for word, n in NUMBER_WORDS.items() if 1 <= n <= 8}
_COUNT = re.compile(
    rf"(?:up to )?(?:(\d{{1,3}})((?:-| to | or |d)\d+)?(?![\d%]|d\d)|({'|'.join(NUMBERS)}) )"
    r"(?: ?x\b)? ?",
    re.I,
)
_TIMES = re.compile(r"\(?(?<![a-z])x ?(\d{1,3})\b(?!d)\)?", re.I)
_BONUS = re.compile(r"(?:^|(?<=[ (]))[+-]\d{1,2}(?![\dd%])")
_SLOT_END = re.compile(r"[,;]")
_OR = re.compile(r" or ", re.I)
_AND = re.compile(r"[,;&/]| and (?!see)", re.I)
_PLUS_ANOTHER = re.compile(
    r"(?:(?<=[a-z)] )|(?<=\)))\+ ?(?=(?:\d x |[a-z ]+\(\d|(?:gaze|breath|song) \()"
    r"|(?<= )\d [a-z]|\d [a-z ]+\()",
    re.I,
)
_AFTER_NAME = re.compile(r"\(|\+(?!\d{1,2}(?![\dd%]))|(?:^| )(?:plus|per|if) ", re.I)
_BETWEEN_RIDERS = re.compile(r"[(),;]|\+(?!\d{1,2} (?:to|on|save|damage|dmg))|\b(?:plus|and)\b", re.I)
_OR_BY_WEAPON = re.compile(r",? or (?:by |as |per )?weapon(?: type)?(?: ?[+-] ?\d\b)?(?! ?\(d?\d)", re.I)
_FILLER = re.compile(r"\b(?:by|as|per|each|all|both|damage|dmg|melee|attacks?|to hit|x|or|and)\b", re.I)


@dataclass(eq=False)
class Piece:
    """One kind of attack, or one figure of damage."""

    written: str
    name: str = ""
    times: int = 0
    """How many there are, or 0 if it does not say."""
    varies: bool = False
    """`times` is the least of a range."""
    damage: Amount | None = None
    factor: int = 0
    """In `1d4 x2`, which may be two blows or one doubled."""
    bonus: int | None = None
    to_hit: bool = False
    """`bonus` stands where no magic weapon's would, as in `spear (+2, 1d6)`."""
    riders: list[str] = field(default_factory=list)
    """Whatever else is said of it: `poison`, `see below`."""
    muddled: bool = False
    """Its name has figures in it that meant nothing."""
    slashed: bool = False
    """It follows a slash, which may part two attacks or two names for one."""


Choice = list[list[Piece]]
"""The ways to make part of a round's attacks, of which a foe takes one."""


def read_choices(text: str, *, of_damage: bool = False, beside_damage: bool = False) -> list[Choice]:
    """A comma binds more loosely than `or`, and `or` than a slash, `and` or square brackets."""
    text = re.sub(r" ?/ ?(?=(?:round|rnd|rd|turn|hd|day)\b)", " per ", text, flags=re.I)
    text = re.sub(r"(?i)(?<![\w-])(\d+)(?:x| x(?![iy])) ?(?=[a-z]{2})", r"\1 x ", text)
    text = re.sub(r"(?<=\)) (?=\d+ x [a-z])", ", ", text)
    text = re.sub(r"(?i)( or (?:1 )?breath)/", r"\1,", re.sub(r"[,;] or ", " or ", text))
    text = _OR_BY_WEAPON.sub("", text) if of_damage else _replaced(_PLUS_ANOTHER, text, "&")
    choices = []
    for slot in _split(_SLOT_END, text, square=True):
        ways = [_pieces(way, of_damage, beside_damage) for way in _split(_OR, slot, square=True)]
        choices.append([way for way in ways if way])
    return [choice for choice in choices if choice]


def words_of(text: str) -> set[str]:
    """Those by which an attack is matched with its damage."""
    return set(map(singular_of, name_in(text).split()))


def name_in(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", _FILLER.sub("", DAMAGE.sub("", text)))).lower()


def _masked(text: str, square: bool = False) -> str:
    hidden = (
        r"\bsave\b[^,;()]{0,30}? or |(?:natural|on an?|of) \d+ or |(?:^|(?<=, ))\d+ or (?=\d+ x )"
        + r"|\[[^\[\]]*\]" * square
    )
    return re.sub(hidden, lambda found: "_" * len(found[0]), outside_brackets(text), flags=re.I)


def _replaced(sign: re.Pattern[str], text: str, by: str) -> str:
    for found in reversed(list(sign.finditer(text))):
        if _masked(text)[found.start()] != "_":
            text = text[: found.start()] + by + text[found.end() :]
    return text


def _split(gaps: re.Pattern[str], text: str, square: bool = False) -> list[str]:
    return split_outside_brackets(gaps, text, _masked(text, square))


def _pieces(way: str, of_damage: bool, beside_damage: bool) -> list[Piece]:
    way, pieces, at = re.sub(r"[\[\]]", "", way), [], 0
    for written in _split(_AND, way):
        at = way.index(written, at)
        if written.strip(TRIM + "*"):
            pieces.append(_piece(written.strip(TRIM), of_damage, beside_damage))
            pieces[-1].slashed = way[at - 1 : at] == "/"
        at += len(written)
    return pieces


def _piece(text: str, of_damage: bool, beside_damage: bool) -> Piece:
    piece = Piece(text)
    if (count := _COUNT.match(text)) and _is_count(count, of_damage, beside_damage):
        piece.times = max(1, int(count[1])) if count[1] else NUMBERS[count[3].lower()]
        piece.varies, text = bool(count[2]), text[count.end() :]
    if (
        (beside_damage or DAMAGE.search(text))
        and not of_damage
        and (count := re.search(r"\((\d{1,2})\)", text))
    ):
        piece.times, text = piece.times or max(1, int(count[1])), text.replace(count[0], "")
    dice = DAMAGE.search(text) or re.search(rf"(?:{'^|' * of_damage}(?<=\()){_FIXED}", text, re.I)
    before, after = (text[: dice.start()], text[dice.end() :]) if dice else (text, "")
    if dice:
        written, _, plus = dice[0].partition("+") if re.match(r"\d+-\d+\+", dice[0]) else (dice[0], "", "")
        amount = read_amount(dice[1] if dice.re is not DAMAGE else written)
        piece.damage = Amount(amount.count, amount.sides, amount.plus + int(plus or 0))
    if times := _TIMES.search(before):
        piece.times, before = max(1, int(times[1])), before.replace(times[0], " ", 1)
    elif times := _TIMES.search(after):
        piece.factor, after = int(times[1]), after.replace(times[0], " ", 1)
    if not of_damage and (bonus := _BONUS.search(before)):
        piece.to_hit = bool(re.search(r"(?i)\([+-]\d+[,;]|^weapons? \([+-]\d+\)|\d to hit", before))
        piece.bonus, before = int(bonus[0]), before.replace(bonus[0], "", 1)
    _name(piece, before, after.lstrip("*"))
    if of_damage and not dice and WEAPONS.search(piece.name) and "weapon" not in piece.name:
        piece.riders += [f"weapon {plus}" for plus in re.findall(r"[+-]\d\b", outside_brackets(text))[:1]]
    return piece


def _is_count(count: re.Match[str], of_damage: bool, beside_damage: bool) -> bool:
    """`1-3` is a count in `1-3 bites`, and damage on its own."""
    rest = count.string[count.end() :]
    if of_damage:
        return "x" in count[0] and bool(DAMAGE.match(rest))
    if not count[2] or beside_damage or " " in count[2]:
        return True
    return bool(re.match(r"[a-z ]+\(\d" if "d" in count[2] else "[a-z]", rest, re.I))


def _name(piece: Piece, before: str, after: str) -> None:
    """The name comes before the damage, or else straight after it. All other words are riders."""
    if not name_in(before) and not before.endswith("("):
        before, after = after, ""
    head = _AFTER_NAME.split(before, maxsplit=1)[0]
    piece.name, piece.muddled = name_in(head), bool(re.search(r"(?<![+-])\d", head))
    rest = _OR_BY_WEAPON.sub("", f"{before[len(head) :]},{after}")
    riders = (rider.strip(TRIM) for rider in _BETWEEN_RIDERS.split(rest))
    piece.riders = [rider for rider in riders if name_in(rider) or re.search(r"[1-9]", rider)]
