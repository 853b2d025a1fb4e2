"""The `Game` protocol: all that the rest of pbem knows about any game."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeVar

from pbem.engine.characters import RETIRED, CharacterLost
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.meanings import Meanings
from pbem.engine.order import Order, Ruling, Standing, Step, Vocabulary
from pbem.engine.settings import Setting
from pbem.engine.state import Campaign, Filed, W
from pbem.engine.story import Dilemma, Forecast, Grid, Section, Story, Suggestion
from pbem.engine.table import Table

V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class Orders:
    """What one living character is to do in a turn."""

    plan: Sequence[Step]
    """The whole plan: what was sent, after what carried over unless that was replaced."""
    standing: Sequence[Standing] = ()
    """Only the standing orders sent for this turn. The game remembers earlier ones."""
    replaced: bool = False
    on_leave: bool = False


class Review(NamedTuple):
    """Of a content file."""

    remarks: Sequence[str] = ()
    changes: bool = True
    """False if the world has it all already."""

    def verdict(self, file: str, campaign: str) -> str:
        return f"Added {file} to {campaign}." if self.changes else f"{file} changes nothing in {campaign}."


class Game(Hashable, Protocol[W, V]):
    """A game with state `W`, a msgspec type, of which one player may know a `V`.

    Subclass it, and list the class under the `pbem.games` entry point. A game is pure and holds no state
    of its own. Whatever is written for a player is made from his view and his events alone.
    """

    name: str
    title: str
    rules_version: int
    """From 1. Raise it whenever the same orders and dice would give other events."""
    oldest_rules: int = 0
    """The earliest version that it still plays, by asking its switches. Unset, it is `rules_version`."""
    world_type: type[W]
    content_field: str = ""
    """A large field of the world that events replace, and never change in place. States share its value."""
    events: Sequence[type[Event]]
    orders: Sequence[type[Order]]
    """The game's own orders, with one `Creation` among them."""
    purposes: Mapping[str, str]
    """Everything that dice are rolled for, each with its rule in a sentence."""
    dice_meanings: Meanings = Meanings()
    """Set it once the rules name the causes of all that dice decide."""
    vocabulary: Vocabulary = MappingProxyType({})
    """The slots that its orders' phrasings share."""
    rulings: Sequence[type[Ruling]] = ()
    settings: Mapping[str, Setting] = {}
    library: str = ""
    """A package of TOML files. Those not named with a leading underscore are adventures."""
    default_adventure: str = ""
    tracked: str = ""
    """What `track` measures."""
    free_form: bool = False
    """Whatever a player writes that is no order is his `DO`, and he may send many in a turn."""
    unaudited: Collection[str] = ()
    """Keys in `report.json`, at any depth, that hold wording or advice and so may change with a release."""

    def __hash__(self) -> int:
        return id(self)

    # Rules

    @abstractmethod
    def new_world(self) -> W: ...

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: W) -> Act:
        """The act that adds a file's content to the world, or `Refused` with every mistake in it."""
        raise Refused(f"The game {self.name} takes no adventure or content file.")

    def review_content(self, text: str, source: str, library: Mapping[str, str], world: W) -> Review:
        """What the referee should know of a file that `read_content` accepts, before it is loaded."""
        return Review()

    @abstractmethod
    def resolve(self, table: Table[W], orders: Mapping[str, Orders]) -> None:
        """Play the open turn. `orders` has an entry, by player id, for each living character."""

    def upgrade(self, table: Table[W]) -> None:
        """Emit whatever the world needs as a campaign moves to newer rules. See `Campaign.gains`."""

    def carried_plan(self, world: W, character: str) -> Sequence[Filed]:
        """What is left of a living character's plan."""
        return ()

    def retire(self, table: Table[W], character: str) -> None:
        """Take a living character out of play."""
        table.emit(CharacterLost(character, RETIRED), EVERYONE)

    @abstractmethod
    def sheet(self, campaign: Campaign[W], character: str) -> dict[str, Any]:
        """The game's JSON keys for a character, living or dead. His player is shown them."""

    # One player's side

    @abstractmethod
    def view(self, campaign: Campaign[W], player: str) -> V:
        """All that a player may know. He may have no character yet, or a dead one."""

    @abstractmethod
    def story(self, view: V, events: Sequence[Event]) -> Story:
        """Tell the events that name this player as seeing them: a whole turn's, or a creation's."""

    @abstractmethod
    def describe(self, view: V) -> list[Section]:
        """The character as he stands: his sheet, and whatever else he plans with."""

    @abstractmethod
    def suggest(self, view: V) -> list[Suggestion]:
        """Good next orders, best first, for a player with a living character."""

    def dilemma(self, view: V) -> Dilemma | None:
        """The choice that waits for a player with a living character."""
        return None

    def title_in(self, world: W) -> str:
        """What a campaign's mails call the game."""
        return self.title

    def premise(self, view: V) -> str:
        """What the game is about, for the top of an invitation."""
        return ""

    def party(self, view: V) -> Collection[str] | None:
        """The characters whom `TELL party` reaches, or None where all are one party."""
        return None

    def forecast(self, view: V, orders: Orders) -> Forecast:
        return Forecast([("This turn", step.text()) for step in orders.plan])

    def demo_orders(self, name: str, seat: int, report: Mapping[str, Any]) -> Sequence[str]:
        """What the demo's player number `seat` mails, given his last `report.json` and an unused name."""
        if not (report["character"] and report["character"]["alive"]):
            return [f"CREATE {name}"]
        suggestions = report["suggestions"]
        return list(suggestions[(seat + report["turn"]) % len(suggestions)]["orders"]) if suggestions else []

    def check_report(self, report: Mapping[str, Any]) -> None:
        """Raise `Refused` if the game's own keys in a `report.json` disagree with its rolls."""

    def printed_tables(self, report: Mapping[str, Any]) -> Sequence[Grid]:
        """Tables that follow from a `report.json`. Where its mail prints one, `verify` compares the two."""
        return ()

    # The referee's side

    def overview(self, campaign: Campaign[W]) -> list[Section]:
        """The world with nothing hidden, such as the full map."""
        return []

    def brief(self, campaign: Campaign[W], question: int) -> Sequence[str]:
        """What he should know as he answers a question that the rules have put."""
        return ()

    def world_json(self, campaign: Campaign[W]) -> dict[str, Any]:
        """The game's own keys at the top of `show --json`."""
        return {}

    def track(self, event: Event) -> Iterable[tuple[str, int]]:
        """Characters and their `tracked` number on this event's day, if it says."""
        return ()

    def track_changes(self, campaign: Campaign[W], event: Event) -> Iterable[tuple[str, int, str]]:
        """As `track`, with the state that the event has just left, and a word for how the number moved.

        The desk's ledger is made of these. A number that has not changed may be given, and is passed over.
        """
        return [(name, value, "") for name, value in self.track(event)]
