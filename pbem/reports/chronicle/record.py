"""Reading a chronicle from a log, by replaying it and asking again what each report told.

What is public is what `visibility` shows to `EVERYONE`, and the gazette. All else is kept under the
fighter whose player was told it, and only for the players who are asked for.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbem.engine.acts import RulingMade
from pbem.engine.characters import FATES, CharacterLost, CharacterMade, CharacterReturned
from pbem.engine.codec import codec_for
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.game import Game
from pbem.engine.phrases import phrase
from pbem.engine.replay import TurnVoided, replay
from pbem.engine.rulings.narrate import Narrated
from pbem.engine.state import Campaign
from pbem.engine.story import Block, Bullets, Prose, Section, Story
from pbem.engine.turns import TurnEnded, TurnStarted, mark_voided
from pbem.engine.upgrade import can_play, with_later_settings
from pbem.reports.narration import without_unsaid
from pbem.reports.visibility import Account, Accounts, shown_to

_NAME_REFUSED = FATES.say(phrase("name-refused"))


@dataclass
class Turn:
    """What everyone was told. One that has not run has no `days`, and holds the news since the last."""

    number: int
    days: tuple[int, int] | None = None
    season: str = ""
    gazette: Sequence[Block] = ()
    news: list[str] = field(default_factory=list)
    narration: list[str] = field(default_factory=list)
    """The part of that which the referee told as story."""


class Entry(NamedTuple):
    """One turn, as a fighter's own report told it."""

    headline: str
    summary: Sequence[str]
    sections: Sequence[Section]


class Fate(NamedTuple):
    turn: int
    told: str


@dataclass
class Fighter:
    number: int
    name: str
    joined: int
    player: str
    """Private, since nobody is told whose a fighter is."""
    fates: dict[str, Fate] = field(default_factory=dict)
    """As `EVERYONE` knows it, and as his player does."""
    entries: dict[int, Entry] = field(default_factory=dict)
    """By turn. This and all below it is private."""
    readings: list[tuple[int, int]] = field(default_factory=list)
    """Days, each with his `Game.tracked` number."""
    description: str = ""
    sheet: Sequence[Section] = ()


@dataclass
class Head:
    turn: int
    chain: str
    voided: bool
    why: str = ""


@dataclass
class Chronicle:
    turns: list[Turn] = field(default_factory=list)
    fighters: dict[str, Fighter] = field(default_factory=dict)
    heads: list[Head] = field(default_factory=list)
    refused_names: dict[str, range] = field(default_factory=dict)
    """Those that the referee did not allow, each with the turns in which it stood."""
    untold: int = 0
    """Turns under rules that the installed game no longer plays, of which there is only the news."""


def read_chronicle(
    game: Game[Any, Any],
    events: Iterable[Event],
    hash_at: Callable[[int], str | None],
    players: Collection[str],
) -> Chronicle:
    """With the private side of these players' fighters."""
    reader, codec = _Reader(game, players), codec_for(game)
    campaign, heads = reader.campaign, reader.chronicle.heads
    before_voided: list[Campaign[Any]] = []
    is_words = False
    for seq, event, voided in mark_voided(events):
        if isinstance(event, Act):  # The events after it are its results.
            is_words = type(event) is RulingMade and event.is_words
        if voided and type(event) is TurnStarted:
            before_voided.append(codec.join(codec.part(campaign)))
        elif type(event) is TurnVoided:
            heads[-1].why = event.why
        if is_words or not voided:
            reader.note(event)
        first_day = campaign.day
        replay(campaign, (event,), lambda _: before_voided.pop())
        if players and not voided:
            reader.measure(event)
        if type(event) is TurnEnded:
            heads.append(Head(event.turn, hash_at(seq) or "", voided))
            if not voided:
                reader.close(Turn(event.turn, (first_day, event.day)))
    return reader.finish()


