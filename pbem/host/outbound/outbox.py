"""Queueing mail. Each is rendered once, here, and retries send the same bytes."""

import zlib
from datetime import datetime, timedelta
from math import inf
from typing import Any, NamedTuple

from pbem.engine.characters import free_name
from pbem.engine.events import REFEREE
from pbem.engine.order import Creation
from pbem.engine.rulings.house import House
from pbem.engine.story import Rendered
from pbem.host.core.host import Host
from pbem.host.core.keys import new_message_id
from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import Sitting
from pbem.mail.outgoing import Outgoing, compose, open_sent
from pbem.reports.envelope import PROMISE_HEADER, Envelope
from pbem.reports.offers import suggestions_for
from pbem.store.database import Session
from pbem.store.outbox import answered_at
from pbem.store.statuses import CampaignStatus, Lane, OutboxStatus, Role
from pbem.store.tables import OutboxMail, Person

DAY = timedelta(days=1)
DEADLINE = "deadline"
"""The topic of mail that holds good only while the deadline stands."""
_REFEREES_SHARES = 4
"""He answers everyone, so he may have the receipts of so many players."""
_TOPICS = dict.fromkeys(("reminder", "notices/deadline", "notices/delay"), DEADLINE)
_LANES = dict.fromkeys(("report", "digest"), Lane.REPORT) | dict.fromkeys(
    ("receipt", "welcome", "invitation"), Lane.RECEIPT
)


class Stamp(NamedTuple):
    """What a mail's headers say of its reader."""

    key: str = ""
    reply_to: str = ""
    unsubscribe: str = ""
    promise: str = ""
    in_reply_to: str = ""


def reply_address(host: Host, key: str) -> str:
    mail = host.config.mail
    local, _, domain = mail.address.partition("@")
    return f"{local.partition('+')[0]}+{key}@{domain}" if mail.plus_addressing else mail.address


def envelope_for(sitting: Sitting, person: Person) -> Envelope:
    hosting, campaign, game = sitting.hosting, sitting.campaign, sitting.game
    has_seat = person.player in campaign.seats
    character = campaign.living(person.player) if has_seat else None
    owner = person.player if person.role is Role.PLAYER else REFEREE
    create = next(order for order in game.orders if issubclass(order, Creation))
    is_nameless = has_seat and not character
    return Envelope(
        campaign=hosting.name,
        title=game.title_in(campaign.world),
        status=hosting.status,
        turn=campaign.turn,
        deadline=spoken(hosting.deadline, person.timezone or hosting.timezone),
        key=person.key,
        reply_to=reply_address(sitting.host, person.key),
        commitment=campaign.turn_stream(owner).commitment,
        between_commitment=campaign.between_stream(owner).commitment,
        character=character.name if character else "",
        for_referee=person.referees,
        create=create,
        free_name=free_name(campaign, person.player) if is_nameless else "",
        create_choices=create.choices(game.view(campaign, person.player)) if is_nameless else "",
    )


def post(sitting: Sitting, person: Person, template: str, kind: str = "notice", **context: Any) -> OutboxMail:
    """Render a template for one person and queue it."""
    rendered = sitting.host.templates.render(template, envelope_for(sitting, person), **context)
    row = queue(sitting, person, rendered, kind)
    row.topic = _TOPICS.get(template, "")
    return row


def invite(sitting: Sitting, person: Person) -> OutboxMail:
    game, campaign = sitting.game, sitting.campaign
    view, has_character = game.view(campaign, person.player), campaign.living(person.player)
    suggestions = [] if has_character else suggestions_for(game, campaign, person.player, view)
    return post(
        sitting, person, "invitation", "invitation", premise=game.premise(view), suggestions=suggestions
    )


def welcome_referee(sitting: Sitting, person: Person) -> None:
    example = next(iter(sitting.game.rulings), House).example
    context = {"is_second": bool(person.number), "forwards": sitting.hosting.forward, "example": example}
    post(sitting, person, "referee_welcome", "welcome", **context)


