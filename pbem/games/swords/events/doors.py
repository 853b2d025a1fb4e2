"""Locked and barred doors."""

from pbem.games.swords.events.bases import Happening, PartyEvent, State, joined
from pbem.games.swords.events.dungeon import room_label
from pbem.games.swords.goods import Goods
from pbem.games.swords.state import Site, doorway


class DoorOpened(PartyEvent):
    """From now on it stands open, and these fighters know it."""

    dungeon: str
    start: int
    to: int
    keys: tuple[str, ...] = ()
    by_ruling: bool = False

    def apply(self, campaign: State) -> None:
        site = campaign.world.sites.setdefault(self.dungeon, Site())
        site.forced = joined(site.forced, [doorway(self.start, self.to)])
        for fighter in self.fighters(campaign):
            survey = fighter.surveys[self.dungeon]
            survey.opened = joined(survey.opened, [doorway(self.start, self.to)])

    def tell(self) -> str:
        door = f"the door between rooms {self.start} and {self.to}"
        if self.by_ruling:
            return f"In {self.dungeon}, {door} now stands open."
        if self.keys:
            return f"{self.who} unlocked {door} with {Goods(things=self.keys)}."
        return f"{self.who} unbarred {door}."


class DoorFoundOpen(DoorOpened):
    """Others have opened it."""

    in_story = False

    def tell(self) -> str:
        return f"{self.who} found the door to room {self.to} open."


class KeysReturned(Happening):
    """The referee's notice that keys which left play with a fighter lie again where they were found."""

    name: str
    keys: tuple[str, ...]
    dungeon: str
    room: int
    title: str

    def tell(self) -> str:
        where = f"{room_label(self.title, self.room)} of {self.dungeon}"
        return f"{self.name} is gone, and a door still needs {Goods(things=self.keys)}: now back in {where}."
