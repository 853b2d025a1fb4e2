"""UNLOCK and RENAME, and naming a room in a ruling."""

from copy import copy
from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.markup import require_no_markup
from pbem.engine.order import Plain, Ruling
from pbem.engine.text import fold, listed, one_line
from pbem.engine.words import Words
from pbem.games.swords.content.schema import Adventure, Dungeon, Room
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.content import RoomRenamed
from pbem.games.swords.events.doors import DoorOpened
from pbem.games.swords.events.dungeon import room_label
from pbem.games.swords.rules.keys import SHUT
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter, World

_LONGEST_NAME = 60


class Unlock(Plain, Ruling, frozen=True):
    dungeon: str
    room: int
    to: int

    verb = "UNLOCK"
    syntax = "UNLOCK dungeon room [TO room]"
    help = "Opens a room's locked, barred or stuck door for good. Those who have seen the door are told."
    example = "UNLOCK Gloveworks Pay Office"
    form = "{dungeon} {room} TO {to}"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        dungeon = read_dungeon(words, view.world.adventure)
        room = _read_room_before_to(words, dungeon)
        label = room_label(room.name, room.number)
        ways = (way.to for way in room.exits if way.kind in (*SHUT, "stuck"))
        shut = [to for to in ways if not view.world.is_open(dungeon.name, room.number, to)]
        if not shut:
            raise Refused(f"{label} has no door that is locked, barred or stuck.")
        named = [read_room(words, dungeon).number] if words.take("TO") else shut
        if named[1:] or named[0] not in shut:
            choices = listed([f"TO {to}" for to in shut], "or")
            raise Refused(f"Say which shut door of {label}, by ending with {choices}.")
        return cls(dungeon.name, room.number, named[0])

    def audience(self, campaign: State) -> tuple[str, ...]:
        return tuple(each.player for each in _visitors(campaign.world, self.dungeon, self.room, self.to))

    def perform(self, table: SwordsTable) -> None:
        names = tuple(each.name for each in _visitors(table.world, self.dungeon, self.room, self.to))
        opened = DoorOpened(names, self.dungeon, self.room, self.to, by_ruling=True)
        table.emit(opened, *self.audience(table.campaign))


class Rename(Plain, Ruling, frozen=True):
    dungeon: str
    room: int
    name: str

    verb = "RENAME"
    syntax = "RENAME dungeon room TO name"
    help = (
        "Gives a room another name. Orders that use the old one still work. Those who have seen it are told."
    )
    example = "RENAME Gloveworks 3 TO Counting Room"
    form = "{dungeon} {room} TO {name}"
    free_text = True

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        dungeon = read_dungeon(words, view.world.adventure)
        room = _read_room_before_to(words, dungeon)
        if not words.take("TO", "AS"):
            raise Refused(f"Give the new name, as in RENAME {dungeon.name} {room.number} TO Old Kitchen.")
        name = one_line(words.rest().strip('"'))
        require_no_markup(name)
        if len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)):
            raise Refused(f"A room's name has letters in it, and at most {_LONGEST_NAME} characters.")
        for other in dungeon.rooms.values():
            if name == other.name or (other is not room and fold(name) == fold(other.name)):
                raise Refused(f"Room {other.number} is called {other.name} already. Choose another name.")
        return cls(dungeon.name, room.number, name)

    def audience(self, campaign: State) -> tuple[str, ...]:
        return tuple(each.player for each in _visitors(campaign.world, self.dungeon, self.room))

    def opposite(self, before: State, after: State, now: State) -> list[str]:
        old, present = (
            each.world.adventure.dungeons[self.dungeon].rooms[self.room].name for each in (before, now)
        )
        if present != self.name:
            raise Refused(f"The room has been renamed again since, to {present}.")
        return [Rename(self.dungeon, self.room, old).text()]

    def perform(self, table: SwordsTable) -> None:
        old = table.world.adventure.dungeons[self.dungeon].rooms[self.room].name
        table.emit(RoomRenamed(self.dungeon, self.room, old, self.name), *self.audience(table.campaign))


def read_dungeon(words: Words, adventure: Adventure) -> Dungeon:
    return adventure.dungeons[words.leading_name(adventure.dungeons, "dungeon")]


def read_room(words: Words, dungeon: Dungeon) -> Room:
    """By its name or number, from all the rest."""
    words.take("ROOM")
    if not words.peek().isdigit():
        rooms = {room.name: room for room in dungeon.rooms.values()}
        return rooms[words.name(rooms, "room")]
    if (number := words.number("room", 1, 9999)) not in dungeon.rooms:
        raise Refused(f"{dungeon.name} has no room {number}. Its last is {max(dungeon.rooms)}.")
    words.end()
    return dungeon.rooms[number]


def _read_room_before_to(words: Words, dungeon: Dungeon) -> Room:
    """A room may well be called Stairs to Nowhere."""
    ahead, rooms = f"{fold(copy(words).rest())} ", {room.name: room for room in dungeon.rooms.values()}
    if any(ahead.startswith(f"{fold(name)} ") for name in rooms if " to " in fold(name)):
        return rooms[words.leading_name(rooms, "room")]
    return read_room(words.until("TO", "AS"), dungeon)


def _visitors(world: World, dungeon: str, *rooms: int) -> list[Fighter]:
    return [each for each in world.fighters.values() if each.survey(dungeon).rooms.keys() & rooms]
