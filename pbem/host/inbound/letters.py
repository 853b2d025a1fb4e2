"""Filing a mail's plan and standing orders, and noting what that changed."""

from collections import Counter

from pbem.engine.plans import OrdersAccepted, plan_of, sent_orders
from pbem.engine.reading.draft import Draft
from pbem.engine.state import Filed
from pbem.host.inbound.reply import Reply


def file_letter(reply: Reply, draft: Draft, written: int) -> None:
    sitting, player, receipt = reply.sitting, reply.person.player, reply.receipt
    stream = sitting.campaign.turn_stream(player).id
    letter = draft.letter(written, stream=stream if sitting.seeds.was_out(stream, written) else "")
    before = _standing(reply)
    sitting.play(OrdersAccepted(player, letter, seen_by=(player,)))
    after = _standing(reply)
    receipt.took_orders = True
    receipt.replaced |= letter.effect == "replace"
    receipt.dropped += _without(before, after)
    if any(other.written > written for other in sent_orders(sitting.campaign, player).letters):
        idle_cancel = letter.effect == "cancel" and before == after
        receipt.overtaken += ["CANCEL"] * idle_cancel + _without(list(letter.orders), after)


def _standing(reply: Reply) -> list[Filed]:
    sitting, player = reply.sitting, reply.person.player
    sent = sent_orders(sitting.campaign, player)
    return plan_of(sitting.game, sitting.campaign, player, sent) + [
        order for order in sent.orders if order.standing
    ]


def _without(orders: list[Filed], others: list[Filed]) -> list[str]:
    return list(
        (Counter(order.text for order in orders) - Counter(order.text for order in others)).elements()
    )
