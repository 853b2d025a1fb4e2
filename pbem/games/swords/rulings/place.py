from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.order import Plain, Ruling
from pbem.engine.words import Words
from pbem.games.swords.delving.stocking import change_room, contents_of
from pbem.games.swords.events.bases import State
from pbem.games.swords.orders.naming import read_foe
from pbem.games.swords.rules.rolling import MOST_IN_A_BAND, SwordsTable, merged
from pbem.games.swords.rulings.rooms import read_dungeon, read_room
from pbem.games.swords.state import Band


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
        foe = read_foe(words.until("IN", "AT"), adventure, adventure.foes)
        if not words.take("IN", "AT"):
            raise Refused(f"Say where, as in PLACE {count} {foe} IN {next(iter(adventure.dungeons))} 1.")
        dungeon = read_dungeon(words, adventure)
        return cls(Band(foe, count), dungeon.name, read_room(words, dungeon).number)

    def audience(self, campaign: State) -> tuple[str, ...]:
        return ()

    def perform(self, table: SwordsTable) -> None:
        dungeon = table.world.adventure.dungeons[self.dungeon]
        foes = contents_of(table, dungeon, dungeon.rooms[self.room]).foes
        change_room(table, self.dungeon, self.room, foes=merged([*foes, self.band]))
