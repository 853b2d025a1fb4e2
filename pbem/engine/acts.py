"""What players and the referee do between turns."""

from typing import Any, ClassVar

from pbem.engine.characters import CharacterMade, check_new_character
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, REFEREE, Act, Event
from pbem.engine.names import shown
from pbem.engine.order import Creation, Instant, Ruling
from pbem.engine.reading.grammar import order_book, ruling_book
from pbem.engine.rulings.undo import MOST_UNDONE, Undo
from pbem.engine.state import Campaign, Filed
from pbem.engine.table import Input, Table
from pbem.engine.text import gist, one_line
from pbem.engine.words import MAX_TEXT

WORDS = ("ANSWER", "NARRATE", "TELL")
"""The rulings that only say something."""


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
    number: int = 0
    """For the referee alone, since gaps would betray secret rulings. Those of 1.0.0 have none."""
    pictures: tuple[str, ...] = ()
    """The SHA-256 of each picture that goes with his words. The pictures are kept outside the log."""
    by: int = 0
    """The number of the co-referee who made it, if one did."""
    message: ClassVar[bool] = True

    def apply(self, campaign: Campaign[Any]) -> None:
        if self.number:
            campaign.rulings_made = max(campaign.rulings_made, self.number)
            recent = campaign.words if self.is_words else campaign.rulings
            recent[self.number] = campaign.seq
            if len(recent) > MOST_UNDONE:
                del recent[min(recent)]

    def carry_out(self, table: Table[Any]) -> None:
        ruling = ruling_book(table.game).open(self.ruling)
        assert isinstance(ruling, Ruling)
        table.order, table.other_input = self.ruling.text, Input(self.ruling.text)
        ruling.perform(table)

    @property
    def is_words(self) -> bool:
        """They follow as an event of their own, and no redo can unsay them. Nor can it bring them back."""
        verb = self.ruling.verb
        return verb in WORDS or (verb == Undo.verb and "words" in self.ruling.args)

    def tell(self) -> str:
        if self.is_words:
            return ""
        if self.ruling.verb == Undo.verb and (undone := self.ruling.args.get("ruling")):
            return f"The referee takes back his ruling {undone} (reason: {self.why})"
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
    """The act for a ruling as the referee typed it, or `Refused`. Words need no reason, nor does a roll."""
    book, campaign = ruling_book(table.game), table.campaign
    ruling = (book.verbatim() if verbatim else book).parse(text, campaign)
    assert isinstance(ruling, Ruling)
    if isinstance(ruling, Undo):
        ruling = _worked_out(ruling, table)
    why = why.strip() or (
        "the referee's call" if isinstance(ruling, Undo) or not ruling.changes_state else ""
    )
    seen_by = ruling.audience(campaign)
    return RulingMade(ruling.filed(), read_reason(why), campaign.rulings_made + 1, seen_by=seen_by)


def _worked_out(undo: Undo, table: Table[Any]) -> Undo:
    """With what it takes to undo that ruling as things now stand, so that the act holds all its inputs."""
    now, book = table.campaign, ruling_book(table.game)
    seq = (now.rulings | now.words)[undo.number]
    act, *results = table.act_at(seq)
    assert isinstance(act, RulingMade)
    try:
        if act.ruling.verb == Undo.verb:
            raise Refused("It is itself an UNDO. Make the first ruling again.")
        if act.is_words:
            is_mailed = seq <= now.opened_after or act.seen_by != (EVERYONE,)
            return undo.of_words(results, is_mailed=is_mailed, reopens=_is_only_answer(act, table))
        ruling, before, after = (
            book.open(act.ruling),
            table.state_at(seq - 1),
            table.state_at(seq + len(results)),
        )
        assert isinstance(ruling, Ruling)
        steps = tuple(
            book.verbatim().parse(line, now).filed() for line in ruling.opposite(before, after, now)
        )
    except Refused as refusal:
        raise Refused(f"Ruling {undo.number} ({gist(act.ruling.text)}) cannot be undone. {refusal}") from None
    return Undo(undo.number, act.seen_by, act.ruling.text, steps)


def _is_only_answer(act: RulingMade, table: Table[Any]) -> bool:
    """Of those to its question that have not been taken back."""
    asked = act.ruling.args.get("question")
    others = (table.act_at(seq)[0] for number, seq in table.campaign.words.items() if number != act.number)
    return bool(asked) and not any(
        isinstance(each, RulingMade)
        and each.ruling.verb in WORDS
        and each.ruling.args.get("question") == asked
        for each in others
    )


def read_reason(why: str) -> str:
    why = one_line(why)
    if not why:
        raise Refused("Give a reason. Those affected are shown it.")
    if len(why) > MAX_TEXT:
        raise Refused(f"A reason is limited to {MAX_TEXT:,} characters.")
    return why
