"""What an adventure's fields hold beyond plain TOML: short forms, dice, and the names of other entries."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, get_args, get_origin

from pbem.content.mistakes import Where, quoted
from pbem.content.reader import P, Reader, fields_of
from pbem.content.syntax import TomlTable
from pbem.engine.errors import Refused
from pbem.games.swords.content.hoards import Hoard
from pbem.games.swords.content.names import Names
from pbem.games.swords.content.notation import read_amount
from pbem.games.swords.content.parts import MOST_OF_A_THING, Amount, Group, Lot, NameOf, Reveal, Treasure
from pbem.games.swords.content.scenes import Costs, Span, Threshold
from pbem.games.swords.content.schema import Thing
from pbem.games.swords.content.shorthand import count_and_name, expanded

LARGEST_GROUP = 30
LARGEST_AMOUNT = 1_000_000
WORKED_OUT = ("fills", "offers", "markups", "lots", "opens", "opens_from", "formerly")
"""Fields that no file writes."""


class AdventureReader(Reader):
    spellings: ClassVar = {
        "armor": "armour",
        "rumor": "rumour",
        "rumors": "rumours",
        "hd": "hit_dice",
        "dispatch": "dispatches",
    }

    def __init__(self, grown: Mapping[str, Collection[int]] | None = None) -> None:
        super().__init__()
        self.is_adding = grown is not None
        self.grown = grown or {}
        """By dungeon, the rooms of a running campaign that nobody wrote."""
        self.rooms_written: dict[str, dict[int, Any]] = {}
        """By dungeon and number, the entries that have been read."""
        self.renamed: dict[tuple[str, int], str] = {}
        """By dungeon and number, the new names that the file gives to rooms."""
        self.things: Mapping[str, Thing] = {}
        self.assumed: list[str] = []
        self.names = Names(self.mistakes)

    def table(self, written: object, keys: Collection[str], where: Where) -> TomlTable | None:
        return super().table(written, [key for key in keys if key not in WORKED_OUT], where)

    def record(self, kind: type[P], written: object, where: Where, base: P | None = None) -> P | None:
        table = self.table(expanded(kind, written), fields_of(kind), where)
        if table is None:
            return None
        ready: dict[str, Any] = {}
        if kind in (Reveal, Threshold) and "room" in table:
            ready["room"] = self._revealed_room(table, where)
        if kind is Treasure:
            self._sort_hoard(table, where)
            ready["lots"] = self._count_things(table, where)
            self._sort_swords_from_things(table, where)
        if kind is Costs:
            self.count_exactly(table, "things", where)
        record = self.fill(kind, table, where, base, **ready)
        if isinstance(record, Group) and not 1 <= record.count.least <= record.count.most <= LARGEST_GROUP:
            self.mistakes.add(
                where, f"{record.count} is not always from 1 to {LARGEST_GROUP} foes. Make it so."
            )
        if isinstance(record, Span) and record.low > record.high:
            self.mistakes.add(where, f"Nothing is from {record}. Put the lower number first.")
        return record

    def value(self, annotation: Any, written: object, where: Where) -> Any:
        if annotation is Amount:
            return self._amount(written, where)
        if get_origin(annotation) is Annotated and isinstance(mark := get_args(annotation)[1], NameOf):
            name = self.value(str, written, where)
            return None if name is None else self.names.resolve(mark.what, name, where) or None
        return super().value(annotation, written, where)

    def count_exactly(self, table: TomlTable, key: str, where: Where) -> None:
        """Spells out `2 brass keys` in a list of things that takes no dice."""
        for lot in self._count_things(table, where, key):
            self.mistakes.add(where, f"{lot.count} {lot.thing} is left to the dice. Write a number.")

    def _sort_hoard(self, table: TomlTable, where: Where) -> None:
        if "things" in table:
            hoard = Hoard(self.names, self.things)
            hoard.sort_out(table, self.entries(table["things"], where))
            self.assumed += [f"{where}: assumed: {note}" for note in hoard.assumed]
            for mistake in hoard.mistakes:
                self.mistakes.add(where, mistake)

    def _count_things(self, table: TomlTable, where: Where, key: str = "things") -> tuple[Lot, ...]:
        """Spells out `3 gems` as three of them. Those such as `1d6 gems` are taken out, and returned."""
        things, lots = [], []
        for item in self.entries(table.get(key, []), where):
            written, name = count_and_name(str(item)[:200])
            if not written or self.names.find("thing", str(item)):
                things.append(item)
            elif (count := self._amount(written, where)) is None:
                continue
            elif not 1 <= count.most <= MOST_OF_A_THING:
                if self.names.resolve("thing", name, where):
                    self.mistakes.add(
                        where, f"{quoted(item)} is not from 1 to {MOST_OF_A_THING}. Make it so."
                    )
            elif not count.count:
                things += [name] * count.most
            elif thing := self.names.resolve("thing", name, where):
                lots.append(Lot(thing, count))
        if key in table:
            table[key] = things
        return tuple(lots)

    def _amount(self, written: object, where: Where) -> Amount | None:
        try:
            amount = read_amount(str(written)[:60])
        except Refused as refusal:
            self.mistakes.add(where, str(refusal))
            return None
        if amount.least < 0 or amount.most > LARGEST_AMOUNT:
            self.mistakes.add(where, f"{amount} is not always from 0 to {LARGEST_AMOUNT:,}. Make it so.")
            return None
        return amount

    def _revealed_room(self, table: TomlTable, where: Where) -> int:
        if "place" not in table:
            self.mistakes.add(where, "It names a room but not its dungeon. Add place = ...")
        dungeon = self.names.find("place", str(table.get("place", "")))
        return self.names.resolve_room(dungeon, table["room"], where) if dungeon else 0

    def _sort_swords_from_things(self, table: TomlTable, where: Where) -> None:
        """A "flame sword" among the things is a tagged sword, unless a thing has that very name."""
        swords, things = list(self.entries(table.get("swords", []), where)), []
        for item in self.entries(table.get("things", []), where):
            sword = re.fullmatch(r"(.+) swords?", str(item), re.I)
            if sword and not self.names.find("thing", str(item)):
                swords.append(sword[1])
            else:
                things.append(item)
        table |= {
            key: found for key, found in (("swords", swords), ("things", things)) if found or key in table
        }
