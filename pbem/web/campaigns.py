"""The list of campaigns, and starting one."""

from fastapi import APIRouter, Response, UploadFile

from pbem.engine.errors import Refused
from pbem.engine.registry import find_game, game_names
from pbem.host.campaign.campaigns import Setup, new_campaign
from pbem.host.campaign.rulings import add_content
from pbem.host.core.schedule import spoken
from pbem.host.queries.mail_log import stuck_mail
from pbem.host.queries.status import delay_of, list_campaigns
from pbem.library import adventures_of
from pbem.web.desk import Call, Calling
from pbem.web.pages import campaign_path
from pbem.web.uploads import uploaded

router = APIRouter()


@router.get("/")
def home(call: Calling) -> Response:
    listed = [(hosting, delay_of(hosting, call.now)) for hosting in list_campaigns(call.host)]
    return call.page("home", campaigns=listed, stuck=stuck_mail(call.host))


@router.get("/new")
def new_form(call: Calling) -> Response:
    return call.page("new", games=list(_offered().items()), referee=call.host.config.referee or "")


@router.post("/new")
def new(call: Calling, own: UploadFile | None = None) -> Response:
    def start() -> list[str]:
        if call.text("game") not in _offered():
            raise Refused("Choose a game from the list.")
        game, _, adventure = call.text("game").partition("/")
        if not (own and own.filename):
            return _open(call, game, adventure)
        with uploaded(call, own, game) as upload:
            if not upload.only_foes:
                return [*_open(call, game, upload.path), *upload.remarks]
            opened, name = _open(call, game, adventure), call.text("name").lower()
            review = add_content(call.host, name, upload.path, "the referee's own foes", call.now)
            return [*opened, *upload.remarks, *review.remarks]

    return call.act(start, campaign_path(call.text("name").lower()) + "/players", lambda: new_form(call))


def _open(call: Call, game: str, adventure: str) -> list[str]:
    made = new_campaign(call.host, call.text("name"), _setup(call, game, adventure), call.now)
    deadline = spoken(made.deadline, made.timezone)
    return [f"Turn 1 of {made.name} is open until {deadline}. Now invite its players."]


def _setup(call: Call, game: str, adventure: str) -> Setup:
    referee, zone = call.text("referee"), call.text("timezone")
    if not referee:
        raise Refused("Give your own address, or players are told that nobody answers their questions.")
    return Setup(game, adventure or None, referee=referee, deadline=call.text("deadline"), timezone=zone)


def _offered() -> dict[str, str]:
    """A label for each `game/adventure`. The usual one comes first."""
    offered = {}
    for name in sorted(game_names(), key=lambda name: name != Setup().game):
        game = find_game(name)
        offered[f"{name}/"] = game.title
        for adventure in adventures_of(game):
            if adventure != game.default_adventure:
                offered[f"{name}/{adventure}"] = f'{game.title}, with the adventure "{adventure}"'
    return offered
