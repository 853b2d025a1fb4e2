"""A campaign's settings, its export and its end."""

from io import BytesIO

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.engine.questions import waiting
from pbem.engine.text import without_commands
from pbem.host.campaign import ending
from pbem.host.campaign.settings import OPTIONS, change_settings, rule_settings, settings_of
from pbem.host.core.sitting import AsShown
from pbem.host.ops.transfer import write_campaign
from pbem.web.desk import Call, Calling
from pbem.web.forms import forms_of, require_tick
from pbem.web.pages import download

router = APIRouter()


@router.get("/campaigns/{name}/settings")
def listing(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        rules = rule_settings(sitting.game)
        return call.page(
            "settings",
            hosting=sitting.hosting,
            campaign=sitting.campaign,
            settings=settings_of(sitting),
            kinds={**OPTIONS, **rules},
            rules=rules,
            unanswered=len(waiting(sitting.campaign)),
        )


@router.get("/campaigns/{name}/export.jsonl")
def export(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        write_campaign(stored, out := BytesIO())
        return download(out.getvalue(), "application/jsonl", f"{stored.hosting.name}.jsonl")


form = forms_of(router, "/settings", listing)


@form
def save(call: Call, shown: AsShown) -> list[str]:
    """Only what he changed on that page, so that it undoes nothing that was set elsewhere since."""
    names = (field.removeprefix("set-") for field in call.typed if field.startswith("set-"))
    changed = {
        name: value for name in names if (value := call.text(f"set-{name}")) != call.text(f"was-{name}")
    }
    if not changed:
        raise Refused("No setting was changed.")
    return change_settings(call.host, shown, changed, call.text("why") or "the referee's choice", call.now)


@form
def end(call: Call, shown: AsShown) -> list[str]:
    require_tick(call, "end the campaign for good")
    return list(map(without_commands, ending.end(call.host, shown, call.now)))
