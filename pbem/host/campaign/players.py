"""Adding, changing and removing players."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from pbem.engine.acts import perform
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.markup import without_markup
from pbem.engine.names import quoted
from pbem.engine.order import Instant
from pbem.engine.reading.grammar import order_book
from pbem.engine.seats import PlayerJoined, PlayerLeft
from pbem.engine.text import fold, one_line, straight_quotes
from pbem.engine.words import Words
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.core.host import Host
from pbem.host.core.keys import new_key, scrubbed
from pbem.host.core.schedule import read_moment, read_zone
from pbem.host.core.sitting import Sitting, StoredCampaign, Which, sit
from pbem.host.outbound.outbox import invite, post
from pbem.host.outbound.resending import readdress_unsent
from pbem.host.outbound.results import mail_results
from pbem.mail.addresses import parse_address
from pbem.store import outbox, people
from pbem.store.database import Session
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Person


@dataclass(frozen=True)
class Recruit:
    address: str
    character: str = ""
    source: str = ""
    """What he was listed in, if anything."""
    line: int = 0

    def located(self, message: object) -> str:
        return f"{self.source}, line {self.line}: {message}" if self.source else str(message)


@dataclass(frozen=True)
class Roster:
    recruits: list[Recruit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or left out in reading it. The referee must be shown these."""


class Seated(NamedTuple):
    """A player as a page showed him."""

    player: str
    address: str


def add_players(host: Host, campaign: Which, recruits: Sequence[Recruit], now: datetime) -> list[str]:
    """Add all of them or none. Return a sentence for each."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        listed: dict[str, Recruit] = {}
        told, mistakes = [], []
        for recruit in recruits:
            try:
                recruit = replace(recruit, address=parse_address(recruit.address))
                if earlier := listed.get(recruit.address):
                    told.append(_listed_twice(earlier, recruit))
                if not earlier or (recruit.character and not earlier.character):
                    listed[recruit.address] = recruit
            except Refused as refusal:
                mistakes.append((recruit, refusal))
        for recruit in listed.values():
            try:
                told.append(_add(sitting, recruit.address, recruit.character))
            except Refused as refusal:
                mistakes.append((recruit, refusal))
        if mistakes:
            lines = [each.located(why) for each, why in sorted(mistakes, key=lambda pair: pair[0].line)]
            raise Refused("\n".join([*lines, "Nobody was added."] if len(recruits) > 1 else lines))
        return told


def _listed_twice(earlier: Recruit, again: Recruit) -> str:
    """What to tell the referee, or `Refused` if the two disagree."""
    lines = f"line {again.line}" if earlier.line == again.line else f"lines {earlier.line} and {again.line}"
    twice = f"{again.address} is listed twice, on {lines}"
    first, second = without_markup(earlier.character), without_markup(again.character)
    if first and second and fold(first) != fold(second):
        raise Refused(f"{twice}, as {first} and as {second}. A player has one character, so keep one.")
    return f"{twice}, and is added once."


def _add(sitting: Sitting, address: str, character: str) -> str:
    campaign, known = sitting.campaign, player_at(sitting, address)
    seated = known if known and not sitting.has_left(known) else None
    if seated and (campaign.living(seated.player) or not character):
        raise Refused(f"{address} already plays in {campaign.name}.")
    if sitting.hosting.status is CampaignStatus.RESTORED:
        named = {fold(name): existing for name, existing in campaign.characters.items()}
        existing = named.get(fold(character)) or named.get(fold(without_markup(character)))
        if existing and not known and not sitting.person(existing.player):
            register(sitting, existing.player, address)
            return f"{address} is the player of {existing.name}."
        raise Refused(
            f"{campaign.name} was restored. Until it is resumed, only its own characters can be named."
        )
    person = seated or seat_player(sitting, address)
    if not character:
        invite(sitting, person)
        return f"Invited {address}."
    # Markup goes before `CREATE` is parsed, which would take the # of `O&#39;Neil` for a comment.
    if not (plain := without_markup(character)):
        raise Refused(f'"{one_line(character)[:80]}" holds no name. Write one in plain letters.')
    order = order_book(sitting.game).parse(
        f"CREATE {scrubbed(plain)}", sitting.game.view(campaign, person.player)
    )
    assert isinstance(order, Instant)
    mail_results(sitting, perform(sitting.table, person.player, order, late=True))
    return f"Rolled {sitting.label(person.player)} for {address}."


def invite_again(host: Host, campaign: Which, who: str | Seated, now: datetime) -> str:
    """For a player who has yet to make a character. Return his address."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        person = sitting.person(player := find_player(sitting, who))
        if not person or sitting.has_left(person) or sitting.campaign.living(player):
            raise Refused(f"No invitation is open for {describe_player(sitting, player)}.")
        invite(sitting, person)
        return person.address


def seat_player(sitting: Sitting, address: str) -> Person:
    """Someone who comes back gets his old seat, and with it his last creation rolls."""
    person = player_at(sitting, address) or register(sitting, f"p{len(sitting.campaign.seats) + 1}", address)
    sitting.play(PlayerJoined(person.player))
    sitting.hosting.early_at = None
    return person


def register(stored: StoredCampaign, player: str, address: str) -> Person:
    person = Person(campaign_id=stored.hosting.id, player=player, key=new_key(), address=address)
    stored.session.add(person)
    stored.session.flush()
    people.add_address(stored.session, person, address)
    return person


def player_at(sitting: Sitting, address: str) -> Person | None:
    return people.player_at(sitting.session, sitting.hosting.id, address)


