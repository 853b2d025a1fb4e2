"""Making and losing characters."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.markup import NO_MARKUP, has_markup, without_markup
from pbem.engine.names import MAX_NAME, alternatives, fault_in, names_for_seat, shown
from pbem.engine.phrases import Phrasebook, Told, phrase
from pbem.engine.state import Campaign, Character
from pbem.engine.table import Table
from pbem.engine.text import fold

TURNS_BETWEEN_CREATION_ROLLS = 4
_NEVER_FREE = {"referee", "none", "all", "everyone"}
RETIRED = "has retired"
"""A code that programs read in `CharacterLost.how`. It is told in the words of `FATES`."""
FATES = Phrasebook(
    {
        "has-retired": "has retired",
        "fallen": "has fallen",
        "died": "has died",
        "name-refused": "is not a name that the referee allows: send CREATE with another",
    }
)


class CharacterMade(Event):
    name: str
    player: str

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.name] = Character(self.name, self.player)
        campaign.seats[self.player].character = self.name

    def tell(self) -> str:
        return f"{self.name} has joined the campaign."


class CharacterLost(Event):
    """A game emits this, to `EVERYONE`, when a character dies."""

    name: str
    how: Told
    """The end of a sentence that begins with his name."""

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.name]
        character.alive = False
        campaign.seats[character.player].letters.clear()

    def tell(self) -> str:
        how = phrase("has-retired") if self.how == RETIRED else self.how
        return f"{shown(self.name)} {FATES.say(how)}."


class CharacterReturned(Event):
    """Undoes `CharacterLost`, for a player who has made no character since."""

    name: str

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.name].alive = True

    def tell(self) -> str:
        return f"{self.name} is back."


class CreationRollsKept(Event):
    player: str
    faces: tuple[tuple[int, ...], ...]

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.creation_rolls[self.player] = campaign.turn, self.faces


class CreationRollsReused(Event):
    turn: int
    message: ClassVar[bool] = True

    def tell(self) -> str:
        return (
            "This character has the rolls that you last made: "
            f"a player gets one set in {TURNS_BETWEEN_CREATION_ROLLS} turns, and keeps it through a redo."
        )


def creation_rolls(
    table: Table[Any], player: str, name: str, wanted: Sequence[tuple[str, Sequence[int]]]
) -> tuple[tuple[int, ...], ...]:
    """The faces for each purpose and its dice; the player's last set again, if that is recent.

    A game asks for the same dice every time, so that retiring a poor character gains nothing.
    """
    turn, kept = table.campaign.creation_rolls.get(player, (0, ()))
    recent = table.campaign.turn < turn + TURNS_BETWEEN_CREATION_ROLLS
    if recent and [len(faces) for faces in kept] == [len(sides) for _, sides in wanted]:
        table.emit(CreationRollsReused(turn), player)
        return kept
    faces = tuple(table.roll(player, purpose, sides, actor=name).faces for purpose, sides in wanted)
    table.emit(CreationRollsKept(player, faces))
    return faces


def check_new_character(campaign: Campaign[Any], player: str, name: str) -> None:
    """Refuse what no log may hold, and also markup, and a name that could capture mail or pose as another."""
    _require_no_character(campaign, player)
    if fault := _fault_in_new(name, campaign, player):
        others = alternatives(without_markup(name))
        free = next(other for other in others if not _fault_in_new(other, campaign, player))
        raise Refused(f"{fault} Choose another, such as {free}.")


def require_returnable(campaign: Campaign[Any], name: str) -> None:
    character = campaign.characters[name]
    seat = campaign.seats[character.player]
    if character.alive:
        raise Refused(f"{name} is alive.")
    if seat.status == "left" or seat.character != name:
        raise Refused(
            f"The player of {name} has left, or has another character. "
            "Redo the turn with its orders reopened."
        )


def free_name(campaign: Campaign[Any], player: str) -> str:
    """A name that `CREATE` would accept from this player, and that no other player is offered."""
    names = names_for_seat(list(campaign.seats).index(player))
    return next(name for name in names if not _fault_in_new(name, campaign, player))


def check_logged_character(campaign: Campaign[Any], player: str, name: str) -> None:
    """Refuse only what every release has refused, since a character keeps the name that he was given."""
    _require_no_character(campaign, player)
    if fault := _fault_in_any(name, campaign):
        raise Refused(fault)


def _require_no_character(campaign: Campaign[Any], player: str) -> None:
    if living := campaign.living(player):
        raise Refused(f"You already play {living.name}. Send RETIRE first to start again.")


def _fault_in_new(name: str, campaign: Campaign[Any], player: str) -> str:
    if has_markup(name):
        return NO_MARKUP
    return _fault_in_any(name, campaign) or fault_in(name, campaign, player)


def _fault_in_any(name: str, campaign: Campaign[Any]) -> str:
    key = fold(name)
    if not any(letter.isalpha() for letter in key):
        return "A character needs a name with a letter in it."
    if len(name) > MAX_NAME:
        return f"A name is limited to {MAX_NAME} characters, and DESCRIBE takes the rest."
    if "#" in name:
        return "A name cannot hold #, which starts a comment in orders."
    if key in _NEVER_FREE or key in map(fold, campaign.characters):
        return f"The name {name} is taken."
    return ""
