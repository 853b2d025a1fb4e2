"""Reading a mail from someone whose key and address are both good."""

import zlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any

from pbem.engine.acts import perform
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.game import Game
from pbem.engine.order import Creation, Instant, Order, Query
from pbem.engine.reading.draft import Draft
from pbem.engine.reading.grammar import Book, order_book, ruling_book
from pbem.engine.reading.lines import Line, is_chat, order_lines
from pbem.engine.seats import PlayerHeard
from pbem.host.campaign.players import add_address
from pbem.host.core.host import Host
from pbem.host.core.identity import answered_mail, own_lines
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, rehearse
from pbem.host.inbound import mailed_rulings
from pbem.host.inbound.commands import COMMANDS, Address, Confirm, Join
from pbem.host.inbound.letters import file_letter
from pbem.host.inbound.receipts import render_receipt, send_receipt, sort_unread
from pbem.host.inbound.reply import Command, Reply
from pbem.host.inbound.stray_orders import Quotation
from pbem.host.outbound.results import mail_results
from pbem.mail.incoming import Incoming, read_message
from pbem.reports.receipt import Mistake
from pbem.store.tables import Confirmation, InboxMail, OutboxMail, Person

_LONGEST_DELAY = timedelta(days=7)
_JUST_MISSED = timedelta(hours=1)


def book_for(game: Game[Any, Any], person: Person) -> Book:
    return mail_book(game, for_referee=person.player == REFEREE)


@cache
def mail_book(game: Game[Any, Any], *, for_referee: bool) -> Book:
    """Everything that a player, or the referee, can write in a mail."""
    if for_referee:
        commands = [command for command in COMMANDS if command.for_referee]
        return Book(game, [*ruling_book(game).orders.values(), mailed_rulings.Why, *commands])
    return Book(game, [*order_book(game).orders.values(), *COMMANDS])


def written_at(mail: Incoming, arrived: datetime) -> int:
    """By the Date header if that is plausible, else by arrival."""
    plausible = mail.date and arrived - _LONGEST_DELAY <= mail.date <= arrived
    return int((mail.date if mail.date and plausible else arrived).timestamp())


def read_mail(sitting: Sitting, person: Person, row: InboxMail, mail: Incoming) -> None:
    """Carry out a mail and queue its receipt."""
    reply = _begin_reply(sitting, person)
    _read_message(reply, row, mail)
    mail_results(sitting, reply.events, sender=person)
    send_receipt(reply, mail.message_id)


def _read_message(reply: Reply, row: InboxMail, mail: Incoming, skip: tuple[type[Order], ...] = ()) -> None:
    sitting, receipt = reply.sitting, reply.receipt
    answered = answered_mail(sitting.session, mail)
    written = written_at(mail, row.arrived_at)
    receipt.missed_turn = _missed_turn(sitting, mail, row.arrived_at, answered) or receipt.missed_turn
    receipt.warnings += mail.warnings
    if mail.problem:
        row.status, row.note, receipt.refusal = "malformed", mail.problem, mail.problem
        return
    quotation = Quotation(reply, mail, answered)
    read_lines(reply, own_lines(quotation.mended), written, skip=skip)
    receipt.quoted += quotation.stray_orders()


def read_first_lines(sitting: Sitting, person: Person, lines: Sequence[str]) -> None:
    """Carry out whatever else a newcomer wrote beside his `JOIN` and `CONFIRM`."""
    reply = _begin_reply(sitting, person)
    read_lines(reply, lines, 0, skip=(Join, Confirm))
    if reply.receipt.done or reply.receipt.mistakes or reply.receipt.took_orders:
        mail_results(sitting, reply.events, sender=person)
        send_receipt(reply, "")


def check_orders(host: Host, campaign: str, who: str, text: str, now: datetime) -> tuple[str, bool]:
    """The receipt that these orders would get, and whether all of them were good. Nothing is stored."""
    with rehearse(host, campaign, now) as sitting:
        person = sitting.person(sitting.find_player(who))
        if person is None:
            raise Refused(f"{who} has no address. Give one with `pbem player set`.")
        reply = _begin_reply(sitting, person)
        read_lines(reply, text.split("\n"), int(now.timestamp()))
        receipt = reply.receipt
        return render_receipt(sitting, person, receipt).text, not (receipt.mistakes or receipt.refusal)


def _begin_reply(sitting: Sitting, person: Person) -> Reply:
    reply = Reply(sitting, person, book_for(sitting.game, person), _confirmed)
    if person.player != REFEREE:
        seat = sitting.campaign.seats[person.player]
        if seat.status == "on leave":
            reply.note("Welcome back. Your leave is over, and reports will come again.")
        if not seat.heard:
            sitting.play(PlayerHeard(person.player))
    return reply


