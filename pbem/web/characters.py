"""The characters' charts and ledgers."""

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.engine.text import fold
from pbem.host.queries.history import History, read_history
from pbem.web.desk import Call, Calling
from pbem.web.paging import page_of
from pbem.web.plots import days_a_step, plot, ticks

router = APIRouter(prefix="/campaigns/{name}")
_CHARTS_A_PAGE = 12
_CHANGES_A_CHART = 40
_CHANGES_A_PAGE = 200


@router.get("/characters")
def characters(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        history, hosting, tracked = read_history(stored), stored.hosting, stored.game.tracked
    span = whole = range(1, max((track.last_day for track in history.tracks), default=1) + 1)
    try:
        span = _chosen_days(call, history, whole)
    except Refused as refusal:
        call.problem = str(refusal)
    chosen = (
        track
        for track in history.tracks
        if call.text("character") in ("", track.character)
        and track.readings[0].day < span.stop
        and track.last_day >= span.start
    )
    found = page_of(chosen, call.number("page"), _CHARTS_A_PAGE)
    alone = found.items[0] if call.text("character") and found.items else None
    if alone:
        span = range(max(span.start, alone.readings[0].day), min(span.stop, alone.last_day + 1))
    plots = [plot(track, span) for track in found.items]
    ledger = page_of(reversed(plots[0].changes), call.number("page"), _CHANGES_A_PAGE) if alone else None
    return call.page(
        "characters",
        hosting=hosting,
        tracked=tracked,
        names=sorted((track.character for track in history.tracks), key=fold),
        found=found,
        plots=plots,
        ledger=ledger,
        most_changes=_CHANGES_A_CHART,
        span=span,
        ticks=ticks(span),
        step=days_a_step(span),
    )


def _chosen_days(call: Call, history: History, whole: range) -> range:
    ends = {0: 0} | history.turn_ends
    first, last = call.number("start") or 1, call.number("end") or len(ends)
    span = whole[ends.get(first - 1, whole.stop) : ends.get(last)]
    if not span:
        raise Refused(f"No days lie in those turns. Choose from 1 to {max(ends) or 1}, the earlier first.")
    return span
