"""What every mail to one person says round its content."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from pbem.engine.order import Order

PROMISE_HEADER = "X-PBEM-Commitment"
"""The open turn and the reader's dice commitment for it, for `verify --previous`."""


def one_tap_subject(campaign: str, turn: int) -> str:
    """The host knows a one-tap mail by this subject, and passes over its `key_line`."""
    return f"[{campaign}] Orders for turn {turn}"


def key_line(key: str) -> str:
    return f"Key: {key}"


class Numbering:
    """Gives each button its number within one mail, which is the same in its text, its HTML and its JSON."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, ...], int] = {}

    def __call__(self, label: str, orders: Sequence[str]) -> int:
        return self._given.setdefault((label, *orders), len(self._given) + 1)


@dataclass(frozen=True, slots=True)
class Envelope:
    campaign: str
    title: str
    """The game's."""
    status: str
    turn: int
    """The open turn."""
    deadline: str
    """In words, in the reader's time zone."""
    key: str
    reply_to: str
    commitment: str
    between_commitment: str
    character: str
    """The reader's living character, if he has one."""
    for_referee: bool
    create: type[Order]
    """The game's `CREATE`."""
    free_name: str = ""
    """For a player with no living character."""
    create_choices: str = ""
    """For him too: what there is to choose from."""
    number: Numbering = field(default_factory=Numbering, compare=False, init=False, repr=False)

    def mailto(self, orders: Sequence[str], subject: str = "") -> str:
        """A link that opens a mail with these orders. Its body has the key, in case its address has not."""
        subject = subject or one_tap_subject(self.campaign, self.turn)
        body = "\r\n".join([*orders, "", key_line(self.key)])
        return f"mailto:{quote(self.reply_to, '@+')}?subject={quote(subject, '')}&body={quote(body, '')}"
