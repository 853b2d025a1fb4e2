"""Fighters who are out of a fight for some turns: frozen, charmed or weighed down with stone."""

from dataclasses import dataclass

from pbem.games.swords.content.abilities import Affliction
from pbem.games.swords.state import Fighter


@dataclass(slots=True)
class _Hold:
    by: Affliction
    turns: int
    swd: int
    """His arms when it took him. Losing one of them frees him."""


class Holds:
    """Each fighter is held only once in a fight, so no run of failed saves can keep him there."""

    def __init__(self) -> None:
        self._holds: dict[str, _Hold] = {}

    def can_take(self, fighter: Fighter) -> bool:
        return fighter.name not in self._holds

    def take(self, fighter: Fighter, by: Affliction, turns: int) -> None:
        self._holds[fighter.name] = _Hold(by, turns, fighter.swd)

    def on(self, fighter: Fighter) -> Affliction | None:
        """What holds him now."""
        hold = self._holds.get(fighter.name)
        if hold and fighter.swd < hold.swd:
            hold.turns = 0
        return hold.by if hold and hold.turns else None

    def helpless(self, fighter: Fighter) -> bool:
        return bool((by := self.on(fighter)) and by.helpless)

    def pass_turn(self, fighter: Fighter) -> None:
        self._holds[fighter.name].turns -= 1

    def free(self, fighter: Fighter) -> None:
        self._holds[fighter.name].turns = 0
