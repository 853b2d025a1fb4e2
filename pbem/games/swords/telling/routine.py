"""Routine, folded into a line: a stay at one dungeon, or errands above ground."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pbem.engine.phrases import Told, phrase
from pbem.engine.text import listed, plural
from pbem.games.swords.events.arms import ArmBought, ArmsSevered
from pbem.games.swords.events.bases import Happening, sentence
from pbem.games.swords.events.belongings import GoodsBought, GoodsSold, TreasureFound, share_of
from pbem.games.swords.events.company import HirelingTaken
from pbem.games.swords.events.dungeon import (
    DelveBegan,
    DelveEnded,
    RoomEntered,
    RoomSearched,
    WayTried,
    room_label,
)
from pbem.games.swords.events.fights import FoesLeftAlone, FoesMet
from pbem.games.swords.events.journeys import Rested, Travelled
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say
from pbem.games.swords.telling.episodes import Episode
from pbem.games.swords.telling.voice import some, spelt
from pbem.games.swords.view import View

DAYS_WORK = frozenset((DelveBegan, Rested, Travelled))
ERRANDS = frozenset((Rested, Travelled, GoodsBought, GoodsSold, ArmBought, HirelingTaken))
_DETOURS = (phrase("for-torches"), phrase("for-a-bath"))
_PLAIN_REASONS = ("", phrase("regrow-for-delve"), phrase("regrow-for-fight"), phrase("too-battered"))
_MOST_NAMED = 3


@dataclass
class Stretch:
    """Days at one `dungeon`, with the camps and detours among them, or else days above ground."""

    dungeon: str
    episodes: list[Episode] = field(default_factory=list)


def stretches(week: Sequence[Episode]) -> list[Stretch]:
    days = [list(day) for _, day in groupby(week, lambda episode: episode.first.day)]
    places = [next((e.first.dungeon for e in day if type(e.first) is DelveBegan), "") for day in days]
    for n in range(1, len(days)):
        if not places[n] and _is_by_the_way(days[n], leaving=False):
            places[n] = places[n - 1]
    for n in reversed(range(len(days) - 1)):
        if not places[n] and _is_by_the_way(days[n], leaving=True):
            places[n] = places[n + 1]
    found: list[Stretch] = []
    for place, day in zip(places, days, strict=True):
        if not found or found[-1].dungeon != place:
            found.append(Stretch(place))
        found[-1].episodes += day
    return found


def is_upkeep(event: Happening) -> bool:
    """Torches, which a delve buys for itself."""
    return (
        type(event) is GoodsBought and bool(event.price) and event.goods == Goods(torches=event.goods.torches)
    )


def _is_by_the_way(day: Sequence[Episode], *, leaving: bool) -> bool:
    """Whether a day belongs with the delve before it, or, if the party may be `leaving`, with the next."""
    for event in (episode.first for episode in day):
        if type(event) is Rested:
            if getattr(event.where, "key", "") != "in-camp":
                return False
        elif type(event) is Travelled:
            if not (event.why in _DETOURS or (leaving and not event.why)):
                return False
        elif type(event) in ERRANDS and not is_upkeep(event):
            return False
    return True


def tell_stay(view: View, stretch: Stretch, *, skipping: Sequence[Episode] = ()) -> str:
    """`Three days in Gloveworks (The Tannery): two fights, with skeletons; no wounds; 310 gold.`

    Its totals leave out the episodes that it is `skipping`, which were no part of the delving.
    """
    own = [episode for episode in stretch.episodes if episode not in skipping]
    events = [episode.first for episode in own]
    new = [room_label(e.title, e.room) for e in events if type(e) is RoomEntered and view.name in e.new_to]
    searched = [*map(type, events)].count(RoomSearched)
    rooms = f"{plural(searched, 'room')} searched" * bool(searched)
    if new:
        rooms = plural(len(new), "new room") if new[2:] else f"a first look at {listed(new)}"
    unhurt = not any(episode.wounds for episode in stretch.episodes)
    found = share_of(
        view.name, [e for each in own for e in (each.first, *each.rest) if type(e) is TreasureFound]
    )
    clauses = [rooms, *_meetings(view, own), _wounds(view, own) or "no wounds" * unhurt, *_hindrances(events)]
    share = " as your share" * any(type(e) is DelveBegan and len(e.names) > 1 for e in events)
    clauses.append(f"{found}{share}" if found else "nothing to show for it")
    return sentence(f"{_time_spent(view, stretch.dungeon, events)}: {'; '.join(filter(None, clauses))}")


def _time_spent(view: View, name: str, events: Sequence[Happening]) -> str:
    dungeon = view.adventure.dungeons[name]
    visited = {
        dungeon.rooms[e.room].level for e in events if type(e) is RoomEntered or type(e) is RoomSearched
    }
    names = [dungeon.levels[level - 1].name for level in sorted(visited)]
    levels = f"as deep as {names[-1]}" if names[2:] else listed(names)
    kinds = [*map(type, events)]
    spent = [f"{some(kinds.count(DelveBegan), 'day')} in {name}{f' ({levels})' * bool(levels)}"]
    if rests := kinds.count(Rested):
        reasons = [say(e.why) for e in events if type(e) is Rested and e.why not in _PLAIN_REASONS]
        spent.append(" ".join([f"{spelt(rests)} in camp", *reasons[:1]]))
    if walks := [event for event in events if type(event) is Travelled]:
        errands = {f"{e.to.toward or e.to.place} {say(e.why)}": None for e in walks if e.why and e.to.at}
        passed = [*dict.fromkeys(walk.to.at for walk in walks if walk.to.at not in ("", name))]
        road = f"on the road{f' by way of {listed(passed)}' * bool(passed)}"
        if detour := next((walk.why for walk in walks if walk.why), None):
            road = f"on a detour to {[*errands][-1]}" if errands else f"on a detour {say(detour)}"
        spent.append(f"{spelt(len(walks))} {road}")
    return listed(spent)


def _meetings(view: View, own: Sequence[Episode]) -> list[str]:
    fights = []
    barriers: dict[str, int] = {}
    for episode in own:
        if type(met := episode.first) is FoesMet:
            if episode.end:
                fights.append(episode)
            elif not met.wandering and any(
                type(e) is FoesLeftAlone and e.why != "passed" for e in episode.rest
            ):
                barriers |= {band.foe: max(band.count, barriers.get(band.foe, 0)) for band in met.foes}
    told = []
    if fights:
        fought, fled = _foes(fights), _foes([f for f in fights if f.end and f.end.result == "withdrew"])
        told.append(f"{some(len(fights), 'fight')} with {_kinds(view, fought)}")
        if fled:
            told[0] += (
                ", ending in retreat" if fled == fought else f", and a retreat from {_kinds(view, fled)}"
            )
    return [*told, f"the way barred by {_kinds(view, barriers)}"] if barriers else told


def _foes(meetings: Sequence[Episode]) -> dict[str, int]:
    """How many of each kind were met."""
    foes: dict[str, int] = {}
    for meeting in meetings:
        for band in meeting.first.foes if type(meeting.first) is FoesMet else ():
            foes[band.foe] = foes.get(band.foe, 0) + band.count
    return foes


def _kinds(view: View, foes: Mapping[str, int]) -> str:
    kinds, most_first = view.adventure.foes, sorted(foes, key=foes.__getitem__, reverse=True)
    named = [kinds[foe].plural if foes[foe] > 1 else say(phrase("one-foe", foe=foe)) for foe in most_first]
    return _few(named, "others")


def _few(names: list[str], others: str) -> str:
    return listed(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], others])


def _wounds(view: View, own: Sequence[Episode]) -> str:
    wounds = [wound for episode in own for wound in episode.wounds]
    if mine := [wound for wound in wounds if wound.name == view.name]:
        causes = [*dict.fromkeys(_cause(view, e, w) for e in own for w in e.wounds if w.name == view.name)]
        return f"{plural(sum(wound.arms for wound in mine), 'arm')} lost to {_few(causes, 'the rest')}"
    return f"wounds only for {_few([*dict.fromkeys(w.name for w in wounds)], 'others')}" * bool(wounds)


def _cause(view: View, episode: Episode, wound: ArmsSevered) -> str:
    """A blow is logged as one foe's, which may be any of a band."""
    for band in episode.first.foes if type(episode.first) is FoesMet else ():
        if band.count > 1 and wound.cause == phrase("one-foe", foe=band.foe):
            return view.adventure.foes[band.foe].plural
    return say(wound.cause)


