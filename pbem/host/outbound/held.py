"""The open turn's mail and rulings that still wait for a `CONFIRM`, for reminders, reports and digests."""

from collections import defaultdict

from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import Sitting
from pbem.reports.receipt import Held, ToConfirm
from pbem.store import inbox
from pbem.store.people import writes_from
from pbem.store.statuses import ConfirmationKind
from pbem.store.tables import Person

_MOST_UNCONFIRMED = 8


def held_mail(sitting: Sitting) -> dict[str, list[Held]]:
    """By player id, the latest first."""
    hosting, held = sitting.hosting, defaultdict[str, dict[int, Held]](dict)
    since = hosting.last_cutoff or hosting.started_at
    for person, asked, mail in inbox.awaiting_codes(sitting.session, hosting.id, since, sitting.now):
        came = spoken(mail.arrived_at, person.timezone or hosting.timezone)
        is_new = mail.rule == "unknown-address" and not writes_from(sitting.session, person, mail.sender)
        address = mail.sender if is_new else ""
        held[person.player][mail.id] = Held(f"in-{mail.id}", came, asked.code, asked.lines, address)
    return {player: list(mails.values()) for player, mails in held.items()}


def unconfirmed(sitting: Sitting, referee: Person) -> list[ToConfirm]:
    """His rulings that still wait, the oldest first."""
    codes = inbox.codes_of(sitting.session, referee.id, ConfirmationKind.RULINGS, sitting.now)
    waiting = [
        ToConfirm(each.code, [x for x in each.lines[::2] if not x.startswith("RUN ")]) for each in codes
    ]
    return [each for each in waiting if each.lines][-_MOST_UNCONFIRMED:]
