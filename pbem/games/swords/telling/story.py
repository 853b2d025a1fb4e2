"""One player's turn: what happened in short, what needs deciding, and then the days."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from pbem.engine.events import Event
from pbem.engine.story import Section, Story
from pbem.engine.text import listed, plural
from pbem.games.swords.centerra.telling import pack_decisions
from pbem.games.swords.content.schema import Room
from pbem.games.swords.events.arms import ArmBought, DayEnded
from pbem.games.swords.events.belongings import TreasureFound, share_of
from pbem.games.swords.events.dungeon import DelveBegan, RoomEntered, room_label
from pbem.games.swords.events.fights import FightEnded, FoesMet
from pbem.games.swords.events.journeys import NOTHING_TO_DO, Rested
from pbem.games.swords.events.lives import FighterGone, FighterRolled, OrderSkipped
from pbem.games.swords.events.scenes import ChoiceMade, SceneEnded
from pbem.games.swords.orders.tag import starting_tags, usual_tags
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.market import ARM, price_of
from pbem.games.swords.state import Fighter, Note, bands_text
from pbem.games.swords.telling.days import tell_days
from pbem.games.swords.telling.episodes import Episode, episodes
from pbem.games.swords.telling.gazette import gazette, war_json
from pbem.games.swords.telling.headline import headline
from pbem.games.swords.telling.hindrances import shut_doors, waits
from pbem.games.swords.telling.knowledge import known_json
from pbem.games.swords.telling.ledger import ledger_json, ledger_sections
from pbem.games.swords.telling.perils import is_fair
from pbem.games.swords.telling.seen import Seen
from pbem.games.swords.telling.service import preface, war_decisions, war_summary
from pbem.games.swords.telling.sheet import report_sheet
from pbem.games.swords.telling.suggestions import named_lairs
from pbem.games.swords.view import View

_MOST_SKIPPED = 3
_MOST_LAIRS = 2
_QUIET = {"task": "had work to do", "travel": "took to the road"}


def story(view: View, events: Sequence[Event]) -> Story:
    seen = Seen(events)
    days = [row for row in seen.of(DayEnded) if row.name == view.name]
    to_decide = [*{event.tell(): None for event in seen.of(OrderSkipped) if view.living}][:_MOST_SKIPPED]
    week = episodes(seen)
    if to_decide:
        week = [e for e in week if not (type(e.first) is OrderSkipped and e.first.tell() in to_decide)]
    paragraphs = tell_days(view, week)
    sections = [Section("The days" if days else "So far", paragraphs)] if paragraphs else []
    sections += ledger_sections(days, seen, view.living.max_swd if view.living else 0)
    data: dict[str, Any] = {"days": ledger_json(days), **war_json(view)}
    if view.living is None:
        summary = [f"{view.name} {say(view.grave.fate)}."] if view.grave else ["You have no fighter yet."]
        summary.append("A new fighter can start at once.")
        decisions, sheet = [], []
    else:
        data["known"], lairs = known_json(view), _new_lairs(view, week)
        summary = [
            *war_summary(view, seen),
            *_answer(seen),
            *_deeds(view, seen, days),
            _standing(view, view.living),
        ]
        decisions = _decisions(view, seen, to_decide, lairs)
        sheet = report_sheet(view, seen, [band.foe for _, note in lairs for band in note.foes])
    return Story(
        summary, decisions, sections, data, headline(view, week), preface(view, seen), gazette(view), sheet
    )


def _answer(seen: Seen) -> list[str]:
    """What came of last week's choice, which the days tell in full."""
    after = dropwhile(lambda event: type(event) is not ChoiceMade, seen.events)
    made, ended = next(after, None), next((event for event in after if type(event) is SceneEnded), None)
    if not (isinstance(made, ChoiceMade) and ended):
        return []
    went = {None: "", True: ", and it came off", False: ", and it went badly"}[ended.passed]
    what = "choice" if made.how == "chosen" else "default"
    return [f"The {what} was “{made.label}”{went}{f' ({ended.gains})' * bool(ended.gains)}."]


