"""Seating someone who has asked to join."""

from collections.abc import Sequence

from pbem.host.campaign.players import seat_player
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.fetching import reread
from pbem.host.inbound.submit import read_first_lines
from pbem.host.outbound.outbox import invite
from pbem.store.statuses import InboxStatus
from pbem.store.tables import InboxMail, Person


def seat_newcomer(
    sitting: Sitting, address: str, request: InboxMail | None, why: str, lines: Sequence[str] = ()
) -> Person:
    """Carry out whatever else he wrote in his `request`, and then the further `lines`."""
    person = seat_player(sitting, address)
    invite(sitting, person)
    if request:
        request.mark(InboxStatus.DONE, why)
        request.campaign_id, request.person_id = person.campaign_id, person.id
        lines = [*reread(request).own, "", *lines]
    read_first_lines(sitting, person, lines)
    return person
