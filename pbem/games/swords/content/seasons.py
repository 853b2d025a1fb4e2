"""A season of the war, the rival company, and the tables from which the dead and their swords get names."""

from typing import Annotated, Literal

from pbem.content.reader import Part, Within
from pbem.games.swords.content.parts import Group, Name, PlaceName, Text
from pbem.games.swords.content.scenes import ALWAYS, Flag, Markup, Stuff, When

Week = Annotated[int, Within(1, 52)]
Verdict = Literal["won", "drawn", "lost"]


class Front(Part, frozen=True):
    """A place that is fought over. `foes` and `dearer` hold while Chaos does."""

    place: PlaceName
    stake: Text = ""
    week: Week = 1
    held: Literal["law", "chaos"] = "law"
    foes: tuple[Group, ...] = ()
    dearer: Stuff | None = None
    falls: Text = ""
    freed: Text = ""


class Dispatch(Part, frozen=True):
    """The gazette's lead as a week is about to be played."""

    week: Week
    text: Text
    act: Name = ""
    when: When = ALWAYS


class Ending(Part, frozen=True):
    headline: Annotated[str, Within(1, 120)]
    text: Text
    declares: tuple[Flag, ...] = ()
    price: Markup | None = None


class Season(Part, frozen=True):
    name: Name
    enemies: tuple[Name, ...]
    premise: Text
    fronts: tuple[Front, ...]
    won: Ending
    drawn: Ending
    lost: Ending
    weeks: Annotated[int, Within(4, 52)] = 13
    # From Law's worst to its best.
    clock: tuple[Text, ...] = ()
    dispatches: tuple[Dispatch, ...] = ()
    again: bool = False

    def front(self, place: str) -> Front:
        """A referee may have rewritten the season since the front opened."""
        return next((front for front in self.fronts if front.place == place), None) or Front(place)

    def flag(self, verdict: str) -> str:
        return f"{self.name} {verdict}"


class Rivals(Part, frozen=True):
    name: Name
    captain: Name
    # A random table: how the gazette tells that they have killed `{foe}`, whom the players left alive.
    boasts: tuple[Text, ...] = ()


class Legacy(Part, frozen=True):
    """Random tables. Without one, that part of a legacy is left out."""

    # They may say `{name}`.
    epitaphs: tuple[Text, ...] = ()
    # What a foe is called once it has killed a fighter.
    killers: tuple[Name, ...] = ()
    # What a sword is called once it has killed `{foe}`, a foe with a proper name.
    swords: tuple[Name, ...] = ()
