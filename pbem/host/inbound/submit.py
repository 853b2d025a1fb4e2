"""Reading a mail from someone whose key and address are both good."""

import zlib
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

from pbem.engine.acts import OrderPerformed, perform
from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.order import Bookkeeping, Creation, Instant, Order, Query, Throw
from pbem.engine.plans import OrdersAccepted, plan_of, sent_orders
from pbem.engine.reading.draft import Draft
from pbem.engine.reading.findings import Finding, Line
from pbem.engine.reading.grammar import Book, order_book
from pbem.engine.reading.signatures import unsigned
from pbem.engine.seats import PlayerHeard
from pbem.engine.state import Letter
from pbem.engine.streams import StreamCommitted
from pbem.host.campaign.players import find_player
from pbem.host.core.host import Host
from pbem.host.core.identity import answered_mail, is_anothers, own_lines
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, rehearse
from pbem.host.inbound.allowances import spending
from pbem.host.inbound.commands import COMMANDS, Confirm, Join
from pbem.host.inbound.commands.check import Check
from pbem.host.inbound.explaining import explain_taken, explain_the_rest
from pbem.host.inbound.fetching import reread
from pbem.host.inbound.lateness import missed_turn, written_at
from pbem.host.inbound.readings import points_in, record
from pbem.host.inbound.refereeing.answering import answered_by_subject
from pbem.host.inbound.refereeing.rulings import make_rulings, read_rulings, referees_book
from pbem.host.inbound.reply import Command, Reply
from pbem.host.inbound.stray_orders import Quotation
from pbem.host.inbound.understanding import Understanding
from pbem.host.outbound.forwarding import ASKS, forward
from pbem.host.outbound.receipts import render_receipt, send_receipt
from pbem.host.outbound.results import mail_results
from pbem.mail.incoming import Incoming
from pbem.mail.pictures import pictures_in
from pbem.reports.receipt import Mistake
from pbem.store.people import add_address
from pbem.store.statuses import ConfirmationKind, InboxStatus
from pbem.store.tables import Confirmation, InboxMail, OutboxMail, Person


def book_for(game: Game[Any, Any], person: Person) -> Book:
    return mail_book(game, for_referee=person.referees)


def mail_book(game: Game[Any, Any], *, for_referee: bool) -> Book:
    """Everything that a player, or the referee, can write in a mail."""
    if for_referee:
        return referees_book(game)
    own = order_book(game)
    yielding = [Check] if "CHECK" in own.spellings else []  # Of two aliases, the later order's counts.
    return Book(game, [*yielding, *own.orders.values(), *COMMANDS])


def read_mail(sitting: Sitting, person: Person, row: InboxMail, mail: Incoming) -> None:
    """Carry out a mail and queue its receipt."""
    reply = _begin_reply(sitting, person)
    _read_message(reply, row, mail)
    _answer(reply, mail.message_id)


def read_vouched_for(sitting: Sitting, person: Person, row: InboxMail, why: str) -> None:
    """The same for a held mail, on the referee's word. That lets no new address write for him."""
    reply = _begin_reply(sitting, person)
    reply.note("A mail in your name was held. The referee has let it count, and it is read here.")
    reply.must_answer = True
    _read_held(reply, row, why)
    _answer(reply)


def _answer(reply: Reply, in_reply_to: str = "") -> OutboxMail | None:
    receipt, acts = reply.receipt, [each.order.verb for each in reply.events if type(each) is OrderPerformed]
    if Throw.verb in acts and Creation.verb not in acts:  # A welcome has the dice of its own mail.
        receipt.thrown = reply.events
    mail_results(reply.sitting, reply.events, sender=reply.person, has_dice=bool(receipt.thrown))
    forward(reply.sitting, [*reply.events, *reply.filed], reply.person)
    asks = receipt.to_confirm or receipt.still_to_confirm
    topic, is_settled = reply.topic, reply.has_told and not (asks or receipt.needs_checking)
    if topic and reply.person.referees and not is_settled:
        topic = topic.removesuffix(ASKS) + ASKS
    receipt.goes_on = bool(topic) and is_settled and not topic.endswith(ASKS)
    sent = send_receipt(reply.sitting, reply.person, receipt, in_reply_to, despite_cap=reply.must_answer)
    if sent:
        sent.topic = topic
    for row in reply.read:
        row.answered_by(sent)
    return sent


