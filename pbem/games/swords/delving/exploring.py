"""Where EXPLORE takes a party. Every choice here is made from the leader's map and the party's own state."""

from collections.abc import Iterator, Sequence

from pbem.games.swords.combat.meeting import would_fight
from pbem.games.swords.content.schema import Adventure, Dungeon, Exit
from pbem.games.swords.delving.delve import CAMP, Delve, Expedition
from pbem.games.swords.delving.paths import Trail, exits_along, reachable
from pbem.games.swords.delving.rooms import search, walk
from pbem.games.swords.delving.stocking import DEEPEST, RESTOCK_DAYS
from pbem.games.swords.rules.lairs import is_pending
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Fighter, Note

ARMS_A_DEPTH = 6
NEW_ROOMS_A_DAY = 3
SEARCHES_A_DAY = 4
"""EXPLORE by the day takes its time, so that a dungeon lasts for weeks and a report stays short."""
DAYS_BEFORE_ANOTHER_LOOK = 4
"""After so long, foes that barred the way may be in a better mood."""


def is_battered(party: Party) -> bool:
    """Whether to turn back: at a third of anyone's arms lost, or under `fight` only when he would flee."""
    if party.leader.habits.stance == "fight":
        return any(member.swd <= max(0, member.retreat_at) for member in party.members)
    return any(3 * m.swd <= 2 * m.max_swd or m.swd <= m.retreat_at for m in party.members)


def needs_rest(party: Party) -> bool:
    """Whether to wait another day before going in."""
    sixths = 3 if party.leader.habits.stance == "fight" else 5
    return any(6 * m.swd < sixths * m.max_swd or m.swd <= m.retreat_at for m in party.members)


def daring(members: Sequence[Fighter]) -> int:
    """The greatest depth that a party goes down to unbidden."""
    if members[0].habits.stance == "fight":
        return DEEPEST
    return 1 + (sum(member.max_swd for member in members) + ARMS_A_DEPTH // 2) // ARMS_A_DEPTH


def entrance_depth(adventure: Adventure, name: str) -> int:
    dungeon = adventure.dungeons[name]
    return dungeon.levels[dungeon.rooms[dungeon.entrance].level - 1].depth


class Scout:
    """Picks a party's next room in one dungeon: from camp, or from where its delve has got to."""

    def __init__(self, party: Expedition, name: str) -> None:
        self._party, self.name = party, name
        self._depth = max(daring(party.members), entrance_depth(party.adventure, name))
        self._all_seen = False

    def to_unseen(self) -> list[Exit] | None:
        """The way to the nearest unseen room: on a level that the party dares, or that it has been on.

        One at which it was halted comes before any other.
        """
        dungeon, notes = self._party.adventure.dungeons[self.name], self._party.leader.survey(self.name).rooms
        if threshold := self._party.leader.survey(self.name).threshold:
            for trail in (trail for number, trail in self.rooms() if number == threshold):
                return exits_along(trail)
        for number, trail in self.rooms():
            if number not in notes:
                level = dungeon.rooms[number].level
                if self._dares(dungeon, number) or any(dungeon.rooms[seen].level == level for seen in notes):
                    return exits_along(trail)
        return None

    def to_work(self) -> list[Exit] | None:
        """The way to the nearest unseen room, or else to one worth another look."""
        if not self._all_seen and (exits := self.to_unseen()) is not None:
            return exits
        self._all_seen = True
        dungeon, notes = self._party.adventure.dungeons[self.name], self._party.leader.survey(self.name).rooms
        today = self._party.table.day
        for number, trail in self.rooms():
            note = notes.get(number)
            if note and note.foes and not note.peaceful:
                wanted = self._would_face(number, note, today >= note.seen + DAYS_BEFORE_ANOTHER_LOOK)
            else:
                wanted = note is None or _search_is_due(note, today)
            if wanted and self._dares(dungeon, number):
                self._all_seen = note is not None
                return exits_along(trail)
        return None

    def rooms(self, *, boldly: bool = False, keyless: bool = False) -> Iterator[tuple[int, Trail]]:
        """Those within reach, nearest first. `boldly` counts on passing any foes, and `keyless` any lock."""
        party, delve = self._party, self._party.delve
        survey = party.leader.survey(self.name)
        return reachable(
            party.adventure.dungeons[self.name],
            survey,
            delve.room if delve else CAMP,
            lambda number: self._would_face(number, survey.rooms[number], boldly),
            [door for door, passed in delve.ways_tried.items() if not passed] if delve else (),
            None if keyless else party.members,
        )

    def _would_face(self, number: int, note: Note, hopeful: bool) -> bool:
        party = self._party
        shunned = party.delve is not None and number in party.delve.shunned
        offers = party.adventure.dungeons[self.name].rooms[number].offers
        shunned |= bool(offers) and is_pending(party.leader, offers)
        return not shunned and (hopeful or would_fight(party, note.foes))

    def _dares(self, dungeon: Dungeon, number: int) -> bool:
        return dungeon.levels[dungeon.rooms[number].level - 1].depth <= self._depth


def explore(delve: Delve, scout: Scout, rooms: int = 0) -> None:
    """Do a day's work, or press on to so many new rooms, unless the delve must end first."""
    party = delve.party
    enough, searches = delve.new_rooms + (rooms or NEW_ROOMS_A_DAY), 0
    while not delve.ending and delve.new_rooms < enough and searches < SEARCHES_A_DAY:
        exits = scout.to_unseen() if rooms else scout.to_work()
        if exits is None:
            delve.ending = "done"
        elif not (lacking := delve.lacks(len(exits))):
            revisiting = not exits or exits[-1].to in delve.survey.rooms
            arrived = walk(delve, exits) and not delve.ending
            if arrived and revisiting and _search_is_due(delve.survey.rooms[delve.room], party.table.day):
                search(delve)
                searches += 1
            if not delve.ending and is_battered(party):
                delve.ending = "battered"
        else:
            delve.ending = lacking
    if not rooms:
        delve.ending = delve.ending or "done"


def _search_is_due(note: Note, today: int) -> bool:
    return not note.searched or today >= note.searched + RESTOCK_DAYS
