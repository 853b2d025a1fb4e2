"""Whose mail is this? `From` proves nothing, so it takes a key or a code as well."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pbem.engine.reading.grammar import tidy
from pbem.engine.text import one_line
from pbem.host.core.keys import keys_in, our_message_ids
from pbem.host.core.sitting import Sitting
from pbem.mail.incoming import Incoming
from pbem.store import outbox, people
from pbem.store.database import Session
from pbem.store.mail import find_mails
from pbem.store.tables import Confirmation, OutboxMail, Person

_JOIN = re.compile(r"join:?(?: (?:the )?(?:campaign )?\"?([\w-]{1,40})\"?)?[.!]?", re.IGNORECASE)
_CONFIRM = re.compile(r"confirm:? ?(?:code:? )?([a-z0-9]{8})\b", re.IGNORECASE)
_MOST_LINES = 2000
_LONGEST_BOUNCE = timedelta(days=6)
_NO_CAMPAIGN = ("us", "me", "now")


@dataclass(frozen=True)
class Claim:
    """The campaign, and perhaps the person, for whom a mail says that it speaks."""

    campaign_id: int
    person: Person | None
    """None for a stranger who confirms his `JOIN`."""


def own_lines(mail: Incoming) -> tuple[str, ...]:
    """What the sender typed. An unsubscribe button, and some who join, fill in only the subject."""
    subject = tidy(mail.subject)
    if subject.lower() in ("quit", "unsubscribe"):
        subject = "QUIT"
    elif not (_JOIN.fullmatch(subject) and " " in subject):
        return mail.own
    typed = {tidy(line[:100]).lower() for line in mail.own[:_MOST_LINES]}
    return mail.own if subject.lower() in typed else (subject, "", *mail.own)


def wanted_campaign(mail: Incoming) -> str | None:
    """The name after `JOIN`, which may be empty, or None if the mail has no such line."""
    for line in own_lines(mail)[:_MOST_LINES]:
        if (found := _JOIN.fullmatch(tidy(line[:100]))) and (found[1] or "").lower() not in _NO_CAMPAIGN:
            return (found[1] or "").lower()
    return None


def codes_in(mail: Incoming) -> list[str]:
    found = (_CONFIRM.match(tidy(line[:100])) for line in mail.own[:_MOST_LINES])
    return [each[1].upper() for each in found if each][:20]


def keyholders(session: Session, mail: Incoming) -> Iterator[Person]:
    return filter(None, (people.find(session, key=key) for key in keys_in(mail)))


def is_anothers(session: Session, person: Person, address: str) -> bool:
    """Whether an address is not his but a fellow's, who may well have been sent a copy of his key."""
    fellows = [each for each in people.at(session, address) if each.campaign_id == person.campaign_id]
    return bool(fellows) and person.id not in [each.id for each in fellows]


def claim_of(session: Session, mail: Incoming) -> Claim | None:
    """By the first good key, else by a confirmation code."""
    for person in keyholders(session, mail):
        if not is_anothers(session, person, mail.sender):
            return Claim(person.campaign_id, person)
    for code in codes_in(mail):
        if asked := session.get(Confirmation, code):
            owner = session.get(Person, asked.person_id) if asked.person_id else None
            if not (owner and is_anothers(session, owner, mail.sender)):
                return Claim(asked.campaign_id, owner)
    return None


def referee_plays(sitting: Sitting) -> bool:
    return any(also_plays(sitting, referee) for referee in sitting.referees())


def also_plays(sitting: Sitting, referee: Person) -> bool:
    """Whether one of his addresses is also that of a player who has not left."""
    session, addresses = sitting.session, people.addresses_of(sitting.session, referee)
    players = (people.player_at(session, sitting.hosting.id, address) for address in addresses)
    return any(player and not sitting.has_left(player) for player in players)


def returned_mail(session: Session, mail: Incoming, arrived: datetime) -> OutboxMail | None:
    """The mail of ours that a robot answers. Outlook rewrites its Message-ID, and some bounces give none."""
    if (answered := answered_mail(session, mail)) or not (mail.bounce or mail.complaint):
        return answered
    owner = next(keyholders(session, replace(mail, recipients=())), None)
    addresses = [owner.address] if owner else mail.bounce.recipients[:20] if mail.bounce else ()
    sent, text = (
        outbox.last_sent_to(session, addresses, arrived - _LONGEST_BOUNCE),
        one_line(mail.text[:100_000]),
    )
    # In a shared mailbox, what came back may be the referee's own letter to a player.
    surely_ours = owner or mail.encloses_ours or "message-id:" not in text.lower()
    named = (row for row in sent if row.subject in text or row.subject in mail.subject)
    return next(named, sent[0] if sent and surely_ours else None)


def answered_mail(session: Session, mail: Incoming) -> OutboxMail | None:
    """The mail of ours that this one answers or returns."""
    for message_id in our_message_ids(mail):
        if rows := find_mails(session, OutboxMail, message_id=message_id):
            return rows[0]
    return None
