"""A player's own part in the war: his stakes, his epilogue, his renown, and what he might do next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from pbem.engine.phrases import Phrase
from pbem.engine.story import Prose, Section, Suggestion
from pbem.engine.text import plural
from pbem.games.swords.annals import Deed
from pbem.games.swords.delving.exploring import daring, entrance_depth
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.company import DeputyLed, PartyIdled
from pbem.games.swords.events.lives import FighterRolled
from pbem.games.swords.events.war import EpilogueWritten
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.roads import known_ways
from pbem.games.swords.telling.gazette import lead_text
from pbem.games.swords.telling.seen import Seen
from pbem.games.swords.view import View
from pbem.games.swords.war.assaults import REPULSE, assault_day, is_assaulted
from pbem.games.swords.war.conditions import by_danger
from pbem.games.swords.war.seasons import worded


def preface(view: View, seen: Seen) -> list[Section]:
    """A season's epilogue, or for a newcomer what is at stake."""
    sections = [_epilogue(event) for event in seen.of(EpilogueWritten)]
    war = view.annals.war
    # A report repeats a creation, whose own mail has told this.
    if war and FighterRolled in seen and not any(event.day > seen.events[0].day for event in seen.events):
        told = worded(view.adventure, war, view.adventure.seasons[war.season].premise)
        how = (
            "Whatever a choice wins for Law or for a front adds to Law's lead, and so does spending "
            "most of a week at a front. Each front that Chaos holds takes from the lead every week."
        )
        sections.append(Section(f"At stake: {war.title}", [Prose(told), Prose(how)]))
    return sections


def war_summary(view: View, seen: Seen) -> list[str]:
    """What belongs above the buttons: a season's end, or a front that has changed hands."""
    war, edition = view.annals.war, view.annals.edition
    for event in seen.of(EpilogueWritten):
        then = f" Now begins {war.title}." if war else ""
        return [f"{event.title} is {event.outcome}: at the end, {lead_text(event.lead)}.{then}"]
    if not (edition and DayEnded in seen):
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


def war_decisions(view: View, seen: Seen) -> list[str]:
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
    decisions += [
        f"{idled.leader} gave no plan, so the party only rested. "
        f"Send one, such as EXPLORE, and you will lead if {idled.leader} does not."
        for idled in seen.of(PartyIdled)
        if fighter.habits.follow == idled.leader
    ]
    decisions += [
        f"You gave no plan, so {led.deputy} led your party. Send one, and you lead again."
        for led in seen.of(DeputyLed)
        if view.name == led.leader
    ]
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
