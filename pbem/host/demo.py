"""A campaign of scripted players, who mail real messages and decide from their reports alone."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import format_datetime, make_msgid
from itertools import count
from pathlib import Path
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.engine.story import Rendered
from pbem.host.campaign.campaigns import Setup, new_campaign
from pbem.host.campaign.players import Recruit, add_players
from pbem.host.core.host import Host
from pbem.host.core.schedule import Schedule
from pbem.host.queries.audit_file import Progress
from pbem.host.queries.status import list_campaigns
from pbem.host.tick import tick
from pbem.mail.outgoing import open_sent
from pbem.mail.transport import maildir
from pbem.reports.standalone import standalone_page

CAMPAIGN = "demo"
_FIRST_TURN = timedelta(days=6, hours=9)
_EARLIEST = datetime(1972, 1, 1, tzinfo=UTC)
"""No time before 1971 can be read, so a demo of thousands of turns has to end in the future."""
_NAMES = (
    "Brunhild Osric Maud Tancred Sigrun Aldous Ysolde Godric Petronel Hamo Edda Wulfric Isaut Fulk Runa Bevis"
)
_STEP = timedelta(hours=1)


@dataclass
class _Player:
    address: str
    report: dict[str, Any] = field(default_factory=lambda: {"character": None, "turn": 0, "suggestions": []})
    letter: Rendered | None = None
    reply_to: str = ""
    message_id: str = ""
    has_chosen: bool = False
    """His last orders answered the choice that he was offered."""

    @property
    def alive(self) -> bool:
        return bool(self.report["character"] and self.report["character"]["alive"])


@dataclass(frozen=True)
class DemoPlan:
    players: int
    turns: int
    setup: Setup


def demo_start(plan: DemoPlan, now: datetime) -> datetime:
    """So that its last turn is the last to have been due.

    It always starts at the same point of the week, so that when it is run changes nothing but the dates.
    """
    schedule = Schedule.parse(plan.setup.deadline, plan.setup.timezone, now)
    return schedule.next_after(max(now - timedelta(weeks=plan.turns), _EARLIEST)) - _FIRST_TURN


def run_demo(home: Path, plan: DemoPlan, start: datetime, progress: Progress) -> tuple[Path, Path]:
    """Play it, and return a report worth opening, as a page and as the mail."""
    find_game(plan.setup.game)
    if home.exists() and any(home.iterdir()):
        raise Refused(f"{home} is not empty. Name a new folder for the demo.")
    with Host.create(home, start) as host:
        demo = Demo(host, plan, start)
        for turn in range(plan.turns):
            progress(turn, plan.turns)
            demo.tick(demo.send_orders())
        progress(plan.turns, plan.turns)
        return demo.save_best_report()


class Demo:
    def __init__(self, host: Host, plan: DemoPlan, start: datetime) -> None:
        self._host, self._now, self._game = host, start, find_game(plan.setup.game)
        self._players = {
            f"player{n}@example.org": _Player(f"player{n}@example.org") for n in range(1, plan.players + 1)
        }
        self._names = _names()
        self._read: set[str] = set()
        self._best: tuple[tuple[bool, int], Path] | None = None
        new_campaign(host, CAMPAIGN, replace(plan.setup, referee="referee@example.org"), start)
        add_players(host, CAMPAIGN, [Recruit(address) for address in self._players], start)
        self.tick(start)

    def send_orders(self) -> datetime:
        """Play the open turn up to its deadline, and return that."""
        (hosting,) = list_campaigns(self._host)
        step = min(_STEP, (hosting.deadline - self._now) / 3)
        for creating in (True, False):
            self._now += step
            for seat, player in enumerate(self._players.values()):
                if player.alive != creating:
                    orders = self._game.demo_orders(
                        next(self._names) if creating else "", seat, player.report
                    )
                    choices = player.report.get("choices", ())
                    player.has_chosen = any(set(each["orders"]) <= set(orders) for each in choices)
                    if orders:
                        self._reply(player, "\n".join(orders))
            self.tick(self._now)
        return hosting.deadline

    def save_best_report(self) -> tuple[Path, Path]:
        assert self._best
        mail = self._best[1]
        page = self._host.home / "report.html"
        sent = open_sent(mail.read_bytes())
        page.write_text(standalone_page(sent.html, sent.images), encoding="utf-8")
        return page, mail

    def tick(self, now: datetime) -> None:
        """Let the host do what is due, and the players read their mail."""
        self._now = now
        if failures := tick(self._host, now).failures:
            raise Refused("\n".join(failures))
        folder = self._host.outbox / "new"
        for name in sorted({path.name for path in folder.iterdir()} - self._read):
            self._read.add(name)
            self._receive(folder / name)

    def _receive(self, path: Path) -> None:
        raw = path.read_bytes()
        headers = BytesHeaderParser().parsebytes(raw)
        player, kind = self._players.get(headers["To"]), headers["X-PBEM-Kind"]
        if player and kind in ("invitation", "welcome", "report"):
            player.letter = open_sent(raw)
            player.reply_to, player.message_id = headers["Reply-To"], headers["Message-ID"]
            if "report.json" in player.letter.attachments:
                player.report = json.loads(player.letter.attachments["report.json"])
            # What came of a choice and the next one, in a lively turn whose rolls need no attachment.
            rolls = len(player.report.get("rolls", ())) * ("rolls.txt" not in player.letter.attachments)
            liveliness = player.has_chosen and bool(player.report.get("choices")), rolls
            if kind == "report" and (self._best is None or liveliness >= self._best[0]):
                self._best = liveliness, path

    def _reply(self, player: _Player, orders: str) -> None:
        assert player.letter
        quoted = "".join(f"> {line}\n" for line in player.letter.text.splitlines()[:12])
        mail = EmailMessage()
        mail["From"], mail["To"] = player.address, player.reply_to
        mail["Subject"] = f"Re: {player.letter.subject}"
        mail["Date"], mail["In-Reply-To"] = format_datetime(self._now), player.message_id
        mail["Message-ID"] = make_msgid(domain="example.org")
        mail.set_content(f"{orders}\n\nSent from my phone\n\n{quoted}")
        file = maildir.deliver(self._host.inbox, bytes(mail))
        os.utime(file, (self._now.timestamp(),) * 2)


def _names() -> Iterator[str]:
    """None begins with another, or it would be refused."""
    yield from _NAMES.split()
    for generation in count(2):
        yield from (f"Sir {name} {generation}" for name in _NAMES.split())
