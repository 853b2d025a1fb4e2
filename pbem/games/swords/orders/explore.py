from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from pbem.engine.order import Order
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.days import rest
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.delving.exploring import Scout, daring, entrance_depth, explore, needs_rest
from pbem.games.swords.delving.setting_out import MOST_DAYS_OF_TORCHES, kept_out, set_out
from pbem.games.swords.events.journeys import NOTHING_TO_DO
from pbem.games.swords.orders.kinds import Undertaking, outlook_after
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.orders.rest import read_days
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.rules.roads import Way, dungeons_by_habit, known_ways
from pbem.games.swords.settings import Settings
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View

_ROOMS_A_DAY = 8  # A guess, for forecasts.
_SLOTS = {
    "exploring": """
        [keep [on]|carry on [with]|continue [to]|resume|[get|go] back to|more|do more|go]
               ... (explore|delve|scout [around|about|ahead])
        (keep|carry on|continue) (mapping|adventuring|searching) | [more] exploration | map [out] | crawl
        (keep|carry on|continue) [on] (map|adventure|crawl) | go (adventuring|dungeoneering|treasure hunting)
        [have a|take a] [good] (look|poke|nose|snoop|wander|mooch) (around|round|about)
        (go|press|push|head|venture|delve|keep going) [on] (deeper|further|farther) [in|into|down]
        (go|head|get|dive) back (in|inside|down)
    """,
    "near_here": """
        [a (bit|little)|even] (more|further|deeper) | it | here | there | around | place | level {number}
        [more of|rest of] (place|level|floor|map) | (new|more|other|unexplored|remaining) room
    """,
    "warily": "carefully | cautiously | safely | warily",
}


class Explore(Undertaking, frozen=True):
    days: int = 0
    rooms: int = 0

    verb = "EXPLORE"
    aliases = ("DELVE",)
    syntax = "EXPLORE [days] | EXPLORE n ROOMS"
    help = (
        "Goes to a dungeon, buying torches, and takes in three unseen rooms a day, resting when battered. "
        "Bare EXPLORE lasts to the turn's end. Days on the road are not counted. ROOMS presses on faster."
    )
    example = "EXPLORE 3"
    underground = True
    vocabulary = _SLOTS
    phrasings = """
        "Explore {near_dungeon} for three days"
        "Keep exploring"
        EXPLORE <- {exploring} [{near_here}] [{all_turn}]
        EXPLORE {days} <- {exploring} [{near_here}] {days} | [spend] {days} [of] {exploring} [{near_here}]
        EXPLORE <- spend {all_turn} {exploring} [{near_here}]
        EXPLORE 1 ROOMS <- ({exploring}|try|enter) (next|another) room
        EXPLORE {count} ROOMS <- {exploring} {count} room
        GO {dungeon}; EXPLORE <- ({exploring}|raid|enter|tackle|try|clear [out]|hit|loot|check out) [in|into]
               ... {dungeon} [{all_turn}]
            <- [{moving}] [back|down] into {dungeon} [{all_turn}]
            <- spend {all_turn} ({exploring} [in]|in) {dungeon}
            <- (carry|press|push) on (through|in|with) {dungeon}
            <- (take (war|fight) to|free|liberate|retake|take back) {dungeon}
        GO {dungeon}; EXPLORE {days} <- {exploring} [in|into] {dungeon} {days}
            <- [spend] {days} ({exploring} [in]|in) {dungeon}
        STANCE careful; EXPLORE <- {exploring} [{near_here}] {warily} | {warily} {exploring} [{near_here}]
        STANCE careful; EXPLORE {days} <- {exploring} ({warily} {days}|{days} [,] {warily})
        ?ENTER {beyond} <- explore {beyond}
        ?EXPLORE {beyond} <- explore {beyond}
        EXPLORE {days} <- (keep going|carry on|press on) {days}
        ~EXPLORE <- (carry|press|push|keep) (on|going|onward|ahead|forward) [{all_turn}] | continue
    """
    talk = "explore {beyond} {end}"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        words.take("THE")
        words.take("DUNGEON")
        count = read_days(words)
        return cls(rooms=count) if count and words.take("ROOM", "ROOMS") else cls(count)

    def text(self) -> str:
        if self.rooms:
            return f"EXPLORE {self.rooms} ROOMS"
        return f"EXPLORE {self.days}" if self.days else "EXPLORE"

    def implies(self, view: View, before: Sequence[Order]) -> str:
        fighter = outlook_after(view, before).fighter
        dungeons = dungeons_by_habit(view.adventure, known_ways(view.adventure, fighter), fighter)
        return f"GO {dungeons[0]}" if dungeons else ""

    def advance(self, party: Expedition) -> Self | None:
        scout = Scout(party, party.delve.name) if party.delve else self._begin(party)
        if scout and (delve := party.delve):
            before = delve.new_rooms
            explore(delve, scout, self.rooms)
            if delve.ending == "halted":
                return self
            if self.rooms:
                left = self.rooms - (delve.new_rooms - before)
                return replace(self, rooms=left) if left > 0 else None
        if self.rooms or (self.days and party.activity == "travel"):
            return self
        if self.days:
            return replace(self, days=self.days - 1) if self.days > 1 else None
        return None if party.on_last_day else self

    def foresee(self, outlook: Outlook) -> None:
        fighter, to_turns_end = outlook.fighter, outlook.day + outlook.days_left_in_turn
        ways = known_ways(outlook.adventure, fighter)
        dungeons = _open_to(outlook.adventure, [fighter], outlook.view.settings, ways)
        outlook.delve(dungeons[0], self.days or -(-self.rooms // _ROOMS_A_DAY))
        outlook.exact &= not self.rooms
        outlook.underground = bool(self.rooms)
        if not (self.days or self.rooms):
            outlook.day = to_turns_end

    def _begin(self, party: Expedition) -> Scout | None:
        """Start today's delve, or spend the day on what must come first."""
        if needs_rest(party):
            rest(party, phrase("regrow-for-delve"))
            return None
        leader, adventure = party.leader, party.adventure
        ways = known_ways(adventure, leader)
        dungeons = _open_to(adventure, party.members, party.table.campaign.settings, ways)
        for name in dungeons:
            scout = Scout(party, name)
            dared = name == dungeons[0] or entrance_depth(adventure, name) <= daring(party.members)
            if dared and (scout.to_unseen() if self.rooms else scout.to_work()) is not None:
                set_out(party, name, ways, self.days or MOST_DAYS_OF_TORCHES)
                return scout
        if self.rooms:
            raise Impossible(phrase("all-seen"))
        rest(party, NOTHING_TO_DO)
        return None


def _open_to(
    adventure: Adventure, fighters: Sequence[Fighter], settings: Settings, ways: dict[str, Way]
) -> list[str]:
    """The dungeons that these can go into, in their leader's order of habit."""
    dungeons = dungeons_by_habit(adventure, ways, fighters[0])
    reasons = [kept_out(adventure, fighters, settings, name) for name in dungeons]
    if all(reasons):
        raise Impossible(next(filter(None, reasons), phrase("no-dungeon")))
    return [name for name, reason in zip(dungeons, reasons, strict=True) if not reason]
