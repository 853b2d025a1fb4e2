"""Content and changes of rules entering the log, where editing or losing a file cannot touch them."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from pbem.engine.causes import run_before
from pbem.engine.events import Act, Event
from pbem.games.swords.changes import Change
from pbem.games.swords.content.additions import Amendment, with_room_renamed
from pbem.games.swords.content.schema import Adventure, Foe, Level, Room, Tag
from pbem.games.swords.events.bases import State
from pbem.games.swords.state import Site, World, doorway


class AdventureLoaded(Act):
    """The whole adventure, with whatever a later file added to it."""

    adventure: Adventure
    amended: tuple[Amendment, ...] = ()

    def apply(self, campaign: State) -> None:
        world = campaign.world
        for name in (fighter.offer.scene for fighter in world.fighters.values() if fighter.offer):
            if world.adventure.scenes[name] != self.adventure.scenes[name]:
                world.annals.superseded.setdefault(name, world.adventure.scenes[name])
        world.content = self.adventure
        for amendment in self.amended:
            _amend(world, amendment)

    def tell(self) -> str:
        return f"The adventure {self.adventure.name} was loaded."


def _amend(world: World, amendment: Amendment) -> None:
    """What is newly written takes the place of what play has left."""
    name, number = amendment.dungeon, amendment.room
    site, room = world.sites.get(name) or Site(), world.adventure.dungeons[name].rooms[number]
    doors = {doorway(number, to) for to in amendment.doors}
    site.forced = tuple(door for door in site.forced if door not in doors)
    for survey in (fighter.survey(name) for fighter in world.fighters.values()):
        survey.opened = tuple(door for door in survey.opened if door not in doors)
    if contents := site.rooms.get(number):
        changes = {key: getattr(room, key) for key in amendment.holdings}
        changes |= {"foes": (), "foes_due": bool(room.foes)} if "foes" in changes else {}
        changes |= {"special_looted": False} if "special" in changes else {}
        site.rooms[number] = replace(contents, **changes)


class RulesChanged(Event):
    changes: tuple[str, ...]
    """Names in `Change`."""
    message: ClassVar[bool] = True

    def tell(self) -> str:
        return " ".join(["The rules have been corrected.", *(Change[name].what for name in self.changes)])


class TagAdded(Event):
    tag: Tag

    def apply(self, campaign: State) -> None:
        adventure = campaign.world.adventure
        campaign.world.content = replace(adventure, tags=adventure.tags | {self.tag.name: self.tag})

    def tell(self) -> str:
        return f"Swords can now be tagged {self.tag.name}."


class FoeAdded(Event):
    foe: Foe

    def apply(self, campaign: State) -> None:
        adventure = campaign.world.adventure
        campaign.world.content = replace(adventure, foes=adventure.foes | {self.foe.name: self.foe})

    def tell(self) -> str:
        notes = {"Assumed": self.foe.assumed, "Left out": self.foe.left_out}
        told = "".join(f" {heading}: {'; '.join(each)}." for heading, each in notes.items() if each)
        return f"The bestiary now holds the {self.foe.name}.{told}"


class LevelGrown(Event):
    """`rooms` holds the new ones, and the old one at the head of the stairs."""

    dungeon: str
    level: Level
    rooms: tuple[Room, ...]

    def apply(self, campaign: State) -> None:
        adventure = campaign.world.adventure
        old, site = adventure.dungeons[self.dungeon], campaign.world.sites.setdefault(self.dungeon, Site())
        site.grown += tuple(room.number for room in self.rooms if room.number not in old.rooms)
        rooms = old.rooms | {room.number: room for room in self.rooms}
        grown = replace(old, levels=(*old.levels, self.level), rooms=rooms)
        campaign.world.content = replace(adventure, dungeons=adventure.dungeons | {self.dungeon: grown})

    def tell(self) -> str:
        return f"{self.dungeon} grew a level, at depth {self.level.depth}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return run_before(act, place, "stocking")


class RoomRenamed(Event):
    dungeon: str
    room: int
    old: str
    new: str

    def apply(self, campaign: State) -> None:
        campaign.world.content = with_room_renamed(
            campaign.world.adventure, self.dungeon, self.room, self.new
        )

    def tell(self) -> str:
        return f"Room {self.room} of {self.dungeon}, which was {self.old}, is now called {self.new}."
