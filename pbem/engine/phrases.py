"""What an event has to say, kept as a key and its facts, and put into words only when it is told."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field

from pbem.engine.text import is_proper, listed, plural


class Phrase(Struct, frozen=True, omit_defaults=True):
    """The key and the names of the facts are the stored format. The wording is a `Phrasebook`'s."""

    key: str
    facts: dict[str, int | Told | tuple[Told, ...]] = field(default_factory=dict)


Told = Phrase | str
"""A string is told as it stands: a name, an adventure's own text, or a sentence that 1.0.0 logged."""

_FORMS: dict[str, Callable[[Any], str]] = {
    "a": lambda name: name if is_proper(name) else f"{'an' if name[0] in 'aeiou' else 'a'} {name}",
    "The": lambda name: name if is_proper(name) else f"The {name}",
    "and": listed,
}


def phrase(key: str, /, **facts: int | Told | tuple[Told, ...]) -> Phrase:
    return Phrase(key, facts)


class Phrasebook:
    """Wordings by key, as format strings.

    Beside Python's own formats, `{count:day/days}` counts, `{foe:a}` and `{foe:The}` put an article before
    anything but a proper name, and `{names:and}` lists.
    """

    def __init__(self, wordings: Mapping[str, str]) -> None:
        self.wordings = wordings

    def say(self, told: Told) -> str:
        if isinstance(told, str):
            return told
        return self.wordings[told.key].format_map(
            {name: _Fact(self, fact) for name, fact in told.facts.items()}
        )


class _Fact(Struct):
    book: Phrasebook
    value: Any

    def __format__(self, form: str) -> str:
        value, say = self.value, self.book.say
        if "/" in form:
            return plural(value, *form.split("/"))
        if not isinstance(value, int):
            value = list(map(say, value)) if isinstance(value, tuple) else say(value)
        return _FORMS[form](value) if form in _FORMS else format(value, form)
