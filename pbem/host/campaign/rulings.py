"""The referee's interventions, alike from the command line, the desk and mail."""

from collections.abc import Sequence
from datetime import datetime

from pbem.engine.acts import ContentAdded, RulingMade, read_reason, read_ruling
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, REFEREE
from pbem.engine.game import Review
from pbem.engine.names import shown
from pbem.engine.plans import sent_orders
from pbem.engine.reading.grammar import ruling_book
from pbem.engine.rulings.enter_orders import EnterOrders
from pbem.engine.text import PARAGRAPH, listed, one_line, paragraphs
from pbem.host.core.host import Host
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.forwarding import tell_fellows
from pbem.host.outbound.results import mail_results
from pbem.library import read_content, review_content
from pbem.reports.doings import described
from pbem.reports.narration import STORY
from pbem.store.pictures import keep
from pbem.store.tables import Person


def rule(
    host: Host, campaign: Which, text: str, why: str, now: datetime, *, verbatim: bool = False
) -> list[str]:
    """Make a ruling, in force at once. Return what came of it and whom it reached, in sentences."""
    with sit(host, campaign, now) as sitting:
        found = ruling_book(sitting.game).find(one_line(text))
        if found and found[0].runs_on:
            text = PARAGRAPH.join(filter(None, map(one_line, text.splitlines())))
        told = make_ruling(sitting, text, why, verbatim=verbatim)
        return [part for each in told for part in paragraphs(each)]


def make_ruling(
    sitting: Sitting,
    text: str,
    why: str,
    *,
    verbatim: bool = False,
    pictures: Sequence[bytes] = (),
    by: Person | None = None,
) -> list[str]:
    sitting.require_live()
    act = read_ruling(sitting.table, scrubbed(text), scrubbed(why), verbatim=verbatim)
    act.pictures = tuple(keep(sitting.session, sitting.hosting.id, each) for each in pictures)
    act.by = by.number if by else 0
    before = _orders_at_stake(sitting, act)
    events = sitting.play(act)
    after = _orders_at_stake(sitting, act)
    dropped = [f'"{order}"' for order in before if order not in after]
    replaced = [f"They take the place of {listed(dropped)}."] if dropped else []
    mail_results(sitting, events, also=replaced)
    tell_fellows(sitting, events, by.player if by else REFEREE)
    results = (event for event in events[1:] if not isinstance(event, STORY))
    told = (event.arithmetic() if isinstance(event, Rolled) else event.tell() for event in results)
    readers = [reader for event in events for reader in event.seen_by]
    is_kept = act.is_words and act.seen_by == (EVERYONE,)
    reached = (
        "Everyone reads this in the next report." if is_kept else f"This reached {whom(sitting, readers)}."
    )
    return [f"Ruling {act.number}: {described(act)}", *filter(None, told), *replaced, reached]


def _orders_at_stake(sitting: Sitting, act: RulingMade) -> list[str]:
    """If it enters orders for a player, all that he has for this turn."""
    players = act.seen_by if act.ruling.verb == EnterOrders.verb else ()
    return [order.text for player in players for order in sent_orders(sitting.campaign, player).orders]


def whom(sitting: Sitting, readers: Sequence[str]) -> str:
    """Those who are shown a ruling or its outcome, by their characters' full names."""
    players = [player for player in dict.fromkeys(readers) if player not in (EVERYONE, REFEREE)]
    gone = [player for player in players if sitting.campaign.seats[player].status == "left"]
    names = [
        shown(sitting.label(player)) + ("" if sitting.person(player) else " (whose player has no address)")
        for player in players
        if player not in gone
    ]
    if EVERYONE in readers:
        is_apart = names and readers[0] != EVERYONE
        return f"{listed(names)}, and everyone is told the outcome" if is_apart else "everyone"
    if gone and not names:
        return f"nobody, since the player of {listed([shown(sitting.label(p)) for p in gone])} has left"
    return listed(names) or "nobody"


def add_content(host: Host, campaign: Which, source: str, why: str, now: datetime) -> Review:
    """Load more places, foes or lists into a running campaign. A file that changes nothing is not logged."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        reason = read_reason(scrubbed(why))
        content = read_content(sitting.game, source, sitting.campaign.world)
        review = review_content(sitting.game, source, sitting.campaign.world)
        if not review.changes:
            return review
        sitting.play(ContentAdded(reason, seen_by=(EVERYONE,)))
        sitting.play(content)
        told = f'Every player will read your reason, "{reason}", in the next report, but nothing of the file.'
        return review._replace(remarks=[*review.remarks, told])
