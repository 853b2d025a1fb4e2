"""What every campaign has, whatever its game. Only events change it."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct, field

T = TypeVar("T")
W = TypeVar("W")
SettingValue = bool | int | str


class Switch(Enum):
    """A game's table of changes to what the same orders and dice give. A member is `version, "what"`."""

    def __init__(self, version: int, what: str) -> None:
        self.version, self.what = version, what


class Filed(Struct, frozen=True, omit_defaults=True):
    """An order as it is stored: parsed, with its canonical text. `Book.open` gives the order back."""

    text: str
    verb: str
    args: dict[str, Any] = field(default_factory=dict)
    standing: bool = False


class Letter(Struct, frozen=True, omit_defaults=True):
    """The plan and standing orders of one mail."""

    turn: int
    written: int
    """Seconds since 1970. Of two letters, the one written later stands."""
    effect: Literal["add", "replace", "cancel"]
    orders: tuple[Filed, ...] = ()
    stream: str = ""
    """The turn stream whose commitment was out when this was written, if any was."""
    by_referee: bool = False


class Stream(Struct, frozen=True, omit_defaults=True):
    id: str
    commitment: str
    seed: str = ""
    """Known only once it has been revealed."""


class Streams(Struct, omit_defaults=True):
    """One owner's dice."""

    count: int = 0
    turn: Stream | None = None
    between: Stream | None = None
    spent: Stream | None = None
    """The stream that the last turn used, kept for a redo."""
    promised: Stream | None = None
    """During a redo, the stream already announced for the turn after."""


class Character(Struct, omit_defaults=True):
    name: str
    player: str
    alive: bool = True
    description: str = ""


class Seat(Struct, omit_defaults=True):
    """A player, known here by id alone."""

    status: Literal["playing", "on leave", "left"] = "playing"
    character: str = ""
    """The name of his latest character, living or dead."""
    letters: list[Letter] = field(default_factory=list)
    heard: bool = False
    silent_turns: int = 0
    last_plan: tuple[str, ...] = ()
    """The plan that he last sent in an earlier turn, which "same again" stands for."""


class Question(Struct, omit_defaults=True):
    """A `DO` order, for the referee to answer."""

    id: int
    player: str
    character: str
    turn: int
    text: str
    answered: bool = False
    companions: tuple[str, ...] = ()
    """The characters who see it and its answer: those of whom its asker was told."""
    by_rules: bool = False
    """The game asked it for him, so no change of his orders withdraws it."""


class Campaign(Struct, Generic[W]):
    world: W
    """The game's own state."""
    name: str = ""
    game: str = ""
    rules: int = 0
    rules_before: int = 0
    """The version that the latest upgrade began from."""
    reproducible: bool = False
    settings: dict[str, SettingValue] = field(default_factory=dict)
    turn: int = 1
    day: int = 1
    """The first day of the open turn."""
    seq: int = 0
    """How many events the log holds."""
    opened_after: int = 0
    """The `seq` at which the open turn began."""
    before_last_turn: int = 0
    """The `seq` to which a redo goes back, or 0 if there is no turn to redo."""
    seats: dict[str, Seat] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    streams: dict[str, Streams] = field(default_factory=dict)
    creation_rolls: dict[str, tuple[int, tuple[tuple[int, ...], ...]]] = field(default_factory=dict)
    """By player: the turn in which he last rolled for a character, and the faces."""
    questions: list[Question] = field(default_factory=list)
    questions_asked: int = 0
    rulings_made: int = 0
    rulings: dict[int, int] = field(default_factory=dict)
    """By its number, the `seq` of each recent ruling that stands, words apart."""
    words: dict[int, int] = field(default_factory=dict)
    """The same for answers and narration, which outlast a redo."""

    @property
    def days(self) -> int:
        """Game days in a turn."""
        return int(self.settings["days"])

    def has(self, switch: Switch) -> bool:
        """Whether this campaign has reached a change of rules."""
        return self.rules >= switch.version

    def gains(self, switch: Switch) -> bool:
        """For `Game.upgrade`: whether a change of rules comes with this upgrade."""
        return self.rules_before < switch.version <= self.rules

    def latest(self, player: str) -> Character | None:
        """A player's latest character, living or dead."""
        return self.characters.get(self.seats[player].character)

    def living(self, player: str) -> Character | None:
        character = self.latest(player)
        return character if character and character.alive else None

    def living_names(self) -> list[str]:
        return [name for name, character in self.characters.items() if character.alive]

    def turn_stream(self, owner: str) -> Stream:
        stream = self.streams[owner].turn
        assert stream is not None
        return stream

    def between_stream(self, owner: str) -> Stream:
        stream = self.streams[owner].between
        assert stream is not None
        return stream

    def become(self, other: "Campaign[W]") -> None:
        for name in msgspec.structs.fields(other):
            setattr(self, name.name, getattr(other, name.name))


def found_in(value: object, kind: type[T]) -> Iterator[T]:
    """Each value of this kind within a stored one, however deep, but not within another of its kind."""
    left = [value]
    while left:
        if isinstance(value := left.pop(), kind):
            yield value
        elif not value or type(value) is str:  # As most are.
            continue
        elif isinstance(value, Struct):
            left += msgspec.structs.astuple(value)[::-1]
        elif isinstance(value, tuple | list | dict):
            left += reversed(value.values() if isinstance(value, dict) else value)
