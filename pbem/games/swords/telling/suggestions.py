"""Good next orders, for one-tap links."""

from collections.abc import Sequence
from itertools import islice

from pbem.engine.story import Suggestion
from pbem.games.swords.centerra.telling import pack_suggestions
from pbem.games.swords.combat.judging import judge
from pbem.games.swords.content.schema import Room
from pbem.games.swords.events.dungeon import room_name
from pbem.games.swords.orders.tag import usual_tags
from pbem.games.swords.rules.lore import unheard
from pbem.games.swords.rules.market import ARM, POTION, RUMOUR, loot_of, price_of, wares_of
from pbem.games.swords.rules.roads import home_of, known_ways
from pbem.games.swords.state import Note, bands_text
from pbem.games.swords.telling.perils import is_too_deep, open_dungeons, warning
from pbem.games.swords.telling.service import war_suggestions
from pbem.games.swords.view import View

MOST_SUGGESTIONS = 6


def suggest(view: View) -> list[Suggestion]:
    """Whatever would delve is left out if it cannot, and says so if it is likely to kill."""
    suggestions, dungeons = [], open_dungeons(view)
    perils: dict[str, str] = {}
    for idea in _ideas(view, dungeons):
        if not any(order.startswith("EXPLORE") for order in idea.orders):
            suggestions.append(idea)
            continue
        places = [order.removeprefix("GO ") for order in idea.orders if order.startswith("GO ")]
        goals = [place for place in places if place in view.adventure.dungeons] or dungeons
        if goals and goals[0] in dungeons:
            if goals[0] not in perils:
                perils[goals[0]] = warning(view, goals[0], alone=bool(view.fighter.habits.follow))
            peril = perils[goals[0]]
            suggestions.append(Suggestion(f"{idea.label} ({peril})", idea.orders) if peril else idea)
    return suggestions[:MOST_SUGGESTIONS] or [Suggestion("Rest", ["REST"])]


def _ideas(view: View, dungeons: Sequence[str]) -> list[Suggestion]:
    fighter, adventure = view.fighter, view.adventure
    ways = known_ways(adventure, fighter)
    town = home_of(adventure, fighter)
    wanted, shopping = _shopping(view, town) if town else ("", [])
    to_town = [f"GO {town}"] if town and fighter.spot.at != town else []
    if fighter.habits.follow:
        ideas = [Suggestion(f"{wanted} when next in town", shopping)] if shopping else []
        if (leader := fighter.habits.follow) in view.roster:
            ideas.append(Suggestion(f"Stay with {leader}", [f"FOLLOW {leader}"]))
        return [
            *ideas,
            *war_suggestions(view),
            *pack_suggestions(view),
            _striking_out(view, to_town, dungeons),
        ]
    ideas = [Suggestion("Explore all turn", ["EXPLORE"])]
    if fighter.tags_due and (tags := ", ".join(usual_tags(adventure, fighter))):
        ideas.insert(0, Suggestion("Take the usual tags and explore", [f"TAG {tags}", "EXPLORE"]))
    if shopping:
        ideas.insert(0, Suggestion(f"{wanted}, then explore", [*to_town, *shopping, "EXPLORE"]))
    if fighter.swd < fighter.max_swd:
        regrow = Suggestion("Regrow in safety, then explore", [*to_town, "REST UNTIL WHOLE", "EXPLORE"])
        ideas.insert(0 if 2 * fighter.swd <= fighter.max_swd else len(ideas), regrow)
    ideas += war_suggestions(view) + pack_suggestions(view) + _about_foes(view)
    if not fighter.company:
        others = (name for name in view.roster if name != view.name)
        ideas += [
            Suggestion(f"Join {name}: company is safer", [f"FOLLOW {name}"]) for name in islice(others, 1)
        ]
    unvisited = [place for place in ways if place in adventure.dungeons and not fighter.survey(place).rooms]
    if fighter.last_dungeon:
        ideas += [Suggestion(f"Try {place}", [f"GO {place}", "EXPLORE"]) for place in unvisited[:1]]
    if town and not fighter.plan:
        loop = ["EXPLORE 5", f"GO {town}", "SELL LOOT", "BUY 1 arm", "REST UNTIL WHOLE", "REPEAT"]
        ideas.append(Suggestion("Keep going without me", loop))
    return ideas


def _striking_out(view: View, to_town: list[str], dungeons: Sequence[str]) -> Suggestion:
    """Whole, and to a dungeon that is not too deep for one. If he knows of none, only as far as town."""
    fighter = view.fighter
    fitting = next((name for name in dungeons if not is_too_deep(view, name, alone=True)), "")
    if not fitting:
        return Suggestion("Leave the party, and rest in town", ["FOLLOW none", *to_town, "REST"])
    mending = [*to_town, "REST UNTIL WHOLE"] * (fighter.swd < fighter.max_swd)
    # EXPLORE finds its own way to the dungeon that he is used to.
    going = [f"GO {fitting}"] * (fitting != dungeons[0])
    return Suggestion("Strike out alone", ["FOLLOW none", *mending, *going, "EXPLORE"])


def known_lairs(view: View) -> list[tuple[Room, Note]]:
    """Rooms where he left foes in the dungeon that he was last at, the latest first."""
    name = view.fighter.last_dungeon
    notes = view.fighter.survey(name).rooms.items()
    lairs = [(view.adventure.dungeons[name].rooms[number], note) for number, note in notes if note.foes]
    return sorted(lairs, key=lambda lair: -lair[1].seen)


def named_lairs(view: View) -> list[tuple[Room, Note]]:
    """Those whose foes live and can be named. A party may have left before it had a good look."""
    known = set(view.foes) - set(view.annals.slain)
    return [lair for lair in known_lairs(view) if all(band.foe in known for band in lair[1].foes)]


def _about_foes(view: View) -> list[Suggestion]:
    """Those that bar the way. The harmless are mentioned once, when they are found."""
    for room, note in [lair for lair in named_lairs(view) if not lair[1].peaceful][:1]:
        band, foes = note.foes[0], bands_text(view.adventure, note.foes)
        if judge(view.adventure, [view.fighter], note.foes).good:
            where = room_name(room.name, room.number)
            return [Suggestion(f"Attack {foes} in {where}", [f"ATTACK {band.foe}", "EXPLORE"])]
        return [Suggestion(f"Ask the odds against {foes}", [f"ODDS {min(band.count, 20)} {band.foe}"])]
    return []


def _shopping(view: View, name: str) -> tuple[str, list[str]]:
    """What is worth a visit to a town, in words and in orders."""
    fighter, adventure, town = view.fighter, view.adventure, view.adventure.towns[name]
    loot = loot_of(adventure, fighter)
    gold = fighter.goods.gold + sum(adventure.things[thing].price // 2 for thing in loot)
    wishes = {
        ARM: True,
        POTION: not fighter.goods.potions,
        RUMOUR: fighter.spot.at == name and gold > 100 and bool(unheard(fighter, town.rumours)),
    }
    bought, orders, wares = [], ["SELL LOOT"] * bool(loot), wares_of(town)
    for ware, wished in wishes.items():
        if wished and ware in wares and (price := price_of(adventure, fighter, ware)) <= gold:
            gold -= price
            bought.append(f"{'an' if ware == ARM else 'a'} {ware.kind}")
            orders.append(f"BUY {ware.counted(1)}")
    return f"Buy {' and '.join(bought)}" if bought else "Sell your loot", orders
