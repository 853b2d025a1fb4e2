"""What a host does all day: answer an order, find that nothing is due, and start up."""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from email.parser import BytesHeaderParser
from email.utils import format_datetime
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.big_turn import with_mails
from benchmarks.crowd import START, gather, host_crowd
from benchmarks.figures import Figure, Scale, require, timed
from pbem.host.campaign.campaigns import new_campaign
from pbem.host.core.host import Host
from pbem.host.serve import Server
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
    yield Figure("One order mail to its receipt", _receipt_ms(folder / "table", TABLE, mails), "ms", 30)
    many = scale.crowd // 10
    yield Figure(f"  among {many:,} players", _receipt_ms(folder / "crowd", many, mails), "ms")


def idle_tick(scale: Scale, folder: Path) -> Iterator[Figure]:
    adventure = folder / "hamlet.toml"
    adventure.write_text(HAMLET)
    with Host.create(folder / "host", START) as host:
        for n in range(scale.campaigns):
            new_campaign(host, f"campaign-{n}", START, adventure=str(adventure), referee=f"{n}@example.org")
        server = Server(host, lambda: START + timedelta(hours=1))
        server.step()
        require(any(host.backups.iterdir()), "The server's step did not reach its end.")
        seconds = median(timed(server.step).clock for _ in range(6 * scale.repeats))
    yield Figure(f"An idle tick over {scale.campaigns:,} campaigns", 1000 * seconds, "ms", 50)


def start_up(scale: Scale, folder: Path) -> Iterator[Figure]:
    command = [sys.executable, "-m", "pbem", "--help"]
    show_help = partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
    yield Figure("pbem --help", median(timed(show_help).clock for _ in range(2 * scale.repeats)), "s", 0.3)


def _receipt_ms(home: Path, players: int, mails: int) -> float:
    """Just after a turn, the players answer their reports one by one."""
    deadline = host_crowd(home, gather(players))
    with Host.open(home) as host:
        with_mails(host, deadline)
        sent = host.outbox / "new"
        reports = [path.read_bytes() for path in sorted(sent.glob("*.report.eml"))[:mails]]
        times = []
        for n in range(mails + 1):
            now = deadline + timedelta(minutes=n + 1)
            _reply(host, reports[n % len(reports)], now)
            times.append(timed(Server(host, lambda now=now: now).step).clock)
            (receipt,) = sent.glob("*.receipt.eml")
            require("RETREAT AT 1" in open_sent(receipt.read_bytes()).text, "The receipt lacks the orders.")
            receipt.unlink()
    return 1000 * median(times[1:])  # The first makes the day's backup.


def _reply(host: Host, report: bytes, now: datetime) -> None:
    """With the whole report quoted, as a phone sends it."""
    headers = BytesHeaderParser().parsebytes(report)
    quoted = "".join(f"> {line}\n" for line in mark_text(open_sent(report).text).splitlines())
    mail = (
        f"From: {headers['To']}\nTo: {headers['Reply-To']}\nSubject: Re: Report\n"
        f"Date: {format_datetime(now)}\nMessage-ID: <{now:%H%M}@example.org>\n"
        f"In-Reply-To: {headers['Message-ID']}\nContent-Type: text/plain; charset=utf-8\n\n"
        f"{ORDERS}\n\nOn Friday, pbem wrote:\n{quoted}"
    )
    os.utime(maildir.deliver(host.inbox, mail.encode()), (now.timestamp(),) * 2)
