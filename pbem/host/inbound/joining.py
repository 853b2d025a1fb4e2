"""Answering someone who asks to join. A stranger gets at most one answer a day, whatever tags he uses."""

from datetime import datetime
from typing import Any

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.host.inbound.confirming import await_code
from pbem.host.outbound.outbox import DAY, queue_plain
from pbem.host.outbound.ration import share_of_strangers
from pbem.store import inbox, outbox
from pbem.store.addresses import owner_of
from pbem.store.database import Session
from pbem.store.statuses import ConfirmationKind, Lane
from pbem.store.tables import Hosting, OutboxMail

_DAYS_OF_ANSWERS = 10
"""More than this many days' worth would reach nobody before his code ran out."""


def ask_to_join(
    host: Host, session: Session, now: datetime, address: str, hosting: Hosting, inbox_id: int | None = None
) -> OutboxMail:
    last, _ = _answers_today(session, now, address)
    if outbox.count_queued(session, Lane.STRANGER) >= _DAYS_OF_ANSWERS * share_of_strangers(host):
        raise Refused("No code is sent, because too many people are asking to join.")
    if last and last > now:
        raise Refused("No code is sent, because an earlier one is still to go to this address.")
    code = await_code(session, now, hosting.id, ConfirmationKind.JOIN, inbox_id=inbox_id, lines=[address])
    answer = _answer(host, session, now, address, "notices/join", name=hosting.name, code=code)
    answer.topic = inbox.topic_of(inbox_id) if inbox_id else ""
    if last:  # He has had today's answer, but a mended typing mistake should not go unanswered for good.
        answer.queued_at = answer.retry_at = last + DAY
    return answer


def turn_away(
    host: Host, session: Session, now: datetime, address: str, template: str, name: str
) -> OutboxMail | None:
    """Half of the strangers' share is kept for those who can join."""
    last, count = _answers_today(session, now, address)
    if last is None and count < share_of_strangers(host) / 2:
        return _answer(host, session, now, address, template, name=name)
    return None


def _answer(
    host: Host, session: Session, now: datetime, to: str, template: str, **context: Any
) -> OutboxMail:
    row = queue_plain(host, session, now, to, host.templates.render(template, None, **context), Lane.STRANGER)
    row.is_answer = True
    return row


def _answers_today(session: Session, now: datetime, address: str) -> tuple[datetime | None, int]:
    """When he was last answered, and how many answers all strangers have had."""
    answers, owner = outbox.answered_at(session, now - DAY, person_id=None), owner_of(address)
    return max((time for time, to in answers if owner_of(to) == owner), default=None), len(answers)
