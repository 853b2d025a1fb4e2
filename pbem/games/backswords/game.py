from collections.abc import Mapping, Sequence

from pbem.engine.company import COMPANIONS
from pbem.engine.dice import Dice
from pbem.engine.events import Act, Event
from pbem.engine.meanings import Meanings
from pbem.engine.settings import Setting
from pbem.engine.state import Campaign
from pbem.engine.story import Section, Story
from pbem.games.backswords import advice, demo
from pbem.games.backswords.lists import CLASSES, ClassesListed, ClassList, class_key
from pbem.games.backswords.orders.bene import SpendBene
from pbem.games.backswords.orders.choose import Choose, EquipmentChosen
from pbem.games.backswords.orders.create import Create, SkillLeftOut
from pbem.games.backswords.orders.improve import Improve
from pbem.games.backswords.orders.skill import ChooseSkills
from pbem.games.backswords.rulings.bene import AwardBene
from pbem.games.backswords.state import ATTRIBUTES, RogueMade, View, World
from pbem.games.backswords.trial import CallTest, Test
from pbem.games.refereed.choices import BarredClasses, barred_classes
from pbem.games.refereed.content import read_entries
from pbem.games.refereed.game import RefereedGame
from pbem.games.refereed.rulings import SHEET_RULINGS
from pbem.games.refereed.sheets import SHEET_EVENTS, scores

PURPOSES = {attribute: f"3d6 for a new character's {attribute.title()}." for attribute in ATTRIBUTES} | {
    "test": "The campaign's test dice. The referee judges the result.",
    "bene": "Dice rolled again for a Bene. The first roll stays in the log.",
}
SETTINGS = {
    "barred_classes": BarredClasses(
        "",
        "Classes that nobody may make. Barring the wise woman bars the cunning man.",
        choices=tuple(name for name in CLASSES if class_key(name) == name),
    ),
    "test_dice": Setting("1d20", "What TEST rolls.", choices=("1d20", "3d6", "2d6", "1d6", "1d100")),
    "attribute_dots": Setting(5, "The dots that a point of an attribute costs.", low=1, high=99),
    "skill_dots": Setting(3, "The dots that a new skill costs.", low=1, high=99),
}


class Backswords(RefereedGame[World, View]):
    name = "backswords"
    title = "Backswords & Bucklers"
    rules_version = 1
    world_type = World
    events = (*SHEET_EVENTS, ClassesListed, RogueMade, SkillLeftOut, EquipmentChosen)
    orders = (Create, ChooseSkills, Choose, Test, SpendBene, Improve)
    rulings = (*SHEET_RULINGS, CallTest, AwardBene)
    dice_meanings = Meanings(1, scores(ATTRIBUTES))
    purposes = PURPOSES
    settings = SETTINGS | COMPANIONS
    library = "pbem.games.backswords.library"
    default_adventure = "examples"
    tracked = "stamina"
    suggest = staticmethod(advice.suggestions)
    demo_orders = staticmethod(demo.demo_orders)

    def new_world(self) -> World:
        return World()

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: World) -> Act:
        return ClassesListed(read_entries(text, source, {"class": ClassList})["class"])

    def view(self, campaign: Campaign[World], player: str) -> View:
        settings = campaign.settings
        return View(
            campaign.world.sheets.get(campaign.seats[player].character),
            campaign.living(player) is not None,
            campaign.world.classes,
            [name for name in CLASSES if class_key(name) in barred_classes(settings)],
            Dice.parse(str(settings["test_dice"])),
            int(settings["attribute_dots"]),
            int(settings["skill_dots"]),
        )

    def story(self, view: View, events: Sequence[Event]) -> Story:
        return self.chronicle(view, events, advice.decisions(view, events))

    def describe(self, view: View) -> list[Section]:
        return [advice.sheet_section(view, view.sheet)] if view.sheet else []
