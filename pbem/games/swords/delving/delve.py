"""One day's delve: where the party is, and how much time and light it has left."""

from collections.abc import Iterator

from pbem.games.swords.combat.gear import charm_of
from pbem.games.swords.content.schema import Dungeon, Tag
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.dungeon import DelveBegan, Ending, NotesReached
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Party, wielded_swords
from pbem.games.swords.state import Survey

MINUTES_A_TURN = 10
TURNS_A_DAY = 36
TURNS_A_TORCH = 6
_ENDLESS_LIGHT = 1_000_000
KNOWN_ROOMS_A_TURN = 4
CAMP = 0
"""Stands for the camp among room numbers."""


class Expedition(Party):
    """A party as it spends a day, which may take it underground."""

    delve: "Delve | None" = None

    @property
    def minute(self) -> int | None:
        return self.delve.clock * MINUTES_A_TURN if self.delve else None

    def turn_back(self) -> None:
        if self.delve:
            self.delve.ending = self.delve.ending or "driven"


class Delve:
    def __init__(self, party: Expedition, dungeon: str) -> None:
        self.party, self.name = party, dungeon
        self.room = CAMP
        self.clock = 0
        """Ten-minute turns gone."""
        self.paces = 0
        """Known rooms crossed since the clock last moved for them."""
        self.from_camp = {CAMP: 0}
        """For each room passed today, how many rooms lie on the way back."""
        self.ending: Ending | None = None
        self.set_out = len(party.members)
        self.new_rooms = 0
        self.ways_tried: dict[tuple[int, int], bool] = {}
        self.shunned: set[int] = set()
        """Rooms whose foes turned the party away today."""
        self._lit_until = 0
        party.activity, party.delve = "delve", self
        new_to = tuple(member.name for member in party.members if not member.survey(dungeon).rooms)
        party.emit(DelveBegan(party.names, dungeon, new_to))
        if party.leader.name in new_to and self.dungeon.notes:
            party.table.emit(NotesReached(party.names, dungeon, self.dungeon.notes))

    @property
    def dungeon(self) -> Dungeon:
        return self.party.adventure.dungeons[self.name]

    @property
    def survey(self) -> Survey:
        """A party finds its way by its leader's map."""
        return self.party.leader.survey(self.name)

    def lacks(self, rooms: int) -> Ending | None:
        """What would run out, if the party went so many rooms on, spent a turn there and walked home."""
        walk = self.paces + 2 * rooms + self.from_camp[self.room]
        turns = 1 + walk // KNOWN_ROOMS_A_TURN
        if self.clock + turns > TURNS_A_DAY:
            return "time"
        burning = max(0, self._lit_until - self.clock)
        short = turns - burning
        return "light" if short > _torchlight(self.party) and short > light_in_store(self.party) else None

    def tick(self) -> None:
        """Ten minutes pass, by some light or other. Swords go before torches, since they cost nothing."""
        party = self.party
        if self.clock >= self._lit_until:
            if charm_of(party.adventure, party.members, "light"):
                self._lit_until = TURNS_A_DAY
            elif first := next(_light_swords(party), None):
                sword, tag = first
                party.wake(sword)
                self._lit_until = self.clock + _turns_of(tag)
            elif bearer := next((member for member in party.members if member.goods.torches), None):
                party.table.emit(GoodsSpent(bearer.name, Goods(torches=1)), bearer.player)
                self._lit_until = self.clock + TURNS_A_TORCH
        self.clock += 1


def light_in_store(party: Party) -> int:
    """Turns of light that the party has yet to kindle."""
    if charm_of(party.adventure, party.members, "light"):
        return _ENDLESS_LIGHT
    return _torchlight(party) + sum(_turns_of(tag) for _, tag in _light_swords(party))


def _torchlight(party: Party) -> int:
    return TURNS_A_TORCH * sum([member.goods.torches for member in party.members])


def _light_swords(party: Party) -> Iterator[tuple[tuple[str, str, int], Tag]]:
    held = (wielded_swords(party.adventure, member, "light").values() for member in party.members)
    return ((sword, tag) for swords in held for sword, tag in swords if party.can_wake(sword, tag))


def _turns_of(tag: Tag) -> int:
    return max(1, tag.lasts // MINUTES_A_TURN) if tag.lasts else TURNS_A_DAY
