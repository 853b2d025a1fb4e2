import re
from typing import Any, Self

from pbem.engine.order import Aside, Plain
from pbem.engine.plans import DO
from pbem.engine.questions import ask
from pbem.engine.table import Table
from pbem.engine.words import Words, without_stop

_SECRET = re.compile(
    r"\b(?:secretly|privately|in (?:secret|private)|(?:ref(?:eree)?|gm|dm)(?:'s eyes)? only"
    r"|behind \w+(?:'s)? backs?|without (?:\w+ ){1,3}(?:knowing|noticing|seeing|hearing)"
    r"|(?:do not|don'?t) (?:tell|let|show) (?:the|any)"
    r"|(?:(?:while|when|as) )?(?:no ?one|nobody)(?: else)?(?: is|'s)? (?:looking|watching|sees|notices)"
    r"|keep (?:this|it|that) (?:a )?(?:secret|private|from|between)|(?:this|it) is (?:a )?(?:secret|private))"
    r"|^(?:secret|private)\b(?! (?:door|passage))|[(\[](?:secret|private)[)\]]|(?-i:\b(?:SECRET|PRIVATE)\b)",
    re.IGNORECASE,
)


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
        return cls(what, bool(campaign and campaign.settings.get("companions") and not _SECRET.search(what)))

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
        return Do(f"secretly: {without_stop(words.text('what you do in secret'))}")
