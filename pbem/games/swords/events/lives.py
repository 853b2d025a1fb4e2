"""A fighter's beginning and end, and what he means to do between."""

from collections.abc import Sequence
from typing import ClassVar

from pbem.engine.events import Event
from pbem.engine.phrases import Told
from pbem.engine.state import Filed
from pbem.engine.text import listed, plural
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.bases import FighterEvent, State, joined
from pbem.games.swords.events.belongings import GoodsPassed
from pbem.games.swords.events.hindsight import wound_dice
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say
from pbem.games.swords.state import Fighter, Grave, Habits, Marks, Spot, Tally


class FighterRolled(FighterEvent):
    player: str
    swd: int
    tags: int
    place: str
    kit: Goods

    def apply(self, campaign: State) -> None:
        fighter = Fighter(self.name, self.player, self.swd, self.swd, Spot(self.place), Tally(self.swd))
        fighter.goods, fighter.kit, fighter.tags_due = self.kit, self.kit, self.tags
        campaign.world.fighters[self.name] = fighter

    def tell(self) -> str:
        return f"{self.name} came to {self.place} with {self.swd} arms, a sword in each, and {self.kit}."


class TagsChosen(FighterEvent):
    tags: tuple[str, ...]
    by_default: bool = False

    def apply(self, campaign: State) -> None:
        fighter, swords = self.fighter(campaign), Goods(swords=self.tags)
        fighter.goods += swords
        fighter.kit += swords
        fighter.tags_due = 0 if self.by_default else fighter.tags_due - len(self.tags)

    def tell(self) -> str:
        tags = listed(list(self.tags)) or "none"
        if self.by_default:
            return f"{self.name} had tags left to choose, and got the usual: {tags}."
        return f"{self.name} tagged {plural(len(self.tags), 'sword')}: {tags}."


class FighterGone(FighterEvent):
    """He died or retired, and whatever he still carried is lost."""

    fate: Told
    """The end of a sentence that begins with his name."""

    def apply(self, campaign: State) -> None:
        gone = campaign.world.fighters.pop(self.name)
        grave = Grave(gone.swd, gone.max_swd, gone.arms_bought, gone.spot, self.fate)
        campaign.world.graves[self.name] = grave
        if legend := campaign.world.annals.legends.get(gone.player):
            legend.foes = joined(legend.foes, gone.bestiary)
            for name, survey in gone.surveys.items():
                legend.rooms[name] = joined(legend.rooms.get(name, ()), survey.rooms)

    def tell(self) -> str:
        return f"{self.name} {say(self.fate)}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        """Where a wound lies between, a later blow with no dice may have been the fatal one."""
        return wound_dice(act, place, self.name, DayEnded, GoodsPassed)


class FighterRevived(FighterEvent):
    player: str
    place: str

    def apply(self, campaign: State) -> None:
        grave = campaign.world.graves.pop(self.name)
        today = Tally(grave.swd, granted=grave.max_swd - grave.swd)
        fighter = Fighter(self.name, self.player, grave.max_swd, grave.max_swd, Spot(self.place), today)
        fighter.arms_bought = grave.arms_bought
        campaign.world.fighters[self.name] = fighter

    def tell(self) -> str:
        return f"{self.name} woke in {self.place}, whole and empty-handed."


class HabitsChanged(FighterEvent):
    habits: Habits

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).habits = self.habits


class Marked(FighterEvent):
    marks: Marks

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).marks = self.marks


class PlanCarried(FighterEvent):
    """What is left of his plan as a turn ends."""

    plan: tuple[Filed, ...] = ()
    loop: tuple[Filed, ...] = ()

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.plan, fighter.loop = self.plan, self.loop


class OrderSkipped(FighterEvent):
    order: str
    reason: Told

    def tell(self) -> str:
        reason = self.reason
        begun = reason.startswith("after ") if isinstance(reason, str) else reason.key == "next-too-dear"
        fate = "stopped short" if begun else "was skipped"
        return f"{self.order} {fate}: {say(self.reason)}."


class CheckMade(FighterEvent):
    """A test or save that a player or the referee asked for. No rule acts on it."""

    kind: str
    what: str
    passed: bool
    in_story: ClassVar[bool] = False
    message: ClassVar[bool] = True
    straight_after = ("test", "save", "asked-test", "asked-save")

    def tell(self) -> str:
        what = f" ({self.what})" if self.what else ""
        return f"{self.name} {'passed' if self.passed else 'failed'} a {self.kind}{what}."
