from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from pbem.engine.events import Act, Event
from pbem.engine.game import Orders
from pbem.engine.settings import Setting
from pbem.engine.state import Campaign
from pbem.engine.story import Section, Story
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.games.refereed.game import RefereedGame
from pbem.games.refereed.rulings import SHEET_RULINGS
from pbem.games.refereed.sheets import SHEET_EVENTS
from pbem.games.swordhands import advice, demo, telling
from pbem.games.swordhands.blows import BlowStruck, DuelBegan, DuelEnded, LevelGained, Wounded
from pbem.games.swordhands.challenges import ChallengeAccepted, ChallengeDropped, ChallengeMade
from pbem.games.swordhands.houses import USUAL_HOUSES, HousesListed
from pbem.games.swordhands.meanings import MEANINGS
from pbem.games.swordhands.orders.accept import Accept
from pbem.games.swordhands.orders.challenge import MakeChallenge
from pbem.games.swordhands.orders.create import Create
from pbem.games.swordhands.orders.decline import Decline
from pbem.games.swordhands.orders.deed import Deed
from pbem.games.swordhands.orders.language import Language
from pbem.games.swordhands.orders.rest import Rest
from pbem.games.swordhands.orders.wield import Wield
from pbem.games.swordhands.orders.yield_at import YieldAt
from pbem.games.swordhands.roster import STOCK, RosterListed, read_lists
from pbem.games.swordhands.state import Circuit, SwordhandMade, View, ladder_of, stands
from pbem.games.swordhands.swordhand import HitDieGained
from pbem.games.swordhands.tables import ABILITIES, TOP_LEVEL
from pbem.games.swordhands.trial import CallTest, Test, Tested
from pbem.games.swordhands.turn import play_turn
from pbem.games.swordhands.visits import VisitorCame, VisitorParted, VisitorWounded

PURPOSES = {ability: f"3d6 for a new swordhand's {ability.title()}." for ability in ABILITIES} | {
    "hit-points": "A d12 for each level, to which the Stamina modifier is added.",
    "initiative": "A d20 stepped up to a d24, plus level, each round. A tie is rolled again.",
    "attack": "The action die and the deed die, plus Agility and lucky weapon, at or over the other's AC.",
    "damage": "The weapon's die, plus the deed die of the attack.",
    "critical": "The crit die, for the referee to read on the level's crit table.",
    "fumble": "The armour's fumble die, for the referee to read on the fumble table.",
    "disturbance": "A d100 at or under twice the round brings a phlogiston disturbance, and a draw.",
    "rematch": "A 4 on a d4 brings back a challenger whom the swordhand has fought before.",
    "challenger": "Which of the challengers who suit a swordhand calls him out, in the order listed.",
    "test": "A d20 and the ability's modifier, with the class's bonus for a save, at or over the DC.",
}
SETTINGS = {
    "wins_per_level": Setting(3, "Wins that bring a level; 0 leaves levels to the referee.", high=999),
    "starting_level": Setting(1, "The level of a new swordhand.", low=1, high=TOP_LEVEL),
    "strength_damage": Setting(False, "Whether the Strength modifier is added to damage."),
    "challengers": Setting(True, "Whether the campaign's listed challengers call swordhands out."),
}


class Swordhands(RefereedGame[Circuit, View]):
    name = "swordhands"
    title = "Swordhands"
    rules_version = 1
    world_type = Circuit
    events = (
        *SHEET_EVENTS,
        *(HousesListed, SwordhandMade, HitDieGained, LevelGained, Tested),
        *(ChallengeMade, ChallengeAccepted, ChallengeDropped),
        *(DuelBegan, BlowStruck, Wounded, DuelEnded),
        *(RosterListed, VisitorCame, VisitorWounded, VisitorParted),
    )
    orders = (Create, MakeChallenge, Accept, Decline, YieldAt, Deed, Wield, Rest, Language, Test)
    rulings = (*SHEET_RULINGS, CallTest)
    dice_meanings = MEANINGS
    purposes = PURPOSES
    settings = SETTINGS
    library = "pbem.games.swordhands.library"
    default_adventure = STOCK
    tracked = "hp"
    suggest = staticmethod(advice.suggestions)
    forecast = staticmethod(advice.forecast)
    demo_orders = staticmethod(demo.demo_orders)

    def new_world(self) -> Circuit:
        return Circuit({fold(house.name): house for house in USUAL_HOUSES})

    def read_content(self, text: str, source: str, library: Mapping[str, str], world: Circuit) -> Act:
        return read_lists(text, source, library, world)

    def resolve(self, table: Table[Circuit], orders: Mapping[str, Orders]) -> None:
        super().resolve(table, orders)
        play_turn(table, orders)

    def view(self, campaign: Campaign[Circuit], player: str) -> View:
        name, circuit = campaign.seats[player].character, campaign.world
        own = [each for each in circuit.challenges if name in each.pair and stands(campaign, each)]
        return View(
            circuit.sheets.get(name),
            campaign.living(player) is not None,
            ladder_of(campaign),
            sorted(own, key=circuit.is_visit),
            circuit.houses,
            campaign.days,
            int(campaign.settings["wins_per_level"]),
            circuit.visitors.get(name) if campaign.living(player) else None,
            circuit.met.get(name, {}),
            circuit.roster.keys(),
        )

    def story(self, view: View, events: Sequence[Event]) -> Story:
        began = [event for event in events if isinstance(event, DuelBegan)]
        blows = [event for event in events if isinstance(event, BlowStruck)]
        ended = [event for event in events if isinstance(event, DuelEnded)]
        duels = [(began[0], blows, ended[0])] if began else []
        lead, others = telling.parted(view, events)
        story = self.chronicle(view, others, advice.decisions(view), lead)
        data = {
            "duels": [telling.duel_json(*duel) for duel in duels],
            "challenges": msgspec.to_builtins(view.challenges),
            "visitor": telling.visitor_json(view.visitor) if view.visitor else None,
            "ladder": [rung._asdict() for rung in telling.rungs_shown(view)],
        }
        sections = [*story.sections, *(telling.duel_section(*duel) for duel in duels)]
        return replace(story, sections=sections, data=data)

    def describe(self, view: View) -> list[Section]:
        sheet = [telling.sheet_section(view, view.sheet)] if view.sheet else []
        sheet = [telling.visitor_section(view.visitor), *sheet] if view.visitor else sheet
        return [*sheet, telling.ladder_section(telling.rungs_shown(view))] if view.ladder else sheet

    def overview(self, campaign: Campaign[Circuit]) -> list[Section]:
        return [telling.ladder_section(ladder_of(campaign)), *super().overview(campaign)]
