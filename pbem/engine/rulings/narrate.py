import re
from typing import Any, ClassVar, Self

from pbem.engine.company import leading_list, party_of
from pbem.engine.errors import Refused
from pbem.engine.events import EVERYONE, Event
from pbem.engine.names import called_by
from pbem.engine.order import Ruling
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.text import MAX_STORY, fold, listed
from pbem.engine.words import Words

_EVERYONE = re.compile(r"(?:every(?:one|body)|all(?=:)|all (?:the )?players)\b[:,]?", re.IGNORECASE)
_PARTY = re.compile(
    r"(?:([^:¶]{1,60}?)(?:'s?| and (?:his|her|their)) |the )?(?:party|group)\b[:,]?", re.IGNORECASE
)
_BEGINS_ANEW = re.compile(r""" ?(?::|[-–—¶] |["']?[A-Z])""")
_GOES_ON = re.compile(r"(?:and|&) \S+:|\S+:|(?:\S+, )+(?:and )?\S+:", re.IGNORECASE)


class Narrated(Event):
    words: str
    message: ClassVar[bool] = True

    def tell(self) -> str:
        return f"The referee says: {self.words}"


class Narrate(Ruling, frozen=True):
    words: str
    character: str = ""
    others: tuple[str, ...] = ()
    """Further characters."""
    everyone: bool = False
    """Everyone is mailed now."""

    verb = "NARRATE"
    syntax = "NARRATE [TO names|name's party|everyone:] text"
    help = "Tells everyone something in the next report, or with TO, mails it to those players now."
    example = "NARRATE A comet hangs over the hills."
    free_text = True
    runs_on = True
    most_text = MAX_STORY
    changes_state = False

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls.addressed(words, view) if words.take("TO") else cls(_story(words))

    @classmethod
    def addressed(cls, words: Words, view: Campaign[Any]) -> Self:
        text, book = words.ahead(), words.book
        group = _EVERYONE.match(text) or _PARTY.match(text)
        if group and _is_group(group, view):
            names = _members(group[1], words, view) if group.re is _PARTY else []
            rest = text[group.end() :]
        elif several := _several(text, view):
            names, rest = several
        else:
            nameless = (f"player {player}" for player, seat in view.seats.items() if not seat.character)
            name = words.leading_name(view.characters, "character", {label: label for label in nameless})
            _require_whole_list(name, words.ahead(), text)
            return cls(_story(words), name)
        words.rest()
        story = _story(Words(rest, book))
        return cls(story, names[0], tuple(names[1:])) if names else cls(story, everyone=True)

    @property
    def hearers(self) -> str:
        """As they are written before the words."""
        if self.everyone or self.others:
            return f"{', '.join((self.character, *self.others)) or 'everyone'}:"
        return self.character

    def text(self) -> str:
        return f"NARRATE TO {self.hearers} {self.words}" if self.hearers else f"NARRATE {self.words}"

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        if self.character:
            return tuple({_player_of(name, campaign): None for name in (self.character, *self.others)})
        present = (player for player, seat in campaign.seats.items() if seat.status == "playing")
        return (EVERYONE, *present) if self.everyone else (EVERYONE,)

    def perform(self, table: Table[Any]) -> None:
        table.emit(Narrated(self.words), *self.audience(table.campaign))


class Tell(Narrate, frozen=True):
    verb = "TELL"
    syntax = "TELL names|name's party|everyone: text"
    help = "The same as NARRATE TO."
    example = "TELL Brunhild: You alone notice the draught."
    talk = "tell (me|us|you|your|him|her|them|it)"

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls.addressed(words, view)

    def text(self) -> str:
        return f"TELL {self.hearers.removesuffix(':')}: {self.words}"


def _player_of(name: str, campaign: Campaign[Any]) -> str:
    """One who has yet to make a character is "player p3"."""
    return campaign.characters[name].player if name in campaign.characters else name.removeprefix("player ")


def _story(words: Words) -> str:
    words.take("¶")
    return words.text("what to narrate", MAX_STORY)


def _is_group(found: re.Match[str], campaign: Campaign[Any]) -> bool:
    """Unlike the start of a name, or "Ann you see Bob's party"."""

    def begins_a_name(typed: str) -> bool:
        return any(fold(name).startswith(fold(typed).strip('":,')) for name in campaign.characters)

    whose = found[1] if found.re is _PARTY else None
    return (
        begins_a_name(whose) or bool(called_by(whose, campaign.characters))
        if whose
        else not begins_a_name(found[0])
    )


def _members(whose: str | None, words: Words, campaign: Campaign[Any]) -> list[str]:
    living, game = campaign.living_names(), words.book.game
    named = [Words(whose, words.book).name(living, "character")] if whose else living
    parties: dict[frozenset[str], list[str]] = {}
    for name in named:
        if not any(name in party for party in parties):
            party = [name, *party_of(game, campaign, campaign.characters[name].player)]
            parties[frozenset(party)] = party
    found = [party for party in parties.values() if len(party) > 1] or list(parties.values())
    if not found:
        raise Refused("Nobody has a character yet. Write everyone.")
    if len(found) > 1:
        raise Refused(f"Say whose party, as in {found[0][0]}'s party, or write everyone.")
    return found[0]


def _several(text: str, campaign: Campaign[Any]) -> tuple[list[str], str] | None:
    """A second name may instead begin the words: "Ann, Bob is a spy". Words for one must not reach two."""
    found = leading_list(text, campaign.characters, or_spaces=True)
    if not (found and found.names[1:]):
        return None
    if found.rest.startswith(":") or (found.has_and and "," not in found.joiners):
        return found.names, found.words
    if not (found.has_and or "," in found.joiners) and (found.rest[:2].strip().islower() or not found.rest):
        return None
    if not (_BEGINS_ANEW.match(found.rest) and "," in found.joiners):
        first = found.names[0]
        raise Refused(
            f"This could be for {listed(found.names)}, or for {first} alone. Put a colon after the names."
        )
    return found.names, found.words


def _require_whole_list(name: str, rest: str, typed: str) -> None:
    """A misspelt second name must not become the start of the words."""
    head = typed[: len(typed) - len(rest)].rstrip()
    if (head.endswith(",") or rest.lower().startswith(("and ", "& "))) and (more := _GOES_ON.match(rest)):
        raise Refused(
            f'After {name}, "{more[0].rstrip(":")[:60]}" looks like more names, but not all are known. '
            f"Mend them, or put the colon straight after {name}."
        )
