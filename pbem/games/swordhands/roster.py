"""The challengers whom pbem can play, as a file lists them."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from pbem.engine.errors import Refused
from pbem.engine.events import Act
from pbem.engine.markup import require_no_markup
from pbem.engine.names import poses_as_referee
from pbem.engine.state import Campaign
from pbem.engine.text import fold, listed, plural
from pbem.games.refereed.content import Entry, read_entries
from pbem.games.swordhands.houses import House, HousesListed
from pbem.games.swordhands.tables import ARMOURS, TOP_LEVEL, WEAPONS

STOCK = "challengers"
"""The library's own file of them."""
_Line = Annotated[str, Meta(max_length=300)]


class Style(Entry, frozen=True):
    text: _Line
    weapon: str
    armour: str
    agility: Annotated[int, Meta(ge=3, le=18)] = 10
    deed: _Line = ""

    def check(self) -> None:
        super().check()
        for key, known in (("weapon", list(WEAPONS)), ("armour", list(ARMOURS))):
            if getattr(self, key) not in known:
                raise ValueError(f"the {key} must be {listed(known, 'or')}")


class Challenger(Entry, frozen=True):
    house: str
    style: str
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
    """The standing of those whom he seeks out."""
    text: _Line
    beaten: _Line = ""
    victorious: _Line = ""

    def check(self) -> None:
        super().check()
        require_no_markup(self.name)
        if poses_as_referee(self.name):
            raise ValueError(f"the name {self.name} could be taken for the referee")


class RosterListed(HousesListed):
    styles: tuple[Style, ...]
    challengers: tuple[Challenger, ...]

    def apply(self, campaign: Campaign[Any]) -> None:
        super().apply(campaign)
        campaign.world.styles |= {fold(style.name): style for style in self.styles}
        campaign.world.roster |= {fold(each.name): each for each in self.challengers}

    def tell(self) -> str:
        counts = {"challenger": self.challengers, "style": self.styles, "House": self.houses}
        listing = [plural(len(entries), kind) for kind, entries in counts.items() if entries]
        return f"The circuit's lists take in {listed(listing)}."


_KINDS: Mapping[str, type[Entry]] = {"house": House, "style": Style, "challenger": Challenger}


def read_lists(text: str, source: str, library: Mapping[str, str], world: Any) -> Act:
    """A new campaign's file comes on top of the library's, so that naming a House does not empty the road."""
    entries = read_entries(text, source, _KINDS)
    if not (world.roster or world.sheets):
        stock = read_entries(library[STOCK], f"{STOCK}.toml", _KINDS)
        entries = {
            kind: tuple({fold(entry.name): entry for entry in (*stock[kind], *entries[kind])}.values())
            for kind in _KINDS
        }
    known = {
        kind: {*held, *(fold(entry.name) for entry in entries[kind])}
        for kind, held in (("house", world.houses), ("style", world.styles))
    }
    if mistakes := [
        f'{source}, challenger {each.name}: no {kind} is called "{name}". List it under [[{kind}]].'
        for each in entries["challenger"]
        for kind in known
        if fold(name := getattr(each, kind)) not in known[kind]
    ]:
        raise Refused("\n".join(mistakes))
    if entries["style"] or entries["challenger"]:
        return RosterListed(entries["house"], entries["style"], entries["challenger"])
    return HousesListed(entries["house"])