def _deeds(view: View, seen: Seen, days: Sequence[DayEnded]) -> list[str]:
    if not days:
        return []
    name, fallen = view.name, seen.of(FighterGone)
    dungeons = [*dict.fromkeys([delve.dungeon for delve in seen.of(DelveBegan)])]
    rooms = sum([name in entry.new_to for entry in seen.of(RoomEntered)])
    results = [fight.result for fight in seen.of(FightEnded)]
    won, fled = results.count("slain") + results.count("fled"), results.count("withdrew")
    found, bought = (
        share_of(name, seen.of(TreasureFound)),
        [arm.name for arm in seen.of(ArmBought)].count(name),
    )
    lost, regrown = sum(row.severed for row in days), sum(row.regrown for row in days)
    deeds = {
        f"delved in {listed(dungeons)}": dungeons,
        f"saw {plural(rooms, 'new room')}": rooms,
        f"won {plural(won, 'fight')}": won,
        f"ran from {plural(fled, 'fight')}": fled,
        f"lost {plural(lost, 'arm')}": lost,
        f"regrew {regrown if lost else plural(regrown, 'arm')}": regrown,
        f"bought {plural(bought, 'new arm')}": bought,
    }
    told = listed([deed for deed, done in deeds.items() if done])
    activities = {row.activity for row in days}
    quiet = next((words for activity, words in _QUIET.items() if activity in activities), "had a quiet time")
    if len(fallen) > 1:
        then = f"The party lost {listed([gone.name for gone in fallen])}."
    else:
        then = fallen[0].tell() if fallen else f"The haul was {found}." * bool(found)
    return [f"{name} {told or quiet}.", *[then] * bool(then)]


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


def _new_lairs(view: View, week: Sequence[Episode]) -> list[tuple[Room, Note]]:
    """Where foes are left that he has just found or fought. The map has the others."""
    if not (lairs := [] if view.fighter.habits.follow else named_lairs(view)):
        return []
    news, at = set(), None
    for episode in week:
        event = episode.first
        if type(event) is RoomEntered:
            at = event.dungeon, event.room
            news |= {at} if view.name in event.new_to else set()
        elif type(event) is FoesMet and not event.wandering and at:
            news |= {at} if view.name in event.new_to or episode.end else set()
    lairs = [lair for lair in lairs if (view.fighter.last_dungeon, lair[0].number) in news]
    # A room with a scene is put to him as that.
    return [lair for lair in lairs if not lair[0].offers][:_MOST_LAIRS]


def _about_lair(view: View, room: Room, note: Note) -> str:
    adventure, kinds = view.adventure, [view.adventure.foes[band.foe] for band in note.foes]
    mood = "you may pass, but any treasure is guarded" if note.peaceful else "the way is barred"
    talks = any(kind.talks for kind in kinds) and not any(kind.mindless for kind in kinds)
    ways = ["ODDS", *["TALK"] * (talks and not note.peaceful), "ATTACK"]
    warning = ", though the odds are bad" * (not is_fair(view, note.foes))
    holds = f"{room_label(room.name, room.number)} holds {bands_text(adventure, note.foes)}"
    return f"{holds}; {mood}. Try {listed(ways, 'or')}{warning}."


def _decisions(
    view: View, seen: Seen, skipped: Sequence[str], lairs: Sequence[tuple[Room, Note]]
) -> list[str]:
    fighter, adventure, decisions = view.fighter, view.adventure, []
    if fighter.tags_due:
        choice = listed(starting_tags(adventure), "or")
        decisions.append(
            f"Choose {plural(fighter.tags_due, 'tag')} with TAG, from {choice}. "
            f"Otherwise you get {listed(list(usual_tags(adventure, fighter)))}."
        )
    decisions += [*waits(view), *war_decisions(view, seen), *skipped]
    if (price := price_of(adventure, fighter, ARM)) <= fighter.goods.gold:
        decisions.append(f"You can afford another arm, at {price:,} gold.")
    decisions += pack_decisions(view)
    if fighter.habits.follow:
        return decisions
    decisions += shut_doors(view, seen)
    decisions += [_about_lair(view, room, note) for room, note in lairs]
    if [day.why for day in seen.of(Rested)].count(NOTHING_TO_DO) > 1:
        decisions.append(
            "The rooms that you dare are picked clean for now. ENTER a deeper one, or find company."
        )
    # Between turns he may have mailed a plan, which the game has not been given yet.
    if not fighter.plan and (DayEnded in seen or FighterRolled in seen):
        in_town = fighter.spot.at in adventure.towns
        idling = "rest" if in_town else "go to town and rest"
        deputy = ", unless a follower leads in your place" * bool(fighter.company)
        decisions.append(f"You have no plan. Without orders you will {idling}{deputy}.")
    return decisions
