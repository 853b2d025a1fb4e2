"""Reading scenes and seasons, and finding what could never be played in them."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from pbem.content.mistakes import Mistakes, Where, quoted
from pbem.engine.state import found_in
from pbem.engine.text import fold, listed
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.content.scenes import (
    ALWAYS,
    ALWAYS_FILLED,
    BLANK,
    FIGHTER_BLANKS,
    FREE,
    OF_FIGHTERS,
    RIVAL_BLANKS,
    WAR_BLANKS,
    Choice,
    Scene,
    Span,
    When,
)
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.seasons import Season, Verdict

_BLANKS = (*ALWAYS_FILLED, *WAR_BLANKS, *RIVAL_BLANKS, *FIGHTER_BLANKS)
_LABEL = re.compile(r"[^\W\d][^#;{}<>]*")


def read_scene(reader: AdventureReader, entry: Entry) -> Scene | None:
    scene = reader.fill(Scene, entry.table, entry.where, name=entry.name)
    if scene is None:
        return None
    fills = _blanks_in(scene) - set(ALWAYS_FILLED)
    for choice in scene.choices:
        fills.update(["killer"] * (choice.fights == "killer"))
        for each in choice.consequences:
            implied = {"front": each.front, "other_front": each.other_front, "friend": each.grave}
            fills.update(blank for blank, used in implied.items() if used)
    return replace(scene, fills=tuple(sorted(fills)), comes="called" if scene.room else scene.comes)


def with_thresholds(adventure: Adventure) -> Adventure:
    """Each room marked with the scene that it offers."""
    offers = {(each.room.place, each.room.room): each.name for each in adventure.scenes.values() if each.room}
    dungeons = {}
    for name, dungeon in adventure.dungeons.items():
        rooms = {n: replace(room, offers=offers.get((name, n), "")) for n, room in dungeon.rooms.items()}
        dungeons[name] = replace(dungeon, rooms=rooms)
    return replace(adventure, dungeons=dungeons) if adventure.scenes else adventure


def check_plots(
    mistakes: Mistakes, file: Where, adventure: Adventure, scenes: list[Entry], seasons: list[Entry]
) -> None:
    """Check these entries against the whole adventure."""
    settable = _flags_from(adventure, adventure.scenes.values())
    _check_blanks(mistakes, file.at("rivals"), adventure.rivals, ("foe",))
    _check_blanks(mistakes, file.at("legacy"), adventure.legacy.epitaphs, ("name",))
    _check_blanks(mistakes, file.at("legacy"), adventure.legacy.swords, ("foe",))
    possible = _possible(adventure)
    for entry in scenes:
        if scene := adventure.scenes.get(entry.name):
            before = len(mistakes)
            for fault in _faults_in_scene(adventure, scene):
                mistakes.add(entry.where, fault)
            _check_blanks(mistakes, entry.where, scene, _BLANKS)
            _check_flags(mistakes, entry.where, scene, settable)
            if len(mistakes) == before and scene.name not in possible:
                mistakes.add(entry.where, f"It can never appear: {_why_never(adventure, scene)}")
            for choice in scene.choices:
                for fault in _faults_in_choice(adventure, scene, choice):
                    mistakes.add(entry.where.at(f"choice {quoted(choice.label)}"), fault)
    for entry in seasons:
        if season := adventure.seasons.get(entry.name):
            for fault in _faults_in_season(season):
                mistakes.add(entry.where, fault)
            _check_blanks(mistakes, entry.where, season, ("enemy", *RIVAL_BLANKS * bool(adventure.rivals)))
            _check_flags(mistakes, entry.where, season, settable)


def _blanks_in(part: object) -> set[str]:
    return {blank for text in found_in(part, str) if "{" in text for blank in BLANK.findall(text)}


def _check_blanks(mistakes: Mistakes, where: Where, part: object, known: Collection[str]) -> None:
    for text in found_in(part, str):
        if ("{" in text or "}" in text) and (stray := re.search(r"\S*[{}]\S*", BLANK.sub("", text))):
            mistakes.add(where, f"{quoted(stray[0])} has a brace without its pair. Write it like {{name}}.")
    for blank in sorted(_blanks_in(part) - set(known)):
        mistakes.unknown(where, "name in braces", f"{{{blank}}}", [f"{{{each}}}" for each in known])


def _check_flags(mistakes: Mistakes, where: Where, part: Scene | Season, settable: Collection[str]) -> None:
    for when in found_in(part, When):
        for flag in (*when.flags, *when.not_flags):
            if flag not in settable:
                mend = "Nothing sets it. Give an outcome sets = ... or declares = ..."
                mistakes.unknown(where, "flag", flag, settable, mend)


def _flags_from(adventure: Adventure, scenes: Iterable[Scene], *, world_only: bool = False) -> set[str]:
    flags: set[str] = set()
    for season in adventure.seasons.values():
        for verdict, ending in (("won", season.won), ("drawn", season.drawn), ("lost", season.lost)):
            flags.update((season.flag(verdict), *ending.declares))
    for each in (each for scene in scenes for choice in scene.choices for each in choice.consequences):
        flags.update((*each.declares, *[each.builds] * bool(each.builds), *each.sets * (not world_only)))
    return flags


def _possible(adventure: Adventure) -> set[str]:
    """The scenes that some run of choices leads to."""
    found: dict[str, Scene] = {}
    while True:
        flags = _flags_from(adventure, found.values())
        public = _flags_from(adventure, found.values(), world_only=True)
        called = _called_by(found.values())
        more = {
            name: scene
            for name, scene in adventure.scenes.items()
            if name not in found
            and (public if scene.audience == "everyone" else flags).issuperset(scene.when.flags)
            and (scene.comes != "called" or scene.room or name in called)
        }
        if not more:
            return set(found)
        found |= more


def _called_by(scenes: Iterable[Scene]) -> set[str]:
    consequences = (each for scene in scenes for choice in scene.choices for each in choice.consequences)
    return {each.then.scene for each in consequences if each.then}


def _why_never(adventure: Adventure, scene: Scene) -> str:
    if scene.comes == "called" and not scene.room and scene.name not in _called_by(adventure.scenes.values()):
        return f'nothing calls it. Give an outcome then = "{scene.name}", or write comes = "ruling".'
    if scene.audience == "everyone":
        return "a scene for everyone sees only the world's flags. Set them with declares."
    return "it waits for a flag or a call that comes only from itself, or from scenes that never appear."


def _faults_in_scene(adventure: Adventure, scene: Scene) -> Iterator[str]:
    if not 2 <= len(scene.choices) <= 4:
        yield f"It has {len(scene.choices)} choices. Give it from 2 to 4, each under [[scene.choice]]."
    if (defaults := sum(choice.default for choice in scene.choices)) != 1:
        yield f"It has {defaults} defaults. Write default = true on the one choice that silence takes."
    if len({fold(choice.label) for choice in scene.choices}) < len(scene.choices):
        yield "Two choices have one label. Reword one."
    for fault in _contradictions(adventure, scene.when, scene):
        yield f"It can never appear: {fault}"
    if not adventure.seasons and (blanks := [blank for blank in scene.fills if blank in WAR_BLANKS]):
        yield f"It can never appear: it needs a season for its {listed(blanks)}. Add a [[season]]."
    if not adventure.rivals and any(blank in RIVAL_BLANKS for blank in scene.fills):
        yield 'It can never appear: there are no rivals. Add rivals = { name = "...", captain = "..." }.'
    if scene.audience == "everyone":
        personal = [key for key in OF_FIGHTERS if getattr(scene.when, key)]
        personal += [f"{{{blank}}}" for blank in scene.fills if blank in FIGHTER_BLANKS]
        if personal := personal + ["a room or a call"] * (scene.comes == "called"):
            yield f"A scene for everyone cannot depend on {listed(personal)}. Make it a party's."
    if scene.room and scene.audience != "party":
        yield 'A room is found by a party. Write audience = "party".'


def _contradictions(adventure: Adventure, when: When, scene: Scene) -> Iterator[str]:
    """In these conditions, taken with the scene's own."""
    own = scene.when
    for flag in sorted({*when.flags, *own.flags} & {*when.not_flags, *own.not_flags}):
        yield f"{quoted(flag)} is among both flags and not_flags. Take it out of one."
    for place in sorted({*when.law, *own.law} & {*when.chaos, *own.chaos}):
        yield f"Law and Chaos cannot both hold {place}. Take it out of one."
    for key in ("where", "ahead", "at", "seasons", "weeks", "arms", "gold"):
        if _exclude(getattr(when, key), getattr(own, key)):
            yield f"its {key} and the scene's rule each other out. Change one."
    if when.arms and when.arms.low > MOST_ARMS:
        yield f"nobody has more than {MOST_ARMS} arms. Ask for fewer."
    yield from _untimely(adventure, when, scene)
    if when.where and when.at and not set(when.at) & getattr(adventure, f"{when.where}s").keys():
        yield f"{listed(list(when.at), 'or')} is no {when.where}. Leave out where."
    if scene.audience == "fighter" and "other" in scene.fills and when.roles == ("alone",):
        yield "one who is alone has no {other}. Change the roles."


