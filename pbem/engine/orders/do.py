from typing import Any, Self

from pbem.engine.order import Aside, Instant, Plain
from pbem.engine.plans import DO
from pbem.engine.questions import QuestionHidden, ask, hideable
from pbem.engine.secrecy import is_secret
from pbem.engine.table import Table
from pbem.engine.words import Words, without_stop


class Do(Plain, Aside, frozen=True):
    """On a line of its own it reaches the referee at once. A game meets it only inside another step."""

    what: str
    shared: bool = False
    """With his companions. It is settled as he sends it, when the receipt tells him."""

    verb = DO
    form = "{what}"
    syntax = "DO free text"
    help = "Asks the referee for anything that no other order covers."
    example = "DO ask the innkeeper about the bell"
    free_text = True
    runs_on = True
    talk = """
        do (you|we|i|they|not|let me|have (a|an)|take care|it|that|so|nothing|more|same|as before|what i did)
        do {question}
    """

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        what, campaign = without_stop(words.text("what you do")), words.book.campaign
        return cls(what, bool(campaign and campaign.settings.get("companions") and not is_secret(what)))

    def perform(self, table: Table[Any], player: str) -> None:
        ask(table, player, table.campaign.turn, self.what, shared=self.shared)


class Secretly(Do, frozen=True):
    verb = "SECRET"
    aliases = ("SECRETLY", "SECRET DO")
    syntax = "SECRET free text"
    help = "A DO that your companions are not shown. So is one that says it is done secretly."
    example = "SECRET I pocket the ring"
    talk = "secret (door|passage)"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Do:  # type: ignore[override]
        words = Words(words.rest().lstrip("# "), words.book)  # After a space, it would begin a comment.
        return Do(f"secretly: {without_stop(words.text('what you do in secret'))}")


class KeepSecret(Instant, frozen=True):
    verb = "KEEP SECRET"
    syntax = "KEEP SECRET"
    help = "Hides from your companions each DO of yours that still waits for its answer."
    example = "KEEP SECRET"
    phrasings = "KEEP SECRET <- (keep|make) (it|that) (secret|private)"
    if_idle = "no DO of yours waits to be hidden. Your companions have seen any open one that has an answer."

    def perform(self, table: Table[Any], player: str) -> None:
        for question in hideable(table.campaign, player):
            table.emit(QuestionHidden(question.id, question.text), player)
