from collections.abc import Mapping, Sequence

from pbem.engine.company import COMPANIONS
from pbem.engine.events import Act, Event
from pbem.engine.settings import Setting
from pbem.engine.state import Campaign
from pbem.engine.story import Section, Story
from pbem.engine.text import fold
from pbem.games.refereed.choices import BarredClasses, barred_classes
from pbem.games.refereed.content import read_entries
from pbem.games.refereed.game import RefereedGame
from pbem.games.refereed.rulings import SHEET_RULINGS
from pbem.games.refereed.sheets import SHEET_EVENTS
from pbem.games.swarm import advice, demo
from pbem.games.swarm.lists import CLASSES, PUBLISHED_GEAR, PUBLISHED_TRAITS, Gear, ListsLoaded, Trait
from pbem.games.swarm.meanings import MEANINGS
from pbem.games.swarm.orders.create import Create
from pbem.games.swarm.orders.motive import Need, Want
from pbem.games.swarm.orders.rest import LongRestTaken, Rest
from pbem.games.swarm.orders.trait import ChooseTraits
from pbem.games.swarm.rulings.reaction import Reacted, Reaction
from pbem.games.swarm.state import HeroMade, View, World
from pbem.games.swarm.trial import CallTest, SagePointsLacking, Test, Tested

PURPOSES = {
    "test": "A d6 at or under one's own attribute, or over an opponent's or an obstacle's.",
    "confirm": "With an attribute of 6 or more, a 6 is tested again against the attribute less 5.",
    "reaction": "How strangers take to a character. A skald rolls twice and keeps the better.",
}
SETTINGS = {
    "barred_classes": BarredClasses("", "Classes that nobody may make.", choices=tuple(CLASSES)),
    "sage_traits": Setting(3, "How many traits a sage takes from the referee's list.", high=10),
}


class Swarm(RefereedGame[World, View]):
    name = "swarm"
    title = "Sword & Swarm"
    rules_version = 1
    world_type = World
    events = (*SHEET_EVENTS, ListsLoaded, HeroMade, Tested, SagePointsLacking, LongRestTaken, Reacted)
    orders = (Create, ChooseTraits, Want, Need, Test, Rest)
    rulings = (*SHEET_RULINGS, CallTest, Reaction)
    dice_meanings = MEANINGS
    purposes = PURPOSES
    settings = SETTINGS | COMPANIONS
    library = "pbem.games.swarm.library"
    default_adventure = "examples"
    tracked = "star"
    suggest = staticmethod(advice.suggestions)
    demo_orders = staticmethod(demo.demo_orders)

    def new_world(self) -> World:
        return World(
            {fold(trait.name): trait for trait in PUBLISHED_TRAITS},
            {fold(gear.name): gear for gear in PUBLISHED_GEAR},
        )

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: World) -> Act:
        entries = read_entries(text, source, {"trait": Trait, "gear": Gear})
        return ListsLoaded(entries["trait"], entries["gear"])

    def view(self, campaign: Campaign[World], player: str) -> View:
        return View(
            campaign.world.sheets.get(campaign.seats[player].character),
            campaign.living(player) is not None,
            campaign.world.traits,
            barred_classes(campaign.settings),
            int(campaign.settings["sage_traits"]),
        )

    def story(self, view: View, events: Sequence[Event]) -> Story:
        return self.chronicle(view, events, advice.still_to_choose(view))

    def describe(self, view: View) -> list[Section]:
        return [advice.sheet_section(view.sheet)] if view.sheet else []
