"""What one player may know."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from pbem.engine.errors import Refused
from pbem.engine.questions import waiting
from pbem.engine.state import Campaign, SettingValue
from pbem.games.swords.annals import Annals
from pbem.games.swords.content.schema import Adventure, Town
from pbem.games.swords.rules.roads import known_places
from pbem.games.swords.state import Fighter, Grave, Halt, World

RULEBOOK_FOES = ("kobold", "goblin", "orc", "skeleton", "wolf", "ogre")
"""Those that everyone has heard of."""


class View(Struct, frozen=True):
    """The adventure is shared, not copied, so it is read only by what the fighter has seen or heard of.

    Nothing here tells what is in a room now, or where any other fighter is.
    """

    adventure: Adventure
    name: str
    living: Fighter | None
    grave: Grave | None
    roster: Collection[str]
    """The names of all living fighters, which the news has made public."""
    day: int
    days: int
    settings: Mapping[str, SettingValue]
    turn: int
    annals: Annals
    """Shared too. Only the war, the gazette, the hall and the graves that he mourns are his to know."""
    player: str
    voters: Sequence[Fighter]
    """Those who share his scene and stand beside him, himself among them."""
    halts: Sequence[Halt] = ()
    """Those that he must still wait out in the open turn."""

    @property
    def fighter(self) -> Fighter:
        if self.living is None:
            raise Refused("You have no living fighter. Send CREATE and a name first.")
        return self.living

    @property
    def places(self) -> list[str]:
        return known_places(self.adventure, self.fighter)

    @property
    def towns(self) -> list[Town]:
        return [self.adventure.towns[place] for place in self.places if place in self.adventure.towns]

    @property
    def foes(self) -> list[str]:
        common = (name for name in RULEBOOK_FOES if name in self.adventure.foes)
        return list(dict.fromkeys((*self.fighter.bestiary, *common)))

    @property
    def tags(self) -> list[str]:
        starting = (tag.name for tag in self.adventure.tags.values() if tag.starting)
        sold = (tag for town in self.towns for tag in town.swords)
        return list(dict.fromkeys((*starting, *sold, *self.fighter.goods.swords)))

    @property
    def things(self) -> list[str]:
        sold = (ware for town in self.towns for ware in town.sells if ware in self.adventure.things)
        return list(dict.fromkeys((*sold, *self.fighter.goods.things)))

    @property
    def others(self) -> list[str]:
        return [name for name in self.roster if name != self.name]


def view_of(campaign: Campaign[World], player: str) -> View:
    world, name = campaign.world, campaign.seats[player].character
    return View(
        world.adventure,
        name,
        world.fighters.get(name),
        world.graves.get(name),
        world.fighters.keys(),
        campaign.day,
        campaign.days,
        campaign.settings,
        campaign.turn,
        world.annals,
        player,
        _voters(world, world.fighters.get(name)),
        [halt for halt in world.halts if name in halt.names and _is_awaited(campaign, halt)],
    )


def _is_awaited(campaign: Campaign[World], halt: Halt) -> bool:
    return campaign.turn <= halt.last_turn and any(each.id == halt.question for each in waiting(campaign))


def _voters(world: World, fighter: Fighter | None) -> list[Fighter]:
    if not (fighter and fighter.offer):
        return []
    living = (world.fighters[name] for name in fighter.offer.names if name in world.fighters)
    return [each for each in living if each.spot == fighter.spot and each.offer == fighter.offer]
