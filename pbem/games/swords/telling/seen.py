"""What one reader saw, for the many parts of a report that each tell of a few kinds of event."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

from pbem.engine.events import Event

E = TypeVar("E", bound=Event)


class Seen:
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self._by_kind: defaultdict[type[Event], list[Any]] = defaultdict(list)
        for event in events:
            self._by_kind[type(event)].append(event)

    def of(self, kind: type[E]) -> Sequence[E]:
        """Those of exactly this class, in order."""
        return self._by_kind.get(kind, ())

    def __contains__(self, kind: type[Event]) -> bool:
        return kind in self._by_kind
