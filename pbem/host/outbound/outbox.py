"""Queueing mail. Each is rendered once, here, and retries send the same bytes."""

import zlib
from datetime import datetime, timedelta
from typing import Any

from pbem.engine.events import REFEREE
from pbem.engine.story import Rendered
from pbem.host.core.host import Host
from pbem.host.core.keys import new_message_id
from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import Sitting
from pbem.mail.outgoing import Outgoing, compose, open_sent
from pbem.reports.envelope import PROMISE_HEADER, Envelope
from pbem.store.database import Session
from pbem.store.outbox import answered_at
from pbem.store.statuses import CampaignStatus, OutboxStatus
from pbem.store.tables import OutboxMail, Person

DAY = timedelta(days=1)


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
    rendered = sitting.host.templates.render(template, envelope_for(sitting, person), **context)
    return queue(sitting, person, rendered, kind)


def answer(sitting: Sitting, person: Person, template: str, **context: Any) -> bool:
    """Post a notice that a mail has set off, unless he has had his fill for the day. Return which."""
    if allowed := may_answer(sitting, person, "notice"):
        post(sitting, person, template, **context).is_answer = True
    return allowed


def post_to_players(sitting: Sitting, template: str, **context: Any) -> int:
    players = sitting.players()
    for person in players:
        post(sitting, person, template, **context)
    return len(players)


def queue(
    sitting: Sitting, person: Person, rendered: Rendered, kind: str, in_reply_to: str = ""
) -> OutboxMail:
    host, session, envelope = sitting.host, sitting.session, envelope_for(sitting, person)
    row = queue_plain(host, session, sitting.now, person.address, rendered, kind, envelope, in_reply_to)
    row.campaign_id, row.person_id, row.turn = sitting.hosting.id, person.id, envelope.turn
    if sitting.hosting.status is CampaignStatus.RESTORED:
        row.mark(OutboxStatus.CANCELLED, "Nothing is sent until the campaign is resumed.")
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
    to_player = None if envelope and envelope.for_referee else envelope
    outgoing = Outgoing(
        sender=mail.address,
        sender_name=mail.name,
        recipient=recipient,
        reply_to=envelope.reply_to if envelope else mail.address,
        message_id=message_id,
        date=now,
        kind=kind,
        in_reply_to=in_reply_to,
        unsubscribe=to_player.mailto(["QUIT"], "QUIT") if to_player else "",
        **vars(rendered),
    )
    promise = f"{PROMISE_HEADER}: {to_player.turn} {to_player.commitment}\r\n" if to_player else ""
    row = OutboxMail(
        message_id=message_id,
        queued_at=now,
        recipient=recipient,
        subject=rendered.subject,
        kind=kind,
        packed=zlib.compress(promise.encode() + compose(outgoing), 3),
    )
    session.add(row)
    return row


def as_sent(row: OutboxMail) -> Rendered:
    return open_sent(zlib.decompress(row.packed))


def may_answer(sitting: Sitting, person: Person, kind: str) -> bool:
    """Notices are counted apart from receipts, so that forged mail cannot use up a player's receipts."""
    now = sitting.now
    times = answered_at(sitting.session, now - DAY, recipient=person.address, person_id=person.id, kind=kind)
    return sum(time <= now for time in times) < sitting.host.config.mail.max_answers