def query(
    sitting: Sitting, person: Person, template: str, topic: str = "", **context: Any
) -> OutboxMail | None:
    """Answer a mail that may be forged, unless he has had his fill of such notices for the day."""
    if not may_answer(sitting, person, Lane.QUERY, "notice"):
        return None
    row = post(sitting, person, template, **context)
    row.is_answer, row.lane, row.topic = True, Lane.QUERY, topic
    return row


def post_to_players(sitting: Sitting, template: str, **context: Any) -> int:
    players = sitting.players()
    for person in players:
        post(sitting, person, template, **context)
    return len(players)


def queue(
    sitting: Sitting, person: Person, rendered: Rendered, kind: str, in_reply_to: str = ""
) -> OutboxMail:
    host, session, envelope = sitting.host, sitting.session, envelope_for(sitting, person)
    stamp = Stamp(envelope.key, envelope.reply_to, in_reply_to=in_reply_to)
    if not envelope.for_referee:
        promise = f"{envelope.turn} {envelope.commitment}" if person.role is Role.PLAYER else ""
        stamp = stamp._replace(unsubscribe=envelope.mailto(["QUIT"], "QUIT"), promise=promise)
    lane = _LANES.get(kind, Lane.NOTICE)
    row = queue_plain(host, session, sitting.now, person.address, rendered, lane, kind, stamp)
    row.campaign_id, row.person_id, row.turn = sitting.hosting.id, person.id, envelope.turn
    row.run = sitting.campaign.before_last_turn if row.tells_of_run else 0
    if sitting.hosting.status is CampaignStatus.RESTORED:
        row.mark(OutboxStatus.CANCELLED, "Nothing is sent until the campaign is resumed.")
    return row


def queue_plain(
    host: Host,
    session: Session,
    now: datetime,
    recipient: str,
    rendered: Rendered,
    lane: Lane,
    kind: str = "notice",
    stamp: Stamp = Stamp(),  # noqa: B008 (it cannot be changed)
) -> OutboxMail:
    """Queue a mail that need not be for anyone in a campaign."""
    mail = host.config.mail
    message_id = new_message_id(stamp.key, mail.address.partition("@")[2])
    outgoing = Outgoing(
        sender=mail.address,
        sender_name=mail.name,
        recipient=recipient,
        reply_to=stamp.reply_to or mail.address,
        message_id=message_id,
        date=now,
        kind=kind,
        in_reply_to=stamp.in_reply_to,
        unsubscribe=stamp.unsubscribe,
        **vars(rendered),
    )
    promise = f"{PROMISE_HEADER}: {stamp.promise}\r\n" if stamp.promise else ""
    row = OutboxMail(
        message_id=message_id,
        queued_at=now,
        recipient=recipient,
        subject=rendered.subject,
        kind=kind,
        lane=lane,
        packed=zlib.compress(promise.encode() + compose(outgoing), 3),
    )
    session.add(row)
    return row


def as_sent(row: OutboxMail) -> Rendered:
    return open_sent(zlib.decompress(row.packed))


def may_answer(sitting: Sitting, person: Person, lane: Lane, kind: str) -> bool:
    """Each sort is counted apart, so that no forger or rival can use up what a player needs."""
    now, same = sitting.now, {"recipient": person.address, "person_id": person.id, "lane": lane, "kind": kind}
    answers = answered_at(sitting.session, now - DAY, **same)
    most = min(sitting.host.config.mail.max_answers, share_of_one(sitting.host))
    most *= _REFEREES_SHARES if person.referees and lane is Lane.RECEIPT else 1
    return sum(time <= now for time, _ in answers) < most


def share_of_one(host: Host) -> float:
    """How many mails of one sort a person may set off in a day, so that `max_per_day` lasts for the rest."""
    most = host.config.mail.max_per_day
    return max(5, most // 10) if most else inf
