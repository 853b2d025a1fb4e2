"""What a game says to a reader. Templates turn these into text and HTML, so all strings are plain text."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar


@dataclass(frozen=True, slots=True)
class Prose:
    """A paragraph, with an optional bold beginning such as `Day 3`."""

    text: str
    lead: str = ""
    quoted: bool = False
    """It is a player's own words, which are set apart."""
    kind: ClassVar[str] = "prose"


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]
    kind: ClassVar[str] = "bullets"


@dataclass(frozen=True, slots=True)
class Facts:
    """Labels and their values."""

    rows: Sequence[tuple[str, str]]
    kind: ClassVar[str] = "facts"


@dataclass(frozen=True, slots=True)
class Grid:
    """A table. Keep it narrow enough for a phone."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    kind: ClassVar[str] = "grid"


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar: what was `kept`, then what was `gained`, then what was `lost`."""

    label: str
    kept: int
    gained: int = 0
    lost: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars that need no image. `full` is the value of a whole bar."""

    bars: Sequence[Bar]
    full: int
    header: Sequence[str] = ()
    """Over the labels and over the notes. With it, `Game.printed_tables` can cover those."""
    kind: ClassVar[str] = "chart"


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG or JPEG, drawn only if it is needed, and the same thing in lines of text."""

    alt: str
    """Its name. Any further sentences are printed below it, as its legend."""
    lines: Sequence[str]
    draw: Callable[[], bytes]
    kind: ClassVar[str] = "picture"


Block = Prose | Bullets | Facts | Grid | Chart | Picture


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Orders that a player can send with one tap."""

    label: str
    orders: Sequence[str]


@dataclass(frozen=True, slots=True)
class Option:
    """One answer to a `Dilemma`. Its orders are in canonical form, by which pbem knows that it was sent."""

    label: str
    orders: Sequence[str]
    terms: str = ""
    """What it costs and risks: `Costs 3 arms. Test, 65%.`"""
    default: bool = False
    """Silence chooses it."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys for it in `report.json`."""


@dataclass(frozen=True, slots=True)
class Dilemma:
    """A choice that is put to a player, apart from his plan."""

    title: str
    text: str
    options: Sequence[Option]
    note: str = ""
    """Small print below the options, such as who has a vote."""

    def answer_in(self, sent: Collection[str]) -> Option | None:
        """The option that these orders choose."""
        return next((each for each in self.options if all(line in sent for line in each.orders)), None)


@dataclass(frozen=True, slots=True)
class Story:
    """One player's turn."""

    summary: Sequence[str] = ()
    """What happened, in a sentence or three. The referee's digest repeats it."""
    decisions: Sequence[str] = ()
    """What needs deciding."""
    sections: Sequence[Section] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    """The game's own keys in `report.json`."""
    headline: str = ""
    """The mail's title."""
    preface: Sequence[Section] = ()
    """Printed straight after the buttons."""
    gazette: Sequence[Block] = ()
    """`Prose` and `Bullets` that are the same for every reader. The news follows them."""
    sheet: Sequence[Section] | None = None
    """What this mail prints in place of `Game.describe`, which `STATUS` still gives."""


@dataclass(frozen=True, slots=True)
class Forecast:
    """What a plan will do, as far as its player can know."""

    schedule: Sequence[tuple[str, str]] = ()
    """When and what: `("Days 8-10", "REST 3")`."""
    warnings: Sequence[str] = ()
    """What looks unaffordable or impossible."""


@dataclass(frozen=True)
class Rendered:
    """What a mail says."""

    subject: str
    text: str
    html: str
    images: Mapping[str, bytes] = field(default_factory=dict)
    """PNG or JPEG, by content id."""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
