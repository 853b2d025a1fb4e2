"""An ability check or a saving throw, whether a player asks for it or the referee calls for it."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from pbem.engine.causes import roll_before
from pbem.engine.dice import Modifier
from pbem.engine.events import Event
from pbem.engine.orders.roll import read_what_for
from pbem.engine.table import Table
from pbem.engine.words import Words, match_name
from pbem.games.refereed import trials
from pbem.games.refereed.sheets import player_of
from pbem.games.swordhands.state import Circuit
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import ABILITIES, SAVES, modifier

TERMS = "ability|reflex|fortitude|will [DC n] [FOR what]"
USUAL_DIFFICULTY = 10


class Tested(Event):
    name: str
    what: str
    passed: bool
    reason: str = ""

    def tell(self) -> str:
        kind = f"{self.what.title()} {'save' if self.what in SAVES else 'check'}"
        reason = f" for {self.reason}" if self.reason else ""
        return f"{self.name} {'passes' if self.passed else 'fails'} the {kind}{reason}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return roll_before(act, place, "test")


class Trial(Struct, frozen=True, omit_defaults=True):
    what: str
    difficulty: int
    reason: str = ""

    @classmethod
    def parse(cls, words: Words, swordhand: Swordhand) -> Self:
        what = match_name(words.word("which ability or save"), [*ABILITIES, *SAVES], "ability or save")
        words.take("DC", "AGAINST")
        return cls(what, words.maybe_number("DC", 1, 40) or USUAL_DIFFICULTY, read_what_for(words))

    def __str__(self) -> str:
        return f"{self.what} DC {self.difficulty}" + (f" FOR {self.reason}" if self.reason else "")

    def roll(self, table: Table[Circuit], name: str) -> None:
        swordhand, player = table.world.sheets[name], player_of(table.campaign, name)
        ability = SAVES.get(self.what, self.what)
        modifiers = [Modifier(ability, modifier(swordhand.read(ability)))]
        if self.what in SAVES:
            modifiers.append(Modifier(self.what, swordhand.saves[self.what]))
        with table.because():
            roll = table.roll(player, "test", [20], actor=name, modifiers=modifiers, against=self.difficulty)
            table.emit(Tested(name, self.what, bool(roll.success), self.reason), player)


class Test(trials.Test, frozen=True):
    trial: Trial

    aliases = ("SAVE",)
    syntax = f"TEST {TERMS}"
    help = "Rolls a d20 check or save, at DC 10 unless you say. The referee judges what comes of it."
    example = "TEST personality DC 12 FOR winning the crowd"


class CallTest(trials.CallTest, frozen=True):
    trial: Trial

    aliases = ("SAVE",)
    syntax = f"TEST character {TERMS}"
    help = "Calls for a check or a save now, from the player's own dice."
    example = "TEST Brunhild fortitude DC 14 FOR the poisoned blade"
    changes_state = False
