"""Dice statistics, and whether they look like fair dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from pbem.audit.chance import fair_averages, odd_average, uneven_faces
from pbem.engine.dice import Rolled
from pbem.engine.events import REFEREE, Event
from pbem.engine.names import THE_REFEREE, shown
from pbem.engine.replay import TurnVoided
from pbem.engine.story import Bar, Block, Bullets, Chart, Grid, Prose, Section
from pbem.engine.streams import owner_of
from pbem.engine.text import plural
from pbem.engine.turns import TurnStarted

FALSE_ALARMS = 0.01
"""The most often that a campaign with fair dice is flagged, over all its tests together."""
_MOST_FACES_CHARTED = 20
_Die = tuple[str, str, int, int, int]
"""All that its face follows from: the stream, the purpose, `n`, `i` and the sides."""


@dataclass(frozen=True)
class Tally:
    """How often each face of one kind of die came up."""

    sides: int
    faces: Counter[int]
    owner: str | None = None
    """Whose streams they came from, or None for everyone's."""

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def average(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def testable(self) -> bool:
        """Whether there are so many that the same face every time would be a surprise."""
        return bool(2 * self.sides ** (1.0 - self.count) < FALSE_ALARMS)


@dataclass(frozen=True)
class Finding:
    tally: Tally
    what: str


class Statistics:
    """Each tally gets two tests, of its faces and of its average. All share `FALSE_ALARMS` equally."""

    def __init__(self, by_player: Iterable[Tally]) -> None:
        self.by_player = sorted(by_player, key=lambda t: (len(t.owner or ""), t.owner, t.sides))
        pooled: dict[int, Counter[int]] = defaultdict(Counter)
        for tally in self.by_player:
            pooled[tally.sides].update(tally.faces)
        self.by_die = [Tally(sides, faces) for sides, faces in sorted(pooled.items())]
        tested = [tally for tally in (*self.by_die, *self.by_player) if tally.testable]
        self.tests = 2 * len(tested)
        self._threshold = FALSE_ALARMS / max(self.tests, 1)
        self.findings = [Finding(tally, what) for tally in tested if (what := self._oddity(tally))]

    @property
    def fair(self) -> bool:
        return not self.findings

    def sections(self, names: Mapping[str, str]) -> list[Section]:
        """The statistics in plain words. `names` says what to call each player id."""
        if not self.by_die:
            return [Section("Are the dice fair?", [Prose("No dice have been rolled yet.")])]
        names = {REFEREE: THE_REFEREE} | {
            p: name if p == REFEREE else shown(name) for p, name in names.items()
        }
        columns = ("Die", "Rolled", "Average", "Fair range", "Result")
        by_player = [(_whose(tally, names), *self._row(tally)) for tally in self.by_player]
        return [
            Section("Are the dice fair?", self._answer(names)),
            Section("By die", [Grid(columns, [self._row(tally) for tally in self.by_die])]),
            Section("By player", [Grid(("Player", *columns), by_player)]),
            *(_chart(tally) for tally in self.by_die if tally.sides <= _MOST_FACES_CHARTED),
        ]

    def _oddity(self, tally: Tally) -> str:
        chance, face = uneven_faces(tally.faces, tally.sides)
        if chance < self._threshold:
            return (
                f"{face} came up {plural(tally.faces[face], 'time')} in {tally.count:,}, "
                f"where about {tally.count / tally.sides:,.0f} would be usual"
            )
        if odd_average(tally.average, tally.count, tally.sides) < self._threshold:
            return f"{tally.count:,} dice average {tally.average:.2f}, not {(tally.sides + 1) / 2:g}"
        return ""

    def _answer(self, names: Mapping[str, str]) -> list[Block]:
        dice = plural(sum(tally.count for tally in self.by_die), "die", "dice")
        if not self.tests:
            return [Prose(f"It is too early to tell, with {dice} rolled.")]
        method = Prose(
            "Each kind of die was tested for a face that comes up too often or too seldom, and for an "
            f"average too high or too low, overall and for each player. Among {self.tests:,} tests some will "
            "look odd by luck, so the bar is set where fair dice raise any alarm at all in at most "
            f"1 campaign in {1 / FALSE_ALARMS:.0f}. A slight bias takes many rolls to show."
        )
        if self.fair:
            return [Prose(f"Nothing in {dice} is beyond ordinary luck.", "They look fair."), method]
        return [
            Prose(
                "Verify the campaign, which checks each die against its seed (`pbem verify`).",
                "Some do not look fair.",
            ),
            Bullets([f"{_whose(f.tally, names)}, d{f.tally.sides}: {f.what}." for f in self.findings]),
            method,
        ]

    def _row(self, tally: Tally) -> tuple[str | int, ...]:
        low, high = fair_averages(tally.count, tally.sides, self._threshold)
        flagged = any(finding.tally is tally for finding in self.findings)
        result = "UNUSUAL" if flagged else "ordinary" if tally.testable else "too few"
        return f"d{tally.sides}", tally.count, f"{tally.average:.2f}", f"{low:.2f} to {high:.2f}", result


class DiceCount:
    """Counts every die once. A redo on the same streams repeats the voided turn's, which are not new dice."""

    def __init__(self) -> None:
        self._faces: Counter[tuple[str, int, int]] = Counter()
        """By owner, sides and face."""
        self._voidable: list[Rolled] = []
        self._voided: set[_Die] = set()

    def __copy__(self) -> "DiceCount":
        twin = DiceCount()
        twin._faces, twin._voidable, twin._voided = copy(self._faces), self._voidable[:], set(self._voided)
        return twin

    def take(self, act: Sequence[Event]) -> None:
        if type(act[0]) is TurnVoided:
            self._voided.update(die for die, _ in _dice(self._voidable))
        if type(act[0]) in (TurnStarted, TurnVoided):
            self._voidable = []
        if rolls := [event for event in act if type(event) is Rolled]:
            self._voidable += rolls
            self._faces.update(face for die, face in _dice(rolls) if die not in self._voided)

    def statistics(self) -> Statistics:
        faces: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for (owner, sides, face), times in self._faces.items():
            faces[owner, sides][face] = times
        return Statistics(Tally(sides, counted, owner) for (owner, sides), counted in faces.items())


def _dice(rolls: Iterable[Rolled]) -> Iterator[tuple[_Die, tuple[str, int, int]]]:
    for roll in rolls:
        for i, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=False)):
            if sides > 1:
                yield (roll.stream, roll.purpose, roll.n, i, sides), (owner_of(roll.stream), sides, face)


def _whose(tally: Tally, names: Mapping[str, str]) -> str:
    return "Everyone" if tally.owner is None else names.get(tally.owner, tally.owner)


def _chart(tally: Tally) -> Section:
    bars = [
        Bar(str(face), tally.faces[face], note=f"{tally.faces[face]:,}") for face in range(1, tally.sides + 1)
    ]
    usual = Prose(f"A fair die would show each face about {tally.count / tally.sides:,.1f} times.")
    return Section(f"Faces of the d{tally.sides}", [usual, Chart(bars, max(tally.faces.values()))])
