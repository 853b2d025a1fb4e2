"""The world, with nothing hidden."""

from fastapi import APIRouter, Response

from pbem.web.desk import Calling

router = APIRouter(prefix="/campaigns/{name}")


@router.get("/world")
def world(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        return call.page("world", hosting=sitting.hosting, sections=sitting.game.overview(sitting.campaign))
