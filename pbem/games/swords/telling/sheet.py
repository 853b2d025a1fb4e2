"""A fighter as he stands: his sheet as JSON, and all that his player plans with."""

from typing import Any

from pbem.engine.story import Block, Bullets, Facts, Grid, Prose, Section
from pbem.engine.text import listed, plural
from pbem.games.swords.centerra.telling import pack_sections, pack_standing_orders
from pbem.games.swords.combat.chances import foe_numbers
from pbem.games.swords.content.schema import Tag, Town
from pbem.games.swords.goods import counted
from pbem.games.swords.orders.tag import starting_tags
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.market import ARM, price_of, wares_of
from pbem.games.swords.rules.roads import known_ways, nearest_town
from pbem.games.swords.rules.rolling import armour_of
from pbem.games.swords.state import NEVER, Fighter, World
from pbem.games.swords.telling.maps import explored_map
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
    fighter, adventure = view.living, view.adventure
    ways = known_ways(adventure, fighter)
    places = [
        (place, f"{plural(way.days, 'day')} away" if way.days else "here") for place, way in ways.items()
    ]
    sections = [
        *explored_map(view),
        Section(fighter.name, _sheet(view, fighter)),
        Section("Standing orders", [Prose("; ".join(standing_orders(fighter) + pack_standing_orders(view)))]),
        *pack_sections(view),
        Section("Known places", [Facts(places)]),
    ]
    if fighter.rumours:
        sections.append(Section("Rumours", [Bullets(fighter.rumours[-_LATEST_RUMOURS:])]))
    if foes := fighter.bestiary[-_LATEST_FOES:]:
        sections.append(
            Section("Foes lately met", [Facts([(f, foe_numbers(adventure.foes[f])) for f in foes])])
        )
    for name in dict.fromkeys((nearest_town(adventure, ways), nearest_town(adventure, ways, selling="arm"))):
        if (town := adventure.towns.get(name)) and (wares_of(town) or town.hirelings):
            sections.append(Section(f"Prices in {name}", _prices(view, fighter, town)))
    return sections


def _sheet(view: View, fighter: Fighter) -> list[Block]:
    adventure, goods = view.adventure, fighter.goods
    rows = {
        "Arms (SWD)": f"{fighter.swd} of {fighter.max_swd}",
        "Armour": str(armour_of(adventure, fighter)),
        "Tagged swords": ", ".join(counted(fighter.wielded)),
        "Stowed": ", ".join(counted(fighter.swords[fighter.swd :])),
        "Gold": f"{goods.gold:,} (next arm: {price_of(adventure, fighter, ARM):,})",
        "Pack": f"{plural(goods.potions, 'potion')}, {plural(goods.torches, 'torch', 'torches')}",
        "Place": str(fighter.spot),
        "Party": listed(list(fighter.company)),
        "Hirelings": listed([f"{hired.name} ({hired.wage} gold a turn)" for hired in fighter.hirelings]),
    }
    blocks: list[Block] = [Facts([(label, value) for label, value in rows.items() if value])]
    tags = starting_tags(adventure) if fighter.tags_due else dict.fromkeys(goods.swords)
    notes = [f"{tag}: {_tag_effect(adventure.tags[tag])}" for tag in tags]
    for label, name in zip(counted(goods.things), dict.fromkeys(goods.things), strict=True):
        thing = adventure.things[name]
        worth = f"Sells for {thing.price // 2:,}." if thing.price else ""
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
