"""A report's title. Each thing that happened bids for it, and the weightiest wins."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from pbem.engine.phrases import Phrase, Told
from pbem.engine.text import is_proper
from pbem.games.swords.events.arms import ArmBought
from pbem.games.swords.events.bases import Happening
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.company import HirelingLost
from pbem.games.swords.events.dungeon import (
    DelveBegan,
    RoomEntered,
    RoomSearched,
    TrapSprung,
    room_name,
)
from pbem.games.swords.events.fights import FightBegan, FoesMet, FoeStruck
from pbem.games.swords.events.journeys import Rested, Travelled
from pbem.games.swords.events.lives import FighterGone, FighterRolled
from pbem.games.swords.phrases import say
from pbem.games.swords.telling.episodes import Episode
from pbem.games.swords.telling.meetings import foes_of, is_close
from pbem.games.swords.telling.memory import Memory
from pbem.games.swords.telling.voice import some
from pbem.games.swords.view import View

_Bid = tuple[int, str]
_HIGHEST: dict[type[Happening], int] = {
    FighterGone: 100,
    HirelingLost: 42,
    DelveBegan: 40,
    ArmBought: 38,
    TrapSprung: 34,
    RoomEntered: 32,
    TreasureFound: 31,
    FighterRolled: 20,
    Rested: 9,
    Travelled: 6,
}
"""The most that each kind can bid, so that those which are outbid need not be put into words."""
_RICH = 200
"""Gold for one fighter that is worth a headline."""


def headline(view: View, week: Sequence[Episode]) -> str:
    """Of equal bids, a scene's, and then the latest."""
    scenes = [bid for episode in week if (bid := episode.first.headline())]
    weight, text = max(reversed(scenes), key=lambda bid: bid[0], default=(0, ""))
    least, memory = weight + 1, cache(partial(Memory, view, week))
    for episode, at in _located(week):
        if (_highest_of(episode) if episode.is_meeting else _HIGHEST.get(type(episode.first), 0)) < least:
            continue
        event, place = episode.first, _place(at)
        if episode.is_meeting:
            bids = _of_meeting(view.name, episode, place)
        elif type(event) is Rested:
            bids = _of_rest(event, week[: week.index(episode) + 1], place)
        elif type(event) in (RoomEntered, DelveBegan, Travelled):
            bids = _of_places(view, memory, event, place)
        else:
            bids = _of_fighters(view.name, episode, place)
        for bid in bids:
            least, text = bid if bid[0] >= least else (least, text)
    return text[:1].upper() + text[1:]


def _highest_of(meeting: Episode) -> int:
    is_named = any(type(blow) is FoeStruck and is_proper(blow.foe) for blow in meeting.rest)
    return 60 if is_named or is_close(meeting) else 33


def _located(week: Sequence[Episode]) -> Iterator[tuple[Episode, Happening | None]]:
    """Each episode, with the event of that day which says where it was."""
    day, at, delve = 0, None, None
    for episode in week:
        event = episode.first
        if event.day != day:
            day, at, delve = event.day, None, None
        if type(event) in (RoomEntered, RoomSearched):
            at = event
        elif type(event) in (DelveBegan, Travelled, Rested):
            at, delve = event, event if type(event) is DelveBegan else None
        elif type(event) is FoesMet and event.wandering:
            at = delve or at
        yield episode, at


def _place(at: Happening | None) -> str:
    match at:
        case RoomEntered() | RoomSearched():
            return f" in {_article(room_name(at.title, at.room))}"
        case DelveBegan():
            return f" in {at.dungeon}"
        case Travelled():
            return f" on the road to {at.to.toward or at.to.place}"
        case Rested():
            return f" {say(at.where)}"
    return ""


def _of_rest(rest: Rested, so_far: Sequence[Episode], place: str) -> Iterator[_Bid]:
    days = [each.first.where for each in so_far if type(each.first) is Rested].count(rest.where)
    yield min(days + 2, 9), f"{some(days, 'quiet day')}{place}"


