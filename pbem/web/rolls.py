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
from pbem.engine.table import ENGINE_PURPOSES
from pbem.engine.text import fold
from pbem.host.core.sitting import StoredCampaign
from pbem.host.queries.log_index import LogIndex, index_of
from pbem.host.queries.roll_log import (
    Lookup,
    dice_owners,
    fairness,
    find_rolls,
    look_up,
    printings,
    read_number,
)
from pbem.web.desk import Call, Calling
from pbem.web.pages import download
from pbem.web.paging import page_of

router = APIRouter(prefix="/campaigns/{name}")
_ROLLS_A_PAGE = 20
"""Each may lie in a different turn, all of which is read to say what came of it."""
_ROLLS_OF_A_TURN = 100
_ENOUGH_A_FACE = 5
"""With fewer rolls than this for each face, a fair die's chart looks loaded."""
_DOWNLOADS = {
    "csv": (roll_formats.write_csv, "text/csv"),
    "json": (roll_formats.write_json, "application/json"),
}


@router.get("/rolls")
def rolls(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        index, wanted, lookup = index_of(sitting), RollFilter(), None
        try:
            wanted = _filter(call)
            size = _ROLLS_OF_A_TURN if wanted.turn else _ROLLS_A_PAGE
            found = page_of(index.rolls(wanted), call.number("page"), size)
            lookup = _look_up(call, index, wanted) if call.text("number") else None
        except Refused as refusal:
            call.problem, found = str(refusal), page_of((), 1, _ROLLS_A_PAGE)
        if lookup and lookup.found:
            return _roll_page(call, sitting, lookup.found.id, lookup)
        if lookup:
            call.problem = lookup.problem
        players, people = dice_owners(sitting), sitting.people()
        return call.page(
            "rolls",
            hosting=sitting.hosting,
            found=found,
            records=list(index.records(found.items, sitting.log.events)),
            numbers={seq: printings(index, seq, wanted.seen_by) for seq in found.items if wanted.seen_by},
            others=lookup.others if lookup else [],
            readers=[
                (p, f"{who}, {people[p].address}" if p in people else who) for p, who in players.items()
            ],
            owners=[*players.items(), (REFEREE, "The referee")],
            characters=sorted(index.mailed.roster.characters, key=fold),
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
        return _roll_page(call, stored, number)


def _roll_page(call: Call, stored: StoredCampaign, seq: int, lookup: Lookup | None = None) -> Response:
    wanted = RollFilter(id=seq)
    if not (record := next(find_rolls(stored, wanted), None)):
        raise HTTPException(404, f"There is no roll {seq}. The roll log lists them all.")
    index = index_of(stored, wanted)
    turn, printed = index.rolls(RollFilter(record.turn)), printings(index, seq)
    return call.page(
        "roll",
        earlier=max((other for other in turn if other < seq), default=None),
        later=min((other for other in turn if other > seq), default=None),
        hosting=stored.hosting,
        record=record,
        lookup=lookup,
        reader=lookup.found.mail.player if lookup and lookup.found else "",
        sections=roll_formats.explain(record, [*map(str, printed)]),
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
    words = {field: call.text(field) for field in ("actor", "purpose", "player", "seen_by", "character")}
    return RollFilter(turn=call.number("turn"), day=call.number("day"), id=None, **words)


def _look_up(call: Call, index: LogIndex, wanted: RollFilter) -> Lookup:
    """The player may be named by any of the form's three lists."""
    character = index.mailed.roster.characters.get(wanted.character or "")
    player = wanted.seen_by or (character and character.player) or wanted.player
    if not player or player == REFEREE or wanted.turn is None:
        raise Refused("Each mail numbers its own rolls, so choose the player who saw it and give the turn.")
    return look_up(index, player, wanted.turn, read_number(call.text("number")))
