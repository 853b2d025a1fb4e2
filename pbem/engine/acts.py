"""What players and the referee do between turns."""

from typing import Any, ClassVar

from pbem.engine.characters import CharacterMade, check_new_character
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, REFEREE, Act, Event
from pbem.engine.names import shown
from pbem.engine.order import Creation, Instant, Ruling
from pbem.engine.reading.grammar import order_book, ruling_book
from pbem.engine.state import Filed
from pbem.engine.table import Input, Table
from pbem.engine.text import one_line
from pbem.engine.words import MAX_TEXT


class OrderPerformed(Act):
    """An order that is carried out at once, such as `CREATE`."""

    player: str
    order: Filed
    late: bool = False
    """It was written before the commitment to its dice was out."""

    def carry_out(self, table: Table[Any]) -> None:
        order = order_book(table.game).open(self.order)
        assert isinstance(order, Instant)
        table.order, table.other_input = self.order.text, Input(self.order.text, self.late)
        if isinstance(order, Creation):
            table.emit(CharacterMade(order.name, self.player), EVERYONE)
        order.perform(table, self.player)


class RulingMade(Act):
    ruling: Filed
    why: str
    message: ClassVar[bool] = True

    def carry_out(self, table: Table[Any]) -> None:
        ruling = ruling_book(table.game).open(self.ruling)
        assert isinstance(ruling, Ruling)
        table.order, table.other_input = self.ruling.text, Input(self.ruling.text)
        ruling.perform(table)

    @property
    def is_words(self) -> bool:
        """They follow as an event of their own, and no redo can unsay them."""
        return self.ruling.verb in ("ANSWER", "NARRATE")

    def tell(self) -> str:
        if self.is_words:
            return f"Ruling: {self.ruling.verb} (reason: {self.why})"
        return f"Ruling: {self.ruling.text} (reason: {self.why})"


class ContentAdded(Act):
    """The reason for the game's own act that follows, which loads the content."""

    why: str
    message: ClassVar[bool] = True

    def tell(self) -> str:
        return f"Ruling: the referee added content (reason: {self.why})"


class WordsPassed(Act):
    """A `TELL`."""

    speaker: str
    hearer: str
    words: str
    message: ClassVar[bool] = True

    def tell(self) -> str:
        hearer = self.hearer if REFEREE in self.seen_by else shown(self.hearer)
        return f"{shown(self.speaker)} tells {hearer}: {self.words}"


def perform(table: Table[Any], player: str, order: Instant, *, late: bool = False) -> list[Event]:
    if isinstance(order, Creation):
        check_new_character(table.campaign, player, order.name)
    return table.play(OrderPerformed(player, order.filed(), late, seen_by=(player,)))


def read_ruling(table: Table[Any], text: str, why: str, *, verbatim: bool = False) -> RulingMade:
    """The act for a ruling as the referee typed it, or `Refused`."""
    book = ruling_book(table.game)
    ruling = (book.verbatim() if verbatim else book).parse(text, table.campaign)
    assert isinstance(ruling, Ruling)
    return RulingMade(ruling.filed(), read_reason(why), seen_by=ruling.audience(table.campaign))


def read_reason(why: str) -> str:
    why = one_line(why)
    if not why:
        raise Refused("Give a reason. Those affected are shown it.")
    if len(why) > MAX_TEXT:
        raise Refused(f"A reason is limited to {MAX_TEXT:,} characters.")
    return why
