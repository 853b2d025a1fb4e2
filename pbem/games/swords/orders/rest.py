from typing import Self

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.days import rest
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.orders.kinds import Undertaking
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.view import View

MOST_DAYS = 365
_SLOTS = {
    "resting": """
        [keep] (rest|sleep|nap|relax|chill [out]|camp|make camp|lie low|lay low) [here|there|(in|at) camp]
        (have|take|get) [a] [good|long|little|short] (rest|break|nap|breather|sleep|lie down|kip)
        take it easy | put feet up | sit tight | hunker down
    """,
    "mending": """
        [fully] (heal|recover|recuperate|convalesce|regrow) [up] [fully|completely|{arms}] [here|there]
        rest up [here|there] | (rest|heal) fully | get [fully] (healed|better|well) [up] | lick wounds
        (grow|get) ({arms} back|back {arms}) | let {arms} (regrow|grow back|heal)
    """,
    "being": "(i|we|she|he|{me}) (am|are|is|have [got]|has|get|reach|feel) [back] [up] [at|to|on]",
    "whole": """
        (until|[back] [up] to) [{being}] [fully|completely|all|quite] {mended}
        until [all] [of] {arms} [are|have|is] (back|regrow|regrown|grow back|grown back|full)
    """,
    "mended": """
        whole | hole | healed [up] | heal | better | well | recovered | fit | healthy | rested | regrown
        (full|max) [strength|{arms}] | [all] {arms} back
    """,
}


def read_days(words: Words) -> int:
    """`3`, `for three days` or `a week`; or 0 if no number is given."""
    words.take("FOR")
    single = words.take("A", "AN")
    days = 1 if single else words.maybe_number("number of days", 1, MOST_DAYS) or 0
    if days and words.take("WEEK", "WEEKS"):
        return min(7 * days, MOST_DAYS)
    if days and not words.take("DAY", "DAYS", "D") and single:
        raise Refused("Give the number of days, such as 3.")
    return days


class Rest(Undertaking, frozen=True):
    days: int = 0
    until: int = 0
    whole: bool = False

    verb = "REST"
    syntax = "REST [days] | REST UNTIL WHOLE | REST UNTIL n"
    help = "Regrows 1d4 arms a day, where you are; only towns are safe. Bare REST lasts to the turn's end."
    example = "REST UNTIL WHOLE"
    vocabulary = _SLOTS
    phrasings = """
        "Heal up"
        "Rest for a couple of days"
        REST <- {resting} [{all_turn}] | (wait|stay) (here|put|in camp) [{all_turn}] | take {all_turn} off
            <- do nothing [{all_turn}] | (skip|sit out|pass) {now} | sit ({now}|one) out
            <- spend {all_turn} {resting} | (nothing|no (order|move)) [for|from me] {now} | skip me {now}
        REST {days} <- ({resting}|{mending}|wait|stay [here|put]) {days} [to {mending}]
            <- [take] {days} off [to {mending}] | [spend|take|have] {days} [of] ({resting}|{mending})
        REST UNTIL WHOLE <- {mending} [{all_turn}]
            <- ({resting}|{mending}|wait|stay [here|put|in camp]) {whole}
        REST UNTIL {number} <- ({resting}|{mending}|wait|stay [in camp]) (until|to) [{being}] {number}
               ... [{arms}]
        ?REST <- wait {unready}
        GO {town}; REST <- (rest|sleep|stay|relax|wait) (in|at) {town} [{all_turn}] | retire to {town}
            <- (stand guard (at|in|over)|guard|garrison|defend) {town} [{all_turn}]
        GO {town}; REST {days} <- (rest|sleep|stay|heal) ((in|at) {town} {days}|{days} (in|at) {town})
        GO {town}; REST UNTIL WHOLE <- {mending} [back] (in|at) {town} | (rest|stay) (in|at) {town} {whole}
    """
    talk = "rest (assured|well|in peace|easy|of)"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        if not words.take("UNTIL", "TILL", "TIL", "TO"):
            return cls(read_days(words))
        while words.take("I", "AM", "I'M", "HAVE", "FULLY", "ARMS", "SWD"):
            pass
        if words.take("WHOLE", "HEALED", "FULL", "MAX", "WELL", "BETTER"):
            return cls(whole=True)
        until = words.maybe_number("number of arms", 1, MOST_ARMS)
        if until is None:
            raise Refused("Write REST UNTIL WHOLE, or a number of arms as in REST UNTIL 8.")
        words.take("ARMS", "SWD")
        return cls(until=until)

    def text(self) -> str:
        if self.whole or self.until:
            return f"REST UNTIL {self.until or 'WHOLE'}"
        return f"REST {self.days}" if self.days else "REST"

    def advance(self, party: Expedition) -> Self | None:
        if self.whole and all(member.swd >= member.max_swd for member in party.members):
            return None
        if self.until and party.leader.swd >= min(self.until, party.leader.max_swd):
            return None
        rest(party)
        if self.days:
            return replace(self, days=self.days - 1) if self.days > 1 else None
        return self if self.whole or self.until or not party.on_last_day else None

    def foresee(self, outlook: Outlook) -> None:
        fighter = outlook.fighter
        days = self.days or outlook.days_left_in_turn
        if self.whole or self.until:
            missing = max(0, min(self.until or fighter.max_swd, fighter.max_swd) - fighter.swd)
            days = -(-2 * missing // 5) or 2 * outlook.delved  # A d4 gives two and a half a day.
            outlook.exact &= not days and not fighter.company
        outlook.spend(days)
        fighter.swd = min(fighter.max_swd, fighter.swd + 5 * days // 2)
