"""The roll log, and the fairness of the dice."""

import io
from statistics import fmean
from typing import Literal

from fastapi import APIRouter, HTTPException, Response

from pbem.audit import roll_formats
from pbem.audit.rolls import RollFilter
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.story import Chart, Section
from pbem.engine.streams import owner_of
from pbem.engine.table import ENGINE_PURPOSES
from pbem.host.queries.roll_log import dice_owners, fairness, find_rolls
from pbem.web.desk import Call, Calling
from pbem.web.pages import download
from pbem.web.paging import page_of

router = APIRouter(prefix="/campaigns/{name}")
_ROLLS_A_PAGE = 50
_ENOUGH_A_FACE = 5
"""With fewer rolls than this for each face, a fair die's chart looks loaded."""
_DOWNLOADS = {
    "csv": (roll_formats.write_csv, "text/csv"),
    "json": (roll_formats.write_json, "application/json"),
}


@router.get("/rolls")
def rolls(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        try:
            found = page_of(find_rolls(sitting, _filter(call)), call.number("page"), _ROLLS_A_PAGE)
        except Refused as refusal:
            call.problem, found = str(refusal), page_of((), 1, _ROLLS_A_PAGE)
        players = list(dice_owners(sitting).items())
        return call.page(
            "rolls",
            hosting=sitting.hosting,
            found=found,
            owners=[*players, (REFEREE, "The referee")],
            purposes=sorted({*sitting.game.purposes, *ENGINE_PURPOSES}),
        )


@router.get("/rolls.{ending}")
def roll_file(call: Calling, name: str, ending: Literal["csv", "json"]) -> Response:
    write, kind = _DOWNLOADS[ending]
    with call.look_at_log(name) as stored:
        write(out := io.StringIO(), find_rolls(stored, _filter(call)))
        return download(out.getvalue().encode(), kind, f"{stored.hosting.name}-rolls.{ending}")


@router.get("/rolls/{number}")
def one_roll(call: Calling, name: str, number: int) -> Response:
    with call.look_at_log(name) as stored:
        record = next(find_rolls(stored, RollFilter(id=number)), None)
        if record is None:
            raise HTTPException(404, f"There is no roll {number}. The roll log lists their numbers.")
        turn = [each.id for each in find_rolls(stored, RollFilter(turn=record.turn))]
        return call.page(
            "roll",
            earlier=max((other for other in turn if other < number), default=None),
            later=min((other for other in turn if other > number), default=None),
            hosting=stored.hosting,
            record=record,
            owner=owner_of(record.roll.stream),
            sections=roll_formats.explain(record),
        )


@router.get("/dice")
def dice(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        verdict, *sections = fairness(sitting)
        charts = [section for section in sections if _rolls_a_face(section)]
        return call.page(
            "dice",
            hosting=sitting.hosting,
            verdict=verdict,
            charts=[chart for chart in charts if _rolls_a_face(chart) >= _ENOUGH_A_FACE],
            thin_charts=[chart for chart in charts if _rolls_a_face(chart) < _ENOUGH_A_FACE],
            tables=[section for section in sections if section not in charts],
        )


def _rolls_a_face(section: Section) -> float:
    """On average, or 0 if the section has no chart."""
    counts = [bar.kept for block in section.blocks if isinstance(block, Chart) for bar in block.bars]
    return fmean(counts or [0])


def _filter(call: Call) -> RollFilter:
    return RollFilter(call.number("turn"), call.text("actor"), call.text("purpose"), call.text("player"))
