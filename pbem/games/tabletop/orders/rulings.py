"""The referee's rulings on a sheet, which read just as its player's orders do."""

import re
from typing import Any, ClassVar, Self

from pbem.engine.errors import Refused
from pbem.engine.names import quoted
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.rulings import heal, hurt
from pbem.games.refereed.rulings.personal import PersonalRuling, read_sheet
from pbem.games.refereed.sheets import spoken
from pbem.games.tabletop.casting import has_dice
from pbem.games.tabletop.edits import Edits, Put, Stock, read_puts, read_shifts, read_things
from pbem.games.tabletop.state import Character, character


class _Editing(PersonalRuling, frozen=True):
    edits: Edits

    @classmethod
    def read(cls, words: Words, sheet: Character) -> Edits:
        raise NotImplementedError

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        sheet = character(view, read_sheet(words, view).name)
        return cls(sheet.name, cls.read(words, sheet))

    def perform(self, table: Table[Any]) -> None:
        self.edits.make(table, self.name)

    def opposite(self, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> list[str]:
        was, then, sheet = (character(each, self.name) for each in (before, after, now))
        name = quoted(self.name)
        lines = [
            f'{"GIVE" if each.drops else "TAKE"} {name} {each.key}: "{each.entry}"'
            for each in reversed(self.edits.each)
            if isinstance(each, Stock)
        ]
        named = (each.key for each in self.edits.each if not isinstance(each, Stock))
        levelled = (key for key in then.numbers if was.values.get(key) != then.values[key])
        for key in dict.fromkeys((*named, *levelled)):
            old, new, present = (each.values.get(key) for each in (was, then, sheet))
            if isinstance(old, int) and isinstance(new, int) and present != new:
                lines.append(f"ADJUST {name} {key} {old - new:+}")
            elif present != new:
                raise Refused(f"{self.name}'s {spoken(key)} has been changed again since.")
            elif not isinstance(old, tuple):
                lines.append(f"SET {name} {Put(key, '' if old is None else old)}")
        return lines


class Set(_Editing, frozen=True):
    verb = "SET"
    syntax = "SET character field value, ..."
    help = "Writes numbers or words on a sheet. 7/9 gives a number and its maximum."
    example = "SET Brunhild hp 7/9"

    @classmethod
    def read(cls, words: Words, sheet: Character) -> Edits:
        return read_puts(words, sheet)


class Adjust(_Editing, frozen=True):
    verb = "ADJUST"
    syntax = "ADJUST character field +n|-n|+dice|-dice, ..."
    help = "Raises or lowers numbers on a sheet. Dice, as in hp -1d4, are rolled from the player's own."
    example = "ADJUST Brunhild gold +25"

    @classmethod
    def read(cls, words: Words, sheet: Character) -> Edits:
        return read_shifts(words, sheet, may_roll=True)


class Give(_Editing, frozen=True):
    verb = "GIVE"
    syntax = "GIVE character thing, ... [TO list]"
    help = "Adds to a list on a sheet, or to a number, as in 50 gold."
    example = "GIVE Brunhild a brass key, 3 gems"
    keyword: ClassVar[str] = "TO"

    @classmethod
    def read(cls, words: Words, sheet: Character) -> Edits:
        return read_things(words, sheet, drops=cls.keyword == "FROM")

    def text(self) -> str:
        return f"{self.verb} {self.name} {self.edits.as_things(self.keyword)}"


class Take(Give, frozen=True):
    verb = "TAKE"
    syntax = "TAKE character thing, ... [FROM list]"
    help = "Strikes things from a sheet."
    example = "TAKE Brunhild 2 gems"
    keyword = "FROM"


class Hurt(_Editing, frozen=True):
    verb, help, example = hurt.Hurt.verb, hurt.Hurt.help, hurt.Hurt.example
    syntax = "HURT character n|dice"
    sign: ClassVar[str] = "-"

    @classmethod
    def read(cls, words: Words, sheet: Character) -> Edits:
        points = words.rest() if has_dice(words.peek()) else words.number("number of points", 1, 99_999)
        if re.search("(?i)[,;]| and ", str(points)):
            raise Refused("Give just the dice. ADJUST changes several numbers at once.")
        return read_shifts(Words(f"{sheet.health} {cls.sign}{points}", words.book), sheet, may_roll=True)

    def text(self) -> str:
        return f"{self.verb} {self.name} {str(self.edits).partition(' ')[2][1:]}"


class Heal(Hurt, frozen=True):
    verb, help, example = heal.Heal.verb, heal.Heal.help, heal.Heal.example
    syntax = "HEAL character n|dice"
    sign = "+"


EDITING = (Set, Adjust, Hurt, Heal, Give, Take)
