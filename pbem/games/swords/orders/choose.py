from collections.abc import Iterator
from itertools import combinations
from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.game import Orders
from pbem.engine.order import Plain, Standing, Vocabulary
from pbem.engine.text import fold, listed
from pbem.engine.words import Words
from pbem.games.swords.view import View

_SMALL_WORDS = "a an the to for of in on at with and it them him her your his their up out be"


def _labels(view: View) -> tuple[str, ...]:
    return view.living.offer.open if view.living and view.living.offer else ()


def _parts(view: View, size: int) -> Iterator[tuple[str, str]]:
    """So many of a label's telling words, in order, where no other label has them all."""
    small = _SMALL_WORDS.split()
    words = {label: [w for w in fold(label).split() if w not in small] for label in _labels(view)}
    for label, own in words.items():
        for part in combinations(own, size):
            if sum(set(part) <= set(each) for each in words.values()) == 1:
                yield " ".join(part), label
                yield " ".join([f"{part[0].removesuffix('e')}ing", *part[1:]]), label


_SLOTS: Vocabulary = {
    "picking": """
        (choose|pick|select|vote|opt|decide|plump) [for|to] | go (for|with) | (vote|choice) (is|,) [to]
    """,
    "choice_phrase": _labels,
    "gist_phrase": lambda view: [*_parts(view, 2), *_parts(view, 3)],
    "choice_word": lambda view: _parts(view, 1),
}


class Choose(Plain, Standing, frozen=True):
    label: str

    verb = "CHOOSE"
    aliases = ("VOTE",)
    syntax = "CHOOSE label|number"
    help = "Answers the scene in your last report, and leaves your plan alone. A later answer replaces it."
    example = "CHOOSE 1"
    numbers_buttons = True
    vocabulary = _SLOTS
    phrasings = """
        "Let's {choice_phrase}"
        CHOOSE {choice_phrase} <- [{picking}] {choice_phrase}
        CHOOSE {gist_phrase} <- {picking} {gist_phrase}
        CHOOSE {choice_word} <- {picking} {choice_word} [one|option|choice]
        ~CHOOSE {gist_phrase} <- {gist_phrase}
        CHOOSE {choice_word} <- [the] {choice_word} (one|option)
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        labels = _labels(view)
        if not labels:
            raise Refused("You have no scene to answer just now. A report offers one, with its choices.")
        words.take("FOR", "OPTION", "CHOICE", "NUMBER")
        if number := words.maybe_number("number of a choice", 1, len(labels)):
            return cls(labels[number - 1])
        try:
            return cls(words.name(labels, "choice"))
        except Refused:
            numbered = [f"{number} ({label})" for number, label in enumerate(labels, 1)]
            raise Refused(
                f"That is not one of this week's choices. Choose {listed(numbered, 'or')}."
            ) from None


def answer_in(orders: Orders) -> str:
    return next((order.label for order in orders.standing if isinstance(order, Choose)), "")