def _of_fighters(name: str, episode: Episode, place: str) -> Iterator[_Bid]:
    match event := episode.first:
        case FighterGone():
            yield (100 if event.name == name else 80), _fall(event.name, event.fate, place)
        case HirelingLost() if _killer(event.how):
            yield 42, _fall(event.hireling, event.how, place)
        case ArmBought() if event.name == name:
            yield 38, f"Arm number {event.max_swd} for {name}, at {event.price:,} gold"
        case TrapSprung() if episode.cost(3):
            yield 34, f"{event.trap} takes {some(sum(episode.lost.values()), 'arm')} off {event.name}{place}"
        case TreasureFound() if name in event.names and event.goods.gold:
            gold = event.shares[event.names.index(name)].gold
            yield min(31, 10 + 10 * gold // _RICH), f"{event.goods.gold:,} gold turns up{place}"
        case FighterRolled():
            yield 20, f"{event.name} comes to {event.place}, with {event.swd} arms and as many swords"


def _of_places(view: View, memory: Callable[[], Memory], event: Happening, place: str) -> Iterator[_Bid]:
    name = view.name
    match event:
        case DelveBegan():
            yield (
                (40, f"{name}'s first steps{place}") if name in event.new_to else (8, f"Slim pickings{place}")
            )
        case RoomEntered() if name in event.new_to:
            if event.level > 1 and memory().is_new_level(event.dungeon, event.level):
                level = view.adventure.dungeons[event.dungeon].levels[event.level - 1]
                yield 32, f"{name} goes down to {level.name}"
            yield 12, f"{name} gets as far as {_article(room_name(event.title, event.room))}"
        case Travelled():
            yield 6, f"{name}{place}" if event.to.toward else f"{name} comes to {event.to.place}"


def _of_meeting(name: str, meeting: Episode, place: str) -> Iterator[_Bid]:
    foes, met, end = say(foes_of(meeting)), meeting.first, meeting.end
    is_new = type(met) is FoesMet and name in met.new_to
    for blow in meeting.rest:
        if type(blow) is FoeStruck and blow.slain and is_proper(blow.foe) and blow.foe in foes:
            yield 60, f"{blow.foe} falls to {blow.by}{place}"
    if end is None:
        yield (26 if is_new else 9), f"{name} meets {foes}{place}"
    elif is_close(meeting):
        worst = min(meeting.wounds, key=lambda wound: wound.left)
        left = f"is down to {some(worst.left, 'arm')} against" if worst.left else "loses every arm to"
        yield (55 if worst.left < 2 and worst.name == name else 45), f"{worst.name} {left} {foes}"
    elif end.result == "withdrew":
        yield 33, f"{name} runs from {foes}{place}"
    elif end.result in ("slain", "fled"):
        assert isinstance(met, FoesMet | FightBegan)
        slayers = {blow.by for blow in meeting.rest if type(blow) is FoeStruck and blow.slain}
        toll = meeting.lost.get(name, 0)
        victor = name if len(met.names) == 1 or slayers == {name} else f"{met.names[0]}'s party"
        price = f", and is {some(toll, 'arm')} the lighter" if toll and victor == name else place
        yield (30 if is_new else 14 + min(toll, 10)), f"{victor} sees off {foes}{price}"


def _killer(fate: Told) -> str:
    cause = fate.facts.get("cause") if isinstance(fate, Phrase) else None
    return say(cause) if isinstance(cause, Phrase | str) else ""


def _fall(name: str, fate: Told, place: str) -> str:
    return f"{name} falls to {killer}{place}" if (killer := _killer(fate)) else f"{name} lays down the swords"


def _article(name: str) -> str:
    """`the Crypt`, but `Vambrace's Nook`."""
    return name if name.lower().startswith(("the ", "a ", "an ")) or "'s" in name else f"the {name}"
