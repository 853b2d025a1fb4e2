"""Giving mail another try, on the referee's word."""

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.host.queries.mail_log import find_row
from pbem.store.mail import find_mails
from pbem.store.statuses import UNDELIVERED, InboxStatus, OutboxStatus
from pbem.store.tables import InboxMail, OutboxMail, Person


def retry(host: Host, mail_id: str | None) -> int:
    """Queue one mail again or, with no id, all that have not been delivered. Return how many."""
    with host.database.writing() as session:
        undelivered = (
            row for status in UNDELIVERED for row in find_mails(session, OutboxMail, status=status)
        )
        rows = [find_row(session, mail_id)] if mail_id else list(undelivered)
        for row in rows:
            if isinstance(row, InboxMail):
                if row.status in (InboxStatus.DONE, InboxStatus.NEW):
                    raise Refused(f"{mail_id} is {row.status}. Taking it again could repeat its orders.")
                row.mark(InboxStatus.NEW, "The referee asked for it to be taken.")
                row.released = True
            else:
                person = session.get(Person, row.person_id) if row.person_id else None
                row.recipient = person.address if person else row.recipient
                row.mark(OutboxStatus.QUEUED, row.note)
                row.retry_at = row.first_tried_at = None
        return len(rows)
