"""What came of each form, so that the next page can tell of it and a second click repeats nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock

from pbem.host.core.host import Host
from pbem.host.tick import Tick, flush
from pbem.store import deliveries
from pbem.store.statuses import OutboxStatus

_KEPT = 200


@dataclass(frozen=True)
class Delivery:
    """How the mail that an action queued stands now."""

    sent: int
    unsent: int
    cause: str


@dataclass
class Outcome:
    queued_at: datetime
    once: str
    """Of the page that sent the form, by which the browser knows which drafts are spent."""
    done: bool = False
    told: Sequence[str] = ()
    warnings: Sequence[str] = ()
    mails: range = range(0)
    lock: Lock = field(default_factory=Lock)

    def bring_about(self, host: Host, now: datetime, action: Callable[[], Sequence[str]]) -> None:
        """Do it, unless it is done, and send its mail. A second click waits here for the first."""
        with self.lock:
            if self.done:
                return
            first = _next_mail(host)
            self.told, self.done = action(), True
            self.mails, self.queued_at = range(first, _next_mail(host)), now
            flush(host, now, sent := Tick())
            self.warnings = sent.warnings + host.templates.take_faults()

    def delivery(self, host: Host) -> Delivery:
        with host.database.reading() as session:
            mails = deliveries.statuses(session, self.mails, self.queued_at)
        notes = [note for status, note in mails if status != OutboxStatus.SENT]
        return Delivery(len(mails) - len(notes), len(notes), next(filter(None, notes), ""))


class Outcomes:
    def __init__(self) -> None:
        self._latest: dict[str, Outcome] = {}
        self._lock = Lock()

    def of(self, key: str, fresh: Outcome) -> Outcome:
        """The one that this key has had before, if any."""
        with self._lock:
            if len(self._latest) > _KEPT:
                del self._latest[next(iter(self._latest))]
            return self._latest.setdefault(key, fresh)

    def done(self, key: str) -> Outcome | None:
        outcome = self._latest.get(key)
        return outcome if outcome and outcome.done else None


def _next_mail(host: Host) -> int:
    with host.database.reading() as session:
        return deliveries.last_queued(session) + 1
