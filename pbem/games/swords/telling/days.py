"""A turn's events as a story, a paragraph to a day. Fights are summed up; the roll log has every blow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from pbem.engine.story import Prose
from pbem.engine.text import listed, plural
from pbem.games.swords.events.arms import ArmsHealed, ArmsSevered
from pbem.games.swords.events.bases import Happening, sentence
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.dungeon import (
    DelveBegan,
    OddityMet,
    RoomEntered,
    RoomSearched,
    TrapSprung,
    room_label,
)
from pbem.games.swords.events.fights import (
    FightBegan,
    FightEnded,
    FoesMet,
    FoeStruck,
    HirelingStruck,
    SwordKindled,
)
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.events.lives import FighterGone, FighterRolled
from pbem.games.swords.view import View

# In characters. Descriptions stop after the first; a day is cut short after its share of the second.
_COLOUR_UNTIL = 9_000
_LONGEST_STORY = 21_000
_IN_A_ROOM = (FoesMet, OddityMet, TrapSprung, TreasureFound, Witnessed)


def tell_days(view: View, events: Sequence[Happening]) -> list[Prose]:
    teller = _Teller(view)
    told = [(day, teller.day(list(group))) for day, group in groupby(events, lambda event: event.day)]
    if teller.length > _LONGEST_STORY:
        told = [(day, _cut_short(scenes, _LONGEST_STORY // len(told))) for day, scenes in told]
    paragraphs = []
    # Days that went alike, as days of rest do, are told once.
    for scenes, group in groupby(told, lambda entry: entry[1]):
        days = [day for day, _ in group]
        leads = [days_text(days[0], days[-1])] + [""] * len(scenes)
        paragraphs += [Prose(scene, lead) for scene, lead in zip(scenes, leads, strict=False)]
    return paragraphs


def _cut_short(scenes: list[str], share: int) -> list[str]:
    whole = " ".join(scenes)
    if len(whole) <= share:
        return scenes
    head, tail = whole[: share // 2].rpartition(". ")[0], whole[-share // 2 :].partition(". ")[2]
    return [f"{head}.", "Much else happened that day; the dice and the map have it.", tail]


class _Teller:
    def __init__(self, view: View) -> None:
        self._view = view
        self.length = 0

    def day(self, events: list[Happening]) -> list[str]:
        """A day's paragraphs. Each room with something to tell begins a new one."""
        scenes: list[list[str]] = [[]]
        searched: list[RoomSearched] = []
        revisited: RoomEntered | None = None
        remaining = iter(events)
        for event in remaining:
            if type(event) is RoomSearched:
                searched.append(event)
            elif type(event) is RoomEntered and not (event.deserted or self._view.name in event.new_to):
                revisited = event
            elif text := self._fight(remaining) if type(event) is FightBegan else self._tell(event):
                if searched:
                    scenes[-1].append(self._to_reader(_searches(searched)))
                wandering = type(event) is FoesMet and event.wandering
                if wandering or type(event) is RoomEntered:
                    scenes.append([])
                elif revisited and isinstance(event, _IN_A_ROOM):
                    scenes.append([f"Back in {room_label(revisited.title, revisited.room)}."])
                scenes[-1].append(self._to_reader(text))
                self.length += len(text)
                searched, revisited = [], None
        return [" ".join(scene) for scene in scenes if scene]

    def _tell(self, event: Happening) -> str:
        view, adventure = self._view, self._view.adventure
        if isinstance(event, RoomEntered) and view.name in event.new_to:
            room = adventure.dungeons[event.dungeon].rooms[event.room]
            return f"{room_label(event.title, event.room)}.{self._colour(room.description)}"
        if isinstance(event, FoesMet) and view.name in event.new_to:
            return event.tell() + self._colour(adventure.foes[event.foes[0].foe].description)
        if isinstance(event, FighterRolled):
            return event.tell() + self._colour(adventure.place(event.place).description)
        if isinstance(event, DelveBegan) and view.name in event.new_to:
            return event.tell() + self._colour(adventure.dungeons[event.dungeon].description)
        if isinstance(event, TreasureFound) and len(event.names) > 1 and view.name in event.names:
            share = event.shares[event.names.index(view.name)]
            yours = "all" if sum(map(bool, event.shares)) == 1 and share else share
            return f"{event.tell()[:-1]} ({yours} for you)."
        return event.tell() if event.in_story else ""

    def _to_reader(self, text: str) -> str:
        """A sentence that begins with the reader's own fighter is addressed to him."""
        rest = text.removeprefix(f"{self._view.name} ")
        if rest == text or not rest[:1].islower():
            return text
        return f"You were {rest[4:]}" if rest.startswith("was ") else f"You {rest}"

    def _colour(self, description: str) -> str:
        return f" {' '.join(description.split())}" if description and self.length < _COLOUR_UNTIL else ""

    def _fight(self, events: Iterator[Happening]) -> str:
        kills: Counter[str] = Counter()
        lost: Counter[str] = Counter()
        healed: Counter[str] = Counter()
        arms: dict[str, int] = {}
        opening: list[str] = []
        asides: list[str] = []
        for event in events:
            if isinstance(event, FoeStruck):
                kills["you" if event.by == self._view.name else event.by] += event.slain
            elif isinstance(event, ArmsSevered):
                lost[event.name] += event.arms
                arms[event.name] = event.left
            elif isinstance(event, ArmsHealed):
                healed[event.name] += event.arms
                arms[event.name] = event.swd
            elif isinstance(event, FightEnded):
                tolls = [_toll(name, lost[name], healed[name], left) for name, left in arms.items()]
                outcome = _outcome(event, +kills, unhurt=not lost)
                return " ".join(map(self._to_reader, [*dict.fromkeys(opening), outcome, *tolls, *asides]))
            elif isinstance(event, SwordKindled | Witnessed):
                opening.append(event.tell())
            elif event.in_story and not isinstance(event, HirelingStruck) and (text := event.tell()):
                # A death is logged after the sharing out of his pack, but is told before it.
                asides.insert(0 if isinstance(event, FighterGone) else len(asides), text)
        return ""


def _searches(searched: list[RoomSearched]) -> str:
    last = searched[-1]
    if len(searched) == 1:
        return last.tell()
    return f"{last.who} searched {len(searched)} rooms, ending in {room_label(last.title, last.room)}."


def _outcome(end: FightEnded, kills: Counter[str], *, unhurt: bool) -> str:
    rounds = "one round" if end.rounds == 1 else f"{end.rounds} rounds"
    if end.result == "slain" and len(kills) == 1:
        ((slayer, count),) = kills.items()
        slain = {1: "it", 2: "both"}.get(count, f"all {count}")
        return sentence(f"{slayer} felled {slain} in {rounds}{', without a scratch' if unhurt else ''}")
    slayers = listed([f"{name} felled {count}" for name, count in kills.items()])
    ending = {
        "slain": f"It was over in {rounds}",
        "fled": f"After {rounds} the foe broke and ran",
        "withdrew": f"After {rounds} it was time to run",
        "lost": f"The end came in {rounds}",
        "stalemate": f"After {rounds} both sides gave it up",
    }[end.result]
    return f"{ending}; {slayers}." if slayers else f"{ending}."


def _toll(name: str, lost: int, healed: int, left: int) -> str:
    deeds = [f"lost {plural(lost, 'arm')}"] * bool(lost) + [f"drank back {healed}"] * bool(healed)
    return f"{name} {listed(deeds)}, leaving {left or 'none'}."


def days_text(first: int, last: int) -> str:
    return f"Days {first}-{last}" if last > first else f"Day {first}"