def _hindrances(events: Sequence[Happening]) -> list[str]:
    tries = [event for event in events if type(event) is WayTried]
    blocked = {way.to for way in tries} - {way.to for way in tries if way.passed}
    dark = any(type(event) is DelveEnded and event.why == "light" for event in events)
    shut = [f"no getting through to room {_few([*map(str, sorted(blocked))], 'more')}"]
    return shut * bool(blocked) + ["cut short for want of light"] * dark


def tell_errands(view: View, errands: Sequence[Episode]) -> str:
    """`You walked to Hilt, bought 1 potion for 50 gold and rested three days.`"""
    deeds: list[str] = []
    here = ""
    buyers = {
        e.first.name: e.first for e in errands if type(e.first) is ArmBought and e.first.name != view.name
    }
    own = [
        each.first
        for each in errands
        if not each.is_meeting and getattr(each.first, "name", "") not in buyers
    ]
    # A fight on the way does not part one day's walk or rest from the next.
    foes = _foes([episode for episode in errands if episode.end])
    for _, run in groupby(own, _errand_kind):
        events = list(run)
        match last := events[-1]:
            case Travelled():
                deeds.append(_walk([event for event in events if type(event) is Travelled]))
                here = last.to.at
            case Rested():
                where = f" {say(last.where)}" * (last.where != phrase("in-town", place=here))
                why = f" {say(last.why)}" if last.why else ""
                deeds.append(f"rested {some(len(events), 'day')}{where}{why}")
            case GoodsBought() | GoodsSold():
                trades = [event for event in events if isinstance(event, GoodsBought | GoodsSold)]
                goods, price = sum((e.goods for e in trades), Goods()), sum(e.price for e in trades)
                deeds.append(f"{'sold' if type(last) is GoodsSold else 'bought'} {goods} for {price:,} gold")
            case HirelingTaken():
                deeds.append(f"hired {listed([e.hireling.name for e in events if type(e) is HirelingTaken])}")
            case ArmBought():
                price = sum(event.price for event in events if type(event) is ArmBought)
                arms = f"{some(len(events), 'arm')}, making" if events[1:] else "arm number"
                deeds.append(f"paid the arm-wright {price:,} gold for {arms} {last.max_swd}")
    if foes:
        toll = sum(episode.lost.get(view.name, 0) for episode in errands)
        deeds.append(f"fought {_kinds(view, foes)}" + f" at a cost of {plural(toll, 'arm')}" * bool(toll))
    others = listed([f"{name} up to {bought.max_swd}" for name, bought in buyers.items()])
    return " ".join(
        [f"You {listed(deeds)}."] * bool(deeds) + [f"The arm-wright brought {others} arms."] * bool(others)
    )


def _errand_kind(event: Happening) -> tuple[type, Told, Told]:
    return type(event), getattr(event, "where", ""), getattr(event, "why", "")


def _walk(days: Sequence[Travelled]) -> str:
    to, why = days[-1].to, days[-1].why
    passed = [*dict.fromkeys(day.to.at for day in days[:-1] if day.to.at not in ("", to.at))]
    went = f"took the road toward {to.toward}" if to.toward else f"walked to {to.place}"
    return went + f" by way of {listed(passed)}" * bool(passed) + f" {say(why)}" * bool(why)
