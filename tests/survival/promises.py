"""What must hold after any run, judged from what the players wrote and what reached them."""

import email
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from pbem.engine.plans import OrdersAccepted
from pbem.engine.turns import TurnStarted
from pbem.host.core.schedule import iso
from pbem.host.queries.auditing import verify_campaign
from pbem.mail.outgoing import open_sent


@dataclass
class Posted:
    """One mail of orders. Its `LUCK` line is like no other's."""

    sender: str
    lines: list[str]
    written: datetime
    raw: bytes
    arrived: datetime | None = None
    open_turn: int = 0
    """The turn that was open when its first copy arrived."""
    ahead_of_clock: bool = False
    """The host's clock showed a time before its arrival, after it had arrived."""


def check_promises(sitting, posted, deadlines, sent):
    """`deadlines` holds each turn's, the open one's last, and `sent` every copy that the server took."""
    events = list(sitting.log.events())
    ran = [(event.turn, event.cutoff) for event in events if isinstance(event, TurnStarted)]
    due = [(turn, iso(deadline)) for turn, deadline in deadlines.items()][:-1]
    assert ran == due, f"each turn runs once, at its deadline: {ran}, not {due}"
    turns = _turns_of(posted, events, deadlines)
    mails = _distinct(sent)
    for letter in posted:
        answered = email.message_from_bytes(letter.raw)["Message-ID"]
        receipts = [headers for headers, _ in mails if headers["In-Reply-To"] == answered]
        assert len(receipts) == 1, f"each mail gets one receipt: {letter.lines} got {len(receipts)}"
    reports = _reports(mails)
    for person in sitting.players():
        for turn, _ in ran:
            found = reports[person.address, turn]
            assert len(found) == 1, f"each report has one Message-ID: turn {turn} has {len(found)}"
            his = [letter for letter in turns[turn] if letter.sender == person.address]
            _check_what_ran(found[0], his, must_roll=sitting.game.name == "fishing")
    verdict = verify_campaign(sitting, [found[0] for found in reports.values()])
    assert verdict.word == "verified", f"verify passes: {verdict}"


def _turns_of(posted, events, deadlines):
    accepted = [event.letter for event in events if isinstance(event, OrdersAccepted)]
    turns = defaultdict(list)
    for letter in posted:
        found = [each.turn for each in accepted if [order.text for order in each.orders] == letter.lines]
        last = min(t for t, cutoff in deadlines.items() if t >= letter.open_turn and letter.arrived <= cutoff)
        first = letter.open_turn if letter.ahead_of_clock else last
        assert len(found) == 1 and first <= found[0] <= last, (
            f"no order is lost: {letter.lines} came in time for turn {last}, and counted for {found}"
        )
        turns[found[0]].append(letter)
    return turns


def _distinct(sent):
    mails = [(email.message_from_bytes(raw), raw) for raw in dict.fromkeys(sent)]
    assert len({headers["Message-ID"] for headers, _ in mails}) == len(mails), "a retry sends the same bytes"
    return mails


def _reports(mails):
    reports = defaultdict(list)
    for headers, raw in mails:
        if headers["X-PBEM-Kind"] == "report":
            report = json.loads(open_sent(raw).attachments["report.json"])
            reports[headers["To"], report["turn"]].append(report)
    return reports


def _check_what_ran(report, letters, must_roll):
    inputs = [stream["input"] for stream in report["streams"] if stream.get("seed")]
    inputs = [text for text in inputs if not text.startswith("CREATE")]
    if not letters or not (inputs or must_roll):
        return
    if any(letter.ahead_of_clock for letter in letters):
        # The host can't trust a Date that lies in its future, and goes by arrival.
        standing = [
            letter
            for letter in letters
            if not any(other.written > letter.written and other.arrived > letter.arrived for other in letters)
        ]
    else:
        standing = [max(letters, key=lambda letter: letter.written)]
    assert any("\n".join(letter.lines) in inputs for letter in standing), (
        f"the latest orders run: {inputs} ran in turn {report['turn']}, not {standing[0].lines}"
    )