def read_lines(reply: Reply, own: Sequence[str], written: int, *, skip: tuple[type[Order], ...] = ()) -> None:
    """Good lines stand beside bad ones."""
    try:
        lines = order_lines(reply.book, own, reply.view())
    except Refused as refusal:
        reply.receipt.refusal = str(refusal)
        return
    lines = [line if line.order is Address else Line(scrubbed(line.text), line.order) for line in lines]
    orders = [line for line in lines if line.order and line.order not in skip]
    if reply.person.player == REFEREE:
        chat = [line for line in orders if is_chat(reply.book, line, reply.view())]
        mailed_rulings.read_rulings(reply, [line for line in orders if line not in chat])
    else:
        chat = _take_orders(reply, orders, written)
    sort_unread(reply, [line.text for line in lines if not line.order or line in chat], reply.view())


def _take_orders(reply: Reply, orders: list[Line], written: int) -> list[Line]:
    """Return the lines that turn out to be only talk."""
    sitting, player, chat = reply.sitting, reply.person.player, []
    draft = Draft(reply.book, sitting.campaign, player, partial(_at_once, reply, written))
    # A character must exist before his orders can be read, wherever in the mail they stand.
    for line in sorted(
        orders, key=lambda line: not (line.order and issubclass(line.order, Creation | Confirm))
    ):
        try:
            if sitting.campaign.seats[player].status == "left":
                raise Refused("You have left the campaign.")
            draft.take(line.text)
        except Refused as refusal:
            if is_chat(reply.book, line, reply.view()):
                chat.append(line)
            else:
                reply.receipt.mistakes.append(Mistake(line.text, str(refusal)))
    if draft:
        file_letter(reply, draft, written)
    return chat


def _at_once(reply: Reply, written: int, order: Order) -> None:
    if isinstance(order, Query):
        reply.receipt.answers += order.answer(reply.view())
    elif isinstance(order, Command | Instant) and order.needs_confirming:
        reply.ask_to_confirm(
            "order", [order.text(), reply.sitting.label(reply.person.player)], [order.text()]
        )
    else:
        _carry_out(reply, order, written)


def _carry_out(reply: Reply, order: Order, written: int) -> None:
    sitting, player = reply.sitting, reply.person.player
    if isinstance(order, Command):
        order.run(reply)
    elif isinstance(order, Instant):
        late = not sitting.seeds.was_out(sitting.campaign.between_stream(player).id, written)
        events = perform(sitting.table, player, order, late=late)
        reply.events += events
        told = [event.tell() for event in events if player in event.seen_by]
        reply.note(" ".join([f"{order.text()}: done.", *filter(None, told)]))
        reply.receipt.decisions = list(sitting.game.story(reply.view(), []).decisions)


def _confirmed(reply: Reply, asked: Confirmation) -> None:
    sitting, person = reply.sitting, reply.person
    if asked.kind == "rulings":
        mailed_rulings.make_rulings(reply, asked.lines)
    elif asked.kind == "order":
        order = reply.book.parse(asked.lines[0], reply.view())
        if order.needs_character and sitting.label(person.player) != asked.lines[1]:
            raise Refused("That code was for an earlier character.")
        if order.needs_character and not sitting.campaign.living(person.player):
            raise Refused("You have no living character.")
        _carry_out(reply, order, int(sitting.now.timestamp()))
    else:
        _release(reply, sitting.session.get_one(InboxMail, asked.inbox_id))


def _release(reply: Reply, row: InboxMail) -> None:
    sitting, person = reply.sitting, reply.person
    mail = read_message(zlib.decompress(row.packed), row.size)
    row.status, row.note, row.campaign_id, row.person_id = "done", "Confirmed.", person.campaign_id, person.id
    reply.note("Your held mail is confirmed, and is read here.")
    if row.sender and not sitting.player_at(row.sender) and add_address(sitting, person, row.sender):
        reply.note(f"You may now write from {row.sender} too. Mail still goes to {person.address}.")
    _read_message(reply, row, mail, skip=(Confirm,))


def _missed_turn(sitting: Sitting, mail: Incoming, arrived: datetime, answered: OutboxMail | None) -> int:
    """The turn that a mail was probably meant for, if that has been run; else 0."""
    last, turn = sitting.hosting.last_cutoff, sitting.campaign.turn
    if last is None:
        return 0
    if arrived <= last:  # It was held, or a mail server passed it on late.
        late = True
    elif answered and answered.campaign_id == sitting.hosting.id:
        late = answered.turn + (answered.kind == "report") < turn
    elif mail.subject.endswith(f"Orders for turn {turn}"):  # A one-tap link.
        late = False
    else:
        late = written_at(mail, arrived) <= last.timestamp() or arrived <= max(
            last + _JUST_MISSED, sitting.hosting.opened_at
        )
    return turn - 1 if late else 0