def _exclude(one: object, other: object) -> bool:
    """Whether two values of one condition leave nothing that meets both."""
    if isinstance(one, Span) and isinstance(other, Span):
        return max(one.low, other.low) > min(one.high, other.high)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return bool(one and other) and set(one).isdisjoint(other)
    return bool(one and other) and one != other


def _untimely(adventure: Adventure, when: When, scene: Scene) -> Iterator[str]:
    wanted = when.seasons or scene.when.seasons or adventure.seasons
    seasons = [adventure.seasons[name] for name in wanted if name in adventure.seasons]
    order = [each for each in adventure.seasons.values() if not each.again]
    if seasons and all(each in order for each in seasons) and (when.seasons or scene.when.seasons):
        later = order[max(map(order.index, seasons)) :]
        for flag in sorted(
            {each.flag(verdict) for each in later for verdict in get_args(Verdict)} & {*when.flags}
        ):
            yield f"{quoted(flag)} is set only after its seasons are over. Name a later season."
    if when.ahead and not seasons:
        yield "nobody is ahead without a season. Add a [[season]]."
    if when.weeks and not any(max(1, when.weeks.low) <= min(s.weeks, when.weeks.high) for s in seasons):
        yield f"no season of its own has week {when.weeks}. Change the weeks."
    last = when.weeks.high if when.weeks else 52
    for place in filter(None, (*when.law, *when.chaos, scene.front, scene.other_front)):
        if not any(front.place == place and front.week <= last for s in seasons for front in s.fronts):
            yield f"{place} is not an open front in its seasons and weeks. Name one that is."


