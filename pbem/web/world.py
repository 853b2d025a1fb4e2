"""The world, with nothing hidden; adding to it; and the chronicle to take away."""

from fastapi import APIRouter, HTTPException, Response, UploadFile

from pbem.engine.errors import Refused
from pbem.games.swords.state import World
from pbem.host.campaign.publishing import site_files, zipped
from pbem.host.campaign.rulings import add_content
from pbem.reports.pictures import has_picture
from pbem.web.desk import Calling
from pbem.web.pages import campaign_path, download
from pbem.web.uploads import uploaded

router = APIRouter(prefix="/campaigns/{name}")


@router.get("/world")
def world(call: Calling, name: str) -> Response:
    """Only one map is drawn, since an old campaign has dozens."""
    with call.look(name) as sitting:
        sections = sitting.game.overview(sitting.campaign)
        titles = list(dict.fromkeys(section.title for section in sections if has_picture(section)))
        chosen = call.typed.get("map") or next(iter(titles), "")
        if chosen and chosen not in titles:
            raise HTTPException(404, f"{sitting.hosting.name} has no such map. Choose one on its World page.")
        return call.page(
            "world",
            hosting=sitting.hosting,
            sections=[section for section in sections if not has_picture(section)],
            maps=[section for section in filter(has_picture, sections) if section.title == chosen],
            titles=titles,
            imports=isinstance(sitting.campaign.world, World),
        )


@router.post("/world/add")
def add(call: Calling, name: str, own: UploadFile | None = None) -> Response:
    def load() -> list[str]:
        if not (own and own.filename):
            raise Refused("Choose a file to add.")
        with call.look(name) as sitting:
            game, held = sitting.game.name, sitting.campaign.world
        town = held.adventure.start if isinstance(held, World) else ""
        with uploaded(call, own, game, town) as upload:
            review = add_content(call.host, name, upload.path, call.text("why"), call.now)
        return [review.verdict(own.filename, name), *upload.remarks, *review.remarks]

    return call.act(load, campaign_path(name) + "/world", lambda: world(call, name))


@router.get("/chronicle.zip")
def chronicle(call: Calling, name: str, spoilers: bool = False) -> Response:
    with call.look(name) as sitting:
        files = site_files(sitting, spoilers=spoilers)
        file = f"{sitting.hosting.name}-chronicle{'-with-spoilers' * spoilers}.zip"
    return download(zipped(files), "application/zip", file)
