"""Sorting a stretch of the log into what each player may see. All that a player is told passes here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, Event
from pbem.engine.game import Game
from pbem.engine.json_forms import character_json, roll_json, stream_json
from pbem.engine.state import Campaign
from pbem.engine.story import Story, Suggestion
from pbem.engine.streams import StreamRevealed, owner_of

MAX_NEWS = 40


@dataclass(frozen=True, slots=True)
class Account:
    """One player's share of what happened."""

    player: str
    view: Any
    story: Story
    suggestions: list[Suggestion]
    messages: list[str]
    news: list[str]
    rolls: list[Rolled]
    own_streams: list[StreamRevealed]
    other_streams: list[StreamRevealed]
    """The leader's or the referee's. Their seeds and inputs are not this player's to see."""


class Accounts:
    def __init__(self, game: Game[Any, Any], campaign: Campaign[Any], events: Sequence[Event]) -> None:
        self.game, self.campaign = game, campaign
        self._seen: dict[str, list[Event]] = defaultdict(list)
        self._streams: dict[str, StreamRevealed] = {}
        self.summaries: dict[str, Sequence[str]] = {}
        """Of each account made so far, for the referee's digest."""
        self._events = events
        news = []
        for event in events:
            if type(event) is StreamRevealed:
                self._streams[event.stream] = event
            if _is_news(event):
                news.append(event.tell())
            for player in _readers(event, campaign.seats):
                self._seen[player].append(event)
        self.news = _shortened([item for item in news if item])

    def of(self, player: str) -> Account:
        events = self._seen.get(player, [])
        view = self.game.view(self.campaign, player)
        rolls = [event for event in events if type(event) is Rolled]
        streams = [self._streams[stream] for stream in dict.fromkeys(roll.stream for roll in rolls)]
        story = self.game.story(view, events)
        self.summaries[player] = story.summary
        return Account(
            player,
            view,
            story,
            self.game.suggest(view) if self.campaign.living(player) else [],
            [told for event in events if event.message and (told := event.tell())],
            self.news,
            rolls,
            sorted((s for s in streams if owner_of(s.stream) == player), key=lambda stream: stream.between),
            [stream for stream in streams if owner_of(stream.stream) != player],
        )

    def hidden(self) -> list[str]:
        """What happened out of every player's sight."""
        return [told for event in self._events if not event.seen_by and (told := event.tell())]

    def report_json(
        self, account: Account, *, turn: int, address: str | None, deadline: str | None, chain: str
    ) -> dict[str, Any]:
        """`report.json`. A roll's `id` counts within it, since gaps would betray hidden rolls."""
        campaign, player = self.campaign, account.player
        character = campaign.latest(player)
        return {
            "campaign": campaign.name,
            "game": campaign.game,
            "turn": turn,
            "deadline": deadline,
            "character": character and character_json(self.game, campaign, character, address),
            **account.story.data,
            "suggestions": [{"label": s.label, "orders": list(s.orders)} for s in account.suggestions],
            "streams": [stream_json(stream) for stream in account.own_streams]
            + [stream_json(stream, with_seed=False) for stream in account.other_streams],
            "rolls": [roll_json(roll, number, turn) for number, roll in enumerate(account.rolls, 1)],
            "next_commitment": campaign.turn_stream(player).commitment,
            "next_between_commitment": campaign.between_stream(player).commitment,
            "chain": chain,
        }


def shown_to(player: str, events: Iterable[Event]) -> list[Event]:
    """The events from which a player's story, messages and rolls are made."""
    return [event for event in events if player in _readers(event, (player,))]


def _is_news(event: Event) -> bool:
    return EVERYONE in event.seen_by and not (event.message or type(event) is Rolled)


def _readers(event: Event, players: Collection[str]) -> Collection[str]:
    return players if EVERYONE in event.seen_by and not _is_news(event) else event.seen_by


def _shortened(news: list[str]) -> list[str]:
    if len(news) <= MAX_NEWS:
        return news
    return [*news[:MAX_NEWS], f"And {len(news) - MAX_NEWS:,} more pieces of news."]
