"""A fighter as he stands: his sheet as JSON, and all that his player plans with."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pbem.engine.story import Block, Bullets, Facts, Grid, Prose, Section
from pbem.engine.text import listed, plural
from pbem.games.swords.centerra.telling import pack_sections, pack_standing_orders
from pbem.games.swords.combat.chances import foe_numbers
from pbem.games.swords.content.schema import Foe, Tag, Town
from pbem.games.swords.events.belongings import GoodsBought, GoodsPassed, GoodsRuled, TreasureFound, share_of
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.events.journeys import FoeStudied, PlacesLearnt, RumourHeard, Travelled
from pbem.games.swords.events.lives import FighterRolled
from pbem.games.swords.goods import Goods, counted, so_many
from pbem.games.swords.orders.tag import starting_tags
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.market import ARM, price_of, wares_of
from pbem.games.swords.rules.roads import known_ways, nearest_town
from pbem.games.swords.rules.rolling import armour_of
from pbem.games.swords.same import Same
from pbem.games.swords.state import NEVER, Fighter, World
from pbem.games.swords.telling.gazette import war_sections
from pbem.games.swords.telling.maps import explored_maps
from pbem.games.swords.telling.rumours import current_rumours, leads
from pbem.games.swords.telling.seen import Seen
from pbem.games.swords.telling.service import renown_rows
from pbem.games.swords.view import View

_LATEST_FOES = 6
_LATEST_RUMOURS = 4


def sheet_json(world: World, name: str) -> dict[str, Any]:
    fighter = world.fighters.get(name)
    if fighter is None:
        grave = world.graves[name]
        arms = {"swd": grave.swd, "max_swd": grave.max_swd, "arms_bought": grave.arms_bought}
        return arms | {"gold": 0, "tags": [], "place": str(grave.spot), "fate": say(grave.fate)}
    return {
        "swd": fighter.swd,
        "max_swd": fighter.max_swd,
        "arms_bought": fighter.arms_bought,
        "gold": fighter.goods.gold,
        "tags": list(fighter.swords),
        "place": str(fighter.spot),
        "armour": armour_of(world.adventure, fighter),
        "tags_due": fighter.tags_due,
        "potions": fighter.goods.potions,
        "torches": fighter.goods.torches,
        "things": list(fighter.goods.things),
        "hirelings": [hireling.name for hireling in fighter.hirelings],
        "party": list(fighter.company),
        "standing": standing_orders(fighter),
    }


def standing_orders(fighter: Fighter) -> list[str]:
    habits = fighter.habits
    return [
        f"STANCE {habits.stance}",
        f"RETREAT AT {'NEVER' if fighter.retreat_at == NEVER else fighter.retreat_at}",
        f"DRINK AT {'NEVER' if fighter.drink_at == NEVER else fighter.drink_at}",
        f"TACTICS {habits.tactics}",
        f"TARGET {habits.target or 'any'}",
        f"IGNITE {habits.ignite}",
        *[f"WIELD {', '.join(habits.wield)}"] * bool(habits.wield),
        f"FOLLOW {habits.follow or 'none'}",
    ]


def describe(view: View) -> list[Section]:
    if view.living is None:
        return [Section(view.name, [Prose(f"{view.name} {say(view.grave.fate)}.")])] if view.grave else []
    fighter = view.living
    return [
        *explored_maps(view),
        Section(fighter.name, _sheet(view, fighter, fighter.goods)),
        *_habits(view),
        *war_sections(view),
        _places(view),
        *_rumours(current_rumours(view)),
        *_foes(view, "Foes lately met", fighter.bestiary),
        *_markets(view),
    ]


def report_sheet(view: View, seen: Seen, foes_left: Sequence[str]) -> list[Section]:
    """Of all that `describe` has, what these events made new or useful."""
    fighter, is_new = view.fighter, FighterRolled in seen
    gains = [each.goods for each in seen.of(GoodsBought)] + [each.goods for each in seen.of(GoodsPassed)]
    gains += [ruled.given for ruled in seen.of(GoodsRuled)]
    gained = sum(gains, share_of(view.name, seen.of(TreasureFound)))
    met = [each.foes[0].foe for each in seen.of(FoesMet) if view.name in each.new_to]
    met += [study.foe for study in seen.of(FoeStudied)]
    has_come_to_town = Travelled in seen and fighter.spot.at in view.adventure.towns
    heard = {rumour.text for rumour in seen.of(RumourHeard)}
    return [
        *explored_maps(view, seen.events),
        Section(fighter.name, _sheet(view, fighter, fighter.goods if is_new else gained)),
        *_habits(view),
        *([_places(view)] if is_new or PlacesLearnt in seen or has_come_to_town else ()),
        *_rumours([text for text in leads(view) if text not in heard]),
        *_foes(view, "Foes to know", [*dict.fromkeys([*met, *foes_left])]),
        *(_markets(view) if is_new or has_come_to_town else ()),
        Section("", [Prose("Reply STATUS for all the places, prices, rumours and foes that you know.")]),
    ]


def _habits(view: View) -> list[Section]:
    orders = standing_orders(view.fighter) + pack_standing_orders(view)
    return [Section("Standing orders", [Prose("; ".join(orders))]), *pack_sections(view)]


def _places(view: View) -> Section:
    ways = known_ways(view.adventure, view.fighter).items()
    rows = [(place, f"{plural(way.days, 'day')} away" if way.days else "here") for place, way in ways]
    return Section("Known places", [Facts(rows)])


def _rumours(rumours: Sequence[str]) -> list[Section]:
    return [Section("Rumours", [Bullets(rumours[-_LATEST_RUMOURS:])])] if rumours else []


def _foes(view: View, title: str, foes: Sequence[str]) -> list[Section]:
    rows = [(foe, _numbers(Same(view.adventure.foes[foe]))) for foe in foes[-_LATEST_FOES:]]
    return [Section(title, [Facts(rows)])] if rows else []


@lru_cache(maxsize=256)
def _numbers(foe: Same[Foe]) -> str:
    """They are the same in every report that names the foe."""
    return foe_numbers(foe.value)


def _markets(view: View) -> list[Section]:
    adventure, ways = view.adventure, known_ways(view.adventure, view.fighter)
    names = dict.fromkeys((nearest_town(adventure, ways), nearest_town(adventure, ways, selling="arm")))
    return [
        Section(f"Prices in {name}", _prices(view, view.fighter, town))
        for name in names
        if (town := adventure.towns.get(name)) and (wares_of(town) or town.hirelings)
    ]


def _sheet(view: View, fighter: Fighter, explained: Goods) -> list[Block]:
    """With a note on each sword and thing of his that is among the `explained`."""
    adventure, goods = view.adventure, fighter.goods
    things = [(so_many(name, count), name) for name, count in Counter(goods.things).items()]
    noted = {
        name for name in explained.things if (thing := adventure.things[name]).description or thing.price
    }
    rows = {
        "Arms (SWD)": f"{fighter.swd} of {fighter.max_swd}",
        "Armour": str(armour_of(adventure, fighter)),
        "Tagged swords": ", ".join(counted(fighter.wielded)),
        "Stowed": ", ".join(counted(fighter.swords[fighter.swd :])),
        "Gold": f"{goods.gold:,} (next arm: {price_of(adventure, fighter, ARM):,})",
        "Pack": f"{plural(goods.potions, 'potion')}, {plural(goods.torches, 'torch', 'torches')}",
        "Things": ", ".join(label for label, name in things if name not in noted),
        **renown_rows(view),
        "Place": str(fighter.spot),
        "Party": listed(list(fighter.company)),
        "Hirelings": listed([f"{hired.name} ({hired.wage} gold a turn)" for hired in fighter.hirelings]),
    }
    blocks: list[Block] = [Facts([(label, value) for label, value in rows.items() if value])]
    held = [tag for tag in dict.fromkeys(goods.swords) if tag in explained.swords]
    tags = starting_tags(adventure) if fighter.tags_due else held
    notes = [f"{tag}: {_tag_effect(adventure.tags[tag])}" for tag in tags]
    for label, name in (each for each in things if each[1] in noted):
        thing = adventure.things[name]
        worth = f"Sells for {thing.price // 2:,}{' each' * (label != name)}." if thing.price else ""
        notes.append(" ".join(filter(None, (f"{label}:", thing.description, worth))))
    return blocks + [Bullets(notes)] * bool(notes)


def _prices(view: View, fighter: Fighter, town: Town) -> list[Block]:
    rows = [(ware.counted(1)[2:], f"{price_of(view.adventure, fighter, ware):,}") for ware in wares_of(town)]
    rows += [(f"{each.name}, {each.fights_as}", f"{each.wage:,} a turn") for each in town.hirelings]
    blocks: list[Block] = [Grid(("BUY or HIRE", "Gold"), rows)]
    if fighter.spot.at == town.name:
        notes = [f"{each.name}: {each.description}" for each in town.hirelings if each.description]
        blocks += [Bullets(notes)] * bool(notes)
    return blocks


def _tag_effect(tag: Tag) -> str:
    """Its description, or else its numbers."""
    numbers = {"armour": tag.armour, "to attack": tag.attack, "on tests": tag.test, "on saves": tag.save}
    effects = [f"{value:+} {what}" for what, value in (numbers | {"to climb": tag.climb}).items() if value]
    effects += [f"d{tag.damage_die} damage"] * (tag.damage_die != 6) + ["gives light"] * tag.light
    effects += [f"burns for {tag.burn}"] * bool(tag.burn)
    return tag.description or ", ".join(effects) or "for the referee to judge"
