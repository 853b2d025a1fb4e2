"""Sorting a stretch of the log into what each player may see. All that a player is told passes here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from pbem.engine.acts import ContentAdded, OrderPerformed, WordsPassed
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.game import Game
from pbem.engine.json_forms import character_json, roll_json, roll_text, stream_json
from pbem.engine.names import shown
from pbem.engine.questions import QuestionAnswered, waiting
from pbem.engine.state import Campaign
from pbem.engine.story import Block, Bullets, Dilemma, Prose, Story, Suggestion
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.engine.text import paragraphs
from pbem.engine.turns import TurnEnded
from pbem.reports.envelope import Numbering
from pbem.reports.narration import STORY, action, narration, without_unsaid
from pbem.reports.offers import dilemma_for, suggestions_for

MAX_NEWS = 40
"""Of what the rules did, and again of what players did between turns."""
_WORDS_REPEATED = 4_000
"""Characters from one speaker. Each `TELL` has been mailed already."""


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
    dilemma: Dilemma | None = None
    narration: Sequence[Block] = ()
    """The referee's words as story, and what his companions did."""
    notes: Sequence[str] = ()
    """The `messages` that are not in that."""


class Accounts:
    def __init__(
        self,
        game: Game[Any, Any],
        campaign: Campaign[Any],
        events: Sequence[Event],
        pictures: Mapping[str, bytes] = MappingProxyType({}),
    ) -> None:
        self.game, self.campaign, self.events, self._pictures = game, campaign, events, pictures
        self._gazette: Sequence[Block] = ()
        ended = events[-1].turn if events and type(events[-1]) is TurnEnded else 0
        self._unanswered = [
            each for each in waiting(campaign) if each.turn == ended and (each.companions or game.free_form)
        ]
        self._seen: dict[str, list[Event]] = defaultdict(list)
        self._streams: dict[str, StreamRevealed] = {}
        self.summaries: dict[str, Sequence[str]] = {}
        """Of each account made so far, for the referee's digest."""
        self._rolls = printed_rolls(campaign.seats, events)
        self._shared_rolls: dict[int, str] = {}
        news, source = [], ""
        self._standing = without_unsaid(events)
        for event in self._standing:
            if type(event) is StreamRevealed:
                self._streams[event.stream] = event
            elif isinstance(event, Act):
                source = event.player if type(event) is OrderPerformed else ""
            readers: Collection[str] = event.seen_by
            if EVERYONE in readers:
                readers = _readers(event, campaign.seats)
                if _is_news(event) and (told := event.tell()):
                    news.append((source, told))
            for player in readers:
                self._seen[player].append(event)
        self.news = _shortened(news)

    def of(self, player: str) -> Account:
        return self.of_each([player])[0]

    def of_each(self, players: Sequence[str]) -> list[Account]:
        game, campaign = self.game, self.campaign
        views = {player: game.view(campaign, player) for player in players}
        stories = [game.story(view, self._seen.get(player, [])) for player, view in views.items()]
        suggestions = [suggestions_for(game, campaign, player, view) for player, view in views.items()]
        dilemmas = [dilemma_for(game, campaign, player, view) for player, view in views.items()]
        return list(map(self._account, views, views.values(), stories, suggestions, dilemmas))

    def _account(
        self, player: str, view: Any, story: Story, suggestions: list[Suggestion], dilemma: Dilemma | None
    ) -> Account:
        events = self._seen.get(player, [])
        rolls = self._rolls.get(player, [])
        streams = [self._streams[stream] for stream in dict.fromkeys([roll.stream for roll in rolls])]
        self.summaries[player], self._gazette = story.summary, story.gazette
        said = [event for event in events if event.message]
        return Account(
            player,
            view,
            story,
            suggestions,
            _messages(said),
            self.news,
            rolls,
            sorted((s for s in streams if owner_of(s.stream) == player), key=lambda stream: stream.between),
            [stream for stream in streams if owner_of(stream.stream) != player],
            dilemma,
            [*narration(said, player, self._pictures), *self._companions_actions(player, said)],
            _messages([event for event in said if not isinstance(event, STORY)]),
        )

    def _companions_actions(self, player: str, said: Sequence[Event]) -> list[Block]:
        """And his own, where words are all his move. Any with an answer, if only in part, came with it."""
        answered = {event.id for event in said if isinstance(event, QuestionAnswered)}
        name = self.campaign.seats[player].character
        return [
            action(
                "You" if each.player == player else shown(each.character), each.text, " (not yet answered)"
            )
            for each in self._unanswered
            if each.id not in answered
            and (name in each.companions or (self.game.free_form and each.player == player))
        ]

    def public(self) -> list[Block]:
        """What everyone is told. The gazette is that of the accounts made so far."""
        seen = shown_to(EVERYONE, self._standing)
        told = (
            _messages([event for event in seen if event.message and not isinstance(event, STORY)]) + self.news
        )
        return [
            *narration(seen, EVERYONE, self._pictures),
            *self._gazette,
            *([Bullets(told)] if told else []),
        ]

    def roll_text(self, roll: Rolled) -> str:
        """One of these events that several players see is worded once, and then known by its identity."""
        if len(roll.seen_by) < 2:
            return roll_text(roll)
        if id(roll) not in self._shared_rolls:
            self._shared_rolls[id(roll)] = roll_text(roll)
        return self._shared_rolls[id(roll)]

    def hidden(self) -> list[str]:
        """What happened out of every player's sight. They are told of an addition, so its loading is not."""
        pairs = pairwise([None, *self.events])
        unseen = (
            event for last, event in pairs if event and not event.seen_by and type(last) is not ContentAdded
        )
        return [told for event in unseen if (told := event.tell())]

    def report_json(
        self,
        account: Account,
        *,
        turn: int,
        address: str | None,
        deadline: str | None,
        chain: str,
        numbering: Numbering | None = None,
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
            **_wording_json(account, numbering or Numbering()),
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


def printed_rolls(players: Collection[str], events: Iterable[Event]) -> dict[str, list[Rolled]]:
    """The rolls that a mail about these events prints for each of these players, from #1 on."""
    printed: dict[str, list[Rolled]] = {player: [] for player in players}
    for roll in [event for event in events if type(event) is Rolled]:
        for player in _readers(roll, players):
            if player in printed:
                printed[player].append(roll)
    return printed


def _wording_json(account: Account, number: Numbering) -> dict[str, Any]:
    """The keys that repeat the mail's words. They are not the game's `data`, so no audit compares them."""
    story, keys = account.story, dict[str, Any]()
    if "season" in story.data:
        days = (block for section in story.sections for block in section.blocks)
        keys["story"] = [story.headline] * bool(story.headline) + _as_printed(days)
        keys["gazette"] = _as_printed([*story.gazette, Bullets(account.news)])
    if keys or account.dilemma:
        keys["choices"] = [
            {
                **each.data,
                "number": number(each.label, each.orders),
                "label": each.label,
                "orders": list(each.orders),
                "default": each.default,
                "terms": each.terms,
            }
            for each in (account.dilemma.options if account.dilemma else ())
        ]
    keys["suggestions"] = [
        {"number": number(each.label, each.orders), "label": each.label, "orders": list(each.orders)}
        for each in account.suggestions
    ]
    return keys


def _as_printed(blocks: Iterable[Block]) -> list[str]:
    """The paragraphs of prose and of bullets."""
    texts: list[str] = []
    for block in blocks:
        if isinstance(block, Prose):
            texts.append(f"{block.lead.rstrip(':.')}: {block.text}" if block.lead else block.text)
        elif isinstance(block, Bullets):
            texts += block.items
    return [paragraph for text in texts for paragraph in paragraphs(text)]


def _is_news(event: Event) -> bool:
    return EVERYONE in event.seen_by and not (event.message or type(event) is Rolled)


def _readers(event: Event, players: Collection[str]) -> Collection[str]:
    return players if EVERYONE in event.seen_by and not _is_news(event) else event.seen_by


def _messages(events: Sequence[Event]) -> list[str]:
    if not events:
        return []
    messages, said, left_out = [], Counter[str](), Counter[str]()
    for event in events:
        if type(event) is WordsPassed:
            said[event.speaker] += len(event.words)
            if said[event.speaker] > _WORDS_REPEATED:
                left_out[event.speaker] += 1
                continue
        if told := event.tell():
            messages.append(told)
    return messages + [
        f"{shown(name)} sent you {n:,} more, each in a mail of its own." for name, n in left_out.items()
    ]


def _shortened(news: list[tuple[str, str]]) -> list[str]:
    """Each piece comes with the player who caused it, if one did. Players take it in turns to be heard."""
    counts, places = Counter[str](), []
    for source, _ in news:
        counts[source] += 1
        places.append(counts[source])
    kept: set[int] = set()
    for by_player in (False, True):
        indexes = [index for index, (source, _) in enumerate(news) if bool(source) == by_player]
        kept.update(sorted(indexes, key=places.__getitem__)[:MAX_NEWS])
    more = [f"And {len(news) - len(kept):,} more pieces of news."] if len(kept) < len(news) else []
    return [news[index][1] for index in sorted(kept)] + more
