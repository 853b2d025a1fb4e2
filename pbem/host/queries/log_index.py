"""Where things are in a log, so that a page need read only the events that it shows."""

import gc
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, Self

from pbem.audit.fairness import DiceCount
from pbem.audit.rolls import Fact, LoggedAct, RollFilter, RollRecord, facts_of, records_in
from pbem.engine.characters import CreationRollsKept
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.replay import TurnVoided
from pbem.engine.turns import TurnStarted
from pbem.host.core.host import Host
from pbem.host.core.sitting import StoredCampaign, look_at_log
from pbem.host.queries.history import read_history
from pbem.host.queries.mailed_rolls import MailedRolls
from pbem.host.queries.status import list_campaigns
from pbem.host.queries.summaries import Summary, summary_of

Reader = Callable[[int, int], Iterable[Event]]
"""Gives the events after one number, and up to another."""
_numbers = partial(array, "I")


class Found(NamedTuple):
    seq: int
    turn: int
    """What happens between turns belongs to the turn that was open."""
    voided: bool


class LogIndex(Summary):
    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        self.open_turn = 1
        self.mailed, self.dice = MailedRolls(game), DiceCount()
        self._act_starts, self._act_turns = _numbers(), _numbers()
        self._having: dict[Fact | type[Event], array[int]] = defaultdict(_numbers)
        """The numbers of the events of each type, and of the rolls of which each fact is true."""
        self._voided: set[int] = set()
        """Acts, by their first events."""
        self._lasting: set[int] = set()
        """Creation rolls, which outlast a void."""

    def __copy__(self) -> Self:
        twin = super().__copy__()
        twin._having.update({key: numbers[:] for key, numbers in self._having.items()})
        return twin

    def take(self, act: LoggedAct) -> None:
        first, having, rolls = act.events[0], self._having, []
        if type(first) is TurnVoided:
            self._voided.update(self._act_starts[bisect_right(self._act_starts, first.back_to) :])
            self.open_turn = first.turn
        self._act_starts.append(act.start)
        self._act_turns.append(turn := self.open_turn)
        for seq, event in act.numbered():
            having[type(event)].append(seq)
            if type(event) is Rolled:
                rolls.append(seq)
                for fact in facts_of(event, turn):
                    having[fact].append(seq)
            elif type(event) is CreationRollsKept:
                self._lasting.update(rolls)
        if type(first) is TurnStarted:
            self.open_turn = first.turn + 1
        self.mailed.take(act)
        self.dice.take(act.events)

    def at(self, seq: int) -> Found:
        act = self._act_of(seq)
        voided = self._act_starts[act] in self._voided and seq not in self._lasting
        return Found(seq, self._act_turns[act], voided)

    def events(self, *kinds: type[Event]) -> list[Found]:
        """Those of exactly these types, in the log's order."""
        return [self.at(seq) for seq in sorted(seq for kind in kinds for seq in self._having.get(kind, ()))]

    def rolls(self, wanted: RollFilter) -> Sequence[int]:
        """The ids of those that a filter takes, in the order rolled."""
        lists: list[Sequence[int]] = [self._having.get(fact, ()) for fact in wanted.facts()]
        if wanted.seen_by:
            mails = (mail for mails in self.mailed.by_turn.values() for mail in mails)
            lists.append([seq for mail in mails if mail.player == wanted.seen_by for seq in mail.ids])
        every = self._having.get(Rolled, ())
        if wanted.id is not None:
            near = bisect_right(every, wanted.id)
            lists += [[wanted.id], every[max(0, near - 1) : near]]
        lists.sort(key=len)
        return sorted(set(lists[0]).intersection(*lists[1:])) if lists else every

    def records(self, ids: Iterable[int], read: Reader) -> Iterator[RollRecord]:
        for act, wanted in groupby(ids, self._act_of):
            start, *following = self._act_starts[act : act + 2]
            events = list(read(start - 1, following[0] - 1 if following else self.last))
            for record in records_in(self.game, LoggedAct(start, events), self._act_turns[act], wanted):
                record.voided = self.at(record.id).voided
                yield record

    def settles(self, wanted: RollFilter) -> bool:
        """Whether the rest of the log can neither add a roll that this filter takes, nor void one."""
        turn = self.at(wanted.id).turn if wanted.id and 0 < wanted.id <= self.last else wanted.turn
        return turn is not None and self.open_turn > turn + 1

    def _act_of(self, seq: int) -> int:
        return bisect_right(self._act_starts, seq) - 1


def index_of(stored: StoredCampaign, wanted: RollFilter | None = None) -> LogIndex:
    """Of the whole log, or of as much as one search for rolls needs."""
    return summary_of(stored, LogIndex, lambda index: bool(wanted and index.settles(wanted)))


def warm(host: Host, now: datetime) -> None:
    """Read every log now, so that no page waits for it."""
    for hosting in list_campaigns(host):
        for read in (index_of, read_history):
            # A damaged log or a missing game is for that campaign's pages to tell of.
            with suppress(Exception), look_at_log(host, hosting.name, now) as stored:
                read(stored)
    gc.freeze()  # Or now and then a page would wait while the collector searched all that is loaded.
