"""What is worked out from a whole log, kept in this process so that a page reads only the newest events."""

from collections.abc import Callable
from copy import copy
from threading import Lock
from typing import Any, Self, TypeVar

from pbem.audit.rolls import LoggedAct, acts_in, damaged
from pbem.engine.collector import uncollected
from pbem.engine.game import Game
from pbem.host.core.sitting import StoredCampaign


class Summary:
    """Of a log as far as event `last`. Once shared it never changes: a copy takes the later acts."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game, self.last = game, 0

    def take(self, act: LoggedAct) -> None:
        raise NotImplementedError

    def __copy__(self) -> Self:
        """Its lists and dicts are copied too. A subclass copies whatever lies deeper and `take` changes."""
        twin = object.__new__(type(self))
        vars(twin).update({name: copy(part) for name, part in vars(self).items()}, game=self.game)
        return twin


class _Shelf:
    """The last two versions, each with its hash, since a reader's transaction may predate the newest."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.versions: list[tuple[Any, str | None]] = []


S = TypeVar("S", bound=Summary)
_SHELVES: dict[tuple[str, int, type[Summary]], _Shelf] = {}


def summary_of(stored: StoredCampaign, kind: type[S], enough: Callable[[S], bool] = lambda _: False) -> S:
    """Of the log as `stored` sees it, or of `enough` of it. After a restore it is worked out afresh."""
    log = stored.log
    shelf = _SHELVES.setdefault(
        (str(stored.session.connection().engine.url), stored.hosting.id, kind), _Shelf()
    )
    with shelf.lock:
        fitting = [(each, digest) for each, digest in shelf.versions if log.hash_at(each.last) == digest]
        summary: S = fitting[-1][0] if fitting else kind(stored.game)
        if summary.last < log.head()[0] and not enough(summary):
            summary = _extended(copy(summary), stored, enough)
            shelf.versions = [*fitting[-1:], (summary, log.hash_at(summary.last))]
        return summary


@uncollected()
def _extended(summary: S, stored: StoredCampaign, enough: Callable[[S], bool]) -> S:
    for act in acts_in(stored.log.events(summary.last), summary.last):
        try:
            summary.take(act)
        except (LookupError, TypeError, ValueError, AttributeError) as error:  # The events do not fit.
            raise damaged(act.start) from error
        summary.last += len(act.events)
        if enough(summary):
            break
    return summary
