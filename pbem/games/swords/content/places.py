"""A `[[town]]` entry, and the roads between all places."""

from collections.abc import Mapping

from msgspec.structs import replace

from pbem.content.mistakes import quoted
from pbem.engine.text import fold
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.maps import reachable, with_way
from pbem.games.swords.content.schema import Dungeon, Road, Tag, Thing, Town

Places = dict[str, Town | Dungeon]
DAYS_TO_A_PACK = 2


def read_town(
    reader: AdventureReader, entry: Entry, known: Town | None, tags: Mapping[str, Tag]
) -> Town | None:
    """The town, without its new roads. Rumours and hirelings join those that it already has."""
    known = known or Town(entry.name, swords=tuple(name for name, tag in tags.items() if tag.price))
    town = reader.fill(Town, entry.table, entry.where, known, name=entry.name, roads=known.roads)
    if not town:
        return None
    if len({fold(hireling.name) for hireling in town.hirelings}) < len(town.hirelings):
        reader.mistakes.add(entry.where.at("hirelings"), "Two of them have one name. Rename one.")
    return replace(
        town,
        rumours=tuple({rumour.text: rumour for rumour in known.rumours + town.rumours}.values()),
        hirelings=tuple({fold(each.name): each for each in known.hirelings + town.hirelings}.values()),
    )


def check_wares(
    reader: AdventureReader, entry: Entry, town: Town, tags: Mapping[str, Tag], things: Mapping[str, Thing]
) -> None:
    wares = [tags.get(name) for name in town.swords] + [things.get(name) for name in town.sells]
    for ware in wares:
        if ware and not ware.price:
            reader.mistakes.add(
                entry.where, f"It sells {quoted(ware.name)}, which has no price. Give it one."
            )


def join_places(reader: AdventureReader, places: Places, entries: list[Entry]) -> None:
    """Lays each written road, both ways."""
    laid: dict[frozenset[str], int] = {}
    for entry in entries:
        where = entry.where.at("roads")
        for road in reader.value(tuple[Road, ...], entry.table.get("roads", []), where):
            if road.to == entry.name:
                reader.mistakes.add(where, "A road leads back to this same place. Name another.")
            elif (days := laid.setdefault(frozenset((entry.name, road.to)), road.days)) != road.days:
                reader.mistakes.add(
                    where,
                    f"The road to {quoted(road.to)} takes both {days} and {road.days} days. "
                    "Write it once: a road works both ways.",
                )
            elif entry.name in places and road.to in places:
                _lay(places, entry.name, road)


def join_packs(places: Places, start: str, towns: list[str]) -> None:
    """A pack cannot know the country that it is added to, so its town is given a road from the start."""
    for town in towns:
        if town in places and town not in reachable(start, lambda name: (r.to for r in places[name].roads)):
            _lay(places, start, Road(town, DAYS_TO_A_PACK))


def _lay(places: Places, start: str, road: Road) -> None:
    for here, there in ((start, road.to), (road.to, start)):
        places[here] = replace(places[here], roads=with_way(places[here].roads, replace(road, to=there)))


def check_reach(
    reader: AdventureReader, places: Places, start: str, entries: list[Entry], revealed: set[str]
) -> None:
    reached = reachable(start, lambda name: (road.to for road in places[name].roads))
    for entry in entries:
        if entry.name not in reached:
            mend = f'Add roads = ["1 day to {start}"].'
            reader.mistakes.add(entry.where, f"No road leads here from {quoted(start)}. {mend}")
        if entry.name in places and not places[entry.name].known and entry.name not in revealed:
            mend = f'Give a rumour reveals = "{entry.name}", or make it known.'
            reader.mistakes.add(entry.where, f"It is not known, and nothing reveals it. {mend}")
