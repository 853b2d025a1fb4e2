"""Reading the names of foes, rooms, tags and wares in orders."""

from collections.abc import Iterable, Mapping
from copy import copy

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.text import fold
from pbem.engine.words import Words, match_name
from pbem.games.swords.content.parts import MOST_OF_A_THING
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.goods import many_of
from pbem.games.swords.rules.market import ARM, GOLD, POTION, RUMOUR, TORCH, Ware
from pbem.games.swords.view import View

MOST_AT_ONCE = MOST_OF_A_THING
_ARTICLES = ("A", "AN", "THE", "MY", "SOME", "ANOTHER")
NICKNAMES = dict.fromkeys(("gp", "g", "coins", "gold pieces", "gold coins"), "gold")
NICKNAMES |= dict.fromkeys(("rumor", "rumors", "gossip"), "rumour")
NICKNAMES |= dict.fromkeys(("healing potion", "healing potions", "pot", "pots"), "potion")
NICKNAMES |= dict.fromkeys(("new arm", "more arms"), "arm")


def says_only(words: Words, *phrases: str) -> bool:
    """Take all the rest if it is one of these, so that a keyword never hides a name that begins with it."""
    found = fold(copy(words).rest()) in phrases
    if found:
        words.rest()
    return found


def read_foe(words: Words, adventure: Adventure, known: Iterable[str]) -> str:
    """A foe's name, from all the rest: `ogre`, `the goblins` or `goblin 2`."""
    words.take(*_ARTICLES)
    typed, names = words.rest(), list(known)
    for name in names:
        if fold(typed) in (fold(name), fold(adventure.foes[name].plural)):
            return name
    return match_name(typed.rstrip("0123456789 "), names, "foe")


def read_room(words: Words, view: View) -> int | str:
    """A room's number, or the name of one that he has seen."""
    words.take("ROOM")
    number = words.maybe_number("room number", 1, 9999) if words.peek().isdigit() else None
    if number is not None:
        return number
    names = rooms_by_name(view)
    if not (words and names):
        raise Refused("Give the number of a room on your map. To go into a dungeon, send EXPLORE.")
    former = {fold(name): now for name, now in names.items() if name != now}
    if (typed := fold(copy(words).rest()).removeprefix("the ")) in former:
        words.rest()
        return former[typed]
    return words.name(names.values(), "room")


def rooms_by_name(view: View) -> dict[str, str]:
    """The name of each room that he has seen, by that name and by any that it once had."""
    surveys = view.fighter.surveys.items()
    rooms = [view.adventure.dungeons[name].rooms[room] for name, survey in surveys for room in survey.rooms]
    names = {room.name: room.name for room in rooms}
    taken = set(map(fold, names))
    return names | {old: room.name for room in rooms for old in room.formerly if fold(old) not in taken}


def read_tags(words: Words, known: Iterable[str]) -> tuple[str, ...]:
    """Tags parted by commas, `and` or spaces, each with an optional count."""
    options, tags = list(known), []
    while words:
        if not words.take(",", ";", "AND", "THEN", "SWORD", "SWORDS"):
            count = words.maybe_number("number of swords", 1, 20) or 1
            tags += [words.leading_name(options, "tag")] * count
    if not tags or len(tags) > MOST_AT_ONCE:
        raise Refused(f"Name from 1 to {MOST_AT_ONCE} tags, such as {', '.join(options[:2])}.")
    return tuple(tags)


def wares_by_name(tags: Iterable[str], things: Iterable[str]) -> dict[str, Ware]:
    swords = {f"{tag} sword": Ware("sword", tag) for tag in tags}
    basics = {str(ware.kind): ware for ware in (ARM, POTION, TORCH, RUMOUR, GOLD)}
    return swords | {name: Ware("thing", name) for name in things} | basics


def plurals_of(wares: Mapping[str, Ware]) -> dict[str, str]:
    """Each thing's name by its plural, unless something else is called that."""
    things = (name for name, ware in wares.items() if ware.kind == "thing")
    return {many: name for name in things if (many := many_of(name)) not in wares}


def read_wares(words: Words, tags: Iterable[str], things: Iterable[str]) -> tuple[int, Ware]:
    """`2 potions`, `an arm` or `vicious sword`, from all the rest."""
    count = words.maybe_number("amount", 1, 10**9)
    if count is None:
        words.take(*_ARTICLES)
    options, typed = wares_by_name(tags, things), words.rest()
    others = {fold(many): name for many, name in plurals_of(options).items()} | NICKNAMES
    ware = options[match_name(others.get(fold(typed), typed), options, "item")]
    if ware == GOLD and count is None:
        raise Refused("Say how much gold, as in 50 gold.")
    if ware != GOLD and (count or 1) > MOST_AT_ONCE:
        raise Refused(f"An order handles at most {MOST_AT_ONCE} of a thing.")
    if ware.kind == "thing" and count and count > 1:
        ware = replace(ware, plural=many_of(ware.name))
    return count or 1, ware
