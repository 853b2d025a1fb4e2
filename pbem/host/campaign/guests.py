"""Those who have no seat: co-referees, who get all that the referee does, and watchers."""

from collections.abc import Sequence
from datetime import datetime
from itertools import count

from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.host.campaign.players import player_at, register
from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.outbox import post, welcome_referee
from pbem.mail.addresses import parse_address
from pbem.store import people
from pbem.store.statuses import CampaignStatus, Role


def add_guests(host: Host, campaign: Which, addresses: Sequence[str], role: Role, now: datetime) -> list[str]:
    """Add all of them or none. Return a sentence for each."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        if sitting.hosting.status is CampaignStatus.RESTORED:
            raise Refused(f"{sitting.hosting.name} was restored. Resume it first (`pbem campaign resume`).")
        if role is Role.CO_REFEREE and not sitting.person(REFEREE):
            raise Refused("This campaign has no referee. Set one first (`pbem campaign set`).")
        return [_add(sitting, address, role) for address in dict.fromkeys(map(parse_address, addresses))]


def _add(sitting: Sitting, address: str, role: Role) -> str:
    here = [each for each in people.at(sitting.session, address) if each.campaign_id == sitting.hosting.id]
    if known := next((each for each in here if each.role not in (Role.PLAYER, Role.GONE)), None):
        raise Refused(f"{address} is in {sitting.hosting.name} already, as {known.role}.")
    player = player_at(sitting, address)
    plays = player is not None and not sitting.has_left(player)
    if plays and role is Role.WATCHER:
        raise Refused(f"{address} plays in {sitting.hosting.name}, and has the gazette in each report.")
    taken = sitting.people()
    person = register(sitting, next(n for n in (f"{role}/{n}" for n in count(1)) if n not in taken), address)
    if role is Role.WATCHER:
        post(sitting, person, "notices/watching")
        return f"{address} now watches, and gets the gazette of each turn."
    welcome_referee(sitting, person)
    also = " He also plays, and every report will say that a referee does." * plays
    return f"{address} is co-referee {person.number}.{also}"
