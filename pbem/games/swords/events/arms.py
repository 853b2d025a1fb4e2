"""Arms lost and won. Each of these keeps the day's tally, so the ledger cannot miss one."""

from collections.abc import Sequence
from typing import ClassVar

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.phrases import Told
from pbem.engine.text import plural
from pbem.games.swords.events.bases import FighterEvent, State
from pbem.games.swords.events.dungeon import OddityTried
from pbem.games.swords.events.hindsight import wound_dice
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say
from pbem.games.swords.state import Activity, Tally


class ArmsSevered(FighterEvent):
    arms: int
    left: int
    cause: Told

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.swd = self.left
        fighter.today.severed += self.arms

    def tell(self) -> str:
        lost = f"{self.name} lost {plural(self.arms, 'arm')} to {say(self.cause)}"
        return f"{lost}, leaving {self.left or 'none'}."

    def tell_of_dice(self, act: Sequence[Event], dice: Sequence[int]) -> str:
        halved = any(_halves(act, at) for at in dice)
        return f"{self.tell()} {self.name}'s save halved the harm." if halved else self.tell()

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return wound_dice(act, place, self.name)


class ArmsRegrown(FighterEvent):
    arms: int
    swd: int
    in_story: ClassVar[bool] = False
    straight_after = ("regrowth", "deep-sleep")

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.swd = self.swd
        fighter.today.regrown += self.arms

    def tell(self) -> str:
        return f"{self.name} regrew {plural(self.arms, 'arm')}, making {self.swd}."


class ArmsHealed(FighterEvent):
    arms: int
    swd: int
    cause: Told
    straight_after = ("potion", "healing")

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.swd = self.swd
        fighter.today.healed += self.arms

    def tell(self) -> str:
        if not self.arms:
            return f"{self.name} had no arm missing for {say(self.cause)} to restore."
        return f"{self.name} got back {plural(self.arms, 'arm')} from {say(self.cause)}, making {self.swd}."


class ArmBought(FighterEvent):
    price: int
    max_swd: int

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.spend(Goods(self.price))
        fighter.swd += 1
        fighter.max_swd = self.max_swd
        fighter.arms_bought += 1
        fighter.today.granted += 1

    def tell(self) -> str:
        return f"{self.name} paid the arm-wright {self.price:,} gold for arm number {self.max_swd}."


class ArmsRuled(FighterEvent):
    swd: int
    max_swd: int
    arms_bought: int

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.today.granted += self.swd - fighter.swd
        fighter.swd, fighter.max_swd, fighter.arms_bought = self.swd, self.max_swd, self.arms_bought

    def tell(self) -> str:
        bought = f", {self.arms_bought} of them bought" if self.arms_bought else ""
        return f"A ruling left {self.name} with {self.swd} of {plural(self.max_swd, 'arm')}{bought}."


class DayEnded(FighterEvent):
    """One row of the ledger."""

    activity: Activity
    swd_start: int
    swd_end: int
    severed: int = 0
    regrown: int = 0
    healed: int = 0
    granted: int = 0
    in_story: ClassVar[bool] = False

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).today = Tally(self.swd_end)


def _halves(act: Sequence[Event], at: int) -> bool:
    """A passed save that shares in a wound has halved it, unless it only chose between two outcomes."""
    roll = act[at]
    passed = type(roll) is Rolled and roll.purpose == "save" and bool(roll.success)
    return passed and not isinstance(act[at + 1], OddityTried)
