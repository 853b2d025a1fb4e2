"""The war as everyone is told it, and a player's own part in it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from pbem.engine.events import Event
from pbem.engine.phrases import Phrase
from pbem.engine.story import Block, Bullets, Facts, Prose, Section, Suggestion
from pbem.engine.text import listed, plural
from pbem.games.swords.annals import MARGIN, Deed, Edition, War
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.seasons import Season
from pbem.games.swords.delving.exploring import daring, entrance_depth
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.company import DeputyLed, PartyIdled
from pbem.games.swords.events.lives import FighterRolled
from pbem.games.swords.events.war import EpilogueWritten
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.roads import known_ways
from pbem.games.swords.same import Same
from pbem.games.swords.view import View
from pbem.games.swords.war.assaults import REPULSE, assault_day, is_assaulted
from pbem.games.swords.war.conditions import by_danger
from pbem.games.swords.war.seasons import worded


def gazette(view: View) -> list[Block]:
    """It reads only what is public, so that it is the same for every reader."""
    annals = view.annals
    if annals.edition is None:
        return []
    return list(_gazette(Same(view.adventure), Same(annals.edition), Same(annals.war), view.turn))


@lru_cache(maxsize=1)
def _gazette(
    adventure: Same[Adventure], latest: Same[Edition], war: Same[War | None], turn: int
) -> list[Block]:
    """Worded once for all of a turn's reports."""
    edition = latest.value
    blocks: list[Block] = [Prose(text, lead) for lead, text in edition.leads]
    blocks += _state_of_war(adventure.value, war.value, turn) if war.value else []
    items = [say(item).strip() for item in edition.items]
    if edition.standings:
        items.append(f"Most done for Law: {listed([f'{name} ({n:,})' for name, n in edition.standings])}.")
    return blocks + [Bullets(items)] * bool(items)


def _state_of_war(adventure: Adventure, war: War, turn: int) -> list[Block]:
    season = adventure.seasons[war.season]
    weeks = f"Week {war.week(turn)} of {season.weeks} is next"
    if war.heads:
        weeks += (
            f", and {_lead(war.lead)}. A lead of {war.margin:,} at the end wins ({MARGIN} for each player)"
        )
    clock = f"{worded(adventure, war, _clock(war, season))} {weeks}.".strip()
    return [Prose(clock, "The war"), Bullets([_front(adventure, war, season, place) for place in war.holds])]


def _lead(lead: int) -> str:
    return f"{'Law' if lead > 0 else 'Chaos'} leads by {abs(lead):,}" if lead else "it is level"


