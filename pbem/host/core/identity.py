"""Whose mail is this? `From` proves nothing, so it takes a key or a code as well."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from pbem.engine.reading.grammar import tidy
from pbem.host.core.keys import keys_in, our_message_ids
from pbem.mail.incoming import Incoming
from pbem.store.tables import Address, Confirmation, Hosting, OutboxMail, Person

_JOIN = re.compile(r"join:?(?: (?:the )?(?:campaign )?\"?([\w-]{1,40})\"?)?[.!]?", re.IGNORECASE)
_CONFIRM = re.compile(r"confirm:? ?(?:code:? )?([a-z0-9]{8})\b", re.IGNORECASE)
_MOST_LINES = 2000
_LONGEST_BOUNCE = timedelta(days=6)
_NO_CAMPAIGN = ("us", "me", "now")
_WITH_KEY = select(Person).where(Person.key == bindparam("key"))
_WITH_MESSAGE_ID = select(OutboxMail).where(OutboxMail.message_id == bindparam("id"))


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


def names_campaign(session: Session, name: str | None) -> bool:
    return bool(name) and session.exec(select(Hosting.id).where(Hosting.name == name)).first() is not None


def codes_in(mail: Incoming) -> list[str]:
    found = (_CONFIRM.match(tidy(line[:100])) for line in mail.own[:_MOST_LINES])
    return [each[1].upper() for each in found if each][:20]


def claim_of(session: Session, mail: Incoming) -> Claim | None:
    """By the first good key, else by a confirmation code."""
    for key in keys_in(mail):
        if person := session.exec(_WITH_KEY, params={"key": key}).first():
            return Claim(person.campaign_id, person)
    for code in codes_in(mail):
        if asked := session.get(Confirmation, code):
            return Claim(asked.campaign_id, session.get(Person, asked.person_id) if asked.person_id else None)
    return None


def people_at(session: Session, address: str) -> list[Person]:
    return list(
        session.exec(select(Person).join(Address).where(Address.address == address).order_by(col(Person.id)))
    )


def writes_from(session: Session, person: Person, address: str) -> bool:
    return session.get(Address, (person.id, address)) is not None


def returned_mail(session: Session, mail: Incoming, arrived: datetime) -> OutboxMail | None:
    """The mail of ours that a robot answers. Some bounces name only the address that failed."""
    if (answered := answered_mail(session, mail)) or not mail.bounce or "message-id:" in mail.text.lower():
        return answered
    lately = col(OutboxMail.sent_at) > arrived - _LONGEST_BOUNCE
    query = select(OutboxMail).where(col(OutboxMail.recipient).in_(mail.bounce.recipients[:20]), lately)
    return session.exec(query.order_by(col(OutboxMail.id).desc())).first()


def answered_mail(session: Session, mail: Incoming) -> OutboxMail | None:
    """The mail of ours that this one answers or returns."""
    for message_id in our_message_ids(mail):
        if row := session.exec(_WITH_MESSAGE_ID, params={"id": message_id}).first():
            return row
    return None
