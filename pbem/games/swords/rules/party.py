"""One party on one day. It is scaffolding for the rules, and none of it is stored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from pbem.engine.dice import Modifier, Rolled
from pbem.engine.events import Event
from pbem.engine.phrases import Phrase, Told
from pbem.games.swords.content.parts import Group, Hireling
from pbem.games.swords.content.schema import Adventure, Foe, Tag
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.company import PartyFormed
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.events.lives import Marked
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Activity, Fighter, Post


class Impossible(Exception):
    """An order cannot be done. The reason finishes the sentence "... was skipped:"."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason


@dataclass(slots=True)
class Ally:
    """A hireling on his feet. His wounds mend overnight."""

    hireling: Hireling
    kind: Foe
    employer: Fighter
    hit_points: int


class Party:
    def __init__(self, table: SwordsTable, members: list[Fighter]) -> None:
        self.table, self._world = table, table.world
        self.members = members
        """The living, leader first."""
        self.names = tuple([member.name for member in members])
        self.players = tuple([member.player for member in members])
        """Who sees what happens. One whose fighter falls sees the day out."""
        self.activity: Activity | None = None
        """What the day has gone on, once it has."""
        self.shaken = False
        """It has had a retreat or a death today, which tries its hirelings."""
        self.idlers: Sequence[str] = ()
        """Those who will not lift a sword today."""
        self.fallen = 0
        """Bodies of human shape that lie where this fight is."""
        self.allies = [self.ally(hired, member) for member in members for hired in member.hirelings]
        self._woken: dict[tuple[str, str, int], int] = {}

    @property
    def adventure(self) -> Adventure:
        return self._world.adventure

    @property
    def leader(self) -> Fighter:
        return self.members[0]

    @property
    def in_town(self) -> bool:
        return self.leader.spot.at in self.adventure.towns

    @property
    def on_last_day(self) -> bool:
        return self.table.day == self.table.campaign.day + self.table.campaign.days - 1

    @property
    def wants_bath(self) -> bool:
        """A party leaves when most of it is grossed out."""
        return 2 * sum([member.marks.grossed_out for member in self.members]) > len(self.members)

    @property
    def minute(self) -> int | None:
        """How long it has been underground, if it is."""
        return None

    def posted(self, role: Post) -> list[Fighter]:
        """Those with this role. It takes company to have one."""
        return [each for each in self.members if each.habits.role == role] if self.members[1:] else []

    def wanderers(self, usual: Sequence[Group], *places: str) -> Sequence[Group]:
        """Where Chaos holds one of these places, its own foes are met as often as the usual ones."""
        if war := self._world.annals.war:
            season = self.adventure.seasons[war.season]
            if foes := [group for at in places if at in war.chaos for group in season.front(at).foes]:
                return [*usual] * len(foes) + foes * len(usual)
        return usual

    def turn_back(self) -> None:
        """End today's delve, if there is one."""

    def ally(self, hireling: Hireling, employer: Fighter) -> Ally:
        kind = self.adventure.foes[hireling.fights_as]
        return Ally(hireling, kind, employer, max(1, (kind.hit_points.least + kind.hit_points.most + 1) // 2))

    def emit(self, event: Event) -> None:
        self.table.emit(event, *self.players)

    def witness(self, text: Told) -> None:
        if text:
            self.emit(Witnessed(self.names, text))

    def mark(self, fighter: Fighter, told: Told = "", **changes: Any) -> None:
        """The party hears what is `told`, but the marks themselves are his own business."""
        self.table.emit(Marked(fighter.name, replace(fighter.marks, **changes)), fighter.player)
        self.witness(told)

    def use_up(self, fighter: Fighter, thing: str, told: Phrase) -> None:
        self.table.emit(GoodsSpent(fighter.name, Goods(things=(thing,))), fighter.player)
        self.witness(told)

    def roll(
        self,
        purpose: str,
        sides: Sequence[int],
        actor: str,
        *,
        modifiers: Sequence[Modifier] = (),
        at_most: int | None = None,
    ) -> Rolled:
        """A shared roll: from the leader's stream, and seen by all."""
        return self.table.roll(
            self.players[0],
            purpose,
            sides,
            actor=actor,
            modifiers=modifiers,
            against=at_most,
            under=True,
            seen_by=self.players,
        )

    def note_company(self) -> None:
        company = self.names if len(self.members) > 1 else ()
        if any(member.company != company for member in self.members):
            self.emit(PartyFormed(self.names))

    def drop(self, fighter: Fighter) -> None:
        """Go on without a fighter and his hirelings."""
        self.members = [member for member in self.members if member is not fighter]
        self.names = tuple([member.name for member in self.members])
        self.allies = [ally for ally in self.allies if ally.employer is not fighter]

    # A sword's light or flame. `sword` is its owner, its tag, and which of his swords with that tag it is.

    def is_awake(self, sword: tuple[str, str, int], tag: Tag) -> bool:
        return sword in self._woken and (not tag.lasts or (self.minute or 0) < self._woken[sword] + tag.lasts)

    def can_wake(self, sword: tuple[str, str, int], tag: Tag) -> bool:
        if sword not in self._woken:
            return True
        return not tag.sunlight and (self.minute or 0) >= self._woken[sword] + tag.lasts + tag.recharge

    def wake(self, sword: tuple[str, str, int]) -> None:
        self._woken[sword] = self.minute or 0


def wielded_swords(
    adventure: Adventure, fighter: Fighter, power: Literal["light", "burn"]
) -> dict[int, tuple[tuple[str, str, int], Tag]]:
    """By its place in his hands, each sword with this power, as `Party.wake` knows it, and its tag."""
    tags, name = fighter.wielded, fighter.name
    return {
        at: ((name, tag.name, tags[:at].count(tag.name)), tag)
        for at, tag in enumerate(map(adventure.tags.__getitem__, tags))
        if getattr(tag, power)
    }
