"""For the referee: where each party is, what it means to do, and the rooms that it will come to next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pbem.engine.game import Game
from pbem.engine.plans import plan_of
from pbem.engine.state import Campaign, Filed
from pbem.engine.story import Block, Facts, Grid, Prose, Section
from pbem.engine.text import listed, plural
from pbem.games.swords.content.schema import Dungeon, Exit, Room
from pbem.games.swords.delving.delve import CAMP
from pbem.games.swords.delving.paths import exits_along, known_exits, reachable
from pbem.games.swords.events.dungeon import room_label
from pbem.games.swords.orders.go import Go
from pbem.games.swords.rules.roads import dungeons_by_habit, known_ways
from pbem.games.swords.state import Fighter, Spot, World
from pbem.games.swords.telling.maps import holds

_MOST_ROOMS = 4
"""Of those not yet seen, and again of those seen that have foes."""
_BY = {
    "locked": "by a locked door from",
    "barred": "by a barred door from",
    "stuck": "by a stuck door from",
    "climb": "by a climb from",
    "secret": "by a secret door from",
    "stairs": "by stairs from",
}


class _Row(NamedTuple):
    room: str
    seen: str
    holds: str


def party_sections(game: Game[World, Any], campaign: Campaign[World]) -> list[Section]:
    sections = []
    for members in _parties(campaign.world):
        leader, plans = members[0], [plan_of(game, campaign, each.player) for each in members]
        blocks: list[Block] = [Facts(_rows(campaign.world, members, plans))]
        blocks += _ahead(campaign.world, leader, plans[0])
        sections.append(Section(f"{leader.name}'s party" if members[1:] else leader.name, blocks))
    return sections


def _parties(world: World) -> list[list[Fighter]]:
    """Each with its leader first. One whom a ruling has moved is on his own."""
    parties: dict[tuple[tuple[str, ...], Spot], list[Fighter]] = {}
    for fighter in world.fighters.values():
        parties.setdefault((fighter.company or (fighter.name,), fighter.spot), []).append(fighter)
    return [
        sorted(members, key=lambda each: each.name != company[0]) for (company, _), members in parties.items()
    ]


def _rows(world: World, members: Sequence[Fighter], plans: Sequence[list[Filed]]) -> list[tuple[str, str]]:
    rows = [("Place", _place(world, members[0].spot))]
    for fighter, plan in zip(members, plans, strict=True):
        orders, leader = "; ".join(step.text for step in plan), fighter.habits.follow
        told = [f"{fighter.swd} of {fighter.max_swd} arms."]
        told += [f"Follows {leader}."] * bool(leader)
        told += [f"Owes {plural(fighter.busy, 'day')} to “{fighter.busy_with}”."] * bool(fighter.busy)
        told += [f"Plan: {orders}."] if plan else ["No plan."] * (not leader)
        rows.append((fighter.name, " ".join(told)))
    hirelings = [f"{hired.name} ({hired.fights_as})" for each in members for hired in each.hirelings]
    scenes = dict.fromkeys(f"“{each.offer.scene}”" for each in members if each.offer)
    more = {"Hirelings": hirelings, "Choice": list(scenes)}
    return rows + [(label, listed(names)) for label, names in more.items() if names]


def _place(world: World, spot: Spot) -> str:
    if spot.toward:
        return f"{plural(spot.days, 'day')} along {spot}"
    return f"In {spot}" if spot.place in world.adventure.towns else f"Camped at {spot}"


def _ahead(world: World, leader: Fighter, plan: Sequence[Filed]) -> Iterator[Block]:
    """The dungeon at hand and those that his plan goes to, or else the one that EXPLORE would take him to."""
    dungeons, ways = world.adventure.dungeons, known_ways(world.adventure, leader)
    places = [leader.spot.at, *(step.args["place"] for step in plan if step.verb == Go.verb)]
    names = [place for place in dict.fromkeys(places) if place in dungeons and place in ways]
    for name in names or dungeons_by_habit(world.adventure, ways, leader)[:1]:
        away = f", {plural(ways[name].days, 'day')} away" * bool(ways[name].days)
        if rows := list(_nearest(_next_rooms(world, leader, dungeons[name]))):
            yield Prose("the nearest that are unseen or have foes.", f"Rooms in {name}{away}")
            yield Grid(("Room", "Seen", "Holds"), rows)
        else:
            yield Prose(f"{leader.name} has seen every room, and none has foes.", f"{name}{away}")


def _nearest(rows: Iterator[_Row]) -> Iterator[_Row]:
    counts = Counter[bool]()
    for row in rows:
        counts[is_unseen := row.seen.startswith("No")] += 1
        if counts[is_unseen] <= _MOST_ROOMS:
            yield row


def _next_rooms(world: World, leader: Fighter, dungeon: Dungeon) -> Iterator[_Row]:
    """Outward from the camp by the leader's own map, with the secret doors that he has walked past."""
    survey = leader.survey(dungeon.name)
    opened = world.sites[dungeon.name].rooms if dungeon.name in world.sites else {}
    for number, trail in reachable(dungeon, survey, CAMP, lambda _: True, ()):
        room, note = dungeon.rooms[number], survey.rooms.get(number)
        if not note or (opened.get(number) or room).foes:
            *before, way = exits_along(trail)
            label = _label(room, way, before[-1].to) if before else f"{_named(room)}, the entrance"
            yield _Row(label, f"Day {note.seen}" if note else "No", holds(world, room, opened.get(number)))
        for way in room.exits if note else ():
            if way.to not in survey.rooms and way not in known_exits(dungeon, survey, number):
                beyond = dungeon.rooms[way.to]
                waiting = holds(world, beyond, opened.get(way.to))
                yield _Row(_label(beyond, way, number), "No, nor the door", waiting)


def _label(room: Room, way: Exit, start: int) -> str:
    return f"{_named(room)}, {_BY.get(way.kind, 'from')} {start}"


def _named(room: Room) -> str:
    return room_label(room.name, room.number) + f" on level {room.level}" * (room.level > 1)