def _clock(war: War, season: Season) -> str:
    """The middle line is a draw, and each of the others is as wide."""
    stages, reach = len(season.clock), len(season.clock) * war.margin
    return season.clock[max(0, min(stages - 1, (war.lead + reach) * stages // (2 * reach)))] if stages else ""


def _front(adventure: Adventure, war: War, season: Season, place: str) -> str:
    front, hold, threat = season.front(place), war.holds[place], war.threats.get(place, 0)
    stake = f" ({worded(adventure, war, front.stake).rstrip('.')})" if front.stake else ""
    if place in war.chaos:
        told = f"Chaos holds {place}{stake}{f', so {front.dearer}s are dear' if front.dearer else ''}."
        return f"{told} It would take {1 - hold:,} to free it." if war.heads else told
    told = f"Law holds {place}{stake}{(f' by {hold:,}' if hold else ' by a thread') * bool(war.heads)}."
    if threat > hold:
        return f"{told} It is under attack, and falls unless it gains {threat - hold:,}."
    return f"{told} It is under attack, and will lose {threat:,}." if threat else told


def premise(view: View) -> str:
    """For an invitation: the season that is on, or else the one that will be."""
    adventure, war = view.adventure, view.annals.war
    first = next((each for each in adventure.seasons.values() if not each.again), None)
    war = war or (War(first.name, "", first.enemies[0], 0, ()) if first and not view.annals.past else None)
    told = worded(adventure, war, adventure.seasons[war.season].premise) if war else ""
    return " ".join(filter(None, (adventure.description, told)))


def preface(view: View, events: Sequence[Event]) -> list[Section]:
    """A season's epilogue, or for a newcomer what is at stake."""
    sections = [_epilogue(event) for event in events if type(event) is EpilogueWritten]
    war = view.annals.war
    # A report repeats a creation, whose own mail has told this.
    if war and FighterRolled in map(type, events) and not any(event.day > events[0].day for event in events):
        told = worded(view.adventure, war, view.adventure.seasons[war.season].premise)
        how = (
            "Whatever a choice wins for Law or for a front adds to Law's lead, and so does spending "
            "most of a week at a front. Each front that Chaos holds takes from the lead every week."
        )
        sections.append(Section(f"At stake: {war.title}", [Prose(told), Prose(how)]))
    return sections


def war_summary(view: View, events: Sequence[Event]) -> list[str]:
    """What belongs above the buttons: a season's end, or a front that has changed hands."""
    war, edition = view.annals.war, view.annals.edition
    for event in events:
        if type(event) is EpilogueWritten:
            then = f" Now begins {war.title}." if war else ""
            return [f"{event.title} is {event.outcome}: at the end, {_lead(event.lead)}.{then}"]
    if not (edition and DayEnded in map(type, events)):
        return []
    turns = (item for item in edition.items if isinstance(item, Phrase) and item.key in ("fell", "freed"))
    return [say(replace(item, facts=item.facts | {"text": ""})).strip() for item in turns]


def _epilogue(event: EpilogueWritten) -> Section:
    did = f"won {event.points:,} for Law" if event.points >= 0 else f"cost Law {-event.points:,}"
    rank = f", which puts you at number {event.place} of {event.players}" * (event.players > 1)
    summed = (
        f"{event.title} was {event.outcome}. You gave it {plural(event.severed, 'arm')}, and {did}{rank}."
    )
    deeds = " ".join(_lives(event.deeds)) or "No song mentions you, which has its advantages."
    return Section("Your epilogue", [Prose(summed), Prose(deeds)])


def _lives(deeds: Sequence[Deed]) -> Iterator[str]:
    """A sentence for each fighter."""
    for name, own in groupby(deeds, lambda deed: deed.name):
        *most, last = (say(deed.did) for deed in own)
        yield f"{name} {'; '.join([*most, f'and {last}']) if most else last}."


def war_json(view: View) -> dict[str, Any]:
    """A report's `week` is the one that it tells of. Its `war` is how things stand for the next."""
    edition, war = view.annals.edition, view.annals.war
    if not (edition and edition.title):
        return {}
    keys: dict[str, Any] = {"season": {"name": edition.title, "week": edition.week, "weeks": edition.weeks}}
    if war:
        fronts = [
            {
                "place": at,
                "hold": hold,
                "threat": war.threats.get(at, 0),
                "held": "chaos" if at in war.chaos else "law",
            }
            for at, hold in war.holds.items()
        ]
        keys["war"] = {"lead": war.lead, "margin": war.margin, "fronts": fronts}
    return keys


def war_sections(view: View) -> list[Section]:
    """For STATUS."""
    war, annals = view.annals.war, view.annals
    sections = [Section(war.title, _state_of_war(view.adventure, war, view.turn))] if war else []
    rows = [("The hall has", listed(list(annals.hall)))] * bool(annals.hall)
    rows += [(past.title, past.outcome) for past in annals.past[-4:]]
    rows += [(f"Price of {m.ware}s", f"{m.percent:+}% ({why})") for why, m in view.adventure.markups.items()]
    return sections + [Section("The country", [Facts(rows)])] * bool(rows)


def renown_rows(view: View) -> dict[str, str]:
    """For the sheet. An empty value is not printed."""
    fighter = view.fighter
    return {
        "Titles": "; ".join(fighter.renown.titles),
        "Scars": "; ".join(fighter.renown.scars),
        "Named swords": ", ".join(f"{sword.name} ({sword.tag})" for sword in fighter.named_swords),
        "Role": fighter.habits.role * (fighter.habits.role != "none"),
        "Battle cry": fighter.habits.cry,
    }


def war_decisions(view: View, events: Sequence[Event]) -> list[str]:
    fighter, decisions = view.fighter, []
    if fighter.busy:
        decisions.append(
            f"“{fighter.busy_with}” will take {plural(fighter.busy, 'more day')} before your plan goes on."
        )
    if is_assaulted(view.adventure, view.annals.war, place := fighter.spot.at, view.days):
        decisions.append(
            f"On day {assault_day(view.day, view.days)} the enemy assaults the camp at {place}, with as many "
            f"as you could just face when whole. It can kill, and beating it is worth {REPULSE} each. "
            "Be whole by then, or be elsewhere."
        )
    for event in events:
        if type(event) is PartyIdled and fighter.habits.follow == event.leader:
            decisions.append(
                f"{event.leader} gave no plan, so the party only rested. "
                f"Send one, such as EXPLORE, and you will lead if {event.leader} does not."
            )
        elif type(event) is DeputyLed and view.name == event.leader:
            decisions.append(
                f"You gave no plan, so {event.deputy} led your party. Send one, and you lead again."
            )
    return decisions


def war_suggestions(view: View) -> list[Suggestion]:
    """A leader is offered the front in most danger that he can reach in time, and a follower a role."""
    fighter, war, adventure = view.fighter, view.annals.war, view.adventure
    if war is None:
        return []
    if fighter.habits.follow:
        role = "scout" if fighter.max_swd <= 10 else "rearguard"
        label = {
            "scout": "Be the scout: you meet the traps",
            "rearguard": "Be the rearguard: you cover a retreat",
        }
        return [Suggestion(label[role], [f"ROLE {role}"])] * (fighter.habits.role == "none")
    ways = known_ways(adventure, fighter)
    for place in by_danger(war):
        in_danger = place in war.chaos or war.threats.get(place, 0) > war.holds[place]
        if in_danger and place in ways and 2 * ways[place].days <= view.days:
            if place in adventure.towns:
                return [
                    Suggestion(f"Stand guard at {place} and regrow (Law +1 each)", [f"GO {place}", "REST"])
                ]
            if entrance_depth(adventure, place) < daring([fighter] * max(1, len(fighter.company) - 1)):
                return [
                    Suggestion(
                        f"Take the war to {place} (risky: expect an assault)", [f"GO {place}", "EXPLORE"]
                    )
                ]
    return []
