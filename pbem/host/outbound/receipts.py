"""Completing and queueing receipts."""

from dataclasses import replace
from typing import Any

from pbem.engine.plans import plan_of, sent_orders
from pbem.engine.story import Rendered
from pbem.engine.turns import orders_for
from pbem.host.core.identity import referee_plays
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import envelope_for, may_answer, queue
from pbem.reports.mails import Occasion, render_report
from pbem.reports.offers import answer_to, dilemma_for
from pbem.reports.receipt import Prospect, Receipt
from pbem.reports.visibility import Accounts
from pbem.store.statuses import Lane
from pbem.store.tables import OutboxMail, Person


def prospect_of(sitting: Sitting, player: str) -> Prospect | None:
    """What will run for a player as things are, or None if he has no living character."""
    game, campaign = sitting.game, sitting.campaign
    if player not in campaign.seats or not campaign.living(player):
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
    template = "referee_receipt" if person.referees else "receipt"
    game, campaign = sitting.game, sitting.campaign
    standing = prospect_of(sitting, person.player)
    offers_again = standing and receipt.took_nothing and not receipt.doubts
    view = game.view(campaign, person.player) if receipt.wants_sheet or offers_again else None
    sheet = game.describe(view) if receipt.wants_sheet else []
    suggestions = game.suggest(view) if offers_again else []
    # A reply of a bare "yes" or "1" must go on meaning the answer to a doubt or a confirmation.
    asks = offers_again or (standing and receipt.wants_sheet and not (receipt.doubts or receipt.to_confirm))
    dilemma = dilemma_for(game, campaign, person.player, view) if asks else None
    context: dict[str, Any] = {
        "receipt": receipt,
        "standing": standing,
        "sheet": sheet,
        "suggestions": suggestions,
        "dilemma": dilemma,
        "chosen": answer_to(dilemma, campaign, person.player),
        "free_form": game.free_form,
    }
    templates, envelope = sitting.host.templates, envelope_for(sitting, person)
    if receipt.thrown:
        accounts, deadline = Accounts(game, campaign, receipt.thrown), iso(sitting.hosting.deadline)
        occasion = Occasion(template, campaign.turn, deadline, sitting.save(), referee_plays(sitting))
        account = accounts.of(person.player)
        rendered = render_report(
            templates, accounts, account, person.address, envelope, occasion, (), **context
        )
    else:
        rendered = templates.render(template, envelope, **context)
    return replace(rendered, attachments={**rendered.attachments, **receipt.attachments})


def send_receipt(
    sitting: Sitting, person: Person, receipt: Receipt, in_reply_to: str = "", *, despite_cap: bool = False
) -> OutboxMail | None:
    """Past the daily cap, the orders still count, and a receipt is owed."""
    if despite_cap or receipt.thrown or may_answer(sitting, person, Lane.RECEIPT, "receipt"):
        return _queue_receipt(sitting, person, receipt, in_reply_to)
    if person.owed_receipt_turn != sitting.campaign.turn:
        person.receipt_owed = sitting.hosting.receipts_owed = True
    return None


def send_owed_receipts(sitting: Sitting) -> None:
    for person in sitting.people().values():
        if person.receipt_owed:
            person.owed_receipt_turn = sitting.campaign.turn
            _queue_receipt(sitting, person, Receipt(capped=True), "")
    sitting.hosting.receipts_owed = False


def _queue_receipt(sitting: Sitting, person: Person, receipt: Receipt, in_reply_to: str) -> OutboxMail:
    row = queue(sitting, person, render_receipt(sitting, person, receipt), "receipt", in_reply_to)
    row.is_answer, person.receipt_owed = True, False
    return row
