"""The kinds of order. One class holds an order's name, syntax, help, parsing and behaviour."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import msgspec

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.state import Campaign, Filed
from pbem.engine.text import MAX_TEXT

if TYPE_CHECKING:
    from pbem.engine.reading.grammar import Book
    from pbem.engine.story import Section
    from pbem.engine.table import Table
    from pbem.engine.words import Words

MAX_ASIDES = 10
Names = Callable[[Any], Iterable[str | tuple[str, str]]]
"""Given a player's view, the names that he knows. A pair is a further spelling and what it stands for."""
Vocabulary = Mapping[str, str | Names]
"""What each slot of a phrasing matches: further phrasings, or names."""


class Order(msgspec.Struct, frozen=True, omit_defaults=True):
    """The fields are the parsed order, and are stored. A nested order is held as a `Filed`."""

    verb: ClassVar[str]
    """One or two words in capitals."""
    aliases: ClassVar[tuple[str, ...]] = ()
    syntax: ClassVar[str]
    help: ClassVar[str]
    example: ClassVar[str]
    free_text: ClassVar[bool] = False
    """It ends in prose, which a mail client may have wrapped over several lines."""
    runs_on: ClassVar[bool] = False
    """Its prose goes on, paragraphs and all, to the next exact order, the sign-off or the quotation."""
    most_text: ClassVar[int] = MAX_TEXT
    """Characters of free text."""
    needs_character: ClassVar[bool] = True
    phrasings: ClassVar[str] = ""
    """Its everyday forms, one a line: `GO {place} <- (head|walk) to {place}`. See `reading.patterns`."""
    vocabulary: ClassVar[Vocabulary] = {}
    """Slots that its phrasings need, beside the engine's and the game's."""
    talk: ClassVar[str] = ""
    """Patterns of sentences that begin with its verb and are not this order, such as `talk (soon|later)`."""
    guarded: ClassVar[bool] = False
    """It is never guessed at. Only its exact form and its own phrasings give it."""
    has_addresses: ClassVar[bool] = False
    """It is for the host alone, so mail addresses are left in it."""
    informs: ClassVar[bool] = False
    """It only fetches an answer, so a question may stand for it."""
    numbers_buttons: ClassVar[bool] = False
    """A number after it is that of a button, so it cannot be trusted in a reply to an old mail."""
    house_rules: ClassVar[tuple[str, ...]] = ()
    """Settings of which it needs one to be on. `HELP` leaves it out while none is."""

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        """Read what follows the verb, or raise `Refused` with the reason and the mend.

        `view` is what the game lets this player know. Words left over are an error.
        """
        return cls()

    def text(self) -> str:
        """The canonical form, which must parse to the same order."""
        return self.verb

    def needs(self, book: Book, view: Any, before: Sequence[Order]) -> Sequence[str]:
        """Orders that must plainly come between the plan so far and this step, such as the way to a shop."""
        return ()

    def implies(self, view: Any, before: Sequence[Order]) -> str:
        """An order that this step would carry out anyway, so that plain words need not give it first."""
        return ""

    def upgraded(self, campaign: Campaign[Any]) -> Order:
        """Today's form of a step or standing order. It is asked of new ones too, and again each turn."""
        return self

    def addressing_fields(self, campaign: Campaign[Any]) -> list[str]:
        """The fields that may say whom it is for. They are put in quotes when it is to be read again."""
        fields = msgspec.structs.asdict(self).items()
        return [name for name, value in fields if isinstance(value, str) and value in campaign.characters]

    def filed(self) -> Filed:
        args = msgspec.json.decode(msgspec.json.encode(self))
        return Filed(self.text(), self.verb, args, isinstance(self, Standing))


class Plain(Order, frozen=True):
    """Mix this into an order whose canonical form is its verb and then its fields, with commas in a list."""

    form: ClassVar[str] = ""
    """A format string for what follows the verb, where that is not just each field in turn."""
    if_empty: ClassVar[str] = ""
    """The word that stands for an empty field, in an order that has only one."""

    def text(self) -> str:
        if self.form:
            return f"{self.verb} {self.form.format_map(msgspec.structs.asdict(self))}"
        fields = (
            ", ".join(each) if isinstance(each, tuple) else str(each)
            for each in msgspec.structs.astuple(self)
        )
        return f"{self.verb} {' '.join(fields) or self.if_empty}".rstrip()


class Step(Order, frozen=True):
    """A line of a plan. The game decides how its steps are carried out."""

    comes_last: ClassVar[bool] = False


