"""A sheet that is pasted from paper into the mail that makes its character."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.order import Creation, Order
from pbem.engine.reading.findings import Finding, Line, Remark
from pbem.engine.reading.grammar import tidy
from pbem.engine.reading.recogniser import Recogniser

_MOST_EXAMINED = 100
_FEW_WORDS = 4


def with_pasted(
    found: list[Finding], lines: Sequence[str], sees: Recogniser
) -> tuple[list[Finding], set[str]]:
    """The findings with such lines made part of the `CREATE`, and the lines that were.

    One that it would refuse is left to be read by itself, once the character is made.
    """
    creations = (
        each for each in found if isinstance(each, Line) and issubclass(each.order or Order, Creation)
    )
    first, view, taken = next(creations, None), sees.lexicon.view, set[str]()
    if not (first and sees.parses(first.text)):
        return found, taken
    examined = [*filter(None, lines)][:_MOST_EXAMINED]
    remarks = {each.text.strip(" ,.") for each in found if isinstance(each, Remark)}
    for line in map(tidy, examined):
        rest = line.removeprefix(first.typed).strip(" ,.")
        if sees.verb_of(line) is first.order and rest.count(" ") < _FEW_WORDS and rest in remarks:
            # "Create Jack, reporter" must not make a Jack of another class, so the parser is given it all.
            return [Line(line, first.order) if each is first else each for each in found], taken
    text, order = first.text, sees.book.parse(first.text, view)
    for line in examined:
        assert isinstance(order, Creation)
        if (longer := order.with_line(tidy(line), view)) and sees.parses(longer):
            order = sees.book.parse(longer, view)
            text = order.text()
            taken.add(line)
    return [replace(first, text=text) if each is first else each for each in found], taken
