"""The campaigns, the open turn of each, and the referee's forms."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.engine.questions import waiting
from pbem.engine.reading.grammar import ruling_book
from pbem.engine.text import plural
from pbem.host.campaign import campaigns, rulings, turns
from pbem.host.core.identity import referee_plays
from pbem.host.core.schedule import spoken
from pbem.host.queries.mail_log import stuck_mail
from pbem.host.queries.status import delay_of, list_campaigns, list_plans, recent_rulings
from pbem.host.tick import run_turn
from pbem.web.desk import Call, Calling
from pbem.web.pages import campaign_path

router = APIRouter()
_MOST_DAYS = 366


@router.get("/")
def home(call: Calling) -> Response:
    listed = [(hosting, delay_of(hosting, call.now)) for hosting in list_campaigns(call.host)]
    return call.page("home", campaigns=listed, stuck=stuck_mail(call.host))


@router.get("/campaigns/{name}")
def open_turn(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        return call.page(
            "campaign",
            hosting=sitting.hosting,
            title=sitting.game.title,
            day=sitting.campaign.day,
            delay=delay_of(sitting.hosting, call.now),
            referee_plays=referee_plays(sitting),
            plans=list_plans(sitting),
            questions=waiting(sitting.campaign),
            rulings=list(ruling_book(sitting.game).orders.values()),
            recent=recent_rulings(sitting),
        )


@router.get("/campaigns/{name}/preview")
def preview(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        hosting = stored.hosting
    return call.page("preview", hosting=hosting, sections=turns.preview(call.host, name, call.now))


@router.post("/campaigns/{name}/answer")
def answer(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        text = f"ANSWER {call.number('question') or 0} {call.text('answer')}"
        return rulings.rule(call.host, name, text, "the referee's call", call.now)

    return _act(call, name, action)


@router.post("/campaigns/{name}/rule")
def rule(call: Calling, name: str) -> Response:
    return _act(
        call, name, lambda: rulings.rule(call.host, name, call.text("ruling"), call.text("why"), call.now)
    )


@router.post("/campaigns/{name}/announce")
def announce(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        players = campaigns.announce(call.host, name, call.text("announcement"), call.now)
        return [f"Announced to {plural(players, 'player')}."]

    return _act(call, name, action)


@router.post("/campaigns/{name}/extend")
def extend(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        days = call.number("days") or 0
        if not 0 < days <= _MOST_DAYS:
            raise Refused(f"A deadline can move by 1 to {_MOST_DAYS} days.")
        return [f"The deadline is now {turns.extend(call.host, name, timedelta(days), call.now)}."]

    return _act(call, name, action)


@router.post("/campaigns/{name}/pause")
def pause(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        campaigns.pause(call.host, name, call.now)
        return ["The campaign is paused. Orders are still taken."]

    return _act(call, name, action)


@router.post("/campaigns/{name}/resume")
def resume(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        hosting = campaigns.resume(call.host, name, call.now)
        return [f"Turn {hosting.turn} is open until {spoken(hosting.deadline, hosting.timezone)}."]

    return _act(call, name, action)


@router.post("/campaigns/{name}/run")
def run(call: Calling, name: str) -> Response:
    def action() -> list[str]:
        if not call.text("sure"):
            raise Refused("Tick the box to run the turn before its deadline.")
        done = run_turn(call.host, name, call.number("turn") or 0, call.now)
        return [f"Ran turn {turn}." for _, turn in done.turns]

    return _act(call, name, action)


def _act(call: Call, name: str, action: Callable[[], Sequence[str]]) -> Response:
    return call.act(action, campaign_path(name), lambda: open_turn(call, name))
