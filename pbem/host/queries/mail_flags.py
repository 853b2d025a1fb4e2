"""Why a player's orders may be missing from the open turn: his mail is amiss, or has not been fetched."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from pbem.host.core.host import Host
from pbem.host.core.outages import FETCHING, outages
from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import StoredCampaign
from pbem.host.inbound.fetching import LAST_READ
from pbem.host.queries.mail_fate import fates_of, is_amiss
from pbem.store import inbox
from pbem.store.facts import recall_time

_PATIENCE = timedelta(hours=1)


class Flag(NamedTuple):
    id: str
    status: str
    reason: str


class MailboxNews(NamedTuple):
    last_read: datetime | None
    worrying: bool
    text: str


def flagged_mail(stored: StoredCampaign) -> dict[str, list[Flag]]:
    """By player id, his mail of the open turn that is late, stuck or not wholly taken. The latest first."""
    found = [
        (player, row) for player, row in inbox.of_open_turn(stored.session, stored.hosting) if is_amiss(row)
    ]
    fates, flags = fates_of(stored.session, (row for _, row in found)), defaultdict(list)
    for player, row in found:
        flags[player].append(Flag(f"in-{row.id}", row.status, fates[row.id].gist))
    return dict(flags)


def mailbox_news(host: Host, now: datetime, zone: str = "UTC") -> MailboxNews:
    with host.database.reading() as session:
        last, failing = recall_time(session, LAST_READ), FETCHING in outages(session)
    when = (
        f"The mailbox was last read on {spoken(last, zone)}"
        if last
        else "No reading of the mailbox is on record"
    )
    if failing:
        return MailboxNews(last, True, f"{when}, and now it cannot be read. Newer mail still lies there.")
    if last and abs(now - last) <= _PATIENCE + timedelta(seconds=host.config.serve.poll_seconds):
        return MailboxNews(last, False, f"{when}.")
    mend = "Until pbem's scheduler runs, no mail is fetched and no turn runs by itself (`pbem serve`)."
    return MailboxNews(last, True, f"{when}, so newer mail may still lie there. {mend}")
