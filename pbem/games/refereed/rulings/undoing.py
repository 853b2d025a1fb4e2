"""The rulings that take back what one did to a sheet."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.names import quoted
from pbem.engine.state import Campaign
from pbem.games.refereed.sheets import Sheet, sheet_of, spoken


def reversal(name: str, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> list[str]:
    was_alive = before.characters[name].alive
    if was_alive != after.characters[name].alive:
        return [f"{'REVIVE' if was_alive else 'KILL'} {quoted(name)}"]
    sheets = [sheet_of(each, name) for each in (before, after, now)]
    return [f"{verb} {quoted(name)} {rest}" for verb, rest in _changes(*sheets)]


def _changes(before: Sheet, after: Sheet, now: Sheet) -> Iterator[tuple[str, str]]:
    """An entry or a level may move other numbers, so those come last, and are set outright."""
    for key in before.lists:
        had, has = Counter(before.read(key)), Counter(after.read(key))
        yield from (("TAKE", f"{key} {entry}") for entry in (has - had).elements())
        yield from (("GIVE", f"{key} {entry}") for entry in (had - has).elements())
    for key in (key for key in before.labels if before.read(key) != after.read(key)):
        if now.read(key) != after.read(key):
            raise Refused(f"{now.name}'s {spoken(key)} has been changed again since.")
        yield "SET", f"{key} {before.read(key)}"
    moved = {key: by for key in before.numbers if (by := before.read(key) - after.read(key))}
    for key in sorted(moved, key=lambda key: (key == now.health, key.startswith("max_"))):
        value, most = now.read(key) + moved[key], f"max_{key}"
        if key == now.health and moved[key] > 0 and now.read(key) != after.read(key):  # He has mended since.
            value = min(value, max(now.read(key), now.read(most) + moved.get(most, 0)))
        yield "SET", f"{key} {value}"
