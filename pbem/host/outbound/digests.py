"""The referee's summary of each turn."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.questions import waiting
from pbem.engine.reading.grammar import ruling_book
from pbem.host.core.identity import also_plays
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.held import unconfirmed
from pbem.host.outbound.outbox import post
from pbem.reports.doings import MOST_LISTED, players_doings, rulings_made
from pbem.reports.mails import Occasion
from pbem.reports.receipt import Held
from pbem.reports.visibility import Accounts
from pbem.store import inbox, outbox
from pbem.store.tables import Person


def send_digests(sitting: Sitting, accounts: Accounts, occasion: Occasion, silent: Sequence[str]) -> None:
    for referee in sitting.referees():
        his = replace(occasion, referee_plays=also_plays(sitting, referee))
        _send(sitting, referee, accounts, his, silent)


def _send(
    sitting: Sitting, referee: Person, accounts: Accounts, occasion: Occasion, silent: Sequence[str]
) -> None:
    """A referee who also plays gets only what every player may see, and the questions."""
    told = [] if occasion.referee_plays else list(accounts.summaries.items())
    hidden = [] if occasion.referee_plays else accounts.hidden()
    lost = outbox.astray(sitting.session, campaign_id=sitting.hosting.id)
    addresses = {row.recipient for row in lost if row.turn >= occasion.turn - 1}
    unreached = {person.player for person in sitting.players() if person.address in addresses} if lost else ()
    row = post(
        sitting,
        referee,
        "digest",
        "digest",
        occasion=occasion,
        outcomes=[
            (sitting.label(player), " ".join(summary)) for player, summary in told[:MOST_LISTED] if summary
        ],
        more_outcomes=max(0, len(told) - MOST_LISTED),
        hidden=hidden[:MOST_LISTED],
        silent=[sitting.label(player) for player in silent if player not in occasion.held],
        unreached=[sitting.label(player) for player in silent if player in unreached],
        joiners=inbox.count_joiners(sitting.session) if sitting.hosting.open else 0,
        held=[_held(sitting, referee.player, *each) for each in list(occasion.held.items())[:MOST_LISTED]],
        questions=waiting(sitting.campaign),
        news=accounts.news,
        unconfirmed=unconfirmed(sitting, referee),
        did=[] if occasion.referee_plays else players_doings(accounts.events),
        made=[] if occasion.referee_plays else rulings_made(accounts.events),
        rulings=list(ruling_book(sitting.game).orders.values()),
    )
    row.turn = occasion.turn


def _held(sitting: Sitting, reader: str, player: str, mails: Sequence[Held]) -> str:
    more = f", and {len(mails) - 5:,} more" if len(mails) > 5 else ""
    whose = (
        sitting.label(player) if player in sitting.campaign.seats else "Yours" if player == reader else player
    )
    return f"{whose}: {', '.join(mail.id for mail in mails[:5])}{more}"
