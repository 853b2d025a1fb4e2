"""A game's books of orders and rulings, and how a typed line finds its order."""

from __future__ import annotations

import copy
import difflib
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec

from pbem.engine.addressees import Reading, TwoReadings
from pbem.engine.errors import Misspelt, Refused
from pbem.engine.game import Game
from pbem.engine.order import Order, Ruling, Throw
from pbem.engine.orders import ORDERS
from pbem.engine.orders.do import KeepSecret, Secretly
from pbem.engine.rulings import LATER_RULINGS, RULINGS
from pbem.engine.state import Campaign, Filed
from pbem.engine.text import listed, one_line, straight_quotes
from pbem.engine.words import Words

T = TypeVar("T")
MAX_NESTING = 4
_BULLET = re.compile(r"[-*+•◦▪‣·●○■–—⁃] ?|\(?[0-9]{1,3}[.):] ?|[0-9]{1,3} - |\(?[a-z]\) |[a-z]\. |o ")
_EMPHASIS = re.compile(r"([*_`\"']{1,2})(\w.*?)\1(\.?)")
_EMPHASISED_VERB = re.compile(r"^([*_`]{1,2})([A-Za-z]+:?)\1(?=:? )")
_VERB = re.compile(r"([A-Za-z]+)(?:[:,.!?]*$|:? |: ?|(?=[0-9]))")
_TO_A_DICE_BOT = re.compile(r"^[/!](?:r(?:oll)?(?![a-ce-z]) ?|(?=[0-9]*d[0-9%f]))", re.IGNORECASE)
COMMENT_IN_PROSE = re.compile(r" #(?: .*|\.)?$")


def tidy(line: str) -> str:
    """A line without the bullets, odd spaces and emphasis that a phone adds."""
    line = straight_quotes(one_line(line))
    for _ in range(4):
        before, line = line, _EMPHASISED_VERB.sub(r"\2", line)
        if len(line) < 200 and (emphasised := _EMPHASIS.fullmatch(line)):
            line = emphasised[2] + emphasised[3]
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if line == before:
            break
    order, is_for_bot = _TO_A_DICE_BOT.subn("ROLL ", line)
    return order.replace(" # ", " FOR ", 1) if is_for_bot else line


