"""Which rolls caused an event: as the rules name them, and as far as a log without that makes certain."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.streams import StreamRevealed


class Because:
    """One `with` block of `Table.because`. The innermost that is open is the last in `blocks`."""

    __slots__ = ("_blocks", "given", "rolls")

    def __init__(self, blocks: list["Because"], given: Sequence[Rolled]) -> None:
        self._blocks = blocks
        self.given = given
        self.rolls = list(given)
        """Those made in the block so far, and then those given."""

    def join(self, roll: Rolled) -> None:
        self.rolls.insert(len(self.rolls) - len(self.given), roll)

    def __enter__(self) -> list[Rolled]:
        self._blocks.append(self)
        return self.rolls

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self._blocks.pop()


def earlier(act: Sequence[Event], place: int, *past: type[Event]) -> Iterator[tuple[int, Event]]:
    """The events before a place, nearest first and with their places, passing over these kinds."""
    for at in range(place - 1, 0, -1):
        if not isinstance(act[at], (StreamRevealed, *past)):
            yield at, act[at]


def rolls_before(act: Sequence[Event], place: int, *past: type[Event]) -> Iterator[tuple[int, Rolled]]:
    """The same, up to the first that is not a roll."""
    for at, event in earlier(act, place, *past):
        if type(event) is not Rolled:
            return
        yield at, event


def roll_before(act: Sequence[Event], place: int, *purposes: str) -> list[int]:
    """The place of the roll straight before this one, if it is for one of these purposes."""
    at, roll = next(rolls_before(act, place), (0, None))
    return [at] if roll and roll.purpose in purposes else []


def run_before(act: Sequence[Event], place: int, *purposes: str) -> list[int]:
    """The places of the unbroken run of rolls for these purposes that ends straight before this one."""
    return sorted(
        at for at, _ in takewhile(lambda each: each[1].purpose in purposes, rolls_before(act, place))
    )
