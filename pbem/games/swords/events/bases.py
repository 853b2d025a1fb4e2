"""What the game's events share. These are never logged themselves."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeAlias, TypeVar

from pbem.engine.causes import roll_before
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.games.swords.state import Fighter, World

T = TypeVar("T")
State: TypeAlias = Campaign[World]


class Happening(Event):
    in_story: ClassVar[bool] = True
    """Whether a report's account of the day uses `tell`. The audit always does."""
    notable: ClassVar[bool] = False
    """The story prints all of its `tell`, however routine the days round it."""
    opens: ClassVar[bool] = False
    """It begins a paragraph of the story, if it is notable."""
    straight_after: ClassVar[tuple[str, ...]] = ()
    """A roll for one of these purposes is certain to have caused it, if nothing lies between the two."""

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return roll_before(act, place, *self.straight_after) if self.straight_after else []

    def headline(self) -> tuple[int, str] | None:
        """A bid to be the report's title: a weight, from 0 up to 100 for one's own death, and the words."""
        return None


class FighterEvent(Happening):
    name: str

    def fighter(self, campaign: State) -> Fighter:
        return campaign.world.fighters[self.name]


class PartyEvent(Happening):
    names: tuple[str, ...]

    def fighters(self, campaign: State) -> list[Fighter]:
        return [campaign.world.fighters[name] for name in self.names]

    @property
    def who(self) -> str:
        """The subject of a sentence."""
        return self.names[0] if len(self.names) == 1 else "The party"


def joined(held: Iterable[T], more: Iterable[T]) -> tuple[T, ...]:
    """Each once, in the order in which they came."""
    return tuple(dict.fromkeys((*held, *more)))


def sentence(text: str) -> str:
    """Text with a capital at its start and a stop at its end."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", '"', "”")) else ".")
