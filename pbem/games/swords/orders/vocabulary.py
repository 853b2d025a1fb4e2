"""The slots that the phrasings of `swords` share. Each holds only what the player knows."""

from collections.abc import Iterator

from pbem.engine.likeness import alike
from pbem.engine.order import Vocabulary
from pbem.games.swords.delving.paths import known_exits, unseen_rooms
from pbem.games.swords.orders.naming import NICKNAMES, plurals_of, rooms_by_name, wares_by_name
from pbem.games.swords.rules.market import GOLD
from pbem.games.swords.rules.roads import dungeons_by_habit, home_of, known_ways
from pbem.games.swords.view import View

Pairs = Iterator[tuple[str, str]]


def _dungeons(view: View) -> list[str]:
    """The one at hand comes first."""
    return dungeons_by_habit(view.adventure, known_ways(view.adventure, view.fighter), view.fighter)


def _foes(view: View) -> Pairs:
    """To one who has met bog goblins, "the goblins" are not those of the rulebook."""
    met = view.fighter.bestiary
    for name in view.foes:
        if name in met or not alike(name, met):
            yield from ((name, name), (view.adventure.foes[name].plural, name))


def _namesakes(view: View) -> Pairs:
    """Foes of the rulebook whose names he would use for others that he has met."""
    for name in set(view.foes) - {name for _, name in _foes(view)}:
        yield from ((name, name), (view.adventure.foes[name].plural, name))


def _lurking(view: View) -> list[str]:
    notes = (note for name in _dungeons(view)[:1] for note in view.fighter.survey(name).rooms.values())
    return [band.foe for note in notes for band in note.foes]


def _rooms(view: View) -> Pairs:
    yield from rooms_by_name(view).items()


def _unsearched(view: View) -> Iterator[str]:
    """The latest seen comes first."""
    for name in _dungeons(view)[:1]:
        notes = sorted(view.fighter.survey(name).rooms.items(), key=lambda each: -each[1].seen)
        yield from (str(room) for room, note in notes if not note.searched)


def _beyond(view: View) -> Iterator[str]:
    """The unseen rooms whose numbers are too high to be days of one turn."""
    for name in _dungeons(view)[:1]:
        rooms = unseen_rooms(view.adventure.dungeons[name], view.fighter.survey(name))
        yield from (str(room) for room in rooms if room > view.days)


def _behind(view: View, kind: str) -> Iterator[str]:
    """The unseen rooms that exits of one kind lead to."""
    for name in _dungeons(view)[:1]:
        dungeon, survey = view.adventure.dungeons[name], view.fighter.survey(name)
        exits = (way for room in survey.rooms for way in known_exits(dungeon, survey, room))
        yield from (str(way.to) for way in exits if way.kind == kind and way.to not in survey.rooms)


def _wares(view: View) -> list[str | tuple[str, str]]:
    wares = wares_by_name(view.tags, view.things)
    return [*wares, *plurals_of(wares).items(), *NICKNAMES.items()]


def _stock(view: View) -> Pairs:
    """Each thing that he can part with, and how many of it."""
    for name, ware in wares_by_name(view.tags, view.things).items():
        if count := ware.held_in(view.fighter.spare):
            yield name, ware.counted(count)


def _hirelings(view: View, *, hired: bool) -> Pairs:
    for_hire = (each for town in view.towns for each in town.hirelings if each not in view.fighter.hirelings)
    for each in view.fighter.hirelings if hired else for_hire:
        yield from ((each.name, each.name), (each.fights_as, each.name))


