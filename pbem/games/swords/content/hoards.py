"""Treasure as B/X modules print it: mixed coins, lists with "and", and values in brackets."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from pbem.content.mistakes import quoted
from pbem.content.syntax import TomlTable
from pbem.engine.errors import Refused
from pbem.engine.text import listed
from pbem.games.swords.content.names import Names
from pbem.games.swords.content.notation import read_amount
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Thing
from pbem.games.swords.content.shorthand import AMOUNT, count_and_name, treasure_table

_GOLD = 100
_COPPERS = {"copper": 1, "silver": 10, "electrum": 50, "gold": _GOLD, "platinum": 500}
_BY_INITIAL = {metal[0]: worth for metal, worth in _COPPERS.items()}
_COINS = re.compile(rf"{AMOUNT} ?([csegp]\.?p|(?:{'|'.join(_COPPERS)})(?: (?:piece|coin))?)s?\.?", re.I)
_VALUED = re.compile(r"(.+?) ?(?:\((?:worth )?|worth )([^()]+?)(?: each| apiece)?\)?", re.I)
_LONGEST_ITEM = 200


class Hoard:
    """Puts a treasure's table in the plain form. A thing's own name always comes before another reading."""

    def __init__(self, names: Names, things: Mapping[str, Thing]) -> None:
        self._names, self._things = names, things
        self.assumed: list[str] = []
        self.mistakes: list[str] = []

    def sort_out(self, table: TomlTable, items: list[object]) -> None:
        """`items` are what the table has as things."""
        things, coins = [], []
        for item in chain.from_iterable(map(self._pieces, items)):
            if not isinstance(item, str) or len(item) > _LONGEST_ITEM or self._is_named(item):
                things.append(item)
            elif _COINS.fullmatch(item):
                coins.append(item)
            else:
                plain = treasure_table(self._without_value(item))
                things += plain.pop("things")
                for key in plain.keys() - {"swords"}:
                    if key in table:
                        self.mistakes.append(f"It has {key} twice. Write them as one amount.")
                    table.setdefault(key, plain[key])
        table["things"] = things
        if coins:
            try:
                gold = [f"{table['gold']} gold"] if "gold" in table else []
                table["gold"] = str(self._in_gold(gold + coins))
            except Refused as refusal:
                self.mistakes.append(str(refusal))

    def _is_named(self, item: str) -> bool:
        forms = (item, count_and_name(item)[1])
        tags = (re.sub(r"(?i) swords?$", "", form) for form in forms if re.search(r"(?i) swords?$", form))
        find = self._names.find
        return any(find("thing", form) for form in forms) or any(find("tag", tag) for tag in tags)

    def _pieces(self, item: object) -> Iterator[object]:
        """`50 gold and salt and pepper` is two pieces if there is a thing of that name."""
        if not isinstance(item, str) or len(item) > _LONGEST_ITEM or self._is_named(item):
            yield item
            return
        words = re.split(r"(?i)((?:^| )(?:and|&|plus) )", item)
        while words:
            ends = range(len(words), 1, -2)
            end = next((end for end in ends if self._is_named("".join(words[:end]))), 1)
            if piece := "".join(words[:end]):
                yield piece
            words = words[end + 1 :]

    def _in_gold(self, coins: list[str]) -> Amount:
        """All the coins as one amount, which can hold only one roll."""
        heaps = [_heap(each) for each in coins]
        fixed = sum(amount.most * worth for amount, worth in heaps if not amount.count) // _GOLD
        rolled = [(amount, amount.times * worth) for amount, worth in heaps if amount.count]
        gold = Amount(plus=fixed)
        if rolled:
            dice, times = rolled[0][0], rolled[0][1] // _GOLD
            if rolled[1:] or rolled[0][1] % _GOLD or fixed % times:
                mean = sum((amount.least + amount.most) * worth for amount, worth in heaps) // (2 * _GOLD)
                raise Refused(
                    f"{quoted(listed(coins))} cannot be made one roll of whole gold. "
                    f'Write "{mean} gold", which is the average, or one roll such as "2d6x10 gold".'
                )
            gold = Amount(dice.count, dice.sides, dice.plus + fixed // times, times)
        if any(worth != _GOLD for _, worth in heaps):
            self.assumed.append(f"{listed(coins)} is {gold} gold")
        return gold

    def _without_value(self, item: str) -> str:
        """`3 gems (50 gp each)` is `3 gems`, provided that a gem sells for that."""
        valued = _VALUED.fullmatch(item)
        if not (valued and _COINS.fullmatch(valued[2])):
            return item
        try:
            amount, worth = _heap(valued[2])
        except Refused:
            return item
        count, written = count_and_name(valued[1])
        gold = (amount.least + amount.most) * worth // (2 * _GOLD)
        name = self._names.find("thing", written)
        thing = self._things.get(name)
        if thing and thing.price // 2 == gold:
            return valued[1]
        name = name or re.sub(
            r"(?i)^an? ", "", re.sub(r"ies$", "y", written).removesuffix("s") if count else written
        )
        self.mistakes.append(
            f"A thing sells for half its price, so for {quoted(item)} write {quoted(valued[1])}, and give a "
            f"[[thing]] name = {quoted(name)} and price = {2 * gold}."
            + " That is then the price of every one, so use a new name for one of another worth."
            * bool(thing)
        )
        return ""


def _heap(coins: str) -> tuple[Amount, int]:
    """How many there are, and what each is worth in copper."""
    found = _COINS.fullmatch(coins)
    if not found:
        raise Refused(f'{quoted(coins)} is not an amount of coins. Write it like "200 sp" or "2d6x10 gold".')
    return read_amount(found[1][:60]), _BY_INITIAL[found[2][0].casefold()]
