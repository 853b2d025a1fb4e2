"""The desk's routes, behind its gate."""

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from pbem.engine.errors import Refused
from pbem.host.core.faults import explain
from pbem.store.database import DBAPIError
from pbem.web import campaigns, characters, host, mail, players, rolls, settings, turn, verify, world
from pbem.web.desk import Desk, read_call
from pbem.web.gate import Gate
from pbem.web.pages import page


def make_app(desk: Desk) -> FastAPI:
    app = FastAPI(openapi_url=None, dependencies=[Depends(read_call)])
    app.state.desk = desk
    app.middleware("http")(Gate(desk.secrets))
    for routes in (campaigns, turn, players, rolls, characters, world, verify, settings, mail, host):
        app.include_router(routes.router)
    for kind in (HTTPException, RequestValidationError, Refused, DBAPIError, OSError, Exception):
        app.add_exception_handler(kind, _show_problem)
    return app


def _show_problem(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        detail = "The desk has no such page." if error.detail == "Not Found" else error.detail
        return page("problem", error.status_code, problem=detail)
    if isinstance(error, RequestValidationError):
        return page("problem", 400, problem="The desk cannot read that. Use its own links and forms.")
    problem = explain(error) or "pbem or its game has a fault. The window that pbem runs in shows where."
    return page("problem", 400 if isinstance(error, Refused) else 500, problem=problem)
