"""Each character's ledger: every change to his `Game.tracked` number, with the dice behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from pbem.audit.outcomes import causes
from pbem.audit.rolls import LoggedAct
from pbem.engine.acts import RulingMade
from pbem.engine.characters import CharacterLost, CharacterReturned
from pbem.engine.codec import Parted, codec_for
from pbem.engine.dice import Rolled, dice_text
from pbem.engine.game import Game
from pbem.engine.replay import TurnVoided, replay
from pbem.engine.state import Campaign
from pbem.engine.turns import TurnEnded, TurnStarted
from pbem.host.core.sitting import StoredCampaign
from pbem.host.queries.summaries import Summary, summary_of

_FATES = CharacterLost, CharacterReturned


class Die(NamedTuple):
    id: int
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    """A value, which holds until the next reading. A death or a return is one too."""

    seq: int
    turn: int
    day: int
    value: int
    how: str = ""
    """The column of the reports' ledger, such as `severed`, if the game has them."""
    told: str = ""
    ruling: str = ""
    dice: tuple[Die, ...] = ()
    """The rolls that the log shows to have decided it, the one that gave the amount first."""
    rolled: bool = False
    """Dice were rolled earlier that day in the same act, so one of them may lie behind it."""


@dataclass(frozen=True, slots=True)
class Track:
    character: str
    player: str
    alive: bool
    last_day: int
    readings: Sequence[Reading]


@dataclass(frozen=True)
class History:
    tracks: list[Track]
    """The living come first, and then the latest to go."""
    turn_ends: dict[int, int]
    """The last day of each turn that has run."""


class Ledgers(Summary):
    """It replays the state, since a number such as hit points may follow from others on the sheet."""

    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(game)
        self.campaign = Campaign(game.new_world())
        self.readings: dict[str, list[Reading]] = {}
        self.turn_ends: dict[int, int] = {}
        self._before_turn = Parted(b"")

    def __copy__(self) -> Self:
        twin, codec = super().__copy__(), codec_for(self.game)
        twin.campaign = codec.join(codec.part(self.campaign))
        twin.readings = {name: list(readings) for name, readings in self.readings.items()}
        return twin

    def take(self, act: LoggedAct) -> None:
        campaign, first = self.campaign, act.events[0]
        if type(first) is TurnStarted:
            self._before_turn = codec_for(self.game).part(campaign)
        elif type(first) is TurnVoided:
            self._void(first)
        turn, rolled_on = campaign.turn, 0
        for seq, event in act.numbered():
            replay(campaign, (event,), self._state_before_turn)
            if type(event) is Rolled:
                rolled_on = event.day
            elif type(event) is TurnEnded:
                self.turn_ends[event.turn] = event.day
            elif type(event) is TurnVoided:
                turn = event.turn
            changes = [
                (name, value, how)
                for name, value, how in self.game.track_changes(campaign, event)
                if name not in self.readings or self.readings[name][-1].value != value
            ]
            if isinstance(event, _FATES) and event.name in self.readings:
                changes.append((event.name, self.readings[event.name][-1].value, ""))
            for name, value, how in changes:
                reading = Reading(
                    seq, turn, event.day, value, how, event.tell(), rolled=rolled_on == event.day
                )
                self.readings.setdefault(name, []).append(_with_causes(reading, act))

    def _void(self, void: TurnVoided) -> None:
        self.turn_ends.pop(void.turn, None)
        kept = {
            name: [reading for reading in readings if reading.seq <= void.back_to]
            for name, readings in self.readings.items()
        }
        self.readings = {name: readings for name, readings in kept.items() if readings}

    def _state_before_turn(self, _seq: int) -> Campaign[Any]:
        return codec_for(self.game).join(self._before_turn)


def _with_causes(reading: Reading, act: LoggedAct) -> Reading:
    first = act.events[0]
    rolls = ((act.start + place, act.events[place]) for place in causes(act.events, reading.seq - act.start))
    dice = (Die(seq, _briefly(roll)) for seq, roll in rolls if type(roll) is Rolled)
    return replace(reading, dice=tuple(dice), ruling=first.tell() if type(first) is RulingMade else "")


def _briefly(roll: Rolled) -> str:
    """`damage d8: 5+2`."""
    plus = roll.total - sum(roll.faces)
    return f"{roll.purpose} {dice_text(roll.sides)}: {sum(roll.faces)}{f'{plus:+}' if plus else ''}"


def read_history(stored: StoredCampaign) -> History:
    """Only what still counts: a voided turn leaves no trace here."""
    ledgers = summary_of(stored, Ledgers)
    today = max(ledgers.turn_ends.values(), default=1)
    tracks = [
        # A ruling made between turns falls on the open turn's first day.
        Track(name, who.player, who.alive, max(today if who.alive else 0, readings[-1].day), readings)
        for name, who in ledgers.campaign.characters.items()
        if (readings := ledgers.readings.get(name))
    ]
    tracks.sort(key=lambda track: (not track.alive, 0 if track.alive else -track.readings[-1].seq))
    return History(tracks, ledgers.turn_ends)
