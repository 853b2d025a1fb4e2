"""Serving the forms of a campaign's pages, each tied to the campaign as its page showed it."""

from collections.abc import Callable, Sequence

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.host.core.schedule import read_moment
from pbem.host.core.sitting import AsShown
from pbem.web.desk import Call, Calling
from pbem.web.pages import campaign_path

Action = Callable[[Call, AsShown], Sequence[str]]
"""It returns what to tell."""


def forms_of(router: APIRouter, tab: str, page: Callable[[Call, str], Response]) -> Callable[[Action], None]:
    """A decorator that serves an action below the page that has its form, under the action's own name."""

    def serve(action: Action) -> None:
        @router.post(f"/campaigns/{{name}}{tab}/{action.__name__}")
        def post(call: Calling, name: str) -> Response:
            back = campaign_path(name) + tab
            return call.act(lambda: action(call, _as_shown(call, name)), back, lambda: page(call, name))

    return serve


def require_tick(call: Call, purpose: str) -> None:
    if not call.text("sure"):
        raise Refused(f"Tick the box to {purpose}.")


def _as_shown(call: Call, name: str) -> AsShown:
    deadline = read_moment(closes) if (closes := call.text("closes")) else None
    return AsShown(name, call.number("turn"), call.number("opened"), deadline, call.text("restored") or None)
