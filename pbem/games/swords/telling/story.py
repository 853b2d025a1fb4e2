"""One player's turn: what happened in short, what needs deciding, and then the days."""

from collections.abc import Sequence
from typing import Any

from pbem.engine.events import Event
from pbem.engine.story import Section, Story
from pbem.engine.text import listed, plural
from pbem.games.swords.centerra.telling import pack_decisions
from pbem.games.swords.events.arms import ArmBought, DayEnded
from pbem.games.swords.events.bases import Happening
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.dungeon import DelveBegan, RoomEntered, room_label
from pbem.games.swords.events.fights import FightEnded
from pbem.games.swords.events.journeys import NOTHING_TO_DO, Rested
from pbem.games.swords.events.lives import FighterGone, FighterRolled, OrderSkipped
from pbem.games.swords.goods import Goods
from pbem.games.swords.orders.tag import starting_tags, usual_tags
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.market import ARM, price_of
from pbem.games.swords.state import Fighter, bands_text
from pbem.games.swords.telling.days import tell_days
from pbem.games.swords.telling.knowledge import known_json
from pbem.games.swords.telling.ledger import ledger_json, ledger_sections
from pbem.games.swords.telling.suggestions import known_lairs
from pbem.games.swords.view import View


def story(view: View, events: Sequence[Event]) -> Story:
    happenings = [event for event in events if isinstance(event, Happening)]
    days = [event for event in happenings if type(event) is DayEnded and event.name == view.name]
    paragraphs = tell_days(view, happenings)
    sections = [Section("The days" if days else "So far", paragraphs)] if paragraphs else []
    sections += ledger_sections(days, events, view.living.max_swd if view.living else 0)
    data: dict[str, Any] = {"days": ledger_json(days)}
    if view.living is None:
        summary = [f"{view.name} {say(view.grave.fate)}."] if view.grave else ["You have no fighter yet."]
        return Story(
            summary, ["Send CREATE and a name for a new fighter, who starts at once."], sections, data
        )
    fighter, data["known"] = view.living, known_json(view)
    summary = [*_deeds(view, happenings, days), _standing(view, fighter)]
    return Story(summary, _decisions(view, fighter, happenings), sections, data)


def _deeds(view: View, events: Sequence[Happening], days: Sequence[DayEnded]) -> list[str]:
    if not days:
        return []
    name, found = view.name, Goods()
    dungeons, rooms, won, fled, fallen, bought = {}, 0, 0, 0, [], 0
    for event in events:
        if type(event) is RoomEntered:
            rooms += name in event.new_to
        elif type(event) is FightEnded:
            won += event.result in ("slain", "fled")
            fled += event.result == "withdrew"
        elif type(event) is TreasureFound and name in event.names:
            found += event.shares[event.names.index(name)]
        elif type(event) is DelveBegan:
            dungeons[event.dungeon] = True
        elif type(event) is FighterGone:
            fallen.append(event.tell())
        elif type(event) is ArmBought:
            bought += event.name == name
    lost, regrown = sum(row.severed for row in days), sum(row.regrown for row in days)
    deeds = {
        f"delved in {listed(list(dungeons))}": dungeons,
        f"saw {plural(rooms, 'new room')}": rooms,
        f"won {plural(won, 'fight')}": won,
        f"ran from {plural(fled, 'fight')}": fled,
        f"lost {plural(lost, 'arm')}": lost,
        f"regrew {regrown if lost else plural(regrown, 'arm')}": regrown,
        f"bought {plural(bought, 'new arm')}": bought,
    }
    told = listed([deed for deed, done in deeds.items() if done])
    quiet = "took to the road" if any(row.activity == "travel" for row in days) else "had a quiet time"
    return [f"{name} {told or quiet}.", *[f"The haul was {found}."] * bool(found), *fallen]


def _standing(view: View, fighter: Fighter) -> str:
    spot = fighter.spot
    where = (
        f"on {spot}"
        if spot.toward
        else f"in {spot}"
        if spot.place in view.adventure.towns
        else f"camped at {spot}"
    )
    arms = f"all {fighter.swd}" if fighter.swd == fighter.max_swd else f"{fighter.swd} of {fighter.max_swd}"
    return f"{fighter.name} is {where}, with {arms} arms and {fighter.goods.gold:,} gold."


def _decisions(view: View, fighter: Fighter, events: Sequence[Happening]) -> list[str]:
    adventure, decisions = view.adventure, []
    if fighter.tags_due:
        choice = listed(starting_tags(adventure), "or")
        decisions.append(
            f"Choose {plural(fighter.tags_due, 'tag')} with TAG, from {choice}. "
            f"Otherwise you get {listed(list(usual_tags(adventure, fighter)))}."
        )
    decisions += [event.tell() for event in events if type(event) is OrderSkipped][:3]
    if (price := price_of(adventure, fighter, ARM)) <= fighter.goods.gold:
        decisions.append(f"You can afford another arm, at {price:,} gold.")
    decisions += pack_decisions(view)
    if fighter.habits.follow:
        return decisions
    for room, note in [lair for lair in known_lairs(view)[:2] if lair[1].seen >= view.day - view.days]:
        mood = "you may pass, but any treasure is guarded" if note.peaceful else "the way is barred"
        holds = f"{room_label(room.name, room.number)} holds {bands_text(adventure, note.foes)}"
        decisions.append(f"{holds}; {mood}. Try ODDS, ATTACK or TALK.")
    if sum(type(event) is Rested and event.why == NOTHING_TO_DO for event in events) > 1:
        decisions.append(
            "The rooms that you dare are picked clean for now. ENTER a deeper one, or find company."
        )
    # Between turns he may have mailed a plan, which the game has not been given yet.
    if not fighter.plan and any(type(event) in (DayEnded, FighterRolled) for event in events):
        in_town = fighter.spot.at in adventure.towns
        decisions.append(
            f"You have no plan. Without orders you will {'rest' if in_town else 'go to town and rest'}."
        )
    return decisions
