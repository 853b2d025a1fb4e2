"""Delves, and the rooms that they change."""

from collections.abc import Sequence
from typing import Literal

from pbem.engine.causes import run_before
from pbem.engine.events import Event
from pbem.engine.text import listed
from pbem.games.swords.events.bases import FighterEvent, Happening, PartyEvent, State, sentence
from pbem.games.swords.state import Bands, Contents, Note, Site, Survey, doorway

Ending = Literal["done", "time", "light", "battered", "retreat", "driven", "death", "halted"]
_ENDINGS = {
    "done": "went back to camp",
    "time": "went back to camp as the day ran out",
    "light": "turned back before the light failed",
    "battered": "turned back to camp, too battered to go on",
    "retreat": "did not stop until camp",
    "driven": "gave up for the day and made for camp",
    "death": "went quietly back to camp",
    "halted": "went back to camp to wait",
}


def room_name(title: str, number: int) -> str:
    """A generated room may have its number in its title, which is for telling it from another."""
    return title.removesuffix(f" {number}")


def room_label(title: str, number: int) -> str:
    """`Crypt (7)`."""
    return f"{room_name(title, number)} ({number})"


class DelveBegan(PartyEvent):
    dungeon: str
    new_to: tuple[str, ...] = ()

    def tell(self) -> str:
        return f"{self.who} went into {self.dungeon}."


class DelveEnded(PartyEvent):
    why: Ending
    turns: int

    def tell(self) -> str:
        return f"{self.who} {_ENDINGS[self.why]}."


class RoomChanged(Happening):
    """The referee's record of what a room now holds."""

    dungeon: str
    room: int
    contents: Contents

    def apply(self, campaign: State) -> None:
        campaign.world.sites.setdefault(self.dungeon, Site()).rooms[self.room] = self.contents

    def tell_of_dice(self, act: Sequence[Event], dice: Sequence[int]) -> str:
        held = self.contents
        things = [f"{band.foe} (×{band.count})" for band in held.foes]
        things += [
            f"{kind} ({each.name})"
            for kind, each in (("a trap", held.trap), ("an oddity", held.special))
            if each
        ]
        things += ["treasure"] * bool(held.treasure) + ["hidden treasure"] * bool(held.hidden)
        return f"Room {self.room} of {self.dungeon} then held {listed(things) or 'nothing'}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return run_before(act, place, "stocking", "encounter")


class RoomEntered(PartyEvent):
    """Logged only when the room holds something, or someone has something to add to his map."""

    dungeon: str
    room: int
    title: str
    level: int
    foes: Bands = ()
    new_to: tuple[str, ...] = ()
    deserted: bool = False
    """The foes that were on the map have gone."""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            survey = fighter.surveys.setdefault(self.dungeon, Survey())
            note = survey.rooms.setdefault(self.room, Note(self.day))
            note.peaceful &= note.foes == self.foes
            note.seen, note.foes, survey.level = self.day, self.foes, self.level
            survey.threshold *= survey.threshold != self.room

    def tell(self) -> str:
        return f"{self.who} reached {room_label(self.title, self.room)}{', now deserted' * self.deserted}."


class NotesReached(Happening):
    """The referee's own notes on a room, or with no room on its dungeon, as a party first comes there."""

    names: tuple[str, ...]
    dungeon: str
    notes: str
    room: int = 0
    title: str = ""

    def tell(self) -> str:
        where = f"{room_label(self.title, self.room)} of {self.dungeon}" if self.room else self.dungeon
        return f"{listed(list(self.names))} reached {where}. Your notes: {self.notes}"


class FoesNoted(PartyEvent):
    """The foes that a party leaves behind it in a room."""

    dungeon: str
    room: int
    foes: Bands = ()
    peaceful: bool = False

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            note = fighter.surveys[self.dungeon].rooms[self.room]
            note.seen, note.foes, note.peaceful = self.day, self.foes, self.peaceful


class RoomSearched(PartyEvent):
    dungeon: str
    room: int
    title: str

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.surveys[self.dungeon].rooms[self.room].searched = self.day

    def tell(self) -> str:
        return f"{self.who} searched {room_label(self.title, self.room)}."


class OddityMet(PartyEvent):
    dungeon: str
    room: int
    special: str
    text: str = ""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.surveys[self.dungeon].rooms[self.room].special = self.special

    def tell(self) -> str:
        return sentence(self.text) if self.text else f"{self.who} came upon {self.special}."


class WayTried(FighterEvent):
    """One fighter's try at a stuck door or a climb."""

    dungeon: str
    start: int
    to: int
    kind: Literal["stuck", "climb"]
    passed: bool
    straight_after = ("test",)

    def apply(self, campaign: State) -> None:
        if self.passed and self.kind == "stuck":
            campaign.world.sites[self.dungeon].forced += (doorway(self.start, self.to),)

    def tell(self) -> str:
        if self.kind == "stuck":
            return f"{self.name} {'forced' if self.passed else 'could not shift'} the door to room {self.to}."
        return f"{self.name} {'made' if self.passed else 'could not make'} the climb to room {self.to}."


class TrapSprung(FighterEvent):
    trap: str
    saved: bool
    straight_after = ("save",)

    def tell(self) -> str:
        return f"{self.name} {'made' if self.saved else 'failed'} a save against {self.trap}."


class OddityTried(FighterEvent):
    roll: Literal["test", "save"]
    passed: bool
    straight_after = ("test", "save")

    def tell(self) -> str:
        return f"{self.name} {'passed' if self.passed else 'failed'} the {self.roll}."
