"""The orders with which a player keeps his own sheet."""

import re
from collections.abc import Iterable
from typing import Self

from pbem.engine.order import Bookkeeping, Vocabulary
from pbem.engine.table import Table
from pbem.engine.words import NUMBER_WORDS, Words
from pbem.games.refereed.sheets import played_by, spoken
from pbem.games.tabletop.edits import (
    NUMBERS,
    Edits,
    Put,
    Stock,
    leading_field,
    read_puts,
    read_shifts,
    read_things,
)
from pbem.games.tabletop.form import key_for
from pbem.games.tabletop.state import View, World
from pbem.games.tabletop.things import Thing, thing_in

SLOTS: Vocabulary = {
    "number_phrase": lambda view: [
        (spoken(name), key) for name, key in view.living().spellings().items() if key in view.living().numbers
    ],
    "health": lambda view: [view.form.health],
    "harm": "[point of] [fire|cold|poison|falling|more] (damage|dmg|wound)",
    "pack": "pack | bag | backpack | inventory | sheet | kit | equipment",
}
_SHIFT = r"[\w ]{1,40}? ?[+−–-] ?[0-9][0-9,]*"
_PAIR = rf"[^\W\d_]+(?: [^\W\d_]+)?(?: ?[:=] ?| ){NUMBERS}(?: \([+−–-]?[0-9]\))?"
_ONLY_STORY = "This went to the referee as story, and your sheet is unchanged."
_PAID = re.compile(
    r"(?i)\b(?:spend|spent|pay|paid) [0-9][0-9,]* (?!min|hour|day|night|week|month|year|turn|round)(\w+)"
)
_NUMBER_WORD = re.compile(rf"(?i)\b(?:{'|'.join(NUMBER_WORDS)})\b")


def _counted(story: str, names: Iterable[str]) -> str:
    """The first of these names that has a number just before or after it, in the singular or the plural."""
    stems = Thing(_NUMBER_WORD.sub("1", story), None).stem
    for name in names if re.search("[0-9]", stems) else ():
        stem = Thing(name, None).stem
        near = rf"[0-9](?: \w+){{0,2}} ?\b{re.escape(stem)}\b|\b{re.escape(stem)}(?: \w+){{0,3}}[ :=+-]+[0-9]"
        if stem in stems and re.search(near, stems):
            return name
    return ""


class Keeping(Bookkeeping, frozen=True):
    edits: Edits

    def text(self) -> str:
        return f"{self.verb} {self.edits}"

    def perform(self, table: Table[World], player: str) -> None:
        self.edits.make(table, played_by(table, player))


