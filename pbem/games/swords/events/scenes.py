"""Scenes offered and played, and what they leave behind."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from pbem.engine.phrases import Told
from pbem.engine.text import listed, plural
from pbem.games.swords.annals import Deed, Due, Offer
from pbem.games.swords.content.scenes import Markup, NamedSword
from pbem.games.swords.events.arms import ArmsSevered
from pbem.games.swords.events.bases import FighterEvent, Happening, PartyEvent, State, joined, sentence
from pbem.games.swords.events.dungeon import OddityTried
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say

How = Literal["chosen", "silent", "unable", "excused"]
"""`unable` and `excused` took the default in place of what was `wanted`."""


class SceneCalled(PartyEvent):
    due: Due

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            others = (due for due in fighter.renown.due if due.scene != self.due.scene)
            fighter.renown = replace(fighter.renown, due=(*others, self.due))


class SceneFound(SceneCalled):
    """In a room, whose `foes` were left alone."""

    foes: tuple[str, ...] = ()
    notable: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        super().apply(campaign)
        for fighter in self.fighters(campaign):
            fighter.bestiary = joined(fighter.bestiary, self.foes)

    def tell(self) -> str:
        did = "stopped at the threshold" if self.foes else "touched nothing"
        return f"{self.who} {did}, leaving “{self.due.scene}” to be decided."


class SceneDropped(PartyEvent):
    """It was due, and can no longer be played."""

    scene: str

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            if dues := fighter.renown.due:
                fighter.renown = replace(
                    fighter.renown, due=tuple(due for due in dues if due.scene != self.scene)
                )


class SceneOffered(Happening):
    """`foes` are those that its choices name."""

    offer: Offer
    turn: int
    foes: tuple[str, ...] = ()

    def apply(self, campaign: State) -> None:
        world, scene = campaign.world, campaign.world.adventure.scenes[self.offer.scene]
        SceneDropped(self.offer.names, scene.name).apply(campaign)
        for fighter in (world.fighters[name] for name in self.offer.names):
            fighter.offer, fighter.bestiary = self.offer, joined(fighter.bestiary, self.foes)
            world.annals.kept(fighter.player).seen[scene.name] = self.turn
        if scene.unique or scene.audience == "everyone":
            world.annals.offered[scene.name] = self.turn

    def tell(self) -> str:
        return f"“{self.offer.scene}” was put to {listed(list(self.offer.names))}."


class SceneLapsed(PartyEvent):
    scene: str
    notable: ClassVar[bool] = True
    opens: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.offer = None

    def tell(self) -> str:
        return f"“{self.scene}” came to nothing, having been overtaken by events."


class ChoiceMade(SceneLapsed):
    """`votes` are for and against. `arms` and `paid` are what it cost them all together."""

    label: str
    how: How
    wanted: str = ""
    votes: tuple[int, int] = (0, 0)
    days: int = 0
    arms: int = 0
    paid: Goods = Goods()

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.offer = None
            if self.days:
                fighter.busy, fighter.busy_with = fighter.busy + self.days, self.scene

    def tell(self) -> str:
        who, (ayes, noes) = self.names[0] if len(self.names) == 1 else "the party", self.votes
        contested = f"{ayes} of {ayes + noes} votes carried" if ayes > noes else "a split vote went to"
        vote = contested if noes else f"{who} chose"
        made = {
            "chosen": f"{vote} “{self.label}”",
            "silent": f"no answer came, so it was “{self.label}”",
            "unable": f"{who} lacked the means for “{self.wanted}”, so it was “{self.label}”",
            "excused": f"the vote was for “{self.wanted}”, but at such odds {who} kept to “{self.label}”",
        }[self.how]
        costs = [plural(self.arms, "arm")] * bool(self.arms) + [plural(self.days, "day")] * bool(self.days)
        costs += [str(self.paid)] * bool(self.paid)
        return f"{self.scene}: {made}{f', at a cost of {listed(costs)}' if costs else ''}."


class ChoiceHeardOf(FighterEvent):
    """What his companions learn of a scene of his own."""

    scene: str
    label: str

    def tell(self) -> str:
        return f"{self.name} had a matter to settle, {self.scene}, and went with “{self.label}”."


class ArmsGiven(ArmsSevered):
    """His share of a choice's cost, which `ChoiceMade` has told."""

    in_story: ClassVar[bool] = False


class ChoiceTried(OddityTried):
    notable: ClassVar[bool] = True


