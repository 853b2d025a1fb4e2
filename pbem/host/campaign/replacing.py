"""Giving a player's seat to someone else."""

from datetime import datetime

from pbem.engine.errors import Refused
from pbem.host.campaign.deadlines import review_readiness
from pbem.host.campaign.players import Seated, find_player, require_free
from pbem.host.campaign.recap import recap
from pbem.host.core.host import Host
from pbem.host.core.keys import new_key
from pbem.host.core.sitting import Sitting, Which, sit
from pbem.host.outbound.outbox import invite, post, queue_plain
from pbem.host.outbound.resending import readdress_unsent
from pbem.mail.addresses import parse_address
from pbem.reports.offers import dilemma_for, suggestions_for
from pbem.store import outbox, people
from pbem.store.statuses import CampaignStatus, Lane
from pbem.store.tables import Person


def replace_player(host: Host, campaign: Which, who: str | Seated, address: str, now: datetime) -> str:
    """The character and his orders stay. The old key and addresses stop working. Return what was done."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        if sitting.hosting.status is CampaignStatus.RESTORED:
            raise Refused(f"{sitting.hosting.name} was restored. Resume it first (`pbem campaign resume`).")
        player, address = find_player(sitting, who), parse_address(address)
        person, label = sitting.person(player), sitting.label(player)
        if not person or sitting.has_left(person):
            raise Refused(f"The player of {label} has left. Add the newcomer as a player of his own.")
        require_free(sitting, player, address)
        if people.writes_from(sitting.session, person, address):
            raise Refused(f"{address} is already an address of this player's. Give the newcomer's.")
        before = person.address
        _tell_of_replacement(sitting, person)
        people.move(sitting.session, person, address)
        people.drop_codes(sitting.session, person)
        person.key, person.timezone, person.away_until, person.ready = new_key(), "", None, False
        outbox.cancel(sitting.session, "Another has taken his place.", person_id=person.id, kind="invitation")
        readdress_unsent(host, sitting.session, now, person)
        review_readiness(sitting)
        _welcome(sitting, person)
        return f"{address} has taken the place of {before}, as {label}."


def _tell_of_replacement(sitting: Sitting, person: Person) -> None:
    """With no key, which is now another's."""
    host, name = sitting.host, sitting.hosting.name
    rendered = host.templates.render("notices/replaced", None, campaign=name)
    row = queue_plain(host, sitting.session, sitting.now, person.address, rendered, Lane.NOTICE)
    row.campaign_id, row.about_id = sitting.hosting.id, person.id


def _welcome(sitting: Sitting, person: Person) -> None:
    game, campaign, player = sitting.game, sitting.campaign, person.player
    if not campaign.living(player):
        invite(sitting, person)
        return
    view = game.view(campaign, player)
    post(
        sitting,
        person,
        "takeover",
        "invitation",
        premise=game.premise(view),
        dilemma=dilemma_for(game, campaign, player, view),
        suggestions=suggestions_for(game, campaign, player, view),
        sheet=game.describe(view),
        recap=recap(sitting, player),
        on_leave=campaign.seats[player].status == "on leave",
    )
