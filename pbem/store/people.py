"""Players and referees, with their keys and addresses."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, func, or_, select

from pbem.engine.events import REFEREE
from pbem.store.addresses import gmail_forms, mailbox_of, owner_of
from pbem.store.campaigns import IS_LIVE
from pbem.store.damage import any_text
from pbem.store.statements import found
from pbem.store.statuses import Role
from pbem.store.tables import Address, Confirmation, Hosting, InboxMail, OutboxMail, Person

_HAS_NO_SEAT = col(Person.player).contains("/")
REFEREES = or_(Person.player == REFEREE, col(Person.player).startswith(f"{Role.CO_REFEREE}/"))
_PEOPLE = select(Person).order_by(col(Person.id))
_GUESTS = _PEOPLE.where(_HAS_NO_SEAT)
_ADDRESSES = select(Address.address)
_WITH_ADDRESSES = (
    select(Person, Address.address)
    .join(Address)
    .order_by(col(Address.address) != bindparam("address"), col(Person.id))
)
_AT = _WITH_ADDRESSES.where(Address.address == bindparam("address"))
_AT_GMAIL = _WITH_ADDRESSES.where(
    func.replace(Address.address, ".", "").in_(bindparam("forms", expanding=True))
)


class Contact(NamedTuple):
    address: str
    key: str


def matching(session: Session, **same: object) -> Sequence[Person]:
    """Those with these values, such as a `key`, in the order in which they joined."""
    return found(session, _PEOPLE, same)


def find(session: Session, **same: object) -> Person | None:
    return next(iter(matching(session, **same)), None)


def at(session: Session, address: str) -> Sequence[Person]:
    """Everyone, in any campaign, who may write from this mailbox. Those who spell it so come first."""
    forms = gmail_forms(address)
    rows = session.exec(_AT_GMAIL if forms else _AT, params={"address": address, "forms": forms})
    return list(
        {person.id: person for person, his in rows if mailbox_of(his) == mailbox_of(address)}.values()
    )


def writes_from(session: Session, person: Person, address: str) -> bool:
    return mailbox_of(address) in map(mailbox_of, addresses_of(session, person))


def sharing_with(session: Session, campaign_id: int, address: str) -> set[str]:
    """The ids of the players and the referee who have this address under any tag."""
    query = select(Person.player, Address.address).join(Address).where(Person.campaign_id == campaign_id)
    owner = owner_of(address)
    return {player for player, his in session.exec(query.where(~_HAS_NO_SEAT)) if owner_of(his) == owner}


def guests(session: Session, campaign_id: int) -> Sequence[Person]:
    return found(session, _GUESTS, {"campaign_id": campaign_id})


def player_at(session: Session, campaign_id: int, address: str) -> Person | None:
    here = (person for person in at(session, address) if person.campaign_id == campaign_id)
    return next((person for person in here if person.role is Role.PLAYER), None)


def addresses_of(session: Session, person: Person) -> Sequence[str]:
    return found(session, _ADDRESSES, {"person_id": person.id})


def other_addresses(session: Session, campaign_id: int) -> defaultdict[str, list[str]]:
    """By player id, those besides the one that his mail goes to."""
    query = select(Person.player, Address.address).join(Address).where(Person.campaign_id == campaign_id)
    listed = defaultdict[str, list[str]](list)
    for player, address in session.exec(query.where(Address.address != Person.address).order_by("address")):
        listed[player].append(address)
    return listed


def contacts(session: Session) -> dict[str, dict[str, Contact]]:
    """By campaign name and player id. Only text is read, so damaged rows are no hindrance."""
    query = (
        select(Hosting.name, Person.player, Person.address, Person.key).join(Person).order_by(col(Person.id))
    )
    with any_text(session.connection()):
        listed: dict[str, dict[str, Contact]] = {name: {} for name in session.exec(select(Hosting.name))}
        for name, player, address, key in session.exec(query):
            listed[name][player] = Contact(address, key)
    return listed


def referee_addresses(session: Session, campaign_id: int | None) -> set[str]:
    """Of one campaign, or else of all that are live."""
    query = select(Person.address).join(Hosting).where(Person.player == REFEREE)
    return set(session.exec(query.where(Hosting.id == campaign_id if campaign_id else IS_LIVE)))


def add_address(session: Session, person: Person, address: str) -> bool:
    """Return whether it is new to him."""
    if is_new := not writes_from(session, person, address):
        session.add(Address(person_id=person.id, address=address))
    return is_new


def move(session: Session, person: Person, address: str) -> None:
    """Give someone a new address in place of all his old ones."""
    session.exec(delete(Address).where(col(Address.person_id) == person.id))
    session.add(Address(person_id=person.id, address=address))
    person.address = address


def drop_codes(session: Session, person: Person) -> None:
    session.exec(delete(Confirmation).where(col(Confirmation.person_id) == person.id))


def erase(session: Session, person: Person) -> None:
    """With his addresses, codes and mail."""
    # An address that he also uses in another campaign keeps the mail that belongs to neither.
    only_here = [address for address in addresses_of(session, person) if at(session, address) == [person]]
    his_mail = or_(col(InboxMail.person_id) == person.id, col(InboxMail.sender).in_(only_here))
    for_his_mail = col(Confirmation.inbox_id).in_(select(InboxMail.id).where(his_mail))
    session.exec(delete(Confirmation).where(or_(Confirmation.person_id == person.id, for_his_mail)))
    session.exec(delete(InboxMail).where(his_mail))
    about_him = col(OutboxMail.person_id) == person.id, col(OutboxMail.about_id) == person.id
    session.exec(delete(OutboxMail).where(or_(*about_him, col(OutboxMail.recipient).in_(only_here))))
    session.exec(delete(Address).where(col(Address.person_id) == person.id))
    session.delete(person)
