"""PLACE and REMOVE."""

from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.order import Plain, Ruling
from pbem.engine.words import Words
from pbem.games.swords.delving.stocking import change_room, contents_of
from pbem.games.swords.events.bases import State
from pbem.games.swords.orders.naming import read_foe
from pbem.games.swords.rules.rolling import MOST_IN_A_BAND, SwordsTable, merged
from pbem.games.swords.rulings.rooms import read_dungeon, read_room
from pbem.games.swords.state import Band, Bands, World

_WHERE = ("IN", "AT", "FROM")


class Place(Plain, Ruling, frozen=True):
    band: Band
    dungeon: str
    room: int

    verb = "PLACE"
    syntax = "PLACE [n] foe IN dungeon room"
    help = "Adds foes to a room, named or numbered. No player is told."
    example = "PLACE 2 goblins IN Gloveworks 3"
    form = "{band.count} {band.foe} IN {dungeon} {room}"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        adventure = view.world.adventure
        count = words.maybe_number("number of foes", 1, MOST_IN_A_BAND) or 1
        foe = read_foe(words.until(*_WHERE), adventure, adventure.foes)
        if not words.take(*_WHERE):
            raise Refused(f"Say where, as in {cls.verb} {count} {foe} IN {next(iter(adventure.dungeons))} 1.")
        dungeon = read_dungeon(words, adventure)
        return cls(Band(foe, count), dungeon.name, read_room(words, dungeon).number)

    def audience(self, campaign: State) -> tuple[str, ...]:
        return ()

    def opposite(self, before: State, after: State, now: State) -> list[str]:
        return [f"{'PLACE' if self.verb == Remove.verb else Remove.verb} {self.text().partition(' ')[2]}"]

    def perform(self, table: SwordsTable) -> None:
        dungeon = table.world.adventure.dungeons[self.dungeon]
        foes = contents_of(table, dungeon, dungeon.rooms[self.room]).foes
        change_room(table, self.dungeon, self.room, foes=merged([*foes, self.band]))


class Remove(Place, frozen=True):
    verb = "REMOVE"
    syntax = "REMOVE [n] foe FROM dungeon room"
    help = "Takes foes out of a room that has been entered, or in which you placed some. No player is told."
    example = "REMOVE 2 goblins FROM Gloveworks 3"
    form = "{band.count} {band.foe} FROM {dungeon} {room}"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        order = super().parse(words, view)
        there = sum(band.count for band in order._foes(view.world) if band.foe == order.band.foe)
        if there < order.band.count:
            raise Refused(f"That room holds {there or 'none'} of those that can be removed.")
        return order

    def perform(self, table: SwordsTable) -> None:
        left = merged([*self._foes(table.world), Band(self.band.foe, -self.band.count)])
        change_room(table, self.dungeon, self.room, foes=tuple(band for band in left if band.count))

    def _foes(self, world: World) -> Bands:
        site = world.sites.get(self.dungeon)
        return site.rooms[self.room].foes if site and self.room in site.rooms else ()
