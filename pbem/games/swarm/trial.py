"""A test, whether a player asks for it or the referee calls for it."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from pbem.engine.causes import roll_before
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.orders.roll import read_what_for
from pbem.engine.phrases import phrase
from pbem.engine.table import Table
from pbem.engine.words import Words, match_name
from pbem.games.refereed import trials
from pbem.games.refereed.sheets import adjust, player_of
from pbem.games.swarm.lists import ATTRIBUTES
from pbem.games.swarm.state import Hero, World

MAX_BONUS = 4
TERMS = "attribute [AGAINST n] [+n|-n] [ADVANTAGE] [DISADVANTAGE] [CHARGE]"
_FLAGS = ("ADVANTAGE", "DISADVANTAGE", "CHARGE")


class Tested(Event):
    name: str
    attribute: str
    passed: bool
    reason: str = ""

    def tell(self) -> str:
        reason = f" for {self.reason}" if self.reason else ""
        return f"{self.name} {'passes' if self.passed else 'fails'} a {self.attribute.title()} test{reason}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return roll_before(act, place, "test", "confirm")


class SagePointsLacking(Event):
    name: str
    wanted: int

    def tell(self) -> str:
        return f"{self.name} has too few Sage Points to spend {self.wanted}, and tests without them."


class Trial(Struct, frozen=True, omit_defaults=True):
    attribute: str
    against: int | None = None
    """An opponent's or an obstacle's attribute, to be rolled over. Without one he rolls under his own."""
    bonus: int = 0
    advantage: bool = False
    disadvantage: bool = False
    charge: bool = False
    spend: int = 0
    """Sage Points."""
    reason: str = ""

    @classmethod
    def parse(cls, words: Words, hero: Hero) -> Self:
        attribute = match_name(
            words.word("which attribute: Mallet, Key, Runes or Coronet"), ATTRIBUTES, "attribute"
        )
        against, bonus, spend, flags = None, 0, 0, []
        while words and words.peek() != "FOR":
            if words.take("AGAINST", "OVER", "VS"):
                against = words.number("opposing attribute", 0, 10)
            elif words.take("SPEND", "SPENDING"):
                spend = words.number("number of Sage Points", 1, 5)
            elif words.peek()[0] in "+-−":
                bonus += words.number("bonus", -99, 99)
            elif words.peek() in _FLAGS:
                flags.append(words.word("which").upper())
            elif not words.take("WITH", "AND", ","):
                raise Refused(f'"{words.rest()[:60]}" is not part of a test. Put FOR before what it is for.')
        advantage, disadvantage, charge = (flag in flags for flag in _FLAGS)
        _check_specials(hero, attribute, charge, spend)
        bonus = max(-MAX_BONUS, min(MAX_BONUS, bonus))
        return cls(attribute, against, bonus, advantage, disadvantage, charge, spend, read_what_for(words))

    def __str__(self) -> str:
        parts = [
            self.attribute,
            "" if self.against is None else f"AGAINST {self.against}",
            f"{self.bonus:+}" if self.bonus else "",
            *(flag for flag in _FLAGS if getattr(self, flag.lower())),
            f"SPEND {self.spend}" if self.spend else "",
            f"FOR {self.reason}" if self.reason else "",
        ]
        return " ".join(part for part in parts if part)

    def roll(self, table: Table[World], name: str) -> None:
        hero = table.world.sheets[name]
        player, paid = player_of(table.campaign, hero.name), 0 < self.spend <= hero.sage_points
        if paid:
            adjust(table, hero.name, "sage_points", -self.spend, phrase("spent-on-test"))
        elif self.spend:
            table.emit(SagePointsLacking(hero.name, self.spend), player)
        if paid and self.spend == 5 and self.attribute == "runes":
            table.emit(Tested(hero.name, self.attribute, True, self.reason), player)
            return
        edge = (self.advantage or self.charge or paid) - self.disadvantage
        roll = self._attempt(table, hero)
        if edge == (-1 if roll.success else 1):
            with table.because(roll):
                roll = self._attempt(table, hero)
        with table.because(roll):
            table.emit(Tested(hero.name, self.attribute, bool(roll.success), self.reason), player)

    def _attempt(self, table: Table[World], hero: Hero) -> Rolled:
        player, own = player_of(table.campaign, hero.name), self.against is None
        score = hero.read(self.attribute) + self.bonus if self.against is None else self.against - self.bonus
        needs = score if own else score + 1
        roll = table.roll(player, "test", [6], actor=hero.name, against=min(needs, 6), under=own)
        if score >= 6 and roll.faces == (6,):
            with table.because(roll):
                roll = table.roll(player, "confirm", [6], actor=hero.name, against=needs - 5, under=own)
        return roll


def _check_specials(hero: Hero, attribute: str, charge: bool, spend: int) -> None:
    if charge and hero.class_ != "fighter":
        raise Refused("Only a fighter has advantage in a charge. Leave out CHARGE.")
    if spend and spend not in ((1, 5) if attribute == "runes" else (5,)):
        raise Refused(
            "One Sage Point buys advantage on a Runes test. "
            "Five buy success on one, or advantage on any other test."
        )
    if spend > max(hero.sage_points, hero.max_sage_points):
        raise Refused(
            f"{hero.name}'s Sage Points ({hero.sage_points}) do not run to {spend}. Leave out SPEND."
        )


class Test(trials.Test, frozen=True):
    trial: Trial

    syntax = f"TEST {TERMS} [SPEND 1|5] [FOR what]"
    help = (
        "Rolls a d6 at or under your attribute, or over the one that it is AGAINST. "
        "SPEND uses Sage Points. The referee judges what comes of it."
    )
    example = "TEST key +1 FOR picking the lock"


class CallTest(trials.CallTest, frozen=True):
    trial: Trial

    syntax = f"TEST character {TERMS} [FOR what]"
    help = "Calls for a test now, from the player's own dice."
    example = "TEST Brunhild mallet AGAINST 3 FOR holding the door"
