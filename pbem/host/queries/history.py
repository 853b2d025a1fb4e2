"""Each character's `Game.tracked` number, through the days of a campaign."""

from dataclasses import dataclass, field

from pbem.engine.characters import CharacterLost
from pbem.engine.turns import TurnEnded, mark_voided
from pbem.host.core.sitting import Sitting


@dataclass(frozen=True, slots=True)
class Reading:
    """A value, which holds until the next reading."""

    seq: int
    turn: int
    day: int
    value: int


@dataclass
class Track:
    character: str
    player: str
    alive: bool
    last_day: int
    readings: list[Reading] = field(default_factory=list)


@dataclass(frozen=True)
class History:
    tracks: list[Track]
    """The living come first."""
    turn_ends: dict[int, int]
    """The last day of each turn that has run."""


def read_history(sitting: Sitting) -> History:
    """Only what still counts: a voided turn leaves no trace here."""
    readings: dict[str, list[Reading]] = {}
    lost_on: dict[str, int] = {}
    turn_ends: dict[int, int] = {}
    turn = 1
    for seq, event, voided in mark_voided(sitting.log.events()):
        if voided:
            continue
        for name, value in sitting.game.track(event):
            earlier = readings.setdefault(name, [])
            if not earlier or earlier[-1].value != value:
                earlier.append(Reading(seq, turn, event.day, value))
        if type(event) is CharacterLost:
            lost_on[event.name] = event.day
        elif type(event) is TurnEnded:
            turn_ends[event.turn], turn = event.day, event.turn + 1
    today = max(turn_ends.values(), default=1)
    tracks = [
        Track(name, who.player, who.alive, today if who.alive else lost_on[name], readings[name])
        for name, who in sitting.campaign.characters.items()
        if readings.get(name)
    ]
    for track in tracks:  # A ruling made between turns falls on the open turn's first day.
        track.last_day = max(track.last_day, track.readings[-1].day)
    return History(sorted(tracks, key=lambda track: not track.alive), turn_ends)
