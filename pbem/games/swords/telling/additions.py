"""Telling the referee what a file changes in his campaign, and what in it will not work as he may think."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pbem.content.mistakes import quoted
from pbem.content.reader import Part
from pbem.engine.text import fold, listed, plural
from pbem.games.swords.content.additions import HOLDINGS, changed_keys
from pbem.games.swords.content.fields import WORKED_OUT
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.locks import locked_doors, things_placed
from pbem.games.swords.content.reading import Addition
from pbem.games.swords.content.schema import Adventure, Dungeon, Room
from pbem.games.swords.events.dungeon import room_label
from pbem.games.swords.goods import Goods
from pbem.games.swords.state import Contents, Site, World

_MOST_NAMED = 12
_KINDS = ("town", "dungeon", "foe", "tag", "thing", "scene", "season")
_ONLY_LATER = {
    "start": "Only new fighters begin at the new start.",
    "kit": "Only new fighters get the new kit.",
    "stocks": "Stocks fill rooms from now on. Levels that exist keep their wanderers.",
}


def doors_for_the_referee(adventure: Adventure, old: Adventure | None = None) -> list[str]:
    """The locks that no party can open unless he helps, but for those that he had already."""
    doors = [door for dungeon in adventure.dungeons.values() for door in locked_doors(dungeon)]
    placed, told = things_placed(adventure) if doors else Counter(), []
    for door in doors:
        if not door.way.keys:
            told.append(f"In {door.dungeon.name}, the {door} has no key, so only your UNLOCK opens it.")
        elif lacking := tuple((Counter(door.way.keys) - placed).elements()):
            told.append(
                f"In {door.dungeon.name}, the {door} needs {Goods(things=lacking)}, which no treasure or "
                "town has. Place it, or use GIVE or UNLOCK."
            )
    known = doors_for_the_referee(old) if old else []
    return [line for line in told if line not in known]


def tell_addition(world: World, addition: Addition) -> list[str]:
    old, new = world.adventure, addition.adventure
    told = [
        line for kind in _KINDS for line in _entries(kind, getattr(old, f"{kind}s"), getattr(new, f"{kind}s"))
    ]
    if keys := [key for key in changed_keys(old, new) if key.removesuffix("s") not in _KINDS]:
        told += [f"Changed for the whole adventure: {listed(keys)}."]
        told += [_ONLY_LATER[key] for key in keys if key in _ONLY_LATER]
    for name, dungeon in old.dungeons.items():
        told += _dungeon(world, dungeon, new.dungeons[name], addition.rooms.get(name, {}))
    told += [*_under_way(world, new), *doors_for_the_referee(new, old)]
    if any(name in old.dungeons for name in addition.rooms) or any(t.startswith("Changed") for t in told):
        told.append(
            "Nothing is removed: an entry, key, exit or road that the file leaves out stays as it was."
        )
    return told


def _few(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else list(names))


def _keys(old: Part, new: Part) -> list[str]:
    return [key for key in changed_keys(old, new) if key not in (*WORKED_OUT, "rooms")]


def _entries(kind: str, old: Mapping[str, Part], new: Mapping[str, Part]) -> Iterator[str]:
    if added := [name for name in new if name not in old]:
        yield f"New {kind}{'s' * len(added[1:2])}: {_few(added)}."
    for name, before in old.items():
        if keys := _keys(before, new[name]):
            yield f"Changed the {kind} {name}: {listed(keys)}."


def _dungeon(world: World, old: Dungeon, new: Dungeon, written: Mapping[int, Entry]) -> Iterator[str]:
    site = world.sites.get(old.name) or Site()
    added = [room for number, room in new.rooms.items() if number not in old.rooms]
    if added:
        yield f"New in {old.name}: {_few([room_label(room.name, room.number) for room in added])}."
    left_out = [room for n, room in old.rooms.items() if n not in written and n not in site.grown]
    if added and 0 < len(left_out) < len(written) - len(added):
        labels = _few([room_label(room.name, room.number) for room in left_out])
        yield f"Still in {old.name}, though the file does not have them: {labels}."
    for level in sorted({room.level for room in added} & {old.rooms[number].level for number in site.grown}):
        yield f"{new.levels[level - 1].name}, the level {level} that gains rooms, is one that grew."
    if new.grows and not old.grows:
        yield f"{old.name} grows when a party next finds a room that is new to it on the last level."
    spent = []
    for number, before in old.rooms.items():
        after, contents = new.rooms[number], site.rooms.get(number)
        label, entry = f"{room_label(before.name, number)} of {old.name}", written.get(number)
        if after.name != before.name:
            yield (
                f"Renamed {label} to {after.name}, which the file has in its place. It is the same room, "
                "and orders that use the old name still work."
            )
        if keys := [key for key in _keys(before, after) if key != "name"]:
            yield " ".join(
                [f"Changed {label}: {listed(keys)}.", *_in_play(world, old, after, keys, contents)]
            )
        if entry and entry.name != before.name and fold(entry.name) == fold(before.name):
            yield f"{label} keeps its spelling. For {quoted(entry.name)}, use the ruling RENAME."
        restated = [key for key in HOLDINGS if entry and key in entry.table and key not in keys]
        if gone := [
            key for key in restated if contents and getattr(after, key) and not getattr(contents, key)
        ]:
            spent.append(f"{room_label(before.name, number)}, {listed(gone)}")
    if spent:
        yield (
            f"Not put back in {old.name}, since the file says what it said before and play has used it up: "
            f"{'; '.join(spent)}. Change it, or use PLACE or GIVE."
        )


def _in_play(
    world: World, old: Dungeon, room: Room, keys: list[str], contents: Contents | None
) -> Iterator[str]:
    """What the changes mean in a room that parties have been to."""
    if contents is None:
        return
    if holdings := [key for key in keys if key in HOLDINGS]:
        yield f"It has been visited, so the {listed(holdings)} that you wrote will replace any there now."
    if "special" in keys and contents.special and room.special and contents.special.name == room.special.name:
        yield "Those who have met its special will meet it again only under another name."
    if texts := [key for key in keys if key in ("description", "notes")]:
        yield f"Only a party that is new to it brings up its {listed(texts)}."
    changed = [way for way in room.exits if way not in old.rooms[room.number].exits]
    for way in changed:
        if way.kind in ("stuck", "locked", "barred") and world.is_open(old.name, room.number, way.to):
            yield f"The door to room {way.to} stood open, and is shut again."
        elif way.kind == "secret":
            yield f"The secret door to room {way.to} takes a search to find."


def _under_way(world: World, new: Adventure) -> Iterator[str]:
    """What play has taken its own copy of."""
    old, fighters = world.adventure, world.fighters.values()
    for scene in dict.fromkeys(each.offer.scene for each in fighters if each.offer):
        if old.scenes[scene] != new.scenes[scene]:
            yield f"The scene {scene} is on offer, and is played this once as it was offered."
    played = {scene for each in fighters for scene in world.annals.legend(each.player).seen}
    for scene, now in new.scenes.items():
        if scene in played and now != old.scenes.get(scene) and not now.again:
            yield f"Those who have played the scene {scene} get it again only by the ruling OFFER."
    before = {each for town in old.towns.values() for each in town.hirelings}
    changed = {each.name for town in new.towns.values() for each in town.hirelings if each not in before}
    for name, count in Counter(
        h.name for each in fighters for h in each.hirelings if h.name in changed
    ).items():
        yield f"{name} keeps the old terms with {plural(count, 'present employer')}."
