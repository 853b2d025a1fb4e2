"""Events: the only way that a campaign changes."""

from __future__ import annotations

from collections.abc import Sequence
from inspect import getmembers, isclass
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

if TYPE_CHECKING:
    from pbem.engine.state import Campaign
    from pbem.engine.table import Table

EVERYONE = "*"
REFEREE = "ref"


class Event(msgspec.Struct, tag=True, tag_field="type", kw_only=True, omit_defaults=True, gc=False):
    """Something that happened. The class name and the fields are the stored format.

    An event is the referee's alone unless `seen_by` names players or `EVERYONE`. What `EVERYONE` sees
    is printed as the campaign's news. `Table.emit` fills in these fields. No event may refer to itself,
    however indirectly, since the garbage collector does not look at them.
    """

    day: int = 0
    seen_by: tuple[str, ...] = ()
    pbem_causes: tuple[int, ...] = msgspec.field(default=(), name="^")
    """How far back in the act each roll lies that caused this. It would betray hidden rolls to a player."""

    message: ClassVar[bool] = False
    """Whether reports print this among the reader's messages, apart from the game's story."""

    def apply(self, campaign: Campaign[Any]) -> None:
        """Change the state. This decides nothing, and must not share mutable parts with the state."""

    def tell(self) -> str:
        """One sentence for whoever may see this, or nothing for mere bookkeeping."""
        return ""

    def tell_of_dice(self, act: Sequence[Event], dice: Sequence[int]) -> str:
        """What the referee's roll log says came of the rolls at these places in the act. It may be secret."""
        return self.tell()

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        """In an act that records no causes, the places of the rolls that are certain to have caused this."""
        return []

    def upgraded(self) -> Event:
        """Today's form of this event. A class that is no longer emitted returns its successor."""
        return self


class Act(Event, kw_only=True):
    """An event that comes from outside: orders, a ruling, a deadline.

    A log is a series of acts, each followed by its consequences. Since an act holds all its inputs, an
    auditor can carry it out again and compare. An act is never the consequence of another.
    """

    pbem_causes_version: int = msgspec.field(default=0, name="^v")
    """That of the game's `Meanings`, if the act rolled dice and records what they caused."""

    def carry_out(self, table: Table[Any]) -> None:
        """Decide and emit the consequences."""


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """Every event that these modules define."""
    defined = ((module, kind) for module in modules for _, kind in getmembers(module, isclass))
    return tuple(
        kind for module, kind in defined if issubclass(kind, Event) and kind.__module__ == module.__name__
    )