VOCABULARY: Vocabulary = {
    "named_place": lambda view: view.places,
    "named_town": lambda view: [town.name for town in view.towns],
    "named_dungeon": _dungeons,
    "home": lambda view: filter(None, [home_of(view.adventure, view.fighter)]),
    "near_dungeon": lambda view: _dungeons(view)[:1],
    "far_dungeon": lambda view: _dungeons(view)[1:],
    "town": """
        {named_town} <- [town of] {named_town} [town]
        {home} <- home | [nearest] town | base | safety | civilisation | inn | tavern | pub | shop | market
            <- store | village | city
    """,
    "dungeon": """
        {named_dungeon} <- {named_dungeon} [dungeon]
        {near_dungeon}  <- dungeon
        {far_dungeon}   <- (other|new|next|second) (dungeon|place) | (another|a new|a different) dungeon
    """,
    "place": "{town} <- {town} \n {dungeon} <- {dungeon}",
    "moving": """
        (go|head|walk|travel|return|march|get|make|run|ride|hike|trek|move|set|hurry|limp|trudge|nip|pop)
        journey | proceed | wander | stroll | trot | hobble | toddle | come | retreat | withdraw | flee
        leg it | make (my|our) way | take (me|us|{me}) | bring (me|us|{me}) | fall back | leave | dash
        scurry | rush | crawl | sneak | creep | step | stride | venture | press | push | carry on | continue
        get (me|us)
    """,
    "heading": """
        go | head | travel | walk | return | get | come | hurry | limp | run | make (my|our) way
        take (me|us)
    """,
    "onward": "back | over | off | out | on | up | down | across | along | away",
    "named_foe": _foes,
    "namesake": _namesakes,
    "lurking": _lurking,
    "foe": """
        {named_foe} <- [both|all] [of] [a|{number}] {named_foe} [(in|of|from) {room}]
        {lurking}   <- monster | creature | beast | enemy
    """,
    "named_room": _rooms,
    "unsearched": _unsearched,
    "beyond": _beyond,
    "stairs": lambda view: _behind(view, "stairs"),
    "stuck": lambda view: _behind(view, "stuck"),
    "locked": lambda view: _behind(view, "locked"),
    "room": """
        {named_room} <- [room {number}] {named_room} [room]
        {number}     <- [room|rm] [number|no [.]] {number}
    """,
    "certain_room": "{named_room} <- {named_room} [room] \n {number} <- (room|rm) [number] {number}",
    "named_ware": _wares,
    "ware": "{named_ware} <- [healing|health|sword|extra|new|more] {named_ware}",
    "stock": _stock,
    "half_gold": lambda view: [GOLD.counted(view.fighter.spare.gold // 2)],
    "lot": """
        {count} {ware}    <- {count} {ware}
        {number} {ware}   <- {ware} x {number}
        1 {ware}          <- {ware}
    """,
    "own_lot": """
        {lot}       <- [spare] {lot}
        {stock}     <- all [of] {stock}
        {half_gold} <- half [of] (gold|money)
    """,
    "loot": """
        [all|rest] [of] (loot|treasure|valuable|junk|stuff|swag|haul|spoils|booty|find) | everything | lot
    """,
    "tag": lambda view: view.tags,
    "other": lambda view: view.others,
    "for_hire": lambda view: _hirelings(view, hired=False),
    "hired": lambda view: _hirelings(view, hired=True),
    "fighting": "fight | combat | battle | trouble | conflict | encounter | violence | scrap",
    "foes": "[any|all|every] (monster|enemy|foe|creature|thing|one|opponent|target|guy)",
    "whatever": """
        everything | everyone | anything | anyone | whatever | whoever | (all|any|every) (monster|enemy|foe)
    """,
    "met": """
        [that] ((i|we|she|he) (meet|see|find|come across|run into|encounter)|moves) | on sight | in sight
    """,
    # Numbers of arms, and other amounts.
    "most_arms": lambda view: [str(view.fighter.max_swd)],
    "arms": "arm | hp | health | hit points | swd | sword | life",
    "when": "if | when | whenever | once | should",
    "falling": """
        [ever] [i|we|she|he|{me}|{arms}] [ever]
               ... [am|are|is|drop|fall|get|go|dip|have [only] [got]|has|hit|reach|sink]
    """,
    "under": "below | under | less than | fewer than | lower than | <",
    "over": "above | over | more than | >",
    "hurt": """
        (i|we|she|he|{me}) (am|are|is|get) [too|badly|seriously|really|still]
               ... (hurt|wounded|injured|low|battered)
    """,
    "threshold": """
        {number-1} <- [{when} {falling}] {under} {number} [{arms}] [left]
        {number} <- ({when} {falling} [down] [to|at|on] [only]|at) {number} [{arms}] [or (fewer|less|below)]
               ... [left]
        HALF <- ({when} {falling} [down] [to|at|{under}]|at|{under}) half [of] [{arms}|strength] [are gone]
            <- {when} ({hurt} [on {arms}]|half [of] {arms} are gone|(i|we) lose half [of] [{arms}])
            <- {when} (things|it) (get|go|look|turn) [too] (hairy|bad|badly|rough|ugly|dicey|south|wrong)
            <- {when} ((i|we) (am|are) (losing|in trouble)|(i|we) (need|have) to|need be|needed|necessary)
    """,
}
