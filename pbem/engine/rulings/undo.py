from collections.abc import Sequence
from typing import Any, ClassVar, Self

import msgspec

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.order import Ruling
from pbem.engine.questions import QuestionAnswered, QuestionReopened
from pbem.engine.rulings.house import House
from pbem.engine.rulings.narrate import Narrated
from pbem.engine.state import Campaign, Filed
from pbem.engine.table import Table
from pbem.engine.text import gist
from pbem.engine.words import Words

MOST_UNDONE = 200
"""So many of the latest rulings can be undone, and so many of the latest words."""


class RulingUndone(Event):
    number: int
    words: str = ""
    """How they began, if it was only words."""
    message: ClassVar[bool] = True

    def apply(self, campaign: Campaign[Any]) -> None:
        (campaign.words if self.words else campaign.rulings).pop(self.number, None)

    def tell(self) -> str:
        return f'The referee takes back his words "{self.words}"' if self.words else ""


class Undo(Ruling, frozen=True):
    """As it is parsed it has only the number. `read_ruling` works out the rest from the log."""

    number: int
    readers: tuple[str, ...] = ()
    ruling: str = ""
    steps: tuple[Filed, ...] = ()
    """The rulings that reverse it."""
    words: str = ""
    question: int = 0
    """The one that is to wait for an answer again."""

    verb = "UNDO"
    syntax = "UNDO [number]"
    help = (
        "Takes back the ruling, answer or narration with that number, or else the last, "
        "and tells those who saw it. Both stay in the log, as do any dice."
    )
    example = "UNDO 1"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        words.take("RULING")
        if not view.rulings_made:
            raise Refused("There is no ruling to undo.")
        is_last = words.take("LAST", "THAT") or not words
        number = view.rulings_made if is_last else words.number("ruling's number", 1, view.rulings_made)
        if number not in view.rulings | view.words:
            raise Refused(
                f"Ruling {number} has been undone already, was dropped by a redo, "
                f"or is not among the last {MOST_UNDONE}."
            )
        return cls(number)

    def of_words(self, results: Sequence[Event], *, is_mailed: bool, reopens: bool) -> "Undo":
        """Narration that waits for the next report is withdrawn without a word to anyone."""
        for said in results:
            readers = said.seen_by if is_mailed else ()
            if isinstance(said, QuestionAnswered):
                return Undo(self.number, readers, words=gist(said.answer), question=said.id * reopens)
            if isinstance(said, Narrated):
                return Undo(self.number, readers, words=gist(said.words))
        raise Refused("No ruling reverses it.")

    def text(self) -> str:
        return f"UNDO {self.number}"

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        return self.readers

    def perform(self, table: Table[Any]) -> None:
        table.emit(RulingUndone(self.number, self.words), *self.readers)
        if self.question:
            table.emit(QuestionReopened(self.question))
        kinds = {kind.verb: kind for kind in table.game.rulings} | {House.verb: House}
        for step in self.steps:
            msgspec.convert(step.args, kinds[step.verb]).perform(table)
