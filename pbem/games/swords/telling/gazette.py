"""The war as everyone is told it."""

from functools import lru_cache
from typing import Any

from pbem.engine.story import Block, Bullets, Facts, Prose, Section
from pbem.engine.text import listed
from pbem.games.swords.annals import MARGIN, Edition, War
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.seasons import Season
from pbem.games.swords.phrases import say
from pbem.games.swords.same import Same
from pbem.games.swords.view import View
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
        weeks += f", and {lead_text(war.lead)}. "
        weeks += f"A lead of {war.margin:,} at the end wins ({MARGIN} for each player)"
    clock = f"{worded(adventure, war, _clock(war, season))} {weeks}.".strip()
    return [Prose(clock, "The war"), Bullets([_front(adventure, war, season, place) for place in war.holds])]


def lead_text(lead: int) -> str:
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