def _read_message(reply: Reply, row: InboxMail, mail: Incoming, skip: tuple[type[Order], ...] = ()) -> None:
    sitting, receipt = reply.sitting, reply.receipt
    answered, pictures = answered_mail(sitting.session, mail), list[bytes]()
    if reply.person.referees and not mail.problem:
        answered = answered or answered_by_subject(sitting, reply.person, mail.subject)
        pictures, unreadable = pictures_in(zlib.decompress(row.packed))
        receipt.warnings += unreadable
    missed, earlier, letter = missed_turn(sitting, mail, row.arrived_at, answered), points_in(receipt), None
    receipt.missed_turn = missed or receipt.missed_turn
    receipt.warnings += mail.warnings
    if mail.problem:
        receipt.refusal = mail.problem
    else:
        quotation = Quotation(reply, mail, answered)
        own, written = own_lines(quotation.mended), written_at(mail, row.arrived_at)
        if sitting.game.free_form and not reply.person.referees:
            names = mail.sender_name, mail.sender.partition("@")[0], sitting.label(reply.person.player)
            own = unsigned(own, " ".join(names))
        letter = read_lines(
            reply, own, written, skip=skip, answered=answered, subject=mail.subject, pictures=pictures
        )
        receipt.quoted += quotation.stray_orders()
    record(reply, row, letter, earlier, late=bool(missed))


def read_first_lines(sitting: Sitting, person: Person, lines: Sequence[str]) -> OutboxMail | None:
    """Carry out whatever else a newcomer wrote beside his `JOIN` and `CONFIRM`."""
    reply = _begin_reply(sitting, person)
    read_lines(reply, lines, 0, skip=(Join, Confirm))
    receipt = reply.receipt
    return (
        _answer(reply) if receipt.done or receipt.mistakes or receipt.took_orders or receipt.doubts else None
    )


def check_orders(host: Host, campaign: str, who: str, text: str, now: datetime) -> tuple[str, bool]:
    """The receipt that these orders would get, and whether all of them were good. Nothing is stored."""
    with rehearse(host, campaign, now) as sitting:
        person = sitting.person(find_player(sitting, who))
        if person is None:
            raise Refused(f"{who} has no address. Give him one (`pbem player set`).")
        reply = _begin_reply(sitting, person)
        read_lines(reply, text.split("\n"), int(now.timestamp()))
        receipt = reply.receipt
        return render_receipt(sitting, person, receipt).text, not receipt.needs_checking


def _begin_reply(sitting: Sitting, person: Person) -> Reply:
    reply = Reply(sitting, person, book_for(sitting.game, person), _confirmed)
    if not person.referees:
        seat = sitting.campaign.seats[person.player]
        if seat.status == "on leave":
            reply.note("Welcome back. Your leave is over, and reports will come again.")
        if not seat.heard:
            sitting.play(PlayerHeard(person.player))
    return reply


def read_lines(
    reply: Reply,
    own: Sequence[str],
    written: int,
    *,
    skip: tuple[type[Order], ...] = (),
    answered: OutboxMail | None = None,
    subject: str = "",
    pictures: Sequence[bytes] = (),
) -> Letter | None:
    """Good lines stand beside bad ones. Return the letter that was filed, if any."""
    sitting, player, letter = reply.sitting, reply.person.player, None
    understanding = Understanding(sitting, reply.person, reply.book, answered)
    try:
        found = _scrubbed(understanding.read(own, has_pictures=bool(pictures)), skip)
        if reply.person.referees:
            reply.topic = understanding.answering.topic(found)
            read_rulings(reply, found, pictures)
            if not reply.receipt.to_confirm:  # New rulings may well be meant in place of the old.
                reply.receipt.still_to_confirm = understanding.answering.follow_up.still_to_confirm()
        else:
            draft = Draft(reply.book, sitting.campaign, player, partial(_at_once, reply, written))
            # A character must exist before his orders can be read, wherever in the mail they stand.
            if first := [each for each in found if _is_of(each, Creation, Confirm)]:
                _take_orders(reply, draft, first)
                found = _scrubbed(understanding.read(own), (*skip, Creation, Confirm))
            with draft.gathering():
                _take_orders(reply, draft, found)
            if draft:
                letter = _file_letter(reply, draft, written)
    except Refused as refusal:
        reply.receipt.refusal = str(refusal)
        return None
    found += _scrubbed(understanding.in_subject(subject, found), skip)
    explain_the_rest(reply, understanding, found)
    return letter


def _is_of(found: Finding, *kinds: type[Order]) -> bool:
    return isinstance(found, Line) and issubclass(found.order or Order, kinds)


def _scrubbed(found: Sequence[Finding], skip: tuple[type[Order], ...]) -> list[Finding]:
    """No key may reach the log or another person. An address may well look like one."""
    kept = (each for each in found if not _is_of(each, *skip))
    return [
        each if isinstance(each, Line) and each.order and each.order.has_addresses else each.through(scrubbed)
        for each in kept
    ]