class Set(Keeping, frozen=True):
    verb = "SET"
    syntax = "SET field value, ..."
    help = "Writes numbers or words on your sheet. 7/9 gives a number and its maximum."
    example = "SET hp 7/9"
    phrasings = """
        "I'm down to 4 hp"
        SET {number_phrase} {number} <- [my] {number_phrase} (is|are) [now|down to|up to|at] {number}
            <- i am [now] (at|on|down to|up to|back to) {number} {number_phrase}
            <- i [now] have {number} {number_phrase} (left|now)
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(read_puts(words, view.living()))

    @classmethod
    def without_verb(cls, text: str, view: View) -> str:
        """`hp 5`, `class: elf` or a line from a paper sheet. A lone new field needs its colon."""
        sheet = view.living()
        name = leading_field(text, sheet)
        if Adjust.without_verb(text, view) or Add.without_verb(text, view):
            return ""
        if name and re.match(rf" ?[:=]| {NUMBERS}(?:$|[,;]| \()", text[len(name) :]):
            return f"SET {text}"
        is_new = re.search(r"[:=/]|[0-9],? \w+ [0-9]", text) and (name or view.form.own_fields)
        return f"SET {text}" if is_new and re.fullmatch(rf"{_PAIR}(?:[,;]? {_PAIR})*", text[:600]) else ""

    def could_be_story(self, view: View) -> bool:
        new = [each for each in self.edits.each if each.key not in view.living().values]
        return any(
            isinstance(each, Put) and (isinstance(each.value, str) or each.key.count("_") > 1) for each in new
        )


class Adjust(Keeping, frozen=True):
    verb = "ADJUST"
    syntax = "ADJUST field +n|-n, ..."
    help = "Raises or lowers a number on your sheet. The verb may be left out: hp -3."
    example = "ADJUST hp -3"
    phrasings = """
        "I take 3 damage"
        ADJUST {health} -{count} <- (take|took|suffer|suffered) {count} {harm} [from {aside}]
            <- (got|am) hit for {count} [{harm}]
        ADJUST {health} +{number} <- (heal|healed|regain|recover) [for] {number} [point|{harm}]
        ADJUST {number_phrase} -{count} <- (lose|lost|spend|spent|pay|paid|use|used|subtract|deduct)
            ... {count} [point of] {number_phrase} [(on|for|at|to|from) {aside}]
        ADJUST {number_phrase} +{count} <- (gain|gained|get|got|earn|earned|heal|healed|regain|recover)
            ... {count} [point of] {number_phrase} [back] [(for|from) {aside}]
    """
    tells_more = r"(?<!\d) (?:on|for|at|to|from) (?!\d)"

    @classmethod
    def hint(cls, story: str, view: View) -> str:
        sheet = view.living()
        names = {spoken(name): key for name, key in sheet.spellings().items() if key in sheet.numbers}
        names = {"damage": sheet.health} | names if sheet.health in sheet.numbers else names
        key = names.get(_counted(story, names), "")
        if not key and (paid := _PAID.search(story)):
            return f"{_ONLY_STORY} It has no number called {paid[1]}."
        ways = f"{spoken(key)} -2, {spoken(key)} +2 or SET {spoken(key)} 5"
        return key and f"{_ONLY_STORY} To change it, write a line such as {ways}."

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(read_shifts(words, view.living()))

    @classmethod
    def without_verb(cls, text: str, view: View) -> str:
        sheet = view.living()
        if found := re.fullmatch(r"([+−–-][0-9][0-9,]*) ([\w ]+)", text):
            text = f"{found[2]} {found[1]}"
        name = leading_field(text, sheet) or re.split(r" ?[+−–-]| ", text)[0] * view.form.own_fields
        is_shift = name and re.fullmatch(rf" ?[+−–-] ?[0-9][0-9,]*(?:[,;] {_SHIFT})*", text[len(name) : 600])
        return f"ADJUST {text}" if is_shift else ""


class Add(Keeping, frozen=True):
    verb = "ADD"
    syntax = "ADD thing, ... [TO list]"
    help = "Adds to a list on your sheet: the first, unless you say. Things of one kind are counted together."
    example = "ADD a rope, 3 torches"
    phrasings = """
        "Add a rope to my pack"
        ADD {any} <- (add|put) {any} (to|in|into|on) {pack}
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        text = re.sub(r"(?i) (?:to|in|into) my (?:pack|bag|backpack|inventory|sheet|kit)$", "", words.rest())
        return cls(read_things(Words(text, words.book), view.living(), drops=False))

    @classmethod
    def without_verb(cls, text: str, view: View) -> str:
        name, colon, _ = text.partition(":")
        return (
            f"ADD {text}"
            if colon and view.living().spellings().get(key_for(name)) in view.living().lists
            else ""
        )

    def text(self) -> str:
        return f"ADD {self.edits.as_things('TO')}"

    def could_be_story(self, view: View) -> bool:
        story = re.compile(r"(?i)\b(?:to|into|on|onto|that|i|we|you|it)\b")
        return any(isinstance(each, Stock) and story.search(each.entry) for each in self.edits.each)


class Drop(Keeping, frozen=True):
    verb = "DROP"
    aliases = ("REMOVE",)
    syntax = "DROP thing, ... [FROM list]"
    help = "Strikes things from your sheet."
    example = "DROP 2 torches"
    phrasings = """
        "Cross off a torch"
        DROP {any} <- ((cross|strike|mark|tick) off|use up|used up|dropped) {any}
            <- (remove|drop) {any} (from|off|out of) {pack}
        DROP all but {number} {any} <- i am [now] down to [last] {number} {any}
            <- i [now|only] have [only] {number} {any} left
    """

    @classmethod
    def hint(cls, story: str, view: View) -> str:
        sheet = view.living()
        noun = _counted(story, (thing_in(entry).noun for key in sheet.lists for entry in sheet.read(key)))
        return noun and f"{_ONLY_STORY} To change it, write a line such as DROP 2 {noun} or ADD 2 {noun}."

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(read_things(words, view.living(), drops=True))

    def text(self) -> str:
        return f"DROP {self.edits.as_things('FROM')}"
