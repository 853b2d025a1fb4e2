"""A stat block's fields, and the labels by which books name them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.engine.text import gist

MOST_QUOTED = 80
TRIM = " ,;:.=|"
FIGURES = ("armour", "ascending", "hit_dice", "hp", "bonus", "thac0", "attacks", "damage", "move", "morale")

_NUMBER_NEXT = r"(?=[ :=.]*[+-]?\d)"
_LABELS = {
    "ascending": r"aac|ascending (?:ac|armou?r class)",
    "armour": r"(?:descending )?(?:ac|armou?r class)|(?-i:DAC)|(?:armou?r|def|defen[cs]e)"
    r"(?=[ :=]+(?:as |-?\d|none|unarm|leather|chain|plate))",
    "hit_dice": rf"(?<!by )(?<!per )(?:hd|hit di(?:ce|e))|(?:lvl|level){_NUMBER_NEXT}",
    "hp": r"(?:hp|hit points?)(?=[ :=]*\d)",
    "bonus": rf"(?:ab|bab|bhb|attack bonus|atk bonus|to[ -]hit){_NUMBER_NEXT}",
    "thac0": r"thac[0oØ]",
    "attacks": r"(?:no\.? of |number of |no\.? |# ?(?:of )?)(?:attacks?|atks?|atts?|at)"
    r"|attacks?(?:\(s\)|/damage)?|atks?|atts?|(?-i:AT)",
    "damage": r"(?:damage(?:/attacks?)?|dmg|dam|dg)(?=:|[ =.]+(?:d?\d|by|as|weapon))"
    r"|(?:(?<=[,;] )(?:damage|dmg|dam|dg|dm|(?-i:d))"
    r"|(?-i:Damage|Dmg|Dam|DMG|DAM|DG))(?= \w)"
    r"|(?-i:D)(?!:? ?\d+,? W)"
    r"(?=:| (?:d?\d|by|poison|paral|petri|energy|special|see|none|nil))"
    r"|(?<=\S )(?-i:D)(?= [a-z(+])",
    "move": r"movement(?: rate)?|move|mov|mv|speed|spd"
    r"|(?<=\S )(?-i:Fly|Swim|Burrow)(?= \d+ (?:\w+ \d+ )?Morale)",
    "morale": rf"morale|mor|mrl|ml|(?-i:M){_NUMBER_NEXT}",
    "saves": r"(?:saving throws?|saves? as|saves?)(?! (?:or|vs|versus|against|at|for)\b)|sv|(?-i:ST)",
    "special": r"special(?: attacks?| defen[cs]es?| abilit(?:y|ies))?|(?-i:Spec|SA|SD|SQ|SP)",
    "gear": r"(?:equipment|gear|possessions)(?=:)",
    "other": r"alignment|align|al|(?:cl|level)/xp|xp(?: value)?|challenge level(?:/xp)?|treasure(?: type)?"
    r"|size|(?:no\.?|number) (?:appearing|app|encountered|enc)|hoard class|(?-i:NA|TT|MR|SZ|HC|CL)"
    r"|(?:frequency|intelligence|magic resistance|% in lair|lair probability|monster type|terrain|load)(?=:)"
    r"|(?:fly(?:ing)?|swim(?:ming)?)(?=:)"
    rf"|(?:str|dex|con|int|wis|cha|dis|enc|encounters){_NUMBER_NEXT}",
}
LABEL = re.compile(
    "|".join(rf"(?P<{key}>(?<![^\W\d])(?:{words})(?![^\W\d]))" for key, words in _LABELS.items()), re.I
)
_EVERYDAY = re.compile(r"attacks?|special.*|saves?|size|treasure|move(?:ment)?|speed")
OF_A_FIGHT = re.compile(r"\b(?:damage|immun|unaffected|unharmed|harmed|to hit|be hit|surprise)", re.I)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)\. (?=[A-Z][a-z]*[ :])")


class Field(NamedTuple):
    key: str
    label: str
    value: str


@dataclass
class Notes:
    """What a referee must be told of a reading."""

    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """What would matter in a fight, and has no rule here."""


@dataclass
class Block:
    """One foe's entry, cut at its labels and not yet understood."""

    name: str
    line: int = 1
    aside: str = ""
    """What follows the name, where some books give a class and level."""
    fields: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    """What the book calls each of the fields, in lower case."""
    specials: list[str] = field(default_factory=list)
    """What it lists as special, and notes with a heading, as in `Poison: Causes death`."""
    ignored: list[str] = field(default_factory=list)
    """Saves, treasure and the like, which `swords` has no use for."""
    prose: list[str] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    fault: str = ""
    """Why its layout cannot be read."""

    def take(self, *found: Field) -> None:
        for key, label, value in found:
            if key == "special":
                self.specials.append(value)
            elif key not in FIGURES:
                self.pass_over(f"{label} {value}".strip())
            elif key in self.fields:
                self.notes.left_out.append(f"{label} {value}".strip())
            else:
                self.fields[key], *remarks = _SENTENCE_END.split(value, maxsplit=1)
                self.labels[key] = label.lower()
                for remark in remarks:
                    self.pass_over(remark)

    def pass_over(self, words: str) -> None:
        """Words that make no rule are ignored, or left out if they speak of a fight."""
        if OF_A_FIGHT.search(words):
            self.leave_out(words)
        else:
            self.ignored.append(words)

    def leave_out(self, words: str) -> None:
        self.prose.append(words)
        self.notes.left_out.append(gist(words, MOST_QUOTED))


