"""What a receipt has to say."""

from dataclasses import dataclass, field

from pbem.engine.events import Event
from pbem.engine.story import Forecast, Section, Suggestion


@dataclass(frozen=True, slots=True)
class Mistake:
    line: str
    reason: str


@dataclass(frozen=True, slots=True)
class Understood:
    typed: str
    orders: list[str]


@dataclass(frozen=True, slots=True)
class Doubt:
    typed: str
    why: str
    choices: list[Suggestion]


@dataclass(frozen=True, slots=True)
class ToConfirm:
    code: str
    lines: list[str]


@dataclass(frozen=True, slots=True)
class Held:
    """A mail that waits for its sender's `CONFIRM`."""

    id: str
    came: str
    code: str
    lines: list[str]
    """Its first orders."""
    new_address: str
    """Its sender, if confirming would register that address."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """What will run for a player, as things are."""

    sent: list[str]
    """His accepted orders for this turn, which are the input of his dice."""
    plan: list[str]
    own_plan: list[str]
    """The part of `sent` that is plan. If `plan` has more, that carried over."""
    forecast: Forecast
    first_day: int
    last_day: int


@dataclass
class Receipt:
    missed_turn: int = 0
    """The turn whose deadline the mail came after, if it seems to have been meant for it."""
    refusal: str = ""
    """Why none of the mail was taken."""
    took_orders: bool = False
    replaced: bool = False
    """The mail had a plan of its own, which takes the place of any earlier one."""
    dropped: list[str] = field(default_factory=list)
    overtaken: list[str] = field(default_factory=list)
    """Orders of this mail that do not stand, because a mail written later arrived first."""
    mistakes: list[Mistake] = field(default_factory=list)
    understood: list[Understood] = field(default_factory=list)
    """The writer's own words, beside what they were taken for."""
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """On how an order was read."""
    to_confirm: list[ToConfirm] = field(default_factory=list)
    still_to_confirm: list[ToConfirm] = field(default_factory=list)
    """From the receipt that a referee has answered."""
    done: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    """What is still to choose, after an order that was carried out at once."""
    answers: list[Section] = field(default_factory=list)
    attachments: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    more_not_read: int = 0
    passed_on: bool = False
    """What was not read has been mailed to the referee."""
    thrown: list[Event] = field(default_factory=list)
    """All that the mail's orders did, if its rolls are answered here with their seed and a `report.json`."""
    wants_sheet: bool = False
    has_left: bool = False
    goes_on: bool = False
    """A referee's plain reply to it would go where his last words went."""
    capped: bool = False
    """It stands in for receipts that the daily cap held back."""

    @property
    def needs_checking(self) -> bool:
        return bool(self.mistakes or self.doubts or self.refusal or self.quoted)

    @property
    def took_nothing(self) -> bool:
        answered = self.done or self.answers or self.wants_sheet or self.to_confirm
        return not (self.took_orders or answered or self.capped)
