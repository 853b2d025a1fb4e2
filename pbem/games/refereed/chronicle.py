"""A turn told in the words of its own events, under a summary that is still true when the turn ends."""

from collections.abc import Sequence

from pbem.engine.events import Event
from pbem.engine.story import Bullets, Section, Story
from pbem.games.refereed.sheets import NumberChanged, Sheet, SheetChange, SheetMade

_SUMMARY_LINES = 3


def chronicle(
    sheet: Sheet | None, events: Sequence[Event], decisions: Sequence[str], lead: Sequence[str] = ()
) -> Story:
    """A few events are the summary. Of more, one heads it and the rest are listed, as all are under a `lead`.

    `sheet` is the reader's as it stands now.
    """
    events = [event for event in events if event.tell()]
    holding = _still_holding(events)
    lines = [
        sheet.introduction() if sheet and at in holding and isinstance(event, SheetMade) else event.tell()
        for at, event in enumerate(events)
    ]
    if not lead and len(holding) == len(lines) <= _SUMMARY_LINES:
        return Story(lines, decisions)
    if not lead:
        first = min(holding, key=lambda at: isinstance(events[at], SheetChange))
        lead = [lines.pop(first)]
        del events[first]
        if sheet and any(_moves_health(event, sheet) for event in events):
            lead.append(f"{sheet.name} is left with {sheet.state_of_health()}.")
    return Story(lead, decisions, [Section("What else happened", [Bullets(lines)])] if lines else [])


def _still_holding(events: Sequence[Event]) -> list[int]:
    """The places of those that no later one overtakes. A new character overtakes all that went before."""
    start = max((at for at, event in enumerate(events) if isinstance(event, SheetMade)), default=0)
    last = {
        event.part if isinstance(event, SheetChange) else at: at
        for at, event in enumerate(events[start:], start)
    }
    return sorted(last.values())


def _moves_health(event: Event, sheet: Sheet) -> bool:
    return isinstance(event, NumberChanged) and event.part == (sheet.name, sheet.health)
