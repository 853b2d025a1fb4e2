"""Appending and replaying one campaign's events, against the `eventsourcing` library on SQLite."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from benchmarks.crowd import START
from benchmarks.figures import Figure, Scale, require, timed
from pbem.engine.codec import ENGINE_EVENTS
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.games.swords.game import Swords
from pbem.host.campaign.campaigns import add_hosting
from pbem.host.core.host import Host
from pbem.store.log import Log
from pbem.testing import Rehearsal

PLAYERS, TURNS, BATCH = 6, 52, 1000
GAME = Swords()
KINDS = {kind.__name__: kind for kind in (*ENGINE_EVENTS, *GAME.events)}
SYNCHRONOUS_FULL = 2


class Chronicle(Aggregate):
    """A campaign as the library keeps one."""

    def __init__(self) -> None:
        self.campaign = Campaign(GAME.new_world())

    class Happened(Aggregate.Event):
        fields: dict[str, Any]

        def apply(self, aggregate: "Chronicle") -> None:
            aggregate.campaign.seq += 1
            event = msgspec.convert(self.fields, KINDS[self.fields["type"]], str_keys=True)
            event.apply(aggregate.campaign)


def measure(scale: Scale, folder: Path) -> Iterator[Figure]:
    played = Rehearsal(GAME, seed="log")
    for _ in range(PLAYERS):
        played.join()
    for _ in range(min(scale.turns, TURNS)):
        played.play_demo_turn()
    runs = [
        (*_ours(folder / f"ours{n}", played), *_theirs(folder / f"theirs{n}.db", played))
        for n in range(2 * scale.repeats)  # Our side is over so soon that one busy moment can halve its rate.
    ]
    count = len(played.log)
    append, replay, their_append, their_replay = (count / min(times) for times in zip(*runs, strict=True))
    for work, ours, theirs, target in (
        ("Event append", append, their_append, 4),
        ("Replay", replay, their_replay, 8),
    ):
        note = f"{ours:,.0f} events a second against {theirs:,.0f}, over {count:,} events"
        yield Figure(f"{work}, against eventsourcing", ours / theirs, "times its rate", target, True, note)


def _ours(home: Path, played: Rehearsal[Any]) -> tuple[float, float]:
    """Seconds to append and to replay."""
    with Host.create(home, START) as host:
        with host.database.writing() as session:
            number = add_hosting(session, "log", GAME.name, "fri 18:00", "UTC", START).id

        def append() -> None:
            for batch in _batches(played.log):
                with host.database.writing() as session:
                    Log(session.connection(), number, GAME).append(batch)

        def replay() -> None:
            with host.database.reading() as session:
                state = Log(session.connection(), number, GAME).state()
            require(state == played.campaign, "The replay gave another state.")

        require(host.database.pragma("synchronous") == [(SYNCHRONOUS_FULL,)], "Durability is off.")
        return timed(append).clock, timed(replay).clock


def _theirs(path: Path, played: Rehearsal[Any]) -> tuple[float, float]:
    """Through its event store, which is quicker than `save` and `repository.get` on top of it.

    Its events are made before the clock starts, as ours are.
    """
    library: Any = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
    chronicle = Chronicle()
    library.save(chronicle)
    for event in played.log:
        chronicle.trigger_event(Chronicle.Happened, fields=_fields(event))
    happened = list(chronicle.collect_events())

    def append() -> None:
        for batch in _batches(happened):
            library.events.put(batch)

    def replay() -> None:
        rebuilt: Any = None
        for event in library.events.get(chronicle.id):
            rebuilt = event.mutate(rebuilt)
        require(rebuilt.campaign == played.campaign, "The library's replay gave another state.")

    try:
        with library.factory.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            require(cursor.fetchone()[0] == SYNCHRONOUS_FULL, "The library's durability is off.")
        appended = timed(append).clock
        happened.clear()  # Or its replay would pay for the garbage collector to look them over.
        return appended, timed(replay).clock
    finally:
        library.close()


def _fields(event: Event) -> Any:
    return msgspec.json.decode(msgspec.json.encode(event))


def _batches(events: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (events[start : start + BATCH] for start in range(0, len(events), BATCH))
