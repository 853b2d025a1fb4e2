import re
from copy import copy
from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.order import Order, Throw
from pbem.engine.orders import roll
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.engine.words import MAX_TEXT, Words
from pbem.games.refereed import trials
from pbem.games.refereed.sheets import played_by, spoken
from pbem.games.tabletop.casting import Cast, require_true
from pbem.games.tabletop.orders.keeping import Keeping
from pbem.games.tabletop.state import View, World

MAX_ROLLS = 20
_ASKS_FOR_DICE = (
    r"\b(?:(?:NAME) (?:roll|check|test|save)|roll (?:(?:an?|my|the) )?(?:NAME|dice|die)|roll (?:for|please)"
    r"|(?:make|do|need|want|have|get|like|me) an? (?:\w+ ){0,3}roll(?! of)|saving throw|[0-9]*d[0-9]+)\b"
    r"|\b(?:i|to) roll\?"
)


def _rollable(view: View) -> list[str]:
    sheet = view.living()
    fields = (name for name, key in sheet.spellings().items() if key not in (*sheet.lists, *sheet.labels))
    return [*map(spoken, dict.fromkeys((*view.form.rolls, *fields)))]


class Roll(Throw, frozen=True):
    casts: tuple[Cast, ...]

    aliases = ("TEST",)
    syntax = "ROLL dice|name [FOR what]"
    help = (
        "Rolls at once, and the referee sees the result. Dice may use your sheet, as in 1d20+str vs 15 or "
        "1d100 under luck. A name is one of the sheet's rolls, or a field to test. TEST means the same."
    )
    example = "ROLL 2d6+1 FOR haggling"
    free_text = True
    talk = f"{roll.Roll.talk} | {trials.Test.talk}"
    phrasings = f"""{roll.Roll.phrasings}
        ROLL {{any}} <- (roll|test) [for|against] {{any}} | make (a|an) {{any}} roll
        ROLL {{any}} test <- (make|roll) (a|an) {{any}} (test|check)
        ROLL {{any}} save <- (make|roll) (a|an) {{any}} (save|saving throw) | save (vs|versus|against) {{any}}
        ROLL {{rolled_phrase}} <- [make|do] [a|an] {{rolled_phrase}} (roll|check|test)
        ROLL {{rolled_phrase}} FOR {{aside}} <- [make|do|roll] [a|an] {{rolled_phrase}}
            ... (roll|check|test) (on|at|to|for) {{aside}}
            <- roll [for] {{rolled_phrase}} (on|at|to) {{aside}}
    """
    vocabulary = {"rolled_phrase": _rollable}  # noqa: RUF012
    tells_more = r" (?:on|at|to) (?!make|do|roll)|(?<=\w )\w+ (?:roll|check|test) for "

    @classmethod
    def hint(cls, story: str, view: View) -> str:
        names = "|".join(map(re.escape, _rollable(view))) or "(?!)"
        if not re.search(_ASKS_FOR_DICE.replace("NAME", names), fold(story)):
            return ""
        return "This went to the referee as story, and no dice were rolled. To roll, begin a line with ROLL."

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        texts = words.text("which dice, such as 2d6+1").split(roll.NEXT_ROLL)[: MAX_ROLLS + 1]
        return cls(()).joined(
            cls(tuple(Cast.parse(Words(text, words.book), view.living()) for text in texts))
        )

    def text(self) -> str:
        return f"ROLL {roll.NEXT_ROLL.join(map(str, self.casts))}"

    def joined(self, later: Self) -> Self:
        whole = type(self)((*self.casts, *later.casts))
        if len(whole.casts) > MAX_ROLLS or len(whole.text()) > MAX_TEXT:
            raise Refused(f"One mail may have {MAX_ROLLS} rolls, of {MAX_TEXT:,} characters in all.")
        return whole

    def must_precede(self, order: Order, view: View) -> bool:
        if not isinstance(order, Keeping):
            return False
        order.edits.tried_on(sheet := copy(view.living()))
        try:
            for cast in self.casts:
                require_true(cast.dice, sheet)
        except Refused:
            return True
        return False

    def perform(self, table: Table[World], player: str) -> None:
        for cast in self.casts:
            cast.roll(table, played_by(table, player), roll.ASKED_ROLL)


class CallTest(trials.CallTest, frozen=True):
    trial: Cast

    syntax = "TEST character dice|name [FOR what]"
    help = "Rolls as the player's own ROLL would, with his sheet and from his dice."
    example = "TEST Brunhild 1d20 vs 12 FOR the poison"
    changes_state = False
