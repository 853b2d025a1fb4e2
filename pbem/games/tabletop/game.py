from collections.abc import Mapping, Sequence
from typing import Any

from pbem.engine.company import COMPANIONS
from pbem.engine.events import Act, Event
from pbem.engine.game import Orders
from pbem.engine.meanings import Meanings, always
from pbem.engine.state import Campaign
from pbem.engine.story import Facts, Prose, Section, Story, Suggestion
from pbem.engine.table import Table
from pbem.engine.text import listed
from pbem.games.refereed.game import RefereedGame
from pbem.games.refereed.rulings import SHEET_RULINGS
from pbem.games.refereed.sheets import NumberChanged, played_by, spoken
from pbem.games.tabletop.casting import FIELD
from pbem.games.tabletop.form import key_for
from pbem.games.tabletop.orders import rulings
from pbem.games.tabletop.orders.create import CREATION, Create
from pbem.games.tabletop.orders.keeping import SLOTS, Add, Adjust, Drop, Set
from pbem.games.tabletop.orders.roll import CallTest, Roll
from pbem.games.tabletop.reading import read_sheet_file
from pbem.games.tabletop.state import (
    Character,
    CharacterWritten,
    EntryChanged,
    FieldChanged,
    FormLoaded,
    TurnSummedUp,
    View,
    World,
)

_PREMISE = (
    "The referee runs the game and tells the story. pbem keeps your character sheet and rolls the dice."
)
_OWN_RULINGS = (*rulings.EDITING, CallTest)
_OWN_VERBS = {each.verb for each in _OWN_RULINGS}
_SCENES = [
    ["I creep up to the door and listen.", "ROLL 1d6 FOR listening"],
    ["I put my shoulder to the door.", "ROLL 1d20+str vs 12 FOR the door", "ADD 2 torches"],
    [
        "I hold the stairs while the others run.",
        "ROLL 1d20+str FOR my attack",
        "ROLL 1d8 FOR damage",
        "ADJUST hp -2",
    ],
    ["I bind my wounds and search the room.", "ADJUST hp +1", "ADD a brass key"],
]


class Tabletop(RefereedGame[World, View]):
    name = "tabletop"
    title = "Tabletop"
    rules_version = 1
    world_type = World
    events = (FormLoaded, CharacterWritten, NumberChanged, FieldChanged, EntryChanged, TurnSummedUp)
    orders = (Create, Roll, Set, Adjust, Add, Drop)
    rulings = (*_OWN_RULINGS, *(each for each in SHEET_RULINGS if each.verb not in _OWN_VERBS))
    purposes = {CREATION: "The dice that the sheet gives for a new character's field."}  # noqa: RUF012
    dice_meanings = Meanings(1, {CREATION: always("It rolled {total} for {actor}'s {target}.")})
    vocabulary = SLOTS
    settings = COMPANIONS
    library = "pbem.games.tabletop.library"
    default_adventure = "bare"
    tracked = "health"
    free_form = True

    def new_world(self) -> World:
        return World()

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: World) -> Act:
        return read_sheet_file(text, source, world)

    def resolve(self, table: Table[World], orders: Mapping[str, Orders]) -> None:
        for player in orders:
            sheet = table.world.sheets[played_by(table, player)]
            table.emit(TurnSummedUp(sheet.name, sheet.state_of_health()), player)

    def view(self, campaign: Campaign[World], player: str) -> View:
        sheet = campaign.world.sheets.get(campaign.seats[player].character)
        return View(sheet, campaign.living(player) is not None, campaign.world.form)

    def title_in(self, world: World) -> str:
        return world.form.title or self.title

    def premise(self, view: View) -> str:
        return " ".join(
            filter(None, (view.form.title and f"The game is {view.form.title}.", view.form.premise, _PREMISE))
        )

    def story(self, view: View, events: Sequence[Event]) -> Story:
        lead = [event.summary() for event in events if isinstance(event, TurnSummedUp)]
        decisions = [] if view.alive else [f"Make a character, as in {Create.example}."]
        return self.chronicle(view, events, decisions, lead)

    def describe(self, view: View) -> list[Section]:
        return [Section(view.sheet.name, [*_facts(view.sheet), *_advice(view)])] if view.sheet else []

    def suggest(self, view: View) -> list[Suggestion]:
        return [Suggestion("Look around", ["DO look around"])]

    def overview(self, campaign: Campaign[World]) -> list[Section]:
        return [Section(name, _facts(campaign.world.sheets[name])) for name in campaign.living_names()]

    def demo_orders(self, name: str, seat: int, report: Mapping[str, Any]) -> Sequence[str]:
        if not (report["character"] and report["character"]["alive"]):
            return [f"CREATE {name} WITH str {seat % 3 + 1}, hp {seat % 4 + 8}/{seat % 4 + 8}"]
        story, *orders = _SCENES[(seat + report["turn"]) % len(_SCENES)]
        return [f"DO {story}", *orders]


def _facts(sheet: Character) -> list[Facts]:
    """A label stands beside the name that rolls use, where the two differ."""
    rows = []
    for key, each in sorted(sheet.fields.items(), key=lambda field: field[1].kind == "list"):
        label = f"{each.label} ({key})" if each.label and key_for(each.label) != key else each.label
        rows.append(
            (
                label or (key.upper() if len(key) <= 3 else spoken(key).capitalize()),
                sheet.shown(key) or "none",
            )
        )
    return [Facts(rows)] if rows else []


def _advice(view: View) -> list[Prose]:
    """How to roll and how to keep the sheet, in this sheet's own terms."""
    if not view.alive:
        return []
    sheet, form = view.living(), view.form
    number = sheet.health if sheet.health in sheet.numbers else next(iter(sheet.numbers), "")
    ways = [f"SET {number} 5", f"{number} -3"] * bool(number) + ["ADD 3 torches", "DROP a torch"] * bool(
        sheet.lists
    )
    own = " SET also makes any field that you like: SET hp 8/8, str 14, class elf." * form.own_fields
    rolls = [f"{spoken(key)} ({dice.replace(FIELD, 'a field')})" for key, dice in form.rolls.items()]
    named = f" These have names: {listed(rolls)}." if rolls else ""
    return [
        Prose(
            f"Write lines such as {listed(ways, 'or')}.{own}" if ways else own.strip(), "To keep your sheet"
        ),
        Prose(
            f"Write a line such as ROLL 2d6+1 FOR haggling, and the result comes straight back.{named}",
            "To roll",
        ),
    ][not (ways or own) :]
