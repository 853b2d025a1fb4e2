"""SET and ADJUST, which change what is on a sheet."""

from typing import Self

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.words import Words, match_name
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.events.arms import ArmsRuled
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.belongings import GoodsRuled
from pbem.games.swords.goods import Goods
from pbem.games.swords.orders.naming import read_tags, read_wares
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.move import Move, read_place
from pbem.games.swords.rulings.upon import UponFighter, read_fighter
from pbem.games.swords.state import Fighter

_RANGES = {
    "arms": (0, MOST_ARMS),
    "max_swd": (1, MOST_ARMS),
    "arms_bought": (0, 30),
    "gold": (0, 10**9),
    "potions": (0, 10_000),
    "torches": (0, 10_000),
}
_SPELLINGS = {"swd": "arms", "arm": "arms", "max": "max_swd", "maximum": "max_swd", "max_arms": "max_swd"}


class Set(UponFighter, frozen=True):
    field: str
    value: int | tuple[str, ...]

    verb = "SET"
    syntax = "SET fighter arms|max_swd|arms_bought|gold|potions|torches|tags|things|place value"
    help = (
        "Sets something on a sheet. Arms above the maximum raise it, and a lower maximum cuts them. "
        "Tags and things take a list, or none. Standing orders are set with ORDERS."
    )
    example = "SET Brunhild arms 3"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        name, adventure = read_fighter(words, view).name, view.world.adventure
        field = _read_field(words, [*_RANGES, "tags", "things", "place"])
        words.take("TO", "=")
        if field in _RANGES:
            return cls(name, field, words.number(field, *_RANGES[field]))
        if field == "place":
            return cls(name, field, (read_place(words, adventure),))
        if words.take("NONE"):
            return cls(name, field, ())
        if field == "tags":
            return cls(name, field, read_tags(words, adventure.tags))
        lots = [read_wares(part, (), adventure.things) for part in words.split(",") or [words]]
        if other := next((ware for _, ware in lots if ware.kind != "thing"), None):
            raise Refused(f"That list is of things, and {other.counted(1)} is not one.")
        return cls(name, field, tuple(ware.name for count, ware in lots for _ in range(count)))

    def text(self) -> str:
        value = self.value if isinstance(self.value, int) else ", ".join(self.value) or "none"
        return f"SET {self.name} {self.field} {value}"

    def perform(self, table: SwordsTable) -> None:
        fighter = self.fighter(table)
        if isinstance(self.value, int):
            _set_number(table, fighter, self.field, self.value)
        elif self.field == "place":
            Move(self.name, self.value[0]).perform(table)
        elif self.field == "tags":
            _set_goods(table, fighter, replace(fighter.goods, swords=self.value))
        else:
            _set_goods(table, fighter, replace(fighter.goods, things=self.value))


class Adjust(UponFighter, frozen=True):
    field: str
    by: int

    verb = "ADJUST"
    syntax = "ADJUST fighter arms|max_swd|arms_bought|gold|potions|torches +n|-n"
    help = "Adds to a number on a sheet, or takes from it."
    example = "ADJUST Brunhild gold +100"
    form = "{name} {field} {by:+}"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        fighter, field = read_fighter(words, view), _read_field(words, list(_RANGES))
        words.take("BY")
        by, now, (low, high) = (
            words.number("change", -(10**9), 10**9),
            _number(fighter, field),
            _RANGES[field],
        )
        if not low <= now + by <= high:
            raise Refused(f"{fighter.name}'s {field} is {now:,}, and must stay from {low:,} to {high:,}.")
        return cls(fighter.name, field, by)

    def perform(self, table: SwordsTable) -> None:
        fighter, (low, high) = self.fighter(table), _RANGES[self.field]
        _set_number(table, fighter, self.field, min(high, max(low, _number(fighter, self.field) + self.by)))


def _read_field(words: Words, fields: list[str]) -> str:
    word = words.word(f"what to change: {', '.join(fields)}").lower()
    if word in ("max", "maximum"):
        words.take("SWD", "ARMS")
    return match_name(_SPELLINGS.get(word, word), fields, "part of a sheet")


def _arms(fighter: Fighter) -> dict[str, int]:
    return {"arms": fighter.swd, "max_swd": fighter.max_swd, "arms_bought": fighter.arms_bought}


def _number(fighter: Fighter, field: str) -> int:
    arms = _arms(fighter)
    return arms[field] if field in arms else int(getattr(fighter.goods, field))


def _set_number(table: SwordsTable, fighter: Fighter, field: str, value: int) -> None:
    if field not in _arms(fighter):
        _set_goods(table, fighter, replace(fighter.goods, **{field: value}))
        return
    swd, most, bought = (_arms(fighter) | {field: value}).values()
    most = max(most, swd) if field == "arms" else most
    table.emit(ArmsRuled(fighter.name, min(swd, most), most, bought), fighter.player)


def _set_goods(table: SwordsTable, fighter: Fighter, goods: Goods) -> None:
    table.emit(GoodsRuled(fighter.name, goods - fighter.goods, fighter.goods - goods), fighter.player)
