"""Seating someone who has asked to join."""

from pbem.host.campaign.players import seat_player
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.fetching import reread
from pbem.host.inbound.submit import read_first_lines
from pbem.host.outbound.outbox import invite
from pbem.store.statuses import InboxStatus
from pbem.store.tables import InboxMail


def seat_newcomer(
    sitting: Sitting, address: str, request: InboxMail | None, why: str, confirming: InboxMail | None = None
) -> None:
    """Carry out whatever else he wrote in his `request`, and then in the mail `confirming` it."""
    person = seat_player(sitting, address)
    invitation, rows = invite(sitting, person), [row for row in (request, confirming) if row]
    if request:
        request.mark(InboxStatus.DONE, why)
    receipt = read_first_lines(sitting, person, [line for row in rows for line in (*reread(row).own, "")])
    for row in rows:
        row.campaign_id, row.person_id, row.turn = person.campaign_id, person.id, sitting.campaign.turn
        row.answered_by(receipt or invitation)
