from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.game import Orders
from pbem.engine.order import Plain, Standing
from pbem.engine.text import listed
from pbem.engine.words import Words
from pbem.games.swords.view import View


def _labels(view: View) -> tuple[str, ...]:
    return view.living.offer.open if view.living and view.living.offer else ()


class Choose(Plain, Standing, frozen=True):
    label: str

    verb = "CHOOSE"
    aliases = ("VOTE",)
    syntax = "CHOOSE label|number"
    help = "Answers the scene in your last report, and leaves your plan alone. A later answer replaces it."
    example = "CHOOSE 1"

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
