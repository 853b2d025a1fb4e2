"""Queueing mail. Each is rendered once, here, and retries send the same bytes."""

import zlib
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, func, select

from pbem.engine.events import REFEREE
from pbem.host.core.host import Host
from pbem.host.core.keys import new_message_id
from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import Sitting
from pbem.mail.outgoing import Outgoing, Sent, compose, open_sent
from pbem.reports.envelope import Envelope
from pbem.reports.templates import Rendered
from pbem.store.tables import OutboxMail, Person

DAY = timedelta(days=1)
_ANSWERS = select(func.count()).where(
    OutboxMail.recipient == bindparam("to"),
    OutboxMail.person_id == bindparam("person"),
    OutboxMail.kind == bindparam("kind"),
    col(OutboxMail.is_answer),
    col(OutboxMail.queued_at) > bindparam("since"),
    col(OutboxMail.queued_at) <= bindparam("until"),
)


def envelope_for(sitting: Sitting, person: Person) -> Envelope:
    hosting, campaign, mail = sitting.hosting, sitting.campaign, sitting.host.config.mail
    local, _, domain = mail.address.partition("@")
    character = campaign.living(person.player) if person.player != REFEREE else None
    return Envelope(
        campaign=hosting.name,
        title=sitting.game.title,
        status=hosting.status,
        turn=campaign.turn,
        deadline=spoken(hosting.deadline, person.timezone or hosting.timezone),
        key=person.key,
        reply_to=f"{local.partition('+')[0]}+{person.key}@{domain}" if mail.plus_addressing else mail.address,
        commitment=campaign.turn_stream(person.player).commitment,
        between_commitment=campaign.between_stream(person.player).commitment,
        character=character.name if character else "",
        for_referee=person.player == REFEREE,
        create=next(order for order in sitting.game.orders if order.verb == "CREATE"),
    )


def post(sitting: Sitting, person: Person, template: str, kind: str = "notice", **context: Any) -> OutboxMail:
    """Render a template for one person and queue it."""
    envelope = envelope_for(sitting, person)
    return queue(
        sitting, person, sitting.host.templates.render(template, envelope, **context), kind, envelope
    )


def post_to_players(sitting: Sitting, template: str, **context: Any) -> int:
    players = sitting.players()
    for person in players:
        post(sitting, person, template, **context)
    return len(players)


def queue(
    sitting: Sitting,
    person: Person,
    rendered: Rendered,
    kind: str,
    envelope: Envelope,
    *,
    in_reply_to: str = "",
) -> OutboxMail:
    row = queue_plain(
        sitting.host, sitting.session, sitting.now, person.address, rendered, kind, envelope, in_reply_to
    )
    row.campaign_id, row.person_id, row.turn = sitting.hosting.id, person.id, envelope.turn
    if sitting.hosting.status == "restored":
        row.status, row.note = "cancelled", "Nothing is sent until the campaign is resumed."
    return row


def queue_plain(
    host: Host,
    session: Session,
    now: datetime,
    recipient: str,
    rendered: Rendered,
    kind: str = "notice",
    envelope: Envelope | None = None,
    in_reply_to: str = "",
) -> OutboxMail:
    """Queue a mail that need not be for anyone in a campaign."""
    mail = host.config.mail
    message_id = new_message_id(envelope.key if envelope else "", mail.address.partition("@")[2])
    outgoing = Outgoing(
        sender=mail.address,
        sender_name=mail.name,
        recipient=recipient,
        reply_to=envelope.reply_to if envelope else mail.address,
        subject=rendered.subject,
        message_id=message_id,
        date=now,
        kind=kind,
        text=rendered.text,
        html=rendered.html,
        in_reply_to=in_reply_to,
        unsubscribe=envelope.mailto(["QUIT"], "QUIT") if envelope and not envelope.for_referee else "",
        images=rendered.images,
        attachments=rendered.attachments,
    )
    packed = zlib.compress(compose(outgoing), 3)
    row = OutboxMail(
        message_id=message_id,
        queued_at=now,
        recipient=recipient,
        subject=rendered.subject,
        kind=kind,
        packed=packed,
    )
    session.add(row)
    return row


def as_sent(row: OutboxMail) -> Sent:
    return open_sent(zlib.decompress(row.packed))


def may_answer(sitting: Sitting, person: Person, kind: str) -> bool:
    """Notices are counted apart from receipts, so that forged mail cannot use up a player's receipts."""
    now = sitting.now
    wanted = {"to": person.address, "person": person.id, "kind": kind, "since": now - DAY, "until": now}
    return sitting.session.exec(_ANSWERS, params=wanted).one() < sitting.host.config.mail.max_answers
