"""One mail being answered, and the orders that are the host's own business."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.order import Plain
from pbem.engine.reading.grammar import Book
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.confirming import await_code
from pbem.reports.receipt import Receipt, ToConfirm
from pbem.store.statuses import ConfirmationKind
from pbem.store.tables import Confirmation, InboxMail, Person


def view_for(sitting: Sitting, person: Person) -> Any:
    """What someone's orders are read against."""
    return sitting.campaign if person.referees else sitting.game.view(sitting.campaign, person.player)


@dataclass
class Reply:
    sitting: Sitting
    person: Person
    book: Book
    confirmed: Callable[["Reply", Confirmation], None]
    """Carries out whatever was waiting for a code."""
    receipt: Receipt = field(default_factory=Receipt)
    events: list[Event] = field(default_factory=list)
    """What the mail's instant orders did."""
    filed: list[Event] = field(default_factory=list)
    """What the filing of its plan did."""
    has_told: bool = False
    """Some words of a referee's have gone out."""
    topic: str = ""
    """For the receipt, by which a reply to that is understood."""
    read: list[InboxMail] = field(default_factory=list)
    """The mails that the receipt answers. One that confirms a held mail has that read too."""
    must_answer: bool = False
    """The receipt goes even past the daily cap, since no later mail would say the same."""

    def view(self) -> Any:
        return view_for(self.sitting, self.person)

    def note(self, text: str) -> None:
        self.receipt.done.append(text)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """As `Sitting.attempt`, and the receipt too forgets what was undone."""
        said, events = {name: copy(part) for name, part in vars(self.receipt).items()}, list(self.events)
        try:
            with self.sitting.attempt():
                yield
        except Refused:
            vars(self.receipt).update(said)
            self.events = events
            raise

    def ask_to_confirm(self, kind: ConfirmationKind, lines: list[str], shown: list[str]) -> None:
        sitting, what = self.sitting, {"person_id": self.person.id, "lines": lines}
        code = await_code(sitting.session, sitting.now, sitting.hosting.id, kind, **what)
        self.receipt.to_confirm.append(ToConfirm(code, shown))


class Command(Plain, frozen=True):
    """An order about mail and deadlines, which no game needs to know of."""

    needs_character: ClassVar[bool] = False
    needs_confirming: ClassVar[bool] = False
    for_referee: ClassVar[bool] = False
    """Whether the referee may send it too."""

    def run(self, reply: Reply) -> None:
        """Carry it out, or raise `Refused`, which undoes whatever it has done."""
        raise NotImplementedError