class Book:
    def __init__(self, game: Game[Any, Any], orders: Iterable[type[Order]]) -> None:
        self.game = game
        self.orders = {order.verb: order for order in orders}
        self.spellings = {alias: order for order in self.orders.values() for alias in order.aliases}
        self.spellings |= self.orders
        self._depth = 0
        self.campaign: Campaign[Any] | None = None
        """Whose characters a line may name."""
        self.assumed: tuple[Reading, ...] = ()
        """The readings that are being tried, of names that have several."""
        self._comments_in_prose = True

    def within(self, campaign: Campaign[Any]) -> Book:
        """This book, knowing which names are characters'. A ruling's view tells it as much."""
        book = copy.copy(self)
        book.campaign = campaign
        return book

    def verbatim(self) -> Book:
        """This book for a form's box, where a `#` in free text is part of it and begins no comment."""
        book = copy.copy(self)
        book._comments_in_prose = False
        return book

    @property
    def for_players(self) -> Book:
        """The book of an order that stands inside a ruling."""
        return order_book(self.game)

    def find(self, line: str) -> tuple[type[Order], str] | None:
        """The order whose verb begins a tidy line, and what follows the verb."""
        first = _VERB.match(line)
        if not first:
            return None
        verb, rest = first[1].upper(), line[first.end() :]
        if (second := _VERB.match(rest)) and (order := self.spellings.get(f"{verb} {second[1].upper()}")):
            return order, rest[second.end() :]
        return (self.spellings[verb], rest) if verb in self.spellings else None

    def kind_of(self, line: str) -> type[Order] | None:
        """The order that a typed line begins as, whether or not the rest of it is good."""
        found = self._find_typed(tidy(line))
        return found[0] if found else None

    def parse(self, line: str, view: Any) -> Order:
        """The order on a line, or `Refused`."""
        if self._depth > MAX_NESTING:
            raise Refused(f"Orders can be nested only {MAX_NESTING} deep. Put them on lines of their own.")
        line = tidy(line)
        found = self._find_typed(line)
        if not found:
            guess = self.near_miss(line)
            mend = (
                f'Did you mean "{guess}"?'
                if guess
                else f"Begin with one of {', '.join(sorted(self.orders))}."
            )
            raise Refused(f'"{line[:60]}" is not understood. {mend}')
        order, rest = found
        if len(rest) > order.most_text + 200:
            raise Refused(f"An order is limited to {order.most_text:,} characters; this has {len(rest):,}.")
        first = _VERB.match(line)
        if first and issubclass(order, Ruling) and self.spellings.get(first[1].upper()) is order:
            return self._read_either(order, dict.fromkeys([rest, line[first.end() :]]), view)
        return self._read(order, rest, view, self.assumed)

    def _read_either(self, order: type[Order], rests: Iterable[str], view: Any) -> Order:
        """A verb's optional second word may instead begin a name, as in REFUSE Name Bob."""
        sound, refusals = _try_each(rests, lambda rest: self._read(order, rest, view, self.assumed))
        texts = [f'"{parsed.text()}"' for parsed in sound.values()]
        if len(texts) > 1:
            raise Misspelt(f"That could mean {listed(texts, 'or')}. Say which by putting the name in quotes.")
        if not sound:
            raise refusals[0]
        return next(iter(sound.values()))

    def _read(self, order: type[Order], rest: str, view: Any, assumed: tuple[Reading, ...]) -> Order:
        """Where a name has several readings, the rest of the line must make sense after only one."""
        inner = copy.copy(self)
        inner.campaign = view if isinstance(view, Campaign) else self.campaign
        inner.assumed, inner._depth = assumed, self._depth + 1
        words = Words(self._without_comment(order, rest), inner)
        try:
            parsed = order.parse(words, view)
        except TwoReadings as doubt:
            if any(reading in assumed for reading in doubt.readings):
                raise
            readings = doubt.readings
        else:
            words.end()
            return parsed
        sound, refusals = _try_each(readings, lambda each: self._read(order, rest, view, (*assumed, each)))
        if len(sound) != 1:
            raise TwoReadings(list(sound)) if sound else refusals[0]
        ((reading, parsed),) = sound.items()
        if reading.barred:
            raise Refused(reading.barred)
        return parsed

    def _without_comment(self, order: type[Order], rest: str) -> str:
        if not order.free_text:
            return rest.partition("#")[0]
        return COMMENT_IN_PROSE.sub("", rest) if self._comments_in_prose else rest

    def parses(self, line: str, view: Any) -> bool:
        try:
            self.parse(line, view)
        except Refused:
            return False
        return True

    def open(self, filed: Filed) -> Order:
        return msgspec.convert(filed.args, self.orders[filed.verb])

    def near_miss(self, line: str) -> str:
        """The line with its first word mended, if that is one slip away from a verb."""
        word, _, rest = line.partition(" ")
        word = word.upper().rstrip(".:!")
        if not 3 <= len(word) <= 14:
            return ""
        verbs = sorted({spelling.partition(" ")[0] for spelling in self.spellings} - {word})
        swapped = [verb for verb in verbs if sorted(verb) == sorted(word) and verb[0] == word[0]]
        close = swapped or difflib.get_close_matches(word, verbs, n=1, cutoff=0.75)
        return f"{close[0]} {rest}".strip() if close else ""

    def _find_typed(self, line: str) -> tuple[type[Order], str] | None:
        return self.find(line) or self.find(line.partition("#")[0].rstrip())


def _try_each(ways: Iterable[T], read: Callable[[T], Order]) -> tuple[dict[T, Order], list[Refused]]:
    """The order for each way of reading a line that makes sense, and why the others do not."""
    sound, refusals = {}, []
    for way in ways:
        try:
            sound[way] = read(way)
        except TwoReadings:
            raise
        except Refused as refusal:
            refusals.append(refusal)
    return sound, refusals


@cache
def order_book(game: Game[Any, Any]) -> Book:
    secret = (Secretly, KeepSecret) if "companions" in game.settings else ()
    throws = (own for own in game.orders if issubclass(own, Throw))
    return Book(game, [*game.orders, *ORDERS, *throws, *unclaimed(secret, game.orders)])


@cache
def ruling_book(game: Game[Any, Any]) -> Book:
    return Book(game, [*game.rulings, *RULINGS, *unclaimed(LATER_RULINGS, game.rulings)])


def unclaimed(orders: Iterable[type[Order]], own: Iterable[type[Order]]) -> list[type[Order]]:
    """Of orders that are newer than some games, those whose verbs a game does not use for its own."""
    claimed = {spelling for order in own for spelling in (order.verb, *order.aliases)}
    return [order for order in orders if claimed.isdisjoint((order.verb, *order.aliases))]
