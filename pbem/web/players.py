"""Inviting, changing, replacing and removing players."""

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.host.campaign import players
from pbem.host.campaign.guests import add_guests
from pbem.host.campaign.replacing import replace_player
from pbem.host.campaign.roster import parse_roster
from pbem.host.core.sitting import AsShown
from pbem.host.queries.status import list_players
from pbem.store.statuses import Role
from pbem.web.desk import Call, Calling
from pbem.web.forms import forms_of, require_tick

router = APIRouter()


@router.get("/campaigns/{name}/players")
def listing(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        seated = {"players": list_players(sitting), "guests": sitting.guests()}
        return call.page("players", hosting=sitting.hosting, campaign=sitting.campaign, **seated)


form = forms_of(router, "/players", listing)


@form
def add(call: Call, shown: AsShown) -> list[str]:
    roster = parse_roster(call.typed.get("roster", "").replace("\r\n", "\n"), "The list")
    return [*players.add_players(call.host, shown, roster.recruits, call.now), *roster.notes]


@form
def guest(call: Call, shown: AsShown) -> list[str]:
    role = Role.CO_REFEREE if call.text("role") else Role.WATCHER
    return add_guests(call.host, shown, [call.text("email")], role, call.now)


@form
def dismiss(call: Call, shown: AsShown) -> list[str]:
    return [f"Removed {players.remove_player(call.host, shown, _seat(call), call.now)}."]


@form
def invite(call: Call, shown: AsShown) -> list[str]:
    return [f"Invited {players.invite_again(call.host, shown, _seat(call), call.now)} again."]


@form
def address(call: Call, shown: AsShown) -> list[str]:
    if not (email := call.text("email")):
        raise Refused("Give the new address.")
    change = players.Particulars(email, timezone=None, away_until=None, new_key=False)
    changed = players.set_player(call.host, shown, _seat(call), change, call.now)
    return [f"Mail for {changed} now goes to {email}."]


@form
def replace(call: Call, shown: AsShown) -> list[str]:
    return [replace_player(call.host, shown, _seat(call), call.text("email"), call.now)]


@form
def remove(call: Call, shown: AsShown) -> list[str]:
    require_tick(call, "remove this player for good")
    removed = players.remove_player(call.host, shown, _seat(call), call.now)
    return [f"Removed {removed}. His addresses and mail are erased. His orders and rolls stay in the log."]


def _seat(call: Call) -> players.Seated:
    return players.Seated(call.text("player"), call.text("was"))
