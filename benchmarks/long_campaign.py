"""Ten years of six players, played by mail: whether turns slow down, the audit, storage and the desk."""

import io
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from datetime import datetime
from pathlib import Path
from statistics import mean

from benchmarks.big_turn import with_mails
from benchmarks.crowd import START
from benchmarks.figures import MB, Figure, Scale, alone, require, timed
from pbem.cli.app import run
from pbem.host.campaign.campaigns import Setup
from pbem.host.core.host import Host
from pbem.host.demo import CAMPAIGN, Demo, DemoPlan

PLAN = DemoPlan(players=6, turns=0, setup=Setup(demo_seed="long"))
EARLY = 10
TURNS_A_YEAR = 52


def measure(scale: Scale, folder: Path) -> Iterator[Figure]:
    early = min(EARLY, scale.turns // 2)
    window = 2 * early - 1
    with Host.create(folder / "young", START) as young, Host.create(folder / "old", START) as old:
        demos = {young: Demo(young, PLAN, START), old: Demo(old, PLAN, START)}
        for _ in range(scale.turns - window):
            _play_turn(demos[old])
            _clear_outbox(old)
        seconds: dict[Host, list[float]] = {young: [], old: []}
        peaks = {}
        for turn in range(1, window + 1):  # By turns, so that a busy moment falls on both alike.
            for host, demo in demos.items():
                deadline = demo.send_orders()
                if turn == (early if host is young else window):
                    peaks[host] = alone(_turn_on_copy, host.home, deadline)[1]
                seconds[host].append(timed(with_mails, host, deadline).cpu)
                demo.tick(deadline)
    work, (first, last) = f"Turn {scale.turns} against turn {early}", map(mean, seconds.values())
    note = f"{1000 * last:.0f} ms against {1000 * first:.0f} ms, each the mean of {window} turns"
    yield Figure(work, last / first, "times the CPU", 1.2, note=note)
    note = f"{peaks[old]:.0f} MB against {peaks[young]:.0f} MB"
    yield Figure("  its peak memory", peaks[old] / peaks[young], "times", 1.2, note=note)
    yield from _audit(old.home, young.home, scale.turns, window)
    yield from _storage(old.home / "pbem.db", PLAN.players * scale.turns / TURNS_A_YEAR)
    # At the top, it would load the web server into each process whose memory is measured.
    from benchmarks import desk_pages

    with old:  # Last, since it plays on.
        yield from desk_pages.measure(scale, old, deadline, lambda: _play_turn(demos[old]))


def _play_turn(demo: Demo) -> None:
    demo.tick(demo.send_orders())


def _clear_outbox(host: Host) -> None:
    """As a mail server would. The database keeps its own copies."""
    for sent in (host.outbox / "new").iterdir():
        sent.unlink()


def _turn_on_copy(home: Path, deadline: datetime) -> None:
    with Host.open(shutil.copytree(home, home.with_name("copy"))) as host:
        with_mails(host, deadline)
    shutil.rmtree(host.home)


def _audit(old: Path, young: Path, turns: int, few: int) -> Iterator[Figure]:
    (seconds, peak), (_, small) = alone(_verify, old), alone(_verify, young)
    yield Figure(f"Full verify of {turns} turns of {PLAN.players} players", seconds, "s", 15)
    note = f"{peak:.0f} MB against {small:.0f} MB"
    yield Figure(f"  its peak memory, against {few} turns", peak / small, "times", 1.2, note=note)


def _verify(home: Path) -> float:
    printed = io.StringIO()
    with redirect_stdout(printed):
        taken = timed(run, ["-C", str(home), "verify", CAMPAIGN])
    require(printed.getvalue().splitlines()[-1].startswith("verified"), printed.getvalue())
    return taken.clock


def _storage(path: Path, player_years: float) -> Iterator[Figure]:
    """The pages of each table, with its indexes."""
    query = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) GROUP BY tbl_name"
    with closing(sqlite3.connect(path)) as database:
        sizes = dict(database.execute(query).fetchall())
    for what, size in {
        "Storage for a player-year": path.stat().st_size,
        "  the log": sizes["event"],
        "  mail, in and out": sizes["inbox"] + sizes["outbox"],
    }.items():
        yield Figure(what, size / player_years / MB, "MB")
