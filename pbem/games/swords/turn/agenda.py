"""Working through one fighter's plan."""

from collections import deque

from pbem.engine.game import Orders
from pbem.engine.order import Aside, Step
from pbem.engine.phrases import Phrase, phrase
from pbem.engine.reading.draft import MAX_LINES
from pbem.games.swords.days import rest
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.delving.halts import wait
from pbem.games.swords.events.lives import OrderSkipped, PlanCarried
from pbem.games.swords.orders.kinds import Chore, Undertaking
from pbem.games.swords.orders.repeat import Repeat, loop_of
from pbem.games.swords.orders.when import If
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter


class Agenda:
    def __init__(self, table: SwordsTable, fighter: Fighter, orders: Orders) -> None:
        self._table, self._fighter = table, fighter
        self._steps = deque(orders.plan)
        self._loop = loop_of(table.game, fighter, orders)
        self._pass_took_time = list(orders.plan) != self._loop
        self._reasons_given: list[tuple[str, Phrase]] = []

    def lead(self, party: Expedition) -> None:
        """Take steps until the party's day is spent or the plan runs out."""
        while self._steps and self._alive and (party.delve or not party.activity):
            step = self._next()
            if party.delve and not (
                isinstance(step, Undertaking) and step.underground and not party.delve.ending
            ):
                return
            if (
                isinstance(step, Undertaking)
                and step.underground
                and self._table.world.is_halted(self._fighter)
            ):
                wait(party)
            elif not isinstance(step, Repeat):
                self._take(step, party)
            elif self._pass_took_time:
                self._steps, self._pass_took_time = deque(self._loop), False
            else:
                rest(party, phrase("empty-plan"))
            self._pass_took_time |= party.activity is not None

    def follow(self, party: Expedition) -> None:
        """A follower does his own chores, and leaves the day to his leader."""
        while self._steps and self._alive:
            step = self._next()
            if isinstance(step, Chore) and step.must_wait(party):
                return
            if isinstance(step, Repeat):
                self._steps = deque(self._loop)
                return
            if isinstance(step, Undertaking):
                self._steps.popleft()
                self._skip(step, phrase("following", name=self._fighter.name))
            else:
                self._take(step, party)

    def wind_down(self, party: Expedition) -> None:
        """On a turn's last evening, steps that take no time need not wait for the next."""
        if self._fighter.habits.follow:
            self.follow(party)
            return
        while self._steps and self._alive and not isinstance(step := self._next(), Undertaking):
            if isinstance(step, Repeat):
                self._steps = deque(self._loop)
                return
            self._take(step, party)

    def carry_over(self) -> None:
        fighter = self._fighter
        plan = tuple([step.filed() for step in self._steps])
        loop = tuple([step.filed() for step in self._loop[-MAX_LINES:]])
        if (plan, loop) != (fighter.plan, fighter.loop):
            self._table.emit(PlanCarried(fighter.name, plan, loop), fighter.player)

    @property
    def _alive(self) -> bool:
        return self._fighter.name in self._table.world.fighters

    def _next(self) -> Step:
        """The step at the head of the plan, or the branch that an IF there would take now."""
        step = self._steps[0]
        return (step.branch(self._table.game, self._fighter) or step) if isinstance(step, If) else step

    def _take(self, step: Step, party: Expedition) -> None:
        self._steps.popleft()
        self._table.order = step.text()
        try:
            if isinstance(step, Aside):
                step.take(self._table, self._fighter.player)
            elif isinstance(step, Chore):
                step.perform(party, self._fighter)
            elif isinstance(step, Undertaking) and (remainder := step.advance(party)):
                self._steps.appendleft(remainder)
        except Impossible as impossible:
            self._skip(step, impossible.reason)

    def _skip(self, step: Step, reason: Phrase) -> None:
        # A plan that repeats would otherwise give the same reason every day.
        if (step.text(), reason) not in self._reasons_given:
            self._reasons_given.append((step.text(), reason))
            self._table.emit(OrderSkipped(self._fighter.name, step.text(), reason), self._fighter.player)
