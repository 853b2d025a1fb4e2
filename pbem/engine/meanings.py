"""A game's words for what its rolls mean, where no event says it: a miss, initiative, a quiet night."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.streams import StreamRevealed


class Seen(NamedTuple):
    """A roll among the events of its act."""

    roll: Rolled
    act: Sequence[Event]
    place: int
    led_to: Sequence[Rolled]
    told: bool
    """An event tells what came of it."""
    recorded: bool
    """The act records causes, so no other event came of it."""

    def say(self, words: str) -> str:
        roll = self.roll
        said = words.format(actor=roll.actor, target=roll.target, total=roll.total)
        return said[:1].upper() + said[1:]

    def run(self) -> tuple[list[Rolled], int]:
        """The unbroken run of rolls for this one's purpose, and its own index among them."""
        before, after = (
            self._alike(range(self.place - 1, 0, -1)),
            self._alike(range(self.place, len(self.act))),
        )
        return [*reversed(before), *after], len(before)

    def _alike(self, places: range) -> list[Rolled]:
        rolls = []
        for event in map(self.act.__getitem__, places):
            if type(event) is Rolled and event.purpose == self.roll.purpose:
                rolls.append(event)
            elif type(event) is not StreamRevealed:
                break
        return rolls


Meaning = Callable[[Seen], str]


@dataclass(frozen=True, slots=True)
class Meanings:
    """With these a game says that it names the causes of all that dice decide. See `Table.because`."""

    version: int = 0
    """From 1. Raise it whenever the same events would get other causes."""
    words: Mapping[str, Meaning] = field(default_factory=dict)
    """By purpose. They come before what events tell."""
    called_by: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For acts that record no causes: by purpose, those that called for it if they come straight before."""


def always(words: str) -> Meaning:
    """Here and below, words may hold `{actor}`, `{target}` and `{total}`."""
    return lambda seen: seen.say(words)


def if_nothing(words: str) -> Meaning:
    """For a roll that is known to have led to no event."""
    return lambda seen: seen.say(words) if seen.recorded and not seen.told else ""


def verdict(passed: str, failed: str) -> Meaning:
    """For a roll with a number to beat, unless an event tells more."""
    return lambda seen: "" if seen.told else seen.say(passed if seen.roll.success else failed)


def initiative(seen: Seen) -> str:
    """Two sides roll in turn, and the higher acts first."""
    rolls, at = seen.run()
    pair = rolls[at - at % 2 :][:2]
    if len(pair) < 2:  # The log breaks off.
        return ""
    high, low = sorted(pair, key=lambda roll: -roll.total)
    if high.total == low.total:
        return f"It was a tie at {high.total}, so both rolled again."
    return f"Initiative went to {high.actor}, by {high.total} to {low.total}."
