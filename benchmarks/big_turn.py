"""One turn of a large campaign: with text reports, with complete mails, and against a small one."""

import shutil
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks.crowd import CAMPAIGN, gather, host_crowd
from benchmarks.figures import Figure, Scale, Taken, alone, require, timed
from pbem.engine.collector import uncollected
from pbem.engine.dice import Rolled
from pbem.games.swords.events.fights import FightBegan
from pbem.host.campaign.turns import REPORTS_AT_ONCE, play_turn
from pbem.host.core.host import Host
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import Sitting, sit
from pbem.host.outbound.outbox import envelope_for
from pbem.host.tick import tick
from pbem.reports.mails import Occasion, report_context
from pbem.reports.visibility import Accounts

Turn = Callable[[Host, datetime], None]
WARM_UP = 16
"""Players. Were it one of the measured turns, that turn would find all its odds and maps cached."""


def measure(scale: Scale, folder: Path) -> Iterator[Figure]:
    many, few = scale.crowd, scale.crowd // 10
    deadline, described = _prepare(folder / "many", many)
    _prepare(folder / "few", few)
    _prepare(folder / "warm-up", WARM_UP)

    def run(turn: Turn, name: str) -> tuple[Taken, float]:
        return alone(_time_on_copy, turn, folder / name, folder / "warm-up", deadline)

    repeats = range(min(3, scale.repeats))
    text = median(run(with_text_reports, "many")[0].cpu for _ in repeats)
    yield Figure(f"Turn of {many:,} players, text reports", text, "s of CPU", 3.5, note=described)

    (cpu, clock), peak = run(with_mails, "many")
    note = f"{1000 * clock / many:.1f} ms by the clock, with each mail synced to disk as it is sent"
    yield Figure("The same with complete mails", 1000 * cpu / many, "ms CPU a player", 15, note=note)
    yield Figure("  its peak memory", peak, "MB", 300)
    small = median(run(with_mails, "few")[0].cpu for _ in repeats)
    yield Figure(f"{many:,} players against {few:,}", cpu / small, "times the CPU", 11)


def with_text_reports(host: Host, deadline: datetime) -> None:
    with sit(host, CAMPAIGN, deadline) as sitting:
        _resolve_as_text(sitting, deadline)


@uncollected()
def _resolve_as_text(sitting: Sitting, deadline: datetime) -> None:
    """As `pbem.host.campaign.turns.resolve` does it, up to each report's text."""
    turn, following = sitting.campaign.turn, deadline + timedelta(weeks=1)
    accounts = Accounts(sitting.game, sitting.campaign, play_turn(sitting, deadline, following))
    occasion = Occasion("report", turn, iso(following), sitting.save())
    readers = sitting.players()
    for start in range(0, len(readers), REPORTS_AT_ONCE):
        batch = readers[start : start + REPORTS_AT_ONCE]
        for person, account in zip(batch, accounts.of_each([person.player for person in batch]), strict=True):
            context = report_context(accounts, account, occasion)
            _, text = sitting.host.templates.text("report", envelope_for(sitting, person), **context)
            require(occasion.chain in text, "A report was cut short.")


def with_mails(host: Host, deadline: datetime) -> None:
    done = tick(host, deadline)
    require(done.turns and done.sent and not done.failures, f"The turn did not run: {done}")


def _prepare(home: Path, players: int) -> tuple[datetime, str]:
    """Return the deadline and what will happen then, which is known since the dice are seeded."""
    crowd = gather(players)
    deadline = host_crowd(home, crowd)
    events = crowd.run_turn()
    fights = [event for event in events if isinstance(event, FightBegan)]
    fought = len({name for fight in fights for name in fight.names})
    require(fought >= 0.9 * (players // 2), f"Only {fought} of the delvers had a fight.")
    rolls = sum(isinstance(event, Rolled) for event in events)
    return deadline, f"{len(events):,} events, {rolls:,} rolls, {len(fights):,} fights by {fought} delvers"


def _time_on_copy(turn: Turn, home: Path, small: Path, deadline: datetime) -> Taken:
    """A small turn goes first, so that code and templates are loaded, as they are inside `serve`."""
    copy = home.with_name("copy")
    with Host.open(shutil.copytree(small, copy)) as host:
        turn(host, deadline)
    shutil.rmtree(copy)
    with Host.open(shutil.copytree(home, copy)) as host:
        taken = timed(turn, host, deadline)
    shutil.rmtree(copy)
    return taken
