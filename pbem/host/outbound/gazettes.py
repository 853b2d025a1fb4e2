"""What a watcher gets of each turn: only what every player may know."""

from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import post
from pbem.reports.mails import Occasion
from pbem.reports.visibility import Accounts
from pbem.store import outbox
from pbem.store.statuses import Role


def send_gazettes(sitting: Sitting, accounts: Accounts, occasion: Occasion) -> None:
    watchers = sitting.guests(Role.WATCHER)
    edition = accounts.public() if watchers else None
    for watcher in watchers:
        post(sitting, watcher, "notices/gazette", occasion=occasion, edition=edition).topic = _topic(
            occasion.turn
        )


def withdraw_gazettes(sitting: Sitting, turn: int) -> None:
    outbox.cancel(sitting.session, "The turn was voided.", campaign_id=sitting.hosting.id, topic=_topic(turn))


def _topic(turn: int) -> str:
    return f"gazette {turn}"