class AsideSkipped(Event):
    order: str
    message: ClassVar[bool] = True

    def tell(self) -> str:
        return f"{self.order} was skipped: a turn allows {MAX_ASIDES} such orders."


class Aside(Step, frozen=True):
    """A step that takes no time and changes nothing. A mail with only asides adds to the plan."""

    def take(self, table: Table[Any], player: str) -> None:
        """What a game calls when a plan reaches this step."""
        table.asides[player] += 1
        if table.asides[player] <= MAX_ASIDES:
            table.order = self.text()
            self.perform(table, player)
        elif table.asides[player] == MAX_ASIDES + 1:
            table.emit(AsideSkipped(self.text()), player)

    def perform(self, table: Table[Any], player: str) -> None:
        raise NotImplementedError


class Standing(Order, frozen=True):
    """Holds until changed. Of two with one verb, the later stands."""


class Instant(Order, frozen=True):
    """Carried out as its mail is read. Every refusal belongs in `parse`, so that no dice are spent.

    Other players who are named as seeing its events are told of them by mail at once.
    """

    if_idle: ClassVar[str] = "done."
    """What the receipt says if there is nothing else to tell."""
    needs_confirming: ClassVar[bool] = False

    def perform(self, table: Table[Any], player: str) -> None:
        raise NotImplementedError


class Bookkeeping(Instant, frozen=True):
    """What a player does for himself amid his story, many times a turn. Its events are all its receipt."""

    if_idle = "that leaves the sheet as it was."
    tells_more: ClassVar[str] = ""
    """A regular expression. A sentence of this order in which it is found is story as well."""

    @classmethod
    def hint(cls, story: str, view: Any) -> str:
        """What to tell a player whose sentence of story may have been meant as this order."""
        return ""

    @classmethod
    def without_verb(cls, text: str, view: Any) -> str:
        """This order in full, if a sentence such as `hp -3` is short for it."""
        return ""

    def could_be_story(self, view: Any) -> bool:
        """Whether it should count only with its verb in capitals, unlike "Set fire to the barn"."""
        return False


class Throw(Bookkeeping, frozen=True):
    """A game's own `ROLL`, answered at once. A redo does not make it again, since it changes nothing.

    Those of one mail are joined into one, so that all come from the stream whose commitment was out.
    """

    verb: ClassVar[str] = "ROLL"

    def joined(self, later: Self) -> Self:
        """Raises `Refused` if that is too many."""
        raise NotImplementedError

    def must_precede(self, order: Order, view: Any) -> bool:
        """Whether a later order of its mail would change what it rolls."""
        raise NotImplementedError


class Creation(Instant, frozen=True):
    """A game's `CREATE`. The engine checks the name and adds the character; `perform` does the rest."""

    name: str

    verb: ClassVar[str] = "CREATE"
    needs_character: ClassVar[bool] = False
    phrasings: ClassVar[str] = """
        CREATE {nameless}{name} <- call (me|him|her|my (character|fighter)) {name}
            <- (i am|can i be|i will be|be) (called|named) {name}
            <- (create|make|play [as]) [a] [character|fighter] [called|named] {name}
            <- my (character|fighter) [name] (is|will be) [called|named] {name}
        ~CREATE {nameless}{name} <- [my|his|her] name is {name} | i (am|will be) {name}
    """

    @classmethod
    def choices(cls, view: Any) -> str:
        """What this campaign gives a player to choose from, in a sentence or two for his invitation."""
        return ""

    def with_line(self, line: str, view: Any) -> str:
        """In a free-form game: this order with a line of a paper sheet added, if the line is one."""
        return ""


class Query(Order, frozen=True):
    """Answered in the receipt from what the player knows. It is not logged."""

    informs: ClassVar[bool] = True

    def answer(self, view: Any) -> list[Section]:
        raise NotImplementedError


class Ruling(Order, frozen=True):
    """The referee's word. Its `parse` is given the whole `Campaign`, and makes every refusal."""

    changes_state: ClassVar[bool] = True
    """Whether a redo must make this ruling again."""

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        """Who is shown the ruling and its reason: player ids, `EVERYONE`, or nobody."""
        raise NotImplementedError

    def perform(self, table: Table[Any]) -> None:
        raise NotImplementedError

    def opposite(self, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> Sequence[str]:
        """For `UNDO`: the rulings that would now take back what this one did, or `Refused`."""
        if (before.world, before.characters) != (after.world, after.characters):
            raise Refused("No ruling reverses it. Make others that mend what it did.")
        return ()
