"""Telling a writer what was made of his words, and passing on those that are no order."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.engine.company import companions
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.names import shown
from pbem.engine.order import Order
from pbem.engine.orders.also import Also
from pbem.engine.orders.do import Do
from pbem.engine.orders.roll import DiceOrder
from pbem.engine.plans import DO
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.text import PARAGRAPH, gist, listed
from pbem.engine.words import MAX_TEXT
from pbem.host.inbound.allowances import spending
from pbem.host.inbound.commands.tell import Tell, mail_words
from pbem.host.inbound.reply import Reply
from pbem.host.inbound.understanding import Understanding
from pbem.host.outbound.results import PRIVATE
from pbem.reports.receipt import Doubt, Understood

_MOST_LISTED = 20
_MOST_DOUBTS = 8
_LAST_WORDS = 8
_FEWEST_PASSED_ON = 4
"""Words. A shorter remark is a greeting or a name."""
_STAYS_SECRET = "A DO in reply to a private mail, such as this, is secret. To act openly, reply to any other."
_NO_REFEREE = "This campaign has no referee to write to, so nobody will answer a DO."


def explain_taken(reply: Reply, line: Line, order: Order) -> None:
    receipt = reply.receipt
    inner = reply.book.open(order.order) if isinstance(order, Also) else order
    if line.typed:
        if not receipt.understood or receipt.understood[-1].typed != line.typed:
            receipt.understood.append(Understood(line.typed, []))
        receipt.understood[-1].orders.append(line.text)
    if line.ran_on:
        last = " ".join(line.text.split()[1:][-_LAST_WORDS:]).rpartition(PARAGRAPH)[2]
        receipt.notes.append(f'Your {inner.verb} runs on as far as "{last}"')
    if isinstance(inner, DiceOrder) and inner.remark() not in ("", *receipt.notes):
        receipt.notes.append(inner.remark())
    if inner.verb == DO and not reply.sitting.person(REFEREE) and _NO_REFEREE not in receipt.notes:
        receipt.notes.append(_NO_REFEREE)
    if isinstance(inner, Do):
        receipt.notes += [note for note in _who_sees(reply, inner) if note not in receipt.notes]


def _who_sees(reply: Reply, action: Do) -> list[str]:
    others = list(map(shown, companions(reply.sitting.game, reply.sitting.campaign, reply.person.player)))
    if not others:
        return []
    if action.shared:
        return [f"{listed(others)} will see your DO and its answer. To hide it, reply KEEP SECRET."]
    reply.topic = PRIVATE
    return [f'Only the referee will see "{gist(action.what)}" and its answer.', _STAYS_SECRET]


def explain_the_rest(reply: Reply, understanding: Understanding, found: Sequence[Finding]) -> None:
    receipt = reply.receipt
    doubts = [each for each in found if isinstance(each, Unsure)][:_MOST_DOUBTS]
    receipt.doubts += [Doubt(each.typed, each.why, understanding.choices(each, found)) for each in doubts]
    unread = (each for each in found if not (isinstance(each, Line) or any(each is x for x in doubts)))
    texts = (each.text if isinstance(each, Remark) else each.typed for each in unread)
    remarks = [text for text in texts if any(map(str.isalnum, text))]
    receipt.not_read += [text if len(text) <= 120 else f"{text[:117]}..." for text in remarks[:_MOST_LISTED]]
    receipt.more_not_read += len(remarks[_MOST_LISTED:])
    if not reply.person.referees and any(len(text.split()) >= _FEWEST_PASSED_ON for text in remarks):
        receipt.passed_on = _pass_on(reply, PARAGRAPH.join(remarks))


def _pass_on(reply: Reply, text: str) -> bool:
    """To the referee, within the limits of `TELL`. It is not logged, as it was not written for the game."""
    if len(text) > MAX_TEXT:
        text = f"{text[:MAX_TEXT]}… (There is more in the mail itself.)"
    with suppress(Refused), spending(reply.person, Tell, text):
        mail_words(reply, {"referee": REFEREE}, text)
        return True
    return False
