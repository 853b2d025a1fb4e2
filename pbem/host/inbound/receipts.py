"""Completing and queueing receipts."""

from collections.abc import Sequence
from typing import Any

from pbem.engine.events import REFEREE
from pbem.engine.plans import plan_of, sent_orders
from pbem.engine.reading.lines import suggestion_for
from pbem.engine.turns import orders_for
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.reply import Reply
from pbem.host.outbound.outbox import envelope_for, may_answer, queue
from pbem.reports.receipt import Mistake, Prospect, Receipt
from pbem.reports.templates import Rendered
from pbem.store.tables import Person

_MOST_LISTED = 20
_MOST_EXAMINED = 2000


def sort_unread(reply: Reply, lines: Sequence[str], view: Any) -> None:
    """A near miss gets a suggestion; the rest is listed without alarm."""
    receipt = reply.receipt
    for number, line in enumerate(lines[:_MOST_EXAMINED]):
        if number < 200 and (guess := suggestion_for(reply.book, line, view)):
            receipt.mistakes.append(Mistake(line, f'This is not an order. Did you mean "{guess}"?'))
        elif any(letter.isalnum() for letter in line) and line != "Key: [key]":
            receipt.not_read.append(line if len(line) <= 120 else f"{line[:117]}...")
    receipt.more_not_read = max(0, len(receipt.not_read) - _MOST_LISTED)
    del receipt.not_read[_MOST_LISTED:]


def prospect_of(sitting: Sitting, player: str) -> Prospect | None:
    """What will run for a player as things are, or None if he has no living character."""
    game, campaign = sitting.game, sitting.campaign
    if player == REFEREE or not campaign.living(player):
        return None
    sent = sent_orders(campaign, player)
    return Prospect(
        sent=[order.text for order in sent.orders],
        plan=[step.text for step in plan_of(game, campaign, player, sent)],
        own_plan=[order.text for order in sent.orders if not order.standing],
        forecast=game.forecast(game.view(campaign, player), orders_for(game, campaign, player, sent)),
        first_day=campaign.day,
        last_day=campaign.day + campaign.days - 1,
    )


def render_receipt(sitting: Sitting, person: Person, receipt: Receipt) -> Rendered:
    template = "referee_receipt" if person.player == REFEREE else "receipt"
    game, campaign = sitting.game, sitting.campaign
    sheet = game.describe(game.view(campaign, person.player)) if receipt.wants_sheet else []
    context = {"receipt": receipt, "standing": prospect_of(sitting, person.player), "sheet": sheet}
    return sitting.host.templates.render(template, envelope_for(sitting, person), **context)


def send_receipt(reply: Reply, in_reply_to: str) -> None:
    """Past the daily cap, the orders still count, and a receipt is owed."""
    sitting, person = reply.sitting, reply.person
    if may_answer(sitting, person, "receipt") or reply.must_answer:
        _queue_receipt(sitting, person, reply.receipt, in_reply_to)
    elif person.owed_receipt_turn != sitting.campaign.turn:
        person.receipt_owed = sitting.hosting.receipts_owed = True


def send_owed_receipts(sitting: Sitting) -> None:
    for person in sitting.people.values():
        if person.receipt_owed:
            person.owed_receipt_turn = sitting.campaign.turn
            _queue_receipt(sitting, person, Receipt(capped=True), "")
    sitting.hosting.receipts_owed = False


def _queue_receipt(sitting: Sitting, person: Person, receipt: Receipt, in_reply_to: str) -> None:
    rendered, envelope = render_receipt(sitting, person, receipt), envelope_for(sitting, person)
    queue(sitting, person, rendered, "receipt", envelope, in_reply_to=in_reply_to).is_answer = True
    person.receipt_owed = False
