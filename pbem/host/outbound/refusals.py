"""What becomes of a mail that the server would not take, or that has come back."""

from datetime import datetime, timedelta

from pbem.engine.events import REFEREE
from pbem.engine.text import sentence
from pbem.host.core.host import Host
from pbem.host.outbound.alerts import Trouble, alert
from pbem.host.outbound.outbox import DAY
from pbem.mail.errors import Refusal, Undelivered
from pbem.mail.robots import Bounce
from pbem.store import outbox
from pbem.store.database import Session
from pbem.store.statuses import Blame, Lane, OutboxStatus
from pbem.store.tables import Hosting, OutboxMail, Person

GIVE_UP_AFTER = timedelta(days=5)
_FEWEST_TRIES = 5
"""Days in which the host or its server was down are no reason to give up."""
LIMIT_WAIT = timedelta(hours=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=4)
_BOUNCES_WITHIN = timedelta(minutes=10)
_BLAMES = {
    Refusal.FOR_GOOD: Blame.MAIL,
    Refusal.FOR_NOW: Blame.UNKNOWN,
    Refusal.LIMIT: Blame.HOST,
    Refusal.ACCOUNT: Blame.HOST,
}


def is_due(row: OutboxMail, now: datetime) -> bool:
    """No wait is longer than a day, so a later time was set by a clock that ran fast."""
    return not (row.retry_at and now < row.retry_at <= now + DAY)


def record_refusal(host: Host, now: datetime, number: int, failure: Undelivered) -> None:
    with host.database.writing() as session:
        row = session.get(OutboxMail, number)
        if row is None or row.status is not OutboxStatus.QUEUED:
            return
        row.attempts, row.sent_at = row.attempts + 1, None
        wait = LIMIT_WAIT if failure.refusal is Refusal.LIMIT else _backed_off(_FIRST_WAIT, row)
        given_up = _put_off(session, row, now, str(failure), wait, failure.refusal)
        dead = _dead_address(session, row) if given_up else []
    for trouble in dead:
        alert(host, now, trouble)


def blame_the_mail(host: Host, now: datetime, number: int, failure: Undelivered) -> None:
    """The server has taken another mail since it refused this one."""
    with host.database.writing() as session:
        row = session.get(OutboxMail, number)
        if row is None or row.status is not OutboxStatus.QUEUED:
            return
        row.blame, dead = Blame.MAIL, []
        if failure.refusal is Refusal.ACCOUNT:
            row.mark(OutboxStatus.FAILED, row.note)
            dead = _dead_address(session, row)
    for trouble in dead:
        alert(host, now, trouble)


def record_bounce(
    session: Session, now: datetime, row: OutboxMail, bounce: Bounce, arrived: datetime, *, proven: bool
) -> list[Trouble]:
    """Gmail takes mail past its sending limit, and then returns it. That is sent again, if it is `proven`."""
    if not bounce.limit:
        row.mark(OutboxStatus.BOUNCED, bounce.reason)
        row.blame = Blame.MAIL if proven else row.blame
        return _dead_address(session, row)
    if not proven:
        text = f"{sentence(bounce.reason)}\nIf it was out-{row.id}, {_send_again(row)}"
        return [Trouble("limit", "a mail came back, because too much has been sent", text)]
    if row.status is OutboxStatus.SENT:
        row.mark(OutboxStatus.QUEUED, bounce.reason)
        if row.sent_at and arrived - row.sent_at > LIMIT_WAIT:  # The provider's own would have come at once.
            row.blame = Blame.MAIL
        if _put_off(session, row, now, bounce.reason, _backed_off(LIMIT_WAIT, row), Refusal.LIMIT):
            return _dead_address(session, row)
    return []


def complaint_about(row: OutboxMail) -> list[Trouble]:
    text = (
        f'A provider says that "{row.subject}" was marked as spam. That can get your mailbox blocked.\n'
        "Ask him whether he still wants to play. If not, remove him (`pbem player remove`)."
    )
    subject = f"mail to {row.recipient} was marked as spam"
    trouble = Trouble(f"complaint {row.person_id}", subject, text, row.campaign_id, row.person_id)
    return [trouble] if row.person_id else []


def review_bounces(host: Host, now: datetime) -> None:
    """A player can forge a bounce that speaks of a limit. A real limit returns the next mail too."""
    with host.database.reading() as session:
        alone = [
            row.id
            for row in outbox.queued(session, blame=Blame.HOST)
            if row.sent_at
            and outbox.another_went_after(
                session, row, min(row.sent_at + _BOUNCES_WITHIN, now - _BOUNCES_WITHIN)
            )
        ]
    for number in alone:
        blame_the_mail(host, now, number, Undelivered("", Refusal.LIMIT))


def _dead_address(session: Session, row: OutboxMail) -> list[Trouble]:
    person = session.get(Person, row.person_id) if row.person_id else None
    if person is None:  # A stranger, or an alert that itself went nowhere.
        return []
    campaign = session.get_one(Hosting, person.campaign_id).name
    where = f"Players page (`pbem player set {campaign} {person.player} --email NEW`)"
    if person.number:
        where = f"Players page, by removing him and adding the new one (`pbem player remove {campaign} OLD`)"
    elif person.player == REFEREE:
        where = f"Settings page (`pbem campaign set {campaign} referee NEW`)"
    subject = f"mail to {row.recipient} cannot be delivered"
    text = (
        f'"{row.subject}" did not reach {row.recipient}: {sentence(row.note)}\n'
        f"If that puts the fault with the address, change it on the desk's {where}. "
        f"The mail is out-{row.id}. To try once more, {_send_again(row)}"
    )
    return [Trouble(f"address {person.id}", subject, text, row.campaign_id, person.id)]


def _send_again(row: OutboxMail) -> str:
    return f'open it on the desk\'s Mail page and press "Send it again" (`pbem mail retry out-{row.id}`).'


def _backed_off(first: timedelta, row: OutboxMail) -> timedelta:
    return min(first * (1 << min(max(row.attempts - 1, 0), 10)), _LONGEST_WAIT)


def _host_may_be_at_fault(session: Session) -> bool:
    """Mail outlasts any trouble of the host's, even if it was first refused for a reason of its own."""
    return any(outbox.queued(session, blame=blame) for blame in (Blame.HOST, Blame.UNKNOWN))


def _put_off(
    session: Session, row: OutboxMail, now: datetime, why: str, wait: timedelta, refusal: Refusal
) -> bool:
    """Return whether it is given up instead."""
    row.note, row.first_tried_at, row.retry_at = why, row.first_tried_at or now, now + wait
    if row.lane is Lane.STRANGER:  # His address is anybody's choice, so it shows nothing of the host.
        row.blame, refusal = Blame.MAIL, Refusal.FOR_GOOD if refusal is Refusal.ACCOUNT else refusal
    elif row.blame is not Blame.MAIL:
        row.blame = _BLAMES[refusal]
    tried_enough = now - row.first_tried_at >= GIVE_UP_AFTER and row.attempts >= _FEWEST_TRIES
    if refusal is Refusal.FOR_GOOD or (tried_enough and not _host_may_be_at_fault(session)):
        row.mark(OutboxStatus.FAILED, why)
    return row.status is OutboxStatus.FAILED