def _take_orders(reply: Reply, draft: Draft, found: Sequence[Finding]) -> None:
    for line in (each for each in found if isinstance(each, Line)):
        try:
            if reply.sitting.has_left(reply.person):
                raise Refused("You have left the campaign.")
            if not line.order:
                raise Refused(f'This is not an order. Did you mean "{reply.book.near_miss(line.text)}"?')
            with spending(reply.person, line.order, line.text):
                order = draft.take(line.text)
        except Refused as refusal:
            reply.receipt.mistakes.append(Mistake(line.typed or line.text, str(refusal)))
        else:
            explain_taken(reply, line, order)


def _file_letter(reply: Reply, draft: Draft, written: int) -> Letter:
    """File a mail's plan and standing orders, and note what that changed."""
    sitting, player, receipt = reply.sitting, reply.person.player, reply.receipt
    stream = sitting.campaign.turn_stream(player).id
    letter = draft.letter(written, stream=stream if sitting.seeds.was_out(stream, written) else "")
    before = _in_force(sitting, player)
    reply.filed += sitting.play(OrdersAccepted(player, letter, seen_by=(player,)))
    after = _in_force(sitting, player)
    receipt.took_orders = True
    receipt.replaced |= letter.effect == "replace"
    receipt.dropped += (Counter(before) - Counter(after)).elements()
    if any(other.written > written for other in sent_orders(sitting.campaign, player).letters):
        receipt.overtaken += ["CANCEL"] * (letter.effect == "cancel" and before == after)
        receipt.overtaken += (Counter(order.text for order in letter.orders) - Counter(after)).elements()
    return letter


def _in_force(sitting: Sitting, player: str) -> list[str]:
    sent = sent_orders(sitting.campaign, player)
    standing = [order for order in sent.orders if order.standing]
    return [order.text for order in plan_of(sitting.game, sitting.campaign, player, sent) + standing]


def _at_once(reply: Reply, written: int, order: Order) -> None:
    if isinstance(order, Query):
        reply.receipt.answers += order.answer(reply.view())
    elif isinstance(order, Command | Instant) and order.needs_confirming:
        character = reply.sitting.label(reply.person.player)
        reply.ask_to_confirm(ConfirmationKind.ORDER, [order.text(), character], [order.text()])
    else:
        with reply.attempt():
            _carry_out(reply, order, written)


def _carry_out(reply: Reply, order: Order, written: int) -> None:
    sitting, player = reply.sitting, reply.person.player
    if isinstance(order, Command):
        order.run(reply)
    elif isinstance(order, Instant):
        late = not sitting.seeds.was_out(sitting.campaign.between_stream(player).id, written)
        late |= any(type(each) is StreamCommitted and player in each.seen_by for each in reply.events)
        events = perform(sitting.table, player, order, late=late)
        reply.events += events
        told = [text for event in events if player in event.seen_by and (text := event.tell())]
        whole = " ".join([f"{order.text()}: {'done.' if told else order.if_idle}", *told])
        reply.receipt.done += told if told and isinstance(order, Bookkeeping) else [whole]
        reply.receipt.decisions = list(sitting.game.story(reply.view(), []).decisions)


def _confirmed(reply: Reply, asked: Confirmation) -> None:
    sitting, person = reply.sitting, reply.person
    if asked.kind is ConfirmationKind.RULINGS:
        make_rulings(reply, asked.lines)
    elif asked.kind is ConfirmationKind.ORDER:
        order = reply.book.parse(asked.lines[0], reply.view())
        if order.needs_character and sitting.label(person.player) != asked.lines[1]:
            raise Refused("That code was for an earlier character.")
        if order.needs_character and not sitting.campaign.living(person.player):
            raise Refused("You have no living character.")
        _carry_out(reply, order, int(sitting.now.timestamp()))
    else:
        _confirm_held(reply, sitting.session.get_one(InboxMail, asked.inbox_id))


def _confirm_held(reply: Reply, row: InboxMail) -> None:
    session, person = reply.sitting.session, reply.person
    if is_anothers(session, person, row.sender):
        raise Refused("That mail came from another player's address, so it cannot count as yours.")
    reply.note("Your held mail is confirmed, and is read here.")
    if row.sender and add_address(session, person, row.sender):
        reply.note(f"You may now write from {row.sender} too. Mail still goes to {person.address}.")
    _read_held(reply, row, "Confirmed.")


def _read_held(reply: Reply, row: InboxMail, why: str) -> None:
    mail = reread(row)
    row.mark(InboxStatus.MALFORMED if mail.problem else InboxStatus.DONE, mail.problem or why)
    row.campaign_id, row.person_id = reply.person.campaign_id, reply.person.id
    _read_message(reply, row, mail, skip=(Confirm,))
