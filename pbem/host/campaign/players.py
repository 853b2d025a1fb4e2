"""Adding, changing and removing players."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, delete, or_, select

from pbem.engine.acts import perform
from pbem.engine.errors import Refused
from pbem.engine.order import Instant
from pbem.engine.reading.grammar import order_book
from pbem.engine.seats import PlayerJoined, PlayerLeft
from pbem.engine.text import fold
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.core.host import Host
from pbem.host.core.identity import people_at, writes_from
from pbem.host.core.keys import new_key, scrubbed
from pbem.host.core.schedule import read_moment, read_zone
from pbem.host.core.sitting import Sitting, sit
from pbem.host.outbound.outbox import post
from pbem.host.outbound.results import mail_results
from pbem.mail.addresses import parse_address
from pbem.store.tables import Address, Confirmation, InboxMail, OutboxMail, Person


@dataclass(frozen=True)
class Recruit:
    address: str
    character: str = ""
    source: str = ""
    """Where he was listed, for error messages."""


def add_players(host: Host, campaign: str, recruits: Sequence[Recruit], now: datetime) -> list[str]:
    """Add all of them or none. Return a sentence for each."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        told, mistakes = [], []
        for recruit in recruits:
            try:
                told.append(_add(sitting, parse_address(recruit.address), recruit.character))
            except Refused as refusal:
                mistakes.append(f"{recruit.source}: {refusal}" if recruit.source else str(refusal))
        if mistakes:
            raise Refused("\n".join([*mistakes, "Nobody was added."] if len(recruits) > 1 else mistakes))
        return told


def _add(sitting: Sitting, address: str, character: str) -> str:
    campaign, known = sitting.campaign, sitting.player_at(address)
    if (
        known
        and campaign.seats[known.player].status != "left"
        and (campaign.living(known.player) or not character)
    ):
        raise Refused(f"{address} already plays in {campaign.name}.")
    if sitting.hosting.status == "restored":
        for name, existing in campaign.characters.items():
            if fold(name) == fold(character) and not known and not sitting.person(existing.player):
                register(sitting, existing.player, address)
                return f"{address} is the player of {name}."
        raise Refused(
            f"{campaign.name} was restored. Until it is resumed, only its own characters can be named."
        )
    person = (
        known if known and campaign.seats[known.player].status != "left" else seat_player(sitting, address)
    )
    if not character:
        post(sitting, person, "invitation", "invitation")
        return f"Invited {address}."
    order = order_book(sitting.game).parse(
        f"CREATE {scrubbed(character)}", sitting.game.view(campaign, person.player)
    )
    assert isinstance(order, Instant)
    mail_results(sitting, perform(sitting.table, person.player, order, late=True))
    return f"Rolled {sitting.label(person.player)} for {address}."


def seat_player(sitting: Sitting, address: str) -> Person:
    """Someone who comes back gets his old seat, and with it his last creation rolls."""
    person = sitting.player_at(address) or register(sitting, f"p{len(sitting.campaign.seats) + 1}", address)
    sitting.play(PlayerJoined(person.player))
    sitting.hosting.early_at = None
    return person


def register(sitting: Sitting, player: str, address: str) -> Person:
    person = Person(campaign_id=sitting.hosting.id, player=player, key=new_key(), address=address)
    sitting.session.add(person)
    sitting.session.flush()
    add_address(sitting, person, address)
    sitting.forget_people()
    return person


def add_address(sitting: Sitting, person: Person, address: str) -> bool:
    if writes_from(sitting.session, person, address):
        return False
    sitting.session.add(Address(person_id=person.id, address=address))
    return True


def move(sitting: Sitting, person: Person, address: str) -> None:
    """Give someone a new address in place of all his old ones. His unsent mail follows him."""
    sitting.session.exec(delete(Address).where(col(Address.person_id) == person.id))
    sitting.session.add(Address(person_id=person.id, address=address))
    person.address = address
    unsent = col(OutboxMail.person_id) == person.id, col(OutboxMail.status) == "queued"
    for row in sitting.session.exec(select(OutboxMail).where(*unsent)):
        row.recipient, row.retry_at = address, None
    sitting.forget_people()


def require_free(sitting: Sitting, player: str, address: str) -> None:
    if (other := sitting.player_at(address)) and other.player != player:
        raise Refused(f"{address} belongs to another player in this campaign.")


def set_player(
    host: Host,
    campaign: str,
    who: str,
    now: datetime,
    *,
    email: str | None = None,
    timezone: str | None = None,
    away_until: str | None = None,
    replace_key: bool = False,
) -> None:
    with sit(host, campaign, now) as sitting:
        player = sitting.find_player(who)
        person = sitting.person(player)
        if email:
            address = parse_address(email)
            require_free(sitting, player, address)
            person = person or register(sitting, player, address)
            move(sitting, person, address)
        if not person:
            raise Refused(f"{sitting.label(player)} has no address. Give one with --email.")
        if timezone:
            person.timezone = read_zone(timezone)
        if away_until:
            zone = person.timezone or sitting.hosting.timezone
            person.away_until = None if away_until.lower() == "none" else read_moment(away_until, zone)
            review_readiness(sitting)
        if replace_key:
            person.key = new_key()
        if email or replace_key:
            post(sitting, person, "notices/contact")


def leave(sitting: Sitting, player: str) -> None:
    if sitting.campaign.seats[player].status != "left":
        mail_results(sitting, sitting.play(PlayerLeft(player)))
        review_readiness(sitting)


def remove_player(host: Host, campaign: str, who: str, now: datetime) -> str:
    """Retire his character and erase his addresses, key and mail. Return the name he goes by in the log."""
    with sit(host, campaign, now) as sitting:
        player = sitting.find_player(who)
        if sitting.hosting.status != "ended":
            leave(sitting, player)
        if person := sitting.person(player):
            _erase(sitting, person)
        label = sitting.label(player)
    if host.database.path:
        host.database.pragma("wal_checkpoint(TRUNCATE)")
    return label


def _erase(sitting: Sitting, person: Person) -> None:
    session = sitting.session
    addresses = session.exec(select(Address.address).where(Address.person_id == person.id)).all()
    # An address that he also uses in another campaign keeps the mail that belongs to neither.
    only_here = [address for address in addresses if people_at(session, address) == [person]]
    his_mail = or_(col(InboxMail.person_id) == person.id, col(InboxMail.sender).in_(only_here))
    his_ids = select(InboxMail.id).where(his_mail)
    session.exec(
        delete(Confirmation).where(
            or_(col(Confirmation.person_id) == person.id, col(Confirmation.inbox_id).in_(his_ids))
        )
    )
    session.exec(delete(InboxMail).where(his_mail))
    about_him = col(OutboxMail.person_id) == person.id, col(OutboxMail.about_id) == person.id
    session.exec(delete(OutboxMail).where(or_(*about_him, col(OutboxMail.recipient).in_(only_here))))
    session.exec(delete(Address).where(col(Address.person_id) == person.id))
    session.delete(person)
