"""An Abundant and Disproportionate Number of Swords, by Luke Simonds, as a pbem game."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from pbem.engine.company import COMPANIONS
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.game import Game, Orders, Review
from pbem.engine.phrases import phrase
from pbem.engine.state import Campaign, Filed
from pbem.engine.story import Forecast, Grid, Section
from pbem.games.swords.changes import RULES_VERSION, Change
from pbem.games.swords.content.additions import amendments
from pbem.games.swords.content.checking import notes_on, stage_for
from pbem.games.swords.content.reading import Addition, read_addition, read_adventure
from pbem.games.swords.demo import demo_orders
from pbem.games.swords.events import EVENTS
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.content import AdventureLoaded, RulesChanged
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.orders.catalogue import ORDERS
from pbem.games.swords.orders.vocabulary import VOCABULARY
from pbem.games.swords.purposes import MEANINGS, PURPOSES
from pbem.games.swords.rules.keys import return_keys
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings import RULINGS
from pbem.games.swords.settings import SETTINGS
from pbem.games.swords.state import World
from pbem.games.swords.telling.additions import doors_for_the_referee, tell_addition
from pbem.games.swords.telling.choices import dilemma
from pbem.games.swords.telling.forecast import forecast
from pbem.games.swords.telling.gazette import premise
from pbem.games.swords.telling.ledger import arms_changed, check_ledger, ledger_tables
from pbem.games.swords.telling.maps import full_maps
from pbem.games.swords.telling.parties import party_sections
from pbem.games.swords.telling.sheet import describe, sheet_json
from pbem.games.swords.telling.story import story
from pbem.games.swords.telling.suggestions import suggest
from pbem.games.swords.turn.resolving import resolve
from pbem.games.swords.view import View, view_of


class Swords(Game[World, View]):
    name = "swords"
    title = "An Abundant and Disproportionate Number of Swords"
    rules_version, oldest_rules = RULES_VERSION, 1
    world_type, content_field = World, "content"
    events = EVENTS
    orders = ORDERS
    vocabulary = VOCABULARY
    dice_meanings = MEANINGS
    purposes = PURPOSES
    rulings = RULINGS
    settings = SETTINGS | COMPANIONS
    library = "pbem.games.swords.library"
    default_adventure = "war"
    tracked = "arms"
    unaudited = ("fate", "quests")

    check_report = staticmethod(check_ledger)
    demo_orders = staticmethod(demo_orders)
    dilemma = staticmethod(dilemma)
    premise = staticmethod(premise)
    suggest = staticmethod(suggest)
    describe = staticmethod(describe)
    story = staticmethod(story)
    track_changes = staticmethod(arms_changed)
    view = staticmethod(view_of)
    resolve = staticmethod(resolve)

    def new_world(self) -> World:
        return World()

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: World) -> Act:
        if world.content is None:
            return AdventureLoaded(read_adventure(text, source, library))
        adventure = _addition(text, source, library, world).adventure
        return AdventureLoaded(adventure, amendments(world.content, adventure))

    def review_content(self, text: str, source: str, library: Mapping[str, str], world: World) -> Review:
        if world.content is None:
            adventure, _, assumed = read_addition(text, source, library, stage_for(text, source, library), {})
            return Review([*doors_for_the_referee(adventure), *assumed, *notes_on(adventure.foes.values())])
        addition = _addition(text, source, library, world)
        held = world.content.foes
        notes = notes_on([foe for name, foe in addition.adventure.foes.items() if foe != held.get(name)])
        remarks = [*tell_addition(world, addition), *addition.assumed, *notes]
        return Review(remarks, changes=addition.adventure != world.content)

    def upgrade(self, table: SwordsTable) -> None:
        table.emit(
            RulesChanged(tuple(change.name for change in Change if table.campaign.gains(change))), EVERYONE
        )

    def carried_plan(self, world: World, character: str) -> Sequence[Filed]:
        return world.fighters[character].plan

    def retire(self, table: SwordsTable, character: str) -> None:
        return_keys(table, table.world.fighters[character])
        table.emit(FighterGone(character, phrase("retired")), table.world.fighters[character].player)
        super().retire(table, character)

    def sheet(self, campaign: Campaign[World], character: str) -> dict[str, Any]:
        return sheet_json(campaign.world, character)

    def world_json(self, campaign: Campaign[World]) -> dict[str, Any]:
        past = [{"name": each.title, "outcome": each.outcome} for each in campaign.world.annals.past]
        return {"seasons": past} if campaign.world.adventure.seasons else {}

    def party(self, view: View) -> Collection[str]:
        return view.living.company if view.living else ()

    def forecast(self, view: View, orders: Orders) -> Forecast:
        return forecast(self, view, orders) if view.living else Forecast()

    def printed_tables(self, report: Mapping[str, Any]) -> Sequence[Grid]:
        return ledger_tables(report)

    def overview(self, campaign: Campaign[World]) -> list[Section]:
        return [*party_sections(self, campaign), *full_maps(campaign.world)]

    def brief(self, campaign: Campaign[World], question: int) -> Sequence[str]:
        dungeons, halts = campaign.world.adventure.dungeons, campaign.world.halts
        rooms = (dungeons[each.dungeon].rooms[each.room] for each in halts if each.question == question)
        return [f"Your notes: {room.notes}" for room in rooms if room.notes]

    def track(self, event: Event) -> Iterable[tuple[str, int]]:
        return [(event.name, event.swd_end)] if type(event) is DayEnded else []


def _addition(text: str, source: str, library: Mapping[str, str], world: World) -> Addition:
    grown = {name: site.grown for name, site in world.sites.items()}
    return read_addition(text, source, library, world.adventure, grown)
