"""Players and referees, with their keys and addresses."""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, or_, select, update

from pbem.engine.events import REFEREE
from pbem.store.campaigns import IS_LIVE
from pbem.store.statuses import OutboxStatus
from pbem.store.tables import Address, Confirmation, Hosting, InboxMail, OutboxMail, Person


def matching(session: Session, **same: object) -> Sequence[Person]:
    """Those with these values, such as a `key`, in the order in which they joined."""
    return session.exec(select(Person).filter_by(**same).order_by(col(Person.id))).all()


def find(session: Session, **same: object) -> Person | None:
    return next(iter(matching(session, **same)), None)


def at(session: Session, address: str) -> Sequence[Person]:
    """Everyone, in any campaign, who may write from this address."""
    query = select(Person).join(Address).where(Address.address == address)
    return session.exec(query.order_by(col(Person.id))).all()


def player_at(session: Session, campaign_id: int, address: str) -> Person | None:
    here = (person for person in at(session, address) if person.campaign_id == campaign_id)
    return next((person for person in here if person.player != REFEREE), None)


def addresses_of(session: Session, person: Person) -> Sequence[str]:
    return session.exec(select(Address.address).where(Address.person_id == person.id)).all()


def referee_addresses(session: Session, campaign_id: int | None) -> set[str]:
    """Of one campaign, or else of all that are live."""
    query = select(Person.address).join(Hosting).where(Person.player == REFEREE)
    return set(session.exec(query.where(Hosting.id == campaign_id if campaign_id else IS_LIVE)))


def add_address(session: Session, person: Person, address: str) -> bool:
    """Return whether it is new to him."""
    if is_new := address not in addresses_of(session, person):
        session.add(Address(person_id=person.id, address=address))
    return is_new


def move(session: Session, person: Person, address: str) -> None:
    """Give someone a new address in place of all his old ones. His unsent mail follows him."""
    session.exec(delete(Address).where(col(Address.person_id) == person.id))
    session.add(Address(person_id=person.id, address=address))
    person.address = address
    unsent = update(OutboxMail).filter_by(person_id=person.id, status=OutboxStatus.QUEUED)
    session.exec(unsent.values(recipient=address, retry_at=None))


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
