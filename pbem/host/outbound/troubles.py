"""Whatever keeps mail from getting through. `tick`, `doctor`, the desk and the alerts all tell of these."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from pbem.engine.text import listed, plural, sentence
from pbem.host.core.host import Host
from pbem.host.core.outages import FETCHING, SENDING, Outage, outages
from pbem.host.core.schedule import spoken
from pbem.host.outbound.alerts import Trouble
from pbem.host.outbound.late_reports import are_stuck
from pbem.host.outbound.outbox import DAY
from pbem.host.outbound.ration import Ration
from pbem.host.outbound.refusals import GIVE_UP_AFTER
from pbem.store import inbox, outbox
from pbem.store.database import Session
from pbem.store.statuses import Blame, Lane, OutboxStatus
from pbem.store.tables import OutboxMail

PATIENCE = timedelta(hours=1)
"""A mail may wait this long, unless the server has said that it will send none."""
_RATIONED = "max_per_day"
OF_THE_QUEUE = SENDING, _RATIONED
"""An alert on these topics must not keep its own trouble alive by waiting in the queue."""
_LATELY, _MOST_NAMED = 14 * DAY, 5
_Lasting = partial(Trouble, lasts=True)


def troubles(host: Host, now: datetime, known: Collection[str] = (FETCHING, SENDING)) -> list[Trouble]:
    """Only the outages in `known` count, since a caller may just have reached a server himself."""
    with host.database.reading() as session:
        rows, down = outbox.queued(session), {n: each for n, each in outages(session).items() if n in known}
        found = [unreadable(down[FETCHING])] if FETCHING in down else []
        mail = [row for row in rows if row.topic not in OF_THE_QUEUE]
        if rows and SENDING in down:
            found.append(_unsendable(mail or rows, down[SENDING].cause))
        elif mail:
            found += _waiting(session, mail, Ration.left(host, session, now), now)
        return [*found, *_put_off(rows, now), *_held_turns(session, now)]


def troubles_to_show(
    host: Host, now: datetime, known: Collection[str] = (FETCHING, SENDING)
) -> list[Trouble]:
    """For `doctor` and the desk: also the addresses of which the referee has had an alert."""
    with host.database.reading() as session:
        lost = {row.recipient: row.id for row in outbox.astray(session) if now - row.queued_at < _LATELY}
    names = [f"{address} (out-{number})" for address, number in lost.items()]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
    found = troubles(host, now, known)
    if names:
        text = f"It has not reached {listed(names)}. The desk's Mail page says why (`pbem mail show ID`)."
        found.append(Trouble("astray", "some mail was refused or returned", text))
    return found


def unreadable(outage: Outage) -> Trouble:
    text = f"{outage.cause} No turn runs until it can be. It first failed on {spoken(outage.since, 'UTC')}."
    return _Lasting(FETCHING, "the mailbox cannot be read", text, grave=True, cause=outage.cause)


def _unsendable(rows: Sequence[OutboxMail], cause: str) -> Trouble:
    oldest = spoken(min(row.queued_at for row in rows), "UTC")
    text = f"{cause} The mail stays queued: {len(rows):,} in all, the oldest since {oldest}."
    return _Lasting(SENDING, "mail cannot be sent", text, grave=True, cause=cause)


def _waiting(
    session: Session, rows: Sequence[OutboxMail], ration: Ration, now: datetime
) -> Iterator[Trouble]:
    ours = [row for row in rows if row.lane is not Lane.STRANGER and row.blame is not Blame.MAIL]
    spent = {lane for lane in Lane if not ration.allows(lane)}
    overdue = [row for row in ours if _is_overdue(row, now)]
    refused = [row for row in ours if row.blame is Blame.HOST]
    if stuck := next((row for row in refused + overdue if row.lane not in spent), None):
        yield _unsendable(ours, _why_stuck(stuck))
    if rationed := [row for row in ours if row.lane in spent]:
        text = (
            f"Today's share of max_per_day is used, which keeps back {plural(len(rationed), 'mail')}. "
            "Reports and receipts go first. If your provider allows more, raise it in config.toml."
        )
        grave = any(row.lane in spent and row.lane.rank < Lane.QUERY.rank for row in overdue)
        yield _Lasting(_RATIONED, "mail waits for the daily limit", text, grave=grave)
    if Lane.STRANGER in spent and any(row.lane is Lane.STRANGER for row in rows):
        text = (
            "Strangers have had their share of today's mail, so some must wait for a code. "
            f"The desk's Mail page has {plural(inbox.count_joiners(session), 'request')} to join "
            "among the held mail (`pbem mail list --status held`). "
            '"Take it anyway" lets one in (`pbem mail take ID`).'
        )
        yield _Lasting("strangers", "many strangers are writing", text, every=7 * DAY)


def _is_overdue(row: OutboxMail, now: datetime) -> bool:
    """If the clock has been set back since, there is no telling how long it has waited."""
    return abs(now - row.queued_at) >= PATIENCE


def _why_stuck(row: OutboxMail) -> str:
    if not row.note:
        return "Nothing has tried to send it. Check that pbem's scheduler is running (`pbem serve`)."
    return f"out-{row.id} did not go: {sentence(row.note)}"


def _put_off(rows: Sequence[OutboxMail], now: datetime) -> Iterator[Trouble]:
    late = (row for row in reversed(rows) if row.blame is Blame.MAIL and _is_overdue(row, now))
    for person_id, row in {row.person_id: row for row in late if row.person_id}.items():
        subject = f"mail to {row.recipient} is being put off"
        text = (
            f'"{row.subject}" has not reached {row.recipient} yet: {sentence(row.note)}\n'
            f"Other mail is going. This is tried for {GIVE_UP_AFTER.days} days, and no turn waits for it."
        )
        yield _Lasting(f"put off {person_id}", subject, text, row.campaign_id, person_id, every=GIVE_UP_AFTER)


def _held_turns(session: Session, now: datetime) -> Iterator[Trouble]:
    for hosting in outbox.with_undelivered_reports(session):
        reports = outbox.last_reports(session, hosting.id)
        failed = all(row.status is not OutboxStatus.QUEUED for row in reports)
        if are_stuck(reports) and (failed or now >= hosting.runs_at):
            refused = f"All were refused or returned: {sentence(reports[0].note)} "
            retry = 'press "Retry all undelivered" on the desk\'s Mail page (`pbem mail retry`)'
            text = (
                f"{refused}Mend that, and {retry}. "
                * failed
                + "Once they have gone, the players get a fair time to answer. "
                f"To play on without them, run the turn yourself "
                f"(`pbem turn run {hosting.name} {hosting.turn}`)."
            )
            subject = f"turn {hosting.turn} of {hosting.name} waits for the last reports to be sent"
            yield _Lasting(f"reports of {hosting.id}", subject, text, hosting.id, grave=True)
