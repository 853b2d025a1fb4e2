"""A character's track as shapes for an SVG chart, with days across and the value up."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil
from statistics import fmean

from pbem.host.queries.history import Reading, Track

_MOST_STEPS = 130
"""More than this run together on a phone, so a longer span is drawn in steps of several days."""
_TICKS = 5


@dataclass(frozen=True)
class Step:
    day: int
    days: int
    low: int
    mean: float
    high: int


@dataclass(frozen=True)
class Plot:
    track: Track
    steps: list[Step]
    changes: list[tuple[int, Reading]]
    """Each with the value before it."""

    @property
    def low(self) -> int:
        return min(step.low for step in self.steps)

    @property
    def high(self) -> int:
        return max(step.high for step in self.steps)

    @property
    def line(self) -> str:
        return " ".join(_level(step, step.mean) for step in self.steps)

    @property
    def band(self) -> str:
        """An outline along the highs, and back along the lows."""
        back = (f"{s.day + s.days},{-s.low} {s.day},{-s.low}" for s in reversed(self.steps))
        return " ".join([*(_level(step, step.high) for step in self.steps), *back])


def days_a_step(span: range) -> int:
    return max(1, ceil(len(span) / _MOST_STEPS))


def ticks(span: range) -> list[tuple[int, float]]:
    """Days to label, each with its place across the chart in percent."""
    days = dict.fromkeys(span[round(n * (len(span) - 1) / (_TICKS - 1))] for n in range(_TICKS))
    return [(day, round(100 * (day - span.start + 0.5) / len(span), 2)) for day in days]


def plot(track: Track, span: range) -> Plot:
    """It has no steps if the character lived on none of those days."""
    readings, size = track.readings, days_a_step(span)
    on_day: dict[int, list[int]] = {}  # In order, so that the last is the value at nightfall.
    for reading, until in zip(readings, [*(r.day for r in readings[1:]), track.last_day + 1], strict=True):
        # A value that lasted less than a day still shows in that day's range.
        for day in range(max(reading.day, span.start), min(max(until, reading.day + 1), span.stop)):
            on_day.setdefault(day, []).append(reading.value)
    steps = []
    for _, grouped in groupby(on_day, lambda day: (day - span.start) // size):
        days = list(grouped)
        seen = [value for day in days for value in on_day[day]]
        steps.append(Step(days[0], len(days), min(seen), fmean(on_day[day][-1] for day in days), max(seen)))
    return Plot(track, steps, [(old.value, new) for old, new in pairwise(readings) if new.day in span])


def _level(step: Step, value: float) -> str:
    # SVG counts downwards.
    return f"{step.day},{-round(value, 2):g} {step.day + step.days},{-round(value, 2):g}"
