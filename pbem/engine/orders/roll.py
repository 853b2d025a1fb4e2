from collections.abc import Sequence
from copy import copy
from itertools import islice
from typing import Any, ClassVar, Self

from pbem.engine.causes import rolls_before
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Event
from pbem.engine.formula import Formula
from pbem.engine.names import THE_REFEREE, shown
from pbem.engine.notation import Reading, read_notation
from pbem.engine.order import Aside, Order
from pbem.engine.table import Table
from pbem.engine.words import MAX_TEXT, Words, without_stop

ASKED_ROLL = "asked-roll"
NEXT_ROLL = "; ROLL "
"""Parts the rolls of one mail in the text of a `Throw`."""


class RollAnnounced(Event):
    """The result of a roll that no rule acts on."""

    actor: str
    dice: str
    reason: str
    total: int
    more: tuple[int, ...] = ()
    """The totals after the first, of a roll that is made several times."""
    against: int | None = None
    under: bool = False
    message: ClassVar[bool] = True

    def tell(self) -> str:
        his_own = self.actor == THE_REFEREE and self.seen_by in ((), (EVERYONE,))
        actor = self.actor if his_own else shown(self.actor)
        results = ", ".join(map(self._result, (self.total, *self.more)))
        return f"{actor} rolls {self.dice}{f' for {self.reason}' if self.reason else ''}: {results}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return sorted(at for at, _ in islice(rolls_before(act, place), 1 + len(self.more)))

    def _result(self, total: int) -> str:
        if self.against is None:
            return str(total)
        passes = total <= self.against if self.under else total >= self.against
        return f"{total} ({'success' if passes else 'failure'})"


def free_roll(
    table: Table[Any],
    owner: str,
    purpose: str,
    dice: Formula,
    actor: str,
    reason: str,
    seen_by: tuple[str, ...],
) -> list[Rolled]:
    with table.because():
        rolls = list(table.throw(owner, purpose, dice, actor=actor, seen_by=seen_by))
        total, *more = (roll.total for roll in rolls)
        table.emit(
            RollAnnounced(actor, str(dice), reason, total, tuple(more), dice.against, dice.under), *seen_by
        )
    return rolls


def punctuated_until(words: Words, *keywords: str) -> Words:
    """As `Words.until`, which at the end of a line would lose the ! of 3d6! as punctuation."""
    whole = copy(words)
    part = words.until(*keywords)
    return part if words else whole


def read_dice(words: Words, *keywords: str) -> Reading:
    """The dice and their label, up to `FOR` or another of these keywords."""
    return read_notation(typed_dice(words, *keywords))


def typed_dice(words: Words, *keywords: str) -> str:
    typed = punctuated_until(words, "FOR", *keywords).text("which dice, such as 2d6+1")
    while words and typed.count("[") > typed.count("]"):  # No keyword is looked for in [a label].
        typed += f" {words.word('the label')}"
    return typed


def read_what_for(words: Words) -> str:
    return without_stop(words.text("what the roll is for")) if words.take("FOR") else ""


def read_reason(words: Words, dice: Reading) -> str:
    """The label and what follows `FOR`, as one: "search for traps"."""
    reason = without_stop(" for ".join(filter(None, (dice.label, read_what_for(words)))))
    most = MAX_TEXT // dice.formula.repeats  # The log holds the order once for each repeat.
    if len(reason) > most:
        raise Refused(f"The label of this roll is limited to {most:,} characters; it has {len(reason):,}.")
    return reason


class DiceOrder(Order, frozen=True):
    """Mix this into an order that rolls whatever dice its writer names, and nothing else."""

    dice: Formula
    reason: str = ""

    free_text = True

    def remark(self) -> str:
        """How `d66`, which means two things to players, was read. It is empty for other dice."""
        if any(term.die == 66 for term in self.dice.terms):
            return (
                "d66 was read as one die of 66 sides. For a d6 of tens and a d6 of units, write 1d6x10+1d6."
            )
        return ""


class Roll(DiceOrder, Aside, frozen=True):
    verb = "ROLL"
    syntax = "ROLL dice [FOR what]"
    help = (
        "Rolls dice into the log for the referee to see. It changes nothing by itself. "
        "Dice may be like 4d6kh3, 1d20+5 adv, 3d6!, 3d6x10, 6x 3d6 or 1d20+2 vs 15."
    )
    example = "ROLL 2d6+1 FOR haggling"
    talk = "roll (on|up|call|with|out|over|back|the dice) | roll {dice} [,|.] (and|then) {order}"
    phrasings = """
        "Please roll 2d6"
        ROLL {dice} <- (roll|role|throw|chuck) [me] [a] {dice}
        ~ROLL {dice} <- [r] {dice}
        ROLL {count}d{number} <- (roll|throw) {count} {number} sided (die|dice)
    """

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("A")
        dice = read_dice(words)
        return cls(dice.formula, read_reason(words, dice))

    def text(self) -> str:
        return f"ROLL {self.dice}" + (f" FOR {self.reason}" if self.reason else "")

    def perform(self, table: Table[Any], player: str) -> None:
        actor = table.campaign.seats[player].character
        free_roll(table, player, ASKED_ROLL, self.dice, actor, self.reason, (player,))