class SceneEnded(PartyEvent):
    """A scene's outcome, or an assault's. `war` and `fronts` are what they won for Law all together."""

    text: Told
    title: str = ""
    war: int = 0
    fronts: tuple[tuple[str, int], ...] = ()
    passed: bool | None = None
    """None where nothing was rolled or fought."""
    notable: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        annals, total = campaign.world.annals, self.war + sum(points for _, points in self.fronts)
        if annals.war:
            holds = dict(annals.war.holds)
            for place, points in self.fronts:
                holds[place] += points
            annals.war = replace(annals.war, lead=annals.war.lead + total, holds=holds)
            for fighter in self.fighters(campaign):
                annals.kept(fighter.player).points += total // len(self.names)

    @property
    def gains(self) -> str:
        return ", ".join(f"{to} {points:+}" for to, points in (("Law", self.war), *self.fronts) if points)

    def tell(self) -> str:
        told = [sentence(say(self.text))] * bool(self.text) + [f"({self.gains})"] * bool(self.gains)
        return " ".join(told)

    def headline(self) -> tuple[int, str] | None:
        return (50, self.title) if self.title else None


class DayWorked(PartyEvent):
    """One of the days that a choice cost. `ChoiceMade` has told how many."""

    def apply(self, campaign: State) -> None:
        for fighter in self.fighters(campaign):
            fighter.busy = max(0, fighter.busy - 1)
            fighter.busy_with = fighter.busy_with if fighter.busy else ""


class FlagsChanged(PartyEvent):
    sets: tuple[str, ...] = ()
    clears: tuple[str, ...] = ()
    declares: tuple[str, ...] = ()
    builds: str = ""

    def apply(self, campaign: State) -> None:
        def changed(flags: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
            return joined(tuple(flag for flag in flags if flag not in self.clears), more)

        annals, built = campaign.world.annals, (self.builds,) * bool(self.builds)
        annals.flags, annals.hall = changed(annals.flags, self.declares + built), changed(annals.hall, built)
        for fighter in self.fighters(campaign):
            fighter.renown = replace(fighter.renown, flags=changed(fighter.renown.flags, self.sets))


class Honoured(FighterEvent):
    """A named sword is bound to him, as starting gear is. Unless it is a `gift`, he held it already."""

    title: str = ""
    scar: str = ""
    sword: NamedSword | None = None
    gift: bool = False
    notable: ClassVar[bool] = True
    straight_after = ("legacy",)

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        renown = fighter.renown
        fighter.renown = replace(
            renown,
            titles=joined(renown.titles, (self.title,) * bool(self.title)),
            scars=joined(renown.scars, (self.scar,) * bool(self.scar)),
            swords=(*renown.swords, self.sword) if self.sword else renown.swords,
        )
        if self.sword:
            tag, blade = self.sword.tag, Goods(swords=(self.sword.tag,))
            fighter.goods += blade if self.gift else Goods()
            if self.gift or fighter.kit.swords.count(tag) < sum(s.tag == tag for s in fighter.renown.swords):
                fighter.kit += blade

    def tell(self) -> str:
        gains = [f"earned the title “{self.title}”"] * bool(self.title)
        gains += [f"was left with {self.scar}"] * bool(self.scar)
        if sword := self.sword:
            kind = f"the {sword.tag} sword"
            gains.append(f"took up {kind} {sword.name}" if self.gift else f"named {kind} {sword.name}")
        return f"{self.name} {listed(gains)}."


class DeedRecorded(Happening):
    """For this player's epilogue."""

    player: str
    deed: Deed

    def apply(self, campaign: State) -> None:
        campaign.world.annals.kept(self.player).deeds += (self.deed,)


class NewsMade(Happening):
    """For the next gazette, which prints one piece `about` each thing."""

    about: str
    text: Told


class PricesMoved(Happening):
    """With no `markup`, the cause has passed."""

    cause: str
    markup: Markup | None = None

    def apply(self, campaign: State) -> None:
        adventure = campaign.world.adventure
        markups = {cause: markup for cause, markup in adventure.markups.items() if cause != self.cause}
        markups |= {self.cause: self.markup} if self.markup else {}
        campaign.world.content = replace(adventure, markups=markups)


class FoesSpared(Happening):
    """The foes of this scene's room are left for the rivals. With no `turn`, they are past that."""

    scene: str
    turn: int = 0

    def apply(self, campaign: State) -> None:
        spared = campaign.world.annals.spared
        if self.turn:
            spared.setdefault(self.scene, self.turn)
        else:
            del spared[self.scene]
