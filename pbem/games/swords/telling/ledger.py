"""The ledger of a fighter's arms: as JSON, as a chart, change by change, and as a check on a report."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.story import Bar, Chart, Grid, Section
from pbem.games.swords.events.arms import ArmBought, ArmsHealed, ArmsRegrown, ArmsRuled, ArmsSevered, DayEnded
from pbem.games.swords.events.bases import FighterEvent, State
from pbem.games.swords.events.lives import FighterRevived
from pbem.games.swords.rules.arms import ARMS_A_PIP
from pbem.games.swords.telling.seen import Seen

_CHART_HEADER = ("When", "Arms at nightfall")
_COLUMNS = {
    "severed": (ArmsSevered,),
    "regrown": (ArmsRegrown,),
    "healed": (ArmsHealed,),
    "granted": (ArmBought, ArmsRuled, FighterRevived),
}


def arms_changed(campaign: State, event: Event) -> list[tuple[str, int, str]]:
    """His arms after any event of a fighter's, and where the day's row counts such a change."""
    if isinstance(event, FighterEvent) and (fighter := campaign.world.fighters.get(event.name)):
        return [(event.name, fighter.swd, _column(type(event)))]
    return []


@cache
def _column(kind: type[Event]) -> str:
    return next((column for column, kinds in _COLUMNS.items() if issubclass(kind, kinds)), "")


def ledger_json(days: Sequence[DayEnded]) -> list[dict[str, Any]]:
    return [
        {
            "day": row.day,
            "activity": row.activity,
            "swd_start": row.swd_start,
            "severed": row.severed,
            "regrown": row.regrown,
            "healed": row.healed,
            "granted": row.granted,
            "swd_end": row.swd_end,
        }
        for row in days
    ]


def ledger_sections(days: Sequence[DayEnded], seen: Seen, most: int) -> list[Section]:
    """Nothing, for a turn in which his arms never changed."""
    if not any(row.severed or row.regrown or row.healed or row.granted for row in days):
        return []
    faces = {roll.day: roll.faces[0] for roll in seen.of(Rolled) if roll.purpose in ARMS_A_PIP}
    bars = []
    for row, (label, note) in zip(days, _notes(ledger_json(days), faces), strict=True):
        gained = min(row.swd_end, row.regrown + row.healed + max(0, row.granted))
        lost = max(0, row.swd_start - row.swd_end + gained)
        bars.append(Bar(label, row.swd_end - gained, gained, lost, note))
    full = max(most, *(bar.kept + bar.gained + bar.lost for bar in bars))
    return [Section("Arms lost and regrown", [Chart(bars, full, _CHART_HEADER)])]


def ledger_tables(report: Mapping[str, Any]) -> list[Grid]:
    """The figures of the chart that a mail with this `report.json` prints, and the table that 1.0.0 did."""
    faces = {roll["day"]: roll["faces"][0] for roll in report["rolls"] if roll["purpose"] in ARMS_A_PIP}
    days = report.get("days", [])
    rows = [
        (row["day"], row["swd_start"], faces.get(row["day"], "-"), _change(row) or "-", row["swd_end"])
        for row in days
    ]
    return [Grid(_CHART_HEADER, _notes(days, faces)), Grid(("Day", "Arms", "d4", "Change", "End"), rows)]


def _notes(days: Sequence[Mapping[str, Any]], faces: Mapping[int, int]) -> list[tuple[str, str]]:
    notes = []
    for row in days:
        die = f" (d4: {faces[row['day']]})" if row["day"] in faces else ""
        notes.append((f"Day {row['day']}", f"{row['swd_end']}, {_change(row) or row['activity']}{die}"))
    return notes


def _change(row: Mapping[str, Any]) -> str:
    changes = {
        "severed": -row["severed"],
        "regrown": row["regrown"],
        "healed": row["healed"],
        "added" if row["granted"] > 0 else "taken": row["granted"],
    }
    return ", ".join(f"{arms:+} {how}" for how, arms in changes.items() if arms)


def check_ledger(report: Mapping[str, Any]) -> None:
    days, character = report.get("days", []), report["character"]
    rolls = [roll for roll in report["rolls"] if roll["purpose"] in ARMS_A_PIP]
    faces = [(roll["day"], roll["faces"][0] * ARMS_A_PIP[roll["purpose"]]) for roll in rolls]
    rolled = dict(faces)
    if len(rolled) < len(faces) or not rolled.keys() <= {row["day"] for row in days}:
        raise Refused("The regrowth rolls are not one to a day of the ledger.")
    for before, row in zip([None, *days], days, strict=False):
        day = row["day"]
        if (
            row["swd_start"] - row["severed"] + row["regrown"] + row["healed"] + row["granted"]
            != row["swd_end"]
        ):
            raise Refused(f"Day {day} of the ledger does not add up.")
        if before and (before["swd_end"], before["day"] + 1) != (row["swd_start"], day):
            raise Refused(f"Day {day} of the ledger does not start where the day before ended.")
        # Arms bought later in the turn have raised the maximum since.
        most = character["max_swd"] - sum(later["granted"] for later in days if later["day"] > day)
        face, resting = rolled.get(day, 0), row["activity"] == "rest"
        due = min(face, most - row["swd_end"] + row["regrown"])
        if row["regrown"] != due or bool(face) != (resting and row["swd_end"] - row["regrown"] < most):
            raise Refused(
                f"Day {day} of the ledger shows {row['regrown']} regrown, which its d4 does not give."
            )
    if days and days[-1]["swd_end"] != character["swd"]:
        raise Refused("The ledger does not end at the SWD on the sheet.")
