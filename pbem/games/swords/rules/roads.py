"""Finding the way between places. Forecasts use this too, so it needs no table."""

from collections.abc import Collection
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from pbem.games.swords.content.schema import Adventure, Dungeon, Road, Town
from pbem.games.swords.same import Same
from pbem.games.swords.state import Fighter, Spot


class Way(NamedTuple):
    days: int
    places: tuple[str, ...]
    """Those still to be reached, the last being the goal."""


def known_places(adventure: Adventure, fighter: Fighter) -> list[str]:
    return _known(adventure, fighter.places)


def _known(adventure: Adventure, learnt: Collection[str]) -> list[str]:
    places: list[Town | Dungeon] = [*adventure.towns.values(), *adventure.dungeons.values()]
    return [place.name for place in places if place.known or place.name in learnt]


def road_between(adventure: Adventure, start: str, end: str) -> Road:
    return next(road for road in adventure.place(start).roads if road.to == end)


def ways_from(adventure: Adventure, spot: Spot, through: Collection[str] | None = None) -> dict[str, Way]:
    """The shortest way to each place that can be reached `through` these (or any), nearest first."""
    frontier: list[tuple[int, int, str, tuple[str, ...]]] = [(0, 0, spot.place, ())]
    if spot.toward:
        ahead = max(1, road_between(adventure, spot.place, spot.toward).days - spot.days)
        frontier = [(ahead, 0, spot.toward, (spot.toward,)), (spot.days, 1, spot.place, (spot.place,))]
        frontier.sort()
    ways: dict[str, Way] = {}
    while frontier:
        days, turned_back, place, places = heappop(frontier)
        if place not in ways:
            ways[place] = Way(days, places)
            for road in adventure.place(place).roads:
                if (through is None or road.to in through) and road.to not in ways:
                    heappush(frontier, (days + road.days, turned_back, road.to, (*places, road.to)))
    return ways


def known_ways(adventure: Adventure, fighter: Fighter) -> dict[str, Way]:
    """The result is shared, and is not to be changed."""
    return _known_ways(Same(adventure), fighter.spot, fighter.places)


@lru_cache(maxsize=64)
def _known_ways(adventure: Same[Adventure], spot: Spot, learnt: tuple[str, ...]) -> dict[str, Way]:
    """A report asks several times, and many fighters stand at one spot."""
    return ways_from(adventure.value, spot, set(_known(adventure.value, learnt)))


def nearest_town(adventure: Adventure, ways: dict[str, Way], selling: str = "") -> str:
    towns = (adventure.towns[place] for place in ways if place in adventure.towns)
    return next((town.name for town in towns if not selling or selling in town.sells), "")


def home_of(adventure: Adventure, fighter: Fighter) -> str:
    """The nearest town that sells arms, or else the nearest."""
    ways = known_ways(adventure, fighter)
    return nearest_town(adventure, ways, selling="arm") or nearest_town(adventure, ways)


def dungeons_by_habit(adventure: Adventure, ways: dict[str, Way], fighter: Fighter) -> list[str]:
    """The dungeon that he set out for, the one at hand, the one last visited, then the nearest."""
    spot = fighter.spot
    preferred = dict.fromkeys((fighter.bound_for, spot.toward or spot.place, fighter.last_dungeon, *ways))
    return [place for place in preferred if place in adventure.dungeons and place in ways]


def a_day_along(adventure: Adventure, spot: Spot, next_place: str) -> Spot:
    """Where one day's walk toward a neighbouring place ends."""
    if spot.toward and next_place == spot.place:
        length = road_between(adventure, spot.place, spot.toward).days
        spot = Spot(spot.toward, spot.place, length - spot.days)
    if spot.days + 1 >= road_between(adventure, spot.place, next_place).days:
        return Spot(next_place)
    return Spot(spot.place, next_place, spot.days + 1)
