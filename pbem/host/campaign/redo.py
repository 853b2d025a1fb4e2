"""Voiding the last turn and running it again, in the open."""

from collections.abc import Sequence
from datetime import datetime

from pbem.engine.acts import OrderPerformed, RulingMade, read_reason
from pbem.engine.characters import CharacterMade
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.order import Ruling
from pbem.engine.plans import OrdersAccepted
from pbem.engine.reading.grammar import order_book, ruling_book
from pbem.engine.replay import TurnVoided
from pbem.engine.seats import PlayerHeard, PlayerLeft
from pbem.engine.turns import StreamsRetired, TurnStarted
from pbem.engine.upgrade import RulesUpgraded
from pbem.host.campaign.deadlines import open_turn
from pbem.host.campaign.turns import cancel_unsent, resolve
from pbem.host.core.host import Host
from pbem.host.core.keys import scrubbed
from pbem.host.core.schedule import read_moment
from pbem.host.core.sitting import Sitting, sit
from pbem.host.outbound.outbox import post_to_players

_AFTER_THE_TURN = OrderPerformed | PlayerHeard | PlayerLeft


def redo(host: Host, campaign: str, why: str, now: datetime, *, reopen: bool = False) -> list[str]:
    """Rulings made since the turn are made again before it; what players sent since follows it.

    Return what could not be carried over, in sentences.
    """
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        why = read_reason(scrubbed(why))
        start, events = _last_turn(sitting)
        since = [
            e for e in events if isinstance(e, Act) and not isinstance(e, RulesUpgraded | StreamsRetired)
        ]
        rulings = [told for event in events if (told := _for_everyone(event))]
        rerolled = any(isinstance(event, Rolled) for event in events)
        back_to = sitting.campaign.before_last_turn
        void = TurnVoided(start.turn, back_to, why, reopen, seen_by=(EVERYONE,))
        sitting.play(void)
        cancel_unsent(sitting, start.turn, ("report", "digest"), "The turn was voided.")
        # Orders for the next turn name it, so they can go in first, and the new reports show them.
        lost = _again(sitting, [act for act in since if not isinstance(act, _AFTER_THE_TURN)])
        later = [act for act in since if isinstance(act, _AFTER_THE_TURN)]
        deadline = sitting.schedule.fair_after(now)
        if reopen:
            lost += _again(sitting, later)
            sitting.hosting.last_cutoff = None
            open_turn(sitting, deadline)
        post_to_players(sitting, "notices/voided", void=void, rulings=rulings, rerolled=rerolled)
        if not reopen:
            cutoff = read_moment(start.cutoff) if start.cutoff else now
            resolve(sitting, cutoff, deadline=max(deadline, sitting.hosting.deadline))
            lost += _again(sitting, later)
        sitting.save()
        sitting.log.save_snapshot(sitting.campaign)
        return lost


def _last_turn(sitting: Sitting) -> tuple[TurnStarted, list[Event]]:
    """How the last turn began, and all that has happened since it ended."""
    sitting.save()
    if sitting.hosting.status == "restored":
        raise Refused(f"{sitting.hosting.name} was restored. Run `pbem campaign resume` first.")
    if not sitting.campaign.before_last_turn:
        raise Refused(
            "There is no turn to redo. Only the last turn that ran can be voided, and only once at a time."
        )
    start, *events = sitting.log.events(sitting.campaign.before_last_turn)
    assert isinstance(start, TurnStarted)
    if made := next((event for event in events if isinstance(event, CharacterMade)), None):
        raise Refused(
            f"{made.name} was made after turn {start.turn}, so it cannot be redone. Mend it with rulings."
        )
    return start, events[sitting.campaign.opened_after - sitting.campaign.before_last_turn - 1 :]


def _for_everyone(event: Event) -> str:
    """Each ruling, and whatever one said to all, which the voided stretch would otherwise take with it."""
    if EVERYONE in event.seen_by:
        return event.tell() if event.message else ""
    if not isinstance(event, RulingMade):
        return ""
    private = not event.seen_by or event.ruling.verb in ("ANSWER", "NARRATE", "ORDERS")
    return f"A private ruling: {event.ruling.verb}." if private else event.tell()


def _again(sitting: Sitting, acts: Sequence[Act]) -> list[str]:
    lost = []
    for act in acts:
        try:
            if _still_stands(sitting, act):
                sitting.play(act)
        except Refused as refusal:
            lost.append(str(refusal))
    return lost


def _still_stands(sitting: Sitting, act: Act) -> bool:
    """Whether to play an act again. If it no longer fits the campaign, `Refused` says why."""
    game, campaign = sitting.game, sitting.campaign
    if isinstance(act, OrdersAccepted | OrderPerformed) and not campaign.living(act.player):
        raise Refused(
            f"Later orders for {sitting.label(act.player)} were dropped: he did not live through the turn."
        )
    if isinstance(act, RulingMade):
        ruling = ruling_book(game).open(act.ruling)
        if isinstance(ruling, Ruling) and not ruling.changes_state:
            return False
        book, text, view = ruling_book(game), act.ruling.text, campaign
    elif isinstance(act, OrderPerformed):
        book, text, view = order_book(game), act.order.text, game.view(campaign, act.player)
    else:
        return True
    try:
        book.parse(text, view)
    except Refused as refusal:
        raise Refused(f'"{text}" was not carried over: {refusal}') from None
    return True
