"""The referee's summary of each turn."""

from collections.abc import Sequence

from pbem.engine.events import REFEREE
from pbem.engine.questions import waiting
from pbem.engine.reading.grammar import ruling_book
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import post
from pbem.reports.mails import Occasion
from pbem.reports.visibility import Accounts

_MOST_LISTED = 100


def send_digest(sitting: Sitting, accounts: Accounts, occasion: Occasion, silent: Sequence[str]) -> None:
    """A referee who also plays gets only what every player may see, and the questions."""
    if not (referee := sitting.person(REFEREE)):
        return
    told = [] if occasion.referee_plays else list(accounts.summaries.items())
    hidden = [] if occasion.referee_plays else accounts.hidden()
    row = post(
        sitting,
        referee,
        "digest",
        "digest",
        occasion=occasion,
        outcomes=[
            (sitting.label(player), " ".join(summary)) for player, summary in told[:_MOST_LISTED] if summary
        ],
        more_outcomes=max(0, len(told) - _MOST_LISTED),
        hidden=hidden[:_MOST_LISTED],
        silent=[sitting.label(player) for player in silent],
        questions=waiting(sitting.campaign),
        news=accounts.news,
        rulings=list(ruling_book(sitting.game).orders.values()),
    )
    row.turn = occasion.turn
