"""Events: the only way that a campaign changes."""

from __future__ import annotations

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
    is printed as the campaign's news. `Table.emit` fills in both fields. No event may refer to itself,
    however indirectly, since the garbage collector does not look at them.
    """

    day: int = 0
    seen_by: tuple[str, ...] = ()

    message: ClassVar[bool] = False
    """Whether reports print this among the reader's messages, apart from the game's story."""

    def apply(self, campaign: Campaign[Any]) -> None:
        """Change the state. This decides nothing, and must not share mutable parts with the state."""

    def tell(self) -> str:
        """One sentence for whoever may see this, or nothing for mere bookkeeping."""
        return ""

    def upgraded(self) -> Event:
        """Today's form of this event. A class that is no longer emitted returns its successor."""
        return self


class Act(Event):
    """An event that comes from outside: orders, a ruling, a deadline.

    A log is a series of acts, each followed by its consequences. Since an act holds all its inputs, an
    auditor can carry it out again and compare. An act is never the consequence of another.
    """

    def carry_out(self, table: Table[Any]) -> None:
        """Decide and emit the consequences."""


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """Every event that these modules define."""
    defined = ((module, kind) for module in modules for _, kind in getmembers(module, isclass))
    return tuple(
        kind for module, kind in defined if issubclass(kind, Event) and kind.__module__ == module.__name__
    )
