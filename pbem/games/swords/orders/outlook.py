"""The running picture from which a plan's forecast is made. It knows only what the player does."""

from copy import copy

from pbem.engine.phrases import phrase
from pbem.games.swords.delving.setting_out import kept_out
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.rules.roads import known_ways
from pbem.games.swords.state import Spot
from pbem.games.swords.view import View


class Outlook:
    def __init__(self, view: View) -> None:
        self.view, self.adventure = view, view.adventure
        self.fighter = copy(view.fighter)
        """As the plan so far would leave him. His fields may be replaced, but not changed in place."""
        self.day = view.day
        """The first day that is still free."""
        self.began = self.day
        """The first day of the step being foreseen."""
        self.exact = True
        """False once the dice have a say in the timing."""
        self.delved = False
        """Whether he may have found gold or lost arms by now."""
        self.underground = False
        """Whether the day before `day` holds a delve that could go on."""

    @property
    def days_left_in_turn(self) -> int:
        return self.view.days - (self.day - self.view.day) % self.view.days

    def spend(self, days: int) -> None:
        self.day += days
        self.underground &= not days

    def go(self, place: str) -> None:
        way = known_ways(self.adventure, self.fighter).get(place)
        if way is None:
            raise Impossible(phrase("no-road", place=place))
        self.spend(way.days)
        self.fighter.spot, self.fighter.bound_for = Spot(place), place
        if place in self.adventure.dungeons:
            self.fighter.last_dungeon = place

    def delve(self, dungeon: str, days: int = 1) -> None:
        if reason := dungeon and kept_out(self.adventure, [self.fighter], self.view.settings, dungeon):
            raise Impossible(reason)
        self.go(dungeon)
        if self.underground:
            self.day = self.began = self.day - 1
        self.day += days
        self.delved = self.underground = True
