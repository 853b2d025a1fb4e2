"""Mail that has no good key: robots, strangers, and players who began a fresh mail."""

from datetime import datetime

from sqlmodel import Session

from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.reading.chat import shouts
from pbem.engine.reading.lines import is_chat, order_lines, parses
from pbem.host.core.host import Host
from pbem.host.core.identity import names_campaign, own_lines, people_at, returned_mail, wanted_campaign
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, find_hosting
from pbem.host.inbound.confirming import hold
from pbem.host.inbound.joining import take_join
from pbem.host.inbound.reply import view_for
from pbem.host.inbound.submit import book_for
from pbem.mail.incoming import Incoming
from pbem.store.tables import InboxMail, OutboxMail, Person


def take_from_robot(session: Session, row: InboxMail, mail: Incoming) -> OutboxMail | None:
    """Never answer or obey it. Return the mail of ours that it reports as undeliverable, if any."""
    row.status, row.note = "ignored", f"Sent by a machine: {mail.robot}"
    returned = returned_mail(session, mail, row.arrived_at)
    if returned:
        row.campaign_id, row.person_id = returned.campaign_id, returned.person_id
    if not (returned and mail.bounce and mail.bounce.permanent):
        return None
    returned.status, returned.note = "bounced", mail.bounce.reason
    return returned


def take_without_key(host: Host, session: Session, now: datetime, row: InboxMail, mail: Incoming) -> None:
    if not mail.sender:
        row.status, row.note = "malformed", mail.problem or "It has no From address."
        return
    people = people_at(session, mail.sender)
    sittings = [Sitting(host, session, find_hosting(session, p.campaign_id, lock=True), now) for p in people]
    seated = [
        (sitting, person) for sitting, person in zip(sittings, people, strict=True) if _is_in(sitting, person)
    ]
    wanted = wanted_campaign(mail)
    playing = {sitting.hosting.name for sitting, person in seated if person.player != REFEREE}
    # A player's "Join tomorrow", which names no campaign, must not hide the orders beside it.
    elsewhere = wanted not in playing and names_campaign(session, wanted)
    if wanted is not None and (elsewhere or not playing):
        take_join(host, session, now, row, wanted)
    elif seated:
        _hold_for(host, seated, row, mail)
    else:
        row.status, row.note = (
            "malformed" if mail.problem else "ignored",
            mail.problem or "It is from no player.",
        )


def order_like(sitting: Sitting, person: Person, mail: Incoming) -> list[str]:
    """The orders in a mail, to show to someone who is asked to confirm it."""
    book, view = book_for(sitting.game, person), view_for(sitting, person)
    try:
        lines = order_lines(book, own_lines(mail), view)
    except Refused:
        return ["(too many to show)"]
    return [scrubbed(line.text[:300]) for line in lines if line.order and not is_chat(book, line, view)]


def _surely_orders(sitting: Sitting, person: Person, lines: list[str]) -> bool:
    """Whether these are more than a friend's "Do come to dinner"."""
    book, view = book_for(sitting.game, person), view_for(sitting, person)
    strict = (line for line in lines if (found := book.find(line)) and not found[0].free_text)
    return any(map(shouts, lines)) or any(parses(book, line, view) for line in strict)


def _is_in(sitting: Sitting, person: Person) -> bool:
    if sitting.hosting.status == "ended":
        return False
    return person.player == REFEREE or sitting.campaign.seats[person.player].status != "left"


def _hold_for(host: Host, seated: list[tuple[Sitting, Person]], row: InboxMail, mail: Incoming) -> None:
    named = [pair for pair in seated if pair[0].hosting.name in mail.subject.lower()]
    candidates = [(sitting, person, order_like(sitting, person, mail)) for sitting, person in named or seated]
    likely = [candidate for candidate in candidates if _surely_orders(*candidate)]
    # In a shared mailbox, a player's mail with no order in it is just a letter to his friend.
    if not likely and host.dedicated:
        likely = [each for each in candidates if each[2] or each[1].player != REFEREE]
    row.status, row.note = "ignored", "It has neither a key nor an order."
    for sitting, person, lines in likely:
        hosting = sitting.hosting
        row.campaign_id, row.person_id = hosting.id, person.id
        if hosting.status == "restored" or (hosting.restored_at and row.arrived_at <= hosting.restored_at):
            row.status, row.note = "waiting", "It came before the campaign was restored and resumed."
        else:
            hold(sitting, person, row, lines, has_key=False)
