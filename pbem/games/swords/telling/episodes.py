"""A reader's events, gathered into the things that he would say had happened."""

from collections.abc import Sequence

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.games.swords.events.arms import ArmsHealed, ArmsSevered
from pbem.games.swords.events.bases import Happening
from pbem.games.swords.events.belongings import GoodsPassed, TreasureFound
from pbem.games.swords.events.dungeon import OddityMet, OddityTried, TrapSprung
from pbem.games.swords.events.fights import (
    FightBegan,
    FightEnded,
    FoesLeftAlone,
    FoesMet,
    FoeStruck,
    HirelingStruck,
    Parleyed,
    SwordKindled,
)
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.telling.seen import Seen

_OF_A_MEETING = {
    *(Parleyed, FoesLeftAlone, FightBegan, FightEnded, FoeStruck, HirelingStruck),
    *(SwordKindled, ArmsSevered, ArmsHealed, Witnessed),
}
_BLOWS = (FoeStruck, ArmsSevered, HirelingStruck, Rolled)
_OF_AN_ODDITY = (OddityTried, Witnessed, ArmsHealed, ArmsSevered, TreasureFound)
_FOLLOWING = {*_OF_AN_ODDITY, TrapSprung}
"""Outside a meeting, only these may belong with the event before."""


class Episode:
    """A meeting, a trap or an oddity with all that came of it, or else one event."""

    __slots__ = ("end", "first", "is_meeting", "notable", "order", "rest", "wounds")

    def __init__(self, first: Happening, order: str = "") -> None:
        self.first = first
        self.rest: list[Event] = []
        self.order = order
        """The order under which dice were last rolled."""
        self.is_meeting = type(first) in (FoesMet, FightBegan)
        self.end: FightEnded | None = None
        self.notable = [first] if first.notable else []
        self.wounds = [first] if type(first) is ArmsSevered else []

    def add(self, event: Happening) -> None:
        self.rest.append(event)
        if event.notable:
            self.notable.append(event)
        if type(event) is ArmsSevered:
            self.wounds.append(event)
        elif type(event) is FightEnded:
            self.end = event

    @property
    def lost(self) -> dict[str, int]:
        """Arms, by fighter."""
        lost: dict[str, int] = {}
        for wound in self.wounds:
            lost[wound.name] = lost.get(wound.name, 0) + wound.arms
        return lost

    def cost(self, share: int) -> bool:
        """Whether anyone lost his last arm, or several that were one in `share` of those that he had."""
        had: dict[str, int] = {}
        for wound in self.wounds:
            gone = had.setdefault(wound.name, wound.left + wound.arms) - wound.left
            if not wound.left or (gone > 1 and gone * share >= had[wound.name]):
                return True
        return False


def episodes(seen: Seen) -> list[Episode]:
    """What happens during a fight but is no part of it, such as a death, follows it."""
    found: list[Episode] = []
    meeting: Episode | None = None
    order = ""
    for event in _in_telling_order(seen.events) if GoodsPassed in seen else seen.events:
        if type(event) is Rolled:
            order = event.order
            if meeting and event.purpose == "attack" and not event.success:
                meeting.rest.append(event)
            continue
        if not isinstance(event, Happening):
            continue
        if meeting and (type(event) in _OF_A_MEETING or _is_prelude(meeting, event)):
            meeting.add(event)
            meeting = None if type(event) in (FoesLeftAlone, FightEnded) else meeting
            continue
        last = found[-1] if type(event) in _FOLLOWING and found and found[-1].first.day == event.day else None
        if last and _goes_on(last, event):
            last.add(event)
        elif last and type(event) is TrapSprung and _is_content(last.first):
            found[-1] = Episode(event)
            found[-1].add(last.first)
        else:
            found.append(episode := Episode(event, order))
            meeting = episode if episode.is_meeting else meeting
    return found


def _is_prelude(meeting: Episode, event: Happening) -> bool:
    """Something notable before the first blow, such as a battle cry."""
    return event.notable and not event.opens and not any(type(e) in _BLOWS for e in meeting.rest)


def _goes_on(episode: Episode, event: Happening) -> bool:
    if type(episode.first) is TrapSprung:
        return type(event) is ArmsSevered and event.cause == episode.first.trap
    return type(episode.first) is OddityMet and type(event) in _OF_AN_ODDITY


def _is_content(event: Happening) -> bool:
    return type(event) is Witnessed and isinstance(event.text, str)


def _in_telling_order(events: Sequence[Event]) -> list[Event]:
    """A death is logged after the sharing out of his pack, but is told before it."""
    ordered: list[Event] = []
    bequests: list[Event] = []
    for event in events:
        if type(event) is GoodsPassed and event.inherited:
            bequests.append(event)
        else:
            ordered.append(event)
            if bequests:
                ordered, bequests = ordered + bequests, []
    return ordered + bequests
