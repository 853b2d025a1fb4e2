"""Seasons beginning and ending, the gazette, and what the dead leave."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from pbem.engine.causes import run_before
from pbem.engine.events import Event
from pbem.engine.text import listed
from pbem.games.swords.annals import Deed, Edition, Past, Tomb, War
from pbem.games.swords.content.scenes import NamedSword
from pbem.games.swords.content.seasons import Verdict
from pbem.games.swords.events.bases import Happening, State, joined
from pbem.games.swords.events.scenes import Honoured


class WarChanged(Happening):
    """Everyone knows the way to an open front."""

    war: War

    def apply(self, campaign: State) -> None:
        world = campaign.world
        world.annals.war = self.war
        for place in self.war.holds:
            adventure = world.adventure
            if not adventure.place(place).known:
                kind = "towns" if place in adventure.towns else "dungeons"
                places = getattr(adventure, kind) | {place: replace(adventure.place(place), known=True)}
                world.content = replace(adventure, **{kind: places})

    def tell_of_dice(self, act: Sequence[Event], dice: Sequence[int]) -> str:
        war = self.war
        if war.threats:
            return f"The enemy's blows for the coming week were aimed at {listed(list(war.threats))}."
        return f"{war.title} began, against {war.enemy}, with fronts at {listed(list(war.fronts))}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        """The rivals' rolls are made before `WeekTallied`, so none of them can be in this run."""
        return run_before(act, place, "war")


class SeasonEnded(Happening):
    past: Past
    flags: tuple[str, ...]

    def apply(self, campaign: State) -> None:
        annals = campaign.world.annals
        annals.war, annals.past = None, (*annals.past, self.past)
        annals.flags = joined(annals.flags, self.flags)
        for legend in annals.legends.values():
            legend.points, legend.severed, legend.deeds = 0, 0, ()

    def tell(self) -> str:
        return f"{self.past.title} was {self.past.outcome}."


class EpilogueWritten(Happening):
    """One player's season. `place` is among so many `players`."""

    title: str
    outcome: Verdict
    lead: int
    heading: str
    points: int
    place: int
    players: int
    severed: int
    deeds: tuple[Deed, ...] = ()
    in_story: ClassVar[bool] = False

    def headline(self) -> tuple[int, str] | None:
        return 90, self.heading


class GazettePrinted(Happening):
    edition: Edition | None = None

    def apply(self, campaign: State) -> None:
        campaign.world.annals.edition = self.edition


class WeekTallied(Happening):
    """`severed` and `points` are by player, and add to his season's."""

    severed: dict[str, int]
    points: dict[str, int]
    records: dict[str, int]
    slain: tuple[str, ...] = ()

    def apply(self, campaign: State) -> None:
        annals = campaign.world.annals
        annals.records, annals.slain = annals.records | self.records, annals.slain + self.slain
        annals.superseded = {}
        for player, arms in self.severed.items():
            annals.kept(player).severed += arms
        for player, points in self.points.items():
            annals.kept(player).points += points


class Buried(Happening):
    name: str
    player: str
    tomb: Tomb
    epitaph: str = ""
    heirloom: NamedSword | None = None
    notable: ClassVar[bool] = True
    opens: ClassVar[bool] = True

    def apply(self, campaign: State) -> None:
        annals = campaign.world.annals
        annals.tombs[self.name] = self.tomb
        annals.kept(self.player).forebear, annals.kept(self.player).heirloom = self.name, self.heirloom

    def tell(self) -> str:
        tomb = self.tomb
        told = [f"The stone over {self.name} reads: “{self.epitaph}”"] * bool(self.epitaph)
        told += [f"The {tomb.foe} that did it is now known as {tomb.killer}."] * bool(tomb.killer)
        told += [f"In the grave went {tomb.goods}."] * bool(tomb.goods)
        told += [f"The sword {self.heirloom.name} is kept for an heir."] if self.heirloom else []
        return " ".join(told)

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return run_before(act, place, "legacy")


class TombClosed(Happening):
    name: str

    def apply(self, campaign: State) -> None:
        del campaign.world.annals.tombs[self.name]


class Inherited(Honoured):
    forebear: str = ""

    def apply(self, campaign: State) -> None:
        super().apply(campaign)
        campaign.world.annals.kept(self.fighter(campaign).player).heirloom = None

    def tell(self) -> str:
        assert self.sword
        return f"{self.name} inherited {self.sword.name}, the {self.sword.tag} sword of {self.forebear}."