def _faults_in_choice(adventure: Adventure, scene: Scene, choice: Choice) -> Iterator[str]:
    fights = choice.fight or choice.fights
    if not _LABEL.fullmatch(choice.label):
        yield "A player must be able to type it. Begin with a letter, and leave out # ; < > and braces."
    risky = fights or any(each.foes for each in choice.consequences)
    if choice.default and (risky or choice.needs != ALWAYS or choice.costs != FREE):
        yield "The default must be a way out for anyone. Give it no needs, costs, fight or foes."
    if sum(map(bool, (choice.roll != "none", choice.fight, choice.fights))) > 1:
        yield "It has more than one of roll, fight and fights. Keep one."
    if (choice.roll != "none" or fights) and not choice.otherwise:
        yield "It can fail, and there is no way out when it does. Add otherwise = ..."
    if choice.otherwise and choice.roll == "none" and not fights:
        yield "It cannot fail, so its otherwise is never told. Add a roll or a fight."
    if choice.harder and choice.roll == "none":
        yield 'It is harder, but nothing is rolled. Add roll = "test" or "save".'
    if any(group.count.count for group in choice.fight):
        yield 'The odds of a fight are printed beforehand. Give a fixed number of foes, as in "2 orcs".'
    if choice.fights == "room" and not _has_foes(adventure, scene):
        yield "It fights the foes of a room, and the scene has no room with foes. Use fight = ..."
    if choice.needs != ALWAYS:
        yield from (f"It is never open: {fault}" for fault in _contradictions(adventure, choice.needs, scene))


def _has_foes(adventure: Adventure, scene: Scene) -> bool:
    dungeon = scene.room and adventure.dungeons.get(scene.room.place)
    room = scene.room and dungeon and dungeon.rooms.get(scene.room.room)
    return bool(room and room.foes)


def _faults_in_season(season: Season) -> Iterator[str]:
    if not season.enemies:
        yield 'It has no enemy. Add enemy = "...".'
    if not any(front.week == 1 for front in season.fronts):
        yield "No front is open in its first week. Add a [[season.front]]."
    if len({front.place for front in season.fronts}) < len(season.fronts):
        yield "Two fronts are at one place. Keep one."
    weeks = [*(front.week for front in season.fronts), *(each.week for each in season.dispatches)]
    if max(weeks, default=0) > season.weeks:
        yield f"It has {season.weeks} weeks, so week {max(weeks)} never comes. Change one or the other."
    if personal := [key for key in OF_FIGHTERS if any(getattr(d.when, key) for d in season.dispatches)]:
        yield f"A dispatch is for everyone, and cannot depend on {listed(personal)}. Take that out."