class _Reader:
    def __init__(self, game: Game[Any, Any], players: Collection[str]) -> None:
        self.campaign, self.chronicle = Campaign(game.new_world()), Chronicle()
        self._game, self._players = game, players
        self._events: list[Event] = []
        """Those of the open turn that count."""
        self._told_until: dict[str, int] = {}
        """For a player who has changed fighters in this turn, how many of them were the old one's."""
        self._gazette: Sequence[Block] = ()

    def note(self, event: Event) -> None:
        """Called before the event is applied."""
        fighters, turn = self.chronicle.fighters, self.campaign.turn
        if type(event) is CharacterMade:
            if event.player in self._players and self.campaign.latest(event.player):
                self._take_leave(event.player)
            fighters[event.name] = Fighter(len(fighters) + 1, event.name, turn, event.player)
        elif type(event) is CharacterLost:
            fighter = fighters[event.name]
            fighter.fates |= dict.fromkeys(_aware(fighter, event), Fate(turn, event.tell()))
            if FATES.say(event.how) == _NAME_REFUSED:
                self.chronicle.refused_names[event.name] = range(fighter.joined, turn + 1)
        elif type(event) is CharacterReturned:
            for reader in _aware(fighters[event.name], event):
                fighters[event.name].fates.pop(reader, None)
        self._events.append(event)

    def measure(self, event: Event) -> None:
        """Called after it."""
        for name, value, _ in self._game.track_changes(self.campaign, event):
            fighter = self.chronicle.fighters.get(name)
            if fighter and fighter.player in self._players and _aware(fighter, event):
                fighter.readings.append((event.day, value))

    def close(self, turn: Turn) -> None:
        """Called as the turn has ended, when its reports were written."""
        campaign, turn.news, turn.narration = self.campaign, _public(self._events), _narrated(self._events)
        self.chronicle.turns.append(turn)
        if not can_play(self._game, campaign.rules):
            self.chronicle.untold += 1
        elif campaign.seats:
            story = self._report(turn)
            match story.data:
                case {"season": {"name": str(name)}}:
                    turn.season = name
            if story.gazette != self._gazette:  # The last edition stands until there is another.
                turn.gazette = self._gazette = deepcopy(story.gazette)
        self._events, self._told_until = [], {}

    def finish(self) -> Chronicle:
        for player in filter(self._players.__contains__, self.campaign.seats):
            if self.campaign.latest(player):
                self._take_leave(player)
        self.chronicle.turns.append(
            Turn(self.campaign.turn, news=_public(self._events), narration=_narrated(self._events))
        )
        return self.chronicle

    def _report(self, turn: Turn) -> Story:
        """Return any one player's story, for what is the same in all."""
        seats = self.campaign.seats
        with with_later_settings(self._game, self.campaign):
            shared = Accounts(self._game, self.campaign, self._events)
            accounts = [
                self._account(player) if player in self._told_until else shared.of(player)
                for player in seats
                if player in self._players
            ]
            for account in accounts:
                self._enter(account, turn.number, turn.news)
            return (accounts[0] if accounts else shared.of(next(iter(seats)))).story

    def _take_leave(self, player: str) -> None:
        """Of a player's latest fighter: what has befallen him since the last turn, and how he stands."""
        character = self.campaign.characters[self.campaign.seats[player].character]
        fighter = self.chronicle.fighters[character.name]
        fighter.description = character.description
        if can_play(self._game, self.campaign.rules):
            with with_later_settings(self._game, self.campaign):
                account = self._account(player)
                fighter.sheet = deepcopy(self._game.describe(account.view))
            since = self._untold(player)
            if any(player in event.seen_by and event.tell() for event in since):
                self._enter(account, self.campaign.turn, _public(since))
        self._told_until[player] = len(self._events)

    def _untold(self, player: str) -> list[Event]:
        return self._events[self._told_until.get(player, 0) :]

    def _account(self, player: str) -> Account:
        return Accounts(self._game, self.campaign, self._untold(player)).of(player)

    def _enter(self, account: Account, turn: int, news: Collection[str]) -> None:
        if not (character := self.campaign.latest(account.player)):
            return
        story, entries = account.story, self.chronicle.fighters[character.name].entries
        sections = [*story.preface, *story.sections]
        if messages := [message for message in account.messages if message not in news]:
            sections.append(Section("Messages", [Bullets(messages)]))
        if account.dilemma:
            sections.append(Section(account.dilemma.title, [Prose(account.dilemma.text)]))
        last = next(reversed(entries.values()), None)
        if sections or not last or last.summary != story.summary:
            # A game's blocks may share their lists with the state, which moves on.
            entries[turn] = deepcopy(Entry(story.headline, story.summary, sections))


def _public(events: Sequence[Event]) -> list[str]:
    return [told for event in shown_to(EVERYONE, without_unsaid(events)) if (told := event.tell())]


def _narrated(events: Sequence[Event]) -> list[str]:
    return [event.words for event in shown_to(EVERYONE, without_unsaid(events)) if type(event) is Narrated]


def _aware(fighter: Fighter, event: Event) -> list[str]:
    """Of `EVERYONE` and this fighter's player, those who are told of the event."""
    if shown_to(EVERYONE, [event]):
        return [EVERYONE, fighter.player]
    return [fighter.player] if shown_to(fighter.player, [event]) else []
