"""What a host does all day: answer an order, find that nothing is due, and start up."""

import gc
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime, timedelta
from email.parser import BytesHeaderParser
from email.utils import format_datetime
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.big_turn import with_mails
from benchmarks.crowd import START, gather, host_crowd
from benchmarks.figures import Figure, Scale, Taken, require, timed
from pbem.host.campaign.campaigns import Setup, new_campaign
from pbem.host.core.host import Host
from pbem.host.serve import Server
from pbem.host.tick import tick
from pbem.mail.markers import mark_text
from pbem.mail.outgoing import open_sent
from pbem.mail.transport import maildir

TABLE = 6
ORDERS = "GO Hilt\nBUY 1 torch\nREST 2\nEXPLORE 3\nRETREAT AT 1"
HAMLET = """
town = [{ name = "Hilt" }]
dungeon = [{ name = "Hole", roads = "1 day to Hilt", room = [{ name = "Bottom" }] }]
"""
"""Quick to load a thousand times. An idle tick reads no campaign's log."""


def receipts(scale: Scale, folder: Path) -> Iterator[Figure]:
    mails = 6 * scale.repeats
    table = _Replies(folder / "table", TABLE)
    with Host.open(table.home) as host:
        times = [table.answer(host, n).clock for n in range(mails + 1)]
    # The first makes the day's backup.
    yield Figure("One order mail to its receipt", 1000 * median(times[1:]), "ms", 50)
    yield from _first_against_last(scale.crowd, mails, folder)


def _first_against_last(players: int, mails: int, folder: Path) -> Iterator[Figure]:
    """Two copies of one host take their mails by turns, so that a busy moment falls on both alike."""
    crowd = _Replies(folder / "first", players)
    late = shutil.copytree(crowd.home, folder / "last")
    with Host.open(late) as host:
        for n in range(players - mails):
            crowd.post(host, n)
        require(tick(host, crowd.time_of(players - mails)).sent == players - mails, "A receipt is missing.")
        for receipt in (host.outbox / "new").glob("*.receipt.eml"):
            receipt.unlink()
    for way, afresh in ("under serve", False), ("in a new host", True):
        homes = [shutil.copytree(home, folder / f"{home.name} {way}") for home in (crowd.home, late)]
        with Host.open(homes[0]) as first, Host.open(homes[1]) as last:
            pairs = [
                (_cpu(crowd, first, n, afresh), _cpu(crowd, last, players - mails + n, afresh))
                for n in range(mails)
            ]
        ratio = median(later / earlier for earlier, later in pairs)
        earlier, later = (1000 * median(times) for times in zip(*pairs, strict=True))
        note = f"{later:.0f} ms against {earlier:.0f} ms, over {mails} pairs"
        yield Figure(f"  last of {players:,} against first, {way}", ratio, "times the CPU", 1.15, note=note)


def _cpu(crowd: "_Replies", host: Host, number: int, afresh: bool) -> float:
    gc.collect()  # Or one mail of each pair would always pay for the garbage of both.
    with Host.open(host.home) if afresh else nullcontext(host) as taker:
        return crowd.answer(taker, number).cpu


def idle_tick(scale: Scale, folder: Path) -> Iterator[Figure]:
    adventure = folder / "hamlet.toml"
    adventure.write_text(HAMLET)
    with Host.create(folder / "host", START) as host:
        for n in range(scale.campaigns):
            new_campaign(
                host, f"campaign-{n}", Setup(adventure=str(adventure), referee=f"{n}@example.org"), START
            )
        server = Server(host, lambda: START + timedelta(hours=1))
        server.step()
        require(any(host.backups.iterdir()), "The server's step did not reach its end.")
        seconds = median(timed(server.step).clock for _ in range(6 * scale.repeats))
    yield Figure(f"An idle tick over {scale.campaigns:,} campaigns", 1000 * seconds, "ms", 50)


def start_up(scale: Scale, folder: Path) -> Iterator[Figure]:
    command = [sys.executable, "-m", "pbem", "--help"]
    show_help = partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
    yield Figure("pbem --help", median(timed(show_help).clock for _ in range(2 * scale.repeats)), "s", 0.3)


class _Replies:
    """Just after a turn, the players answer their reports one by one."""

    def __init__(self, home: Path, players: int) -> None:
        self.home, self._deadline = home, host_crowd(home, gather(players))
        with Host.open(home) as host:
            with_mails(host, self._deadline)
            self._reports = sorted((host.outbox / "new").glob("*.report.eml"))

    def time_of(self, number: int) -> datetime:
        return self._deadline + timedelta(minutes=number + 1)

    def post(self, host: Host, number: int) -> None:
        _reply(host, self._reports[number % len(self._reports)].read_bytes(), self.time_of(number))

    def answer(self, host: Host, number: int) -> Taken:
        self.post(host, number)
        taken = timed(Server(host, lambda: self.time_of(number)).step)
        (receipt,) = (host.outbox / "new").glob("*.receipt.eml")
        require("RETREAT AT 1" in open_sent(receipt.read_bytes()).text, "The receipt lacks the orders.")
        receipt.unlink()
        return taken


def _reply(host: Host, report: bytes, now: datetime) -> None:
    """With the whole report quoted, as a phone sends it."""
    headers = BytesHeaderParser().parsebytes(report)
    quoted = "".join(f"> {line}\n" for line in mark_text(open_sent(report).text).splitlines())
    mail = (
        f"From: {headers['To']}\nTo: {headers['Reply-To']}\nSubject: Re: Report\n"
        f"Date: {format_datetime(now)}\nMessage-ID: <{now:%d%H%M}@example.org>\n"
        f"In-Reply-To: {headers['Message-ID']}\nContent-Type: text/plain; charset=utf-8\n\n"
        f"{ORDERS}\n\nOn Friday, pbem wrote:\n{quoted}"
    )
    os.utime(maildir.deliver(host.inbox, mail.encode()), (now.timestamp(),) * 2)