def outside_brackets(text: str) -> str:
    """The text with whatever is inside round brackets blanked, so that a search of it passes over asides."""
    return re.sub(r"\((?:[^()]|\([^()]*\))*\)", lambda aside: f"({'_' * (len(aside[0]) - 2)})", text)


def split_outside_brackets(gaps: re.Pattern[str], text: str, masked: str = "") -> list[str]:
    """`masked` is the text with all that is to be passed over blanked, if that is more than its brackets."""
    cuts = [
        0,
        *(at for gap in gaps.finditer(masked or outside_brackets(text)) for at in gap.span()),
        len(text),
    ]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def cut(text: str) -> list[Field]:
    """The fields of a line, from its first label on."""
    labels: list[re.Match[str]] = []
    for label in LABEL.finditer(outside_brackets(text)):
        if not labels or _is_meant(label, labels):
            labels.append(label)
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [
        Field(str(label.lastgroup), label[0], _trimmed(text[label.end() : end]))
        for label, end in zip(labels, ends, strict=False)
    ]


def _is_meant(label: re.Match[str], earlier: list[re.Match[str]]) -> bool:
    """Whether these words start a field. Those of `Att 1 special` and `Special: -1 to AC` do not."""
    before, after = label.string[: label.start()].rstrip(), label.string[label.end() :]
    set_apart, counted = before.endswith((",", ";", ".", "|")), bool(re.match(r"[ =.]*[+-]?\d", after))
    if after.startswith(":"):
        return True
    if label[0] == "D" and earlier[-1].lastgroup not in FIGURES and not (counted or before.endswith(";")):
        return False  # It is also a type of treasure.
    if not (counted or set_apart or label.string[earlier[-1].end() : label.start()].strip(TRIM)):
        return False
    if earlier[-1].lastgroup == "morale" and label[0].islower() and not (set_apart or counted):
        return False  # "ML 9 Half damage by fire"
    if earlier[-1].lastgroup in ("special", "gear"):
        return set_apart and (counted or label[0].isupper())
    if label.lastgroup in FIGURES and label.lastgroup in (each.lastgroup for each in earlier):
        return set_apart and counted
    return set_apart or (counted and label[0] != "special") or not _EVERYDAY.fullmatch(label[0])


def _trimmed(value: str) -> str:
    return re.sub(r"^[ :=.|]*?(?=\.5|[^ :=.|]|$)", "", value).rstrip(TRIM)
