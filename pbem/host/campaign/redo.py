"""Voiding the last turn and running it again, in the open."""

from datetime import datetime
from typing import Any

from pbem.engine.acts import RulingMade, read_reason
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.replay import TurnVoided
from pbem.engine.rulings.enter_orders import EnterOrders, OrdersEntered
from pbem.engine.turns import TurnStarted
from pbem.host.campaign.carry_over import CarryOver
from pbem.host.campaign.deadlines import open_turn
from pbem.host.campaign.turns import resolve
from pbem.host.core.host import Host
from pbem.host.core.keys import scrubbed
from pbem.host.core.schedule import read_moment
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.gazettes import withdraw_gazettes
from pbem.host.outbound.outbox import post
from pbem.reports.narration import without_unsaid
from pbem.store import outbox
from pbem.store.statuses import CampaignStatus, Lane


def redo(host: Host, campaign: Which, why: str, now: datetime, *, reopen: bool = False) -> list[str]:
    """Return what could not be carried over as it was, in sentences."""
    with sit(host, campaign, now) as sitting:
        why = read_reason(scrubbed(why))
        start, since = last_turn(sitting)
        state, deadline = sitting.campaign, sitting.schedule.fair_after(now)
        statuses = {player: seat.status for player, seat in state.seats.items()}
        void = TurnVoided(start.turn, state.before_last_turn, why, reopen, seen_by=(EVERYONE,))
        sitting.play(void)
        sitting.absent = {p for p, status in statuses.items() if status == "left" or p not in state.seats}
        for kind in ("report", "digest"):
            same = {"campaign_id": sitting.hosting.id, "turn": start.turn, "kind": kind}
            outbox.cancel(sitting.session, "The turn was voided.", **same)
        withdraw_gazettes(sitting, start.turn)
        carry = CarryOver(sitting, since)
        carry.play(carry.before)
        if reopen:
            sitting.hosting.last_cutoff = None
            open_turn(sitting, deadline)
            carry.play(carry.after)
            sitting.absent = set()  # A newcomer now plays this turn too.
        told: dict[str, Any] = {
            "void": void,
            "rulings": _moved(since, carry.before),
            "rerolled": Rolled in map(type, since),
            "new_rules": start.rules < state.rules,
        }
        players = {person.id for person in sitting.players()}
        just_queued = outbox.queued(sitting.session, campaign_id=sitting.hosting.id, queued_at=now)
        notices = [row for row in just_queued if row.person_id in players and row.kind != "receipt"]
        notices += [post(sitting, person, "notices/voided", **told) for person in sitting.players()]
        if not reopen:
            cutoff = read_moment(start.cutoff) if start.cutoff else now
            resolve(sitting, cutoff, deadline=max(deadline, sitting.hosting.deadline))
            # They go ahead of the new reports. Any sooner, the turn would take them for unsent reports.
            for notice in notices:
                notice.lane = Lane.REPORT
            carry.play(carry.after)
            carry.check_answers()
            sitting.absent = set()
        for person in sitting.players():
            if outcome := carry.outcomes.get(person.player):
                post(sitting, person, "notices/carried_over", void=void, outcome=outcome)
        return carry.for_referee


def last_turn(sitting: Sitting) -> tuple[TurnStarted, list[Event]]:
    """How the last turn began, and all that has happened since it ended."""
    sitting.require_live()
    if sitting.hosting.status is CampaignStatus.RESTORED:
        raise Refused(f"{sitting.hosting.name} was restored. Resume it first (`pbem campaign resume`).")
    sitting.save()
    if not sitting.campaign.before_last_turn:
        raise Refused(
            "There is no turn to redo. Only the last turn that ran can be voided, and only once at a time."
        )
    start = next(sitting.log.events(sitting.campaign.before_last_turn))
    assert isinstance(start, TurnStarted)
    return start, list(sitting.log.events(sitting.campaign.opened_after))


def _moved(since: list[Event], before: list[Act]) -> list[str]:
    """The rulings that now come before the turn, and what they said to all, which the void would erase."""
    told, moved, is_moved = [], set(map(id, before)), False
    for event in without_unsaid(since):
        if isinstance(event, Act):  # The events after it are its results.
            is_moved = id(event) in moved
        if not is_moved:
            continue
        if EVERYONE in event.seen_by and event.message:
            told.append(event.tell())
        elif isinstance(event, OrdersEntered):
            told.append(f"A private ruling: orders for a player, for turn {event.letter.turn}.")
        elif isinstance(event, RulingMade) and event.ruling.verb != EnterOrders.verb:
            private = not event.seen_by or event.is_words
            told.append(f"A private ruling: {event.ruling.verb}." if private else event.tell())
    return list(filter(None, told))