def has_place_by_alias(session: Session, campaign_id: int, address: str) -> bool:
    """Whether another player, present or gone, has this address under another tag."""
    others = people.sharing_with(session, campaign_id, address) - {REFEREE}
    return bool(others) and not people.player_at(session, campaign_id, address)


def find_player(sitting: Sitting, who: str | Seated) -> str:
    """The id of the player with this address, id or character. A colon or quotes mark a character's name."""
    if isinstance(who, Seated):
        person = sitting.person(who.player)
        if who.player not in sitting.campaign.seats or who.address != (person.address if person else ""):
            raise Refused("That player has been changed or removed since. Look at the list again.")
        return who.player
    campaign, who = sitting.campaign, straight_quotes(one_line(who))
    namesake = next((each for each in campaign.characters.values() if fold(each.name) == fold(who)), None)
    if player := _by_id_or_address(sitting, who):
        if namesake and namesake.player != player:
            raise Refused(
                f"{who} could mean {describe_player(sitting, player)} or the character {namesake.name} of "
                f"player {namesake.player}. For the first, write {_sure_name(sitting, player)}. "
                f"For the second, write {_sure_name(sitting, namesake.player)}."
            )
        return player
    if "@" in who and not any(fold(name) in fold(who) for name in campaign.characters if "@" in name):
        raise Refused(f"{who} is not a player in {sitting.hosting.name} (`pbem player list`).")
    words = Words(who, order_book(sitting.game).within(campaign))
    return campaign.characters[words.name(campaign.characters, "character")].player


def _by_id_or_address(sitting: Sitting, who: str) -> str:
    if (player := who.lower().removeprefix("player ")) in sitting.campaign.seats:
        return player
    person = player_at(sitting, who.lower()) if "@" in who else None
    return person.player if person else ""


def _sure_name(sitting: Sitting, player: str) -> str:
    """A way to name a player that means nobody else, as it is typed in a shell."""
    campaign, person = sitting.campaign, sitting.person(player)
    taken = set(map(fold, campaign.characters))
    ways = [*([person.address] if person else []), player, f"player {player}"]
    return shlex.quote(next((way for way in ways if fold(way) not in taken), quoted(sitting.label(player))))


def describe_player(sitting: Sitting, player: str) -> str:
    """`player p1 (Brunhild)`."""
    character = sitting.campaign.seats[player].character
    return f"player {player} ({character})" if character else f"player {player}"


def require_free(sitting: Sitting, player: str, address: str) -> None:
    if (other := player_at(sitting, address)) and other.player != player:
        raise Refused(f"{address} belongs to another player in this campaign.")


class Particulars(NamedTuple):
    """What the referee changes of a player, as typed."""

    email: str | None
    timezone: str | None
    away_until: str | None
    new_key: bool


def set_player(host: Host, campaign: Which, who: str | Seated, change: Particulars, now: datetime) -> str:
    """Return who was changed."""
    with sit(host, campaign, now) as sitting:
        player = find_player(sitting, who)
        person = sitting.person(player)
        if change.email:
            address = parse_address(change.email)
            require_free(sitting, player, address)
            person = person or register(sitting, player, address)
            people.move(sitting.session, person, address)
        if not person:
            raise Refused(f"{sitting.label(player)} has no address. Give him one (`--email ADDRESS`).")
        if change.timezone:
            person.timezone = read_zone(change.timezone)
        if until := change.away_until:
            zone = person.timezone or sitting.hosting.timezone
            person.away_until = None if until.lower() == "none" else read_moment(until, zone)
            review_readiness(sitting)
        if change.new_key:
            person.key = new_key()
        if change.email or change.new_key:
            _write_afresh(sitting, person)
        return describe_player(sitting, player)


def _write_afresh(sitting: Sitting, person: Person) -> None:
    """One who has yet to make a character may never have had his invitation."""
    seat = sitting.campaign.seats[person.player]
    is_invited = (
        not seat.character and seat.status != "left" and sitting.hosting.status is not CampaignStatus.ENDED
    )
    if is_invited:
        outbox.cancel(sitting.session, "He was invited afresh.", person_id=person.id, kind="invitation")
    readdress_unsent(sitting.host, sitting.session, sitting.now, person)
    if is_invited:
        invite(sitting, person)
    else:
        post(sitting, person, "notices/contact", on_leave=seat.status == "on leave")


def leave(sitting: Sitting, player: str) -> None:
    if sitting.campaign.seats[player].status != "left":
        mail_results(sitting, sitting.play(PlayerLeft(player)))
        review_readiness(sitting)


def _guest(sitting: Sitting, who: str | Seated) -> Person | None:
    """A co-referee or a watcher. One who also plays is named by his id, such as `co-referee/1`."""
    for guest in sitting.guests():
        if who in (Seated(guest.player, guest.address), guest.player):
            return guest
        if isinstance(who, str) and who.lower() == guest.address and not player_at(sitting, guest.address):
            return guest
    return None


def remove_player(host: Host, campaign: Which, who: str | Seated, now: datetime) -> str:
    """Retire his character and erase his addresses, key and mail. Return who he was."""
    with sit(host, campaign, now) as sitting:
        if person := _guest(sitting, who):
            removed = f"the {person.role} {person.address}"
        else:
            player = find_player(sitting, who)
            if sitting.hosting.status is not CampaignStatus.ENDED:
                leave(sitting, player)
            person, removed = sitting.person(player), describe_player(sitting, player)
        if person:
            people.erase(sitting.session, person)
    if host.database.path:
        host.database.pragma("wal_checkpoint(TRUNCATE)")
    return removed
