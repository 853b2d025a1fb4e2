"""The referee's interventions, alike from the command line, the desk and mail."""

from datetime import datetime

from pbem.engine.acts import ContentAdded, read_reason, read_ruling
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE
from pbem.host.core.host import Host
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, sit
from pbem.host.outbound.results import mail_results
from pbem.library import read_content


def rule(host: Host, campaign: str, text: str, why: str, now: datetime) -> list[str]:
    """Make a ruling, in force at once. Return what came of it, in sentences."""
    with sit(host, campaign, now) as sitting:
        return make_ruling(sitting, text, why)


def make_ruling(sitting: Sitting, text: str, why: str) -> list[str]:
    sitting.require_live()
    events = sitting.play(read_ruling(sitting.table, scrubbed(text), scrubbed(why)))
    mail_results(sitting, events)
    told = (event.arithmetic() if isinstance(event, Rolled) else event.tell() for event in events)
    return [sentence for sentence in told if sentence]


def add_content(host: Host, campaign: str, source: str, why: str, now: datetime) -> None:
    """Load more places, foes or lists into a running campaign."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        reason = read_reason(scrubbed(why))
        content = read_content(sitting.game, source, sitting.campaign.world)
        sitting.play(ContentAdded(reason, seen_by=(EVERYONE,)))
        sitting.play(content)
