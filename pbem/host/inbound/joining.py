"""Answering someone who asks to join. A stranger gets at most one answer a day."""

from collections.abc import Sequence
from datetime import datetime

from pbem.host.core.host import Host
from pbem.host.inbound.confirming import await_code
from pbem.host.outbound.outbox import DAY, queue_plain
from pbem.store import outbox
from pbem.store.database import Session
from pbem.store.statuses import ConfirmationKind
from pbem.store.tables import Hosting


def ask_to_join(
    host: Host, session: Session, now: datetime, address: str, hosting: Hosting, inbox_id: int | None = None
) -> None:
    last = max(_recent_answers(session, now, address), default=None)
    if last is None or last <= now:
        code = await_code(session, now, hosting.id, ConfirmationKind.JOIN, inbox_id=inbox_id, lines=[address])
        rendered = host.templates.render("notices/join", None, name=hosting.name, code=code)
        answer = queue_plain(host, session, now, address, rendered)
        answer.is_answer = True
        if last:  # He has had today's answer, but a mended typing mistake should not go unanswered for good.
            answer.queued_at = answer.retry_at = last + DAY


def turn_away(host: Host, session: Session, now: datetime, address: str, name: str) -> None:
    if not _recent_answers(session, now, address):
        rendered = host.templates.render("notices/not_open", None, name=name)
        queue_plain(host, session, now, address, rendered).is_answer = True


def _recent_answers(session: Session, now: datetime, address: str) -> Sequence[datetime]:
    return outbox.answered_at(session, now - DAY, recipient=address, person_id=None)
