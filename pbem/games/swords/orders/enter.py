from typing import Self

from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.delving.errands import Goal, find_room, run_errand
from pbem.games.swords.orders.kinds import Undertaking
from pbem.games.swords.orders.naming import read_room
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View

_SLOTS = {"forcing": "force | break | kick | bash | smash | open | try | shoulder | pry | barge | go through"}


class Enter(Undertaking, frozen=True):
    room: int | str

    verb = "ENTER"
    syntax = "ENTER room"
    help = "Goes to a room on your map, by name or number, however deep. Room orders in a row share a day."
    example = "ENTER 1"
    underground = True
    vocabulary = _SLOTS
    phrasings = """
        "Look in the {named_room}"
        ENTER {room} <- (enter|{moving} {onward}* (in|into|to|through to)|step (in|into)) {room}
        ENTER {certain_room} <- (explore|visit|try|check out|investigate|open) {certain_room}
            <- [have a|take a] (look|peek) (in|into|at|inside) {certain_room} | see what is in {certain_room}
            <- back to {certain_room}
        ENTER {room}; SEARCH {room} <- (enter|{moving} (in|into|to)) {room} [,] (and|then) search [it]
        ENTER {stairs} <- (take|use|try|descend|[{moving}|climb] down) (stairs|staircase|steps) [down]
               ... [to {room}]
            <- [{moving}] downstairs | descend | {moving} down (a|one|to next) (level|floor)
        ENTER {stuck} <- {forcing} [open|down|in] [stuck|jammed] door [open|down|in] [(to|of|into) {room}]
        ENTER {locked} <- (unlock [locked]|{forcing} locked) (door|gate) [(to|of|into) {room}]
        ~ENTER {certain_room} <- {certain_room}
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        return cls(read_room(words, view))

    def advance(self, party: Expedition) -> Self | None:
        return None if run_errand(party, self._goal(party.adventure, party.leader)) else self

    def foresee(self, outlook: Outlook) -> None:
        if outlook.delved:  # The room may be on his map by then.
            outlook.delve(outlook.fighter.last_dungeon)
        else:
            outlook.delve(self._goal(outlook.adventure, outlook.fighter)[0])

    def _goal(self, adventure: Adventure, fighter: Fighter) -> Goal:
        if goal := find_room(adventure, fighter, self.room):
            return goal
        raise Impossible(phrase("room-unknown", room=self.room))
