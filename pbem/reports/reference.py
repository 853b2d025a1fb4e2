"""Help on orders, drawn from the orders themselves."""

from collections.abc import Mapping
from itertools import islice

from pbem.engine.order import Order, Ruling, Standing, Step
from pbem.engine.reading.grammar import Book
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.settings import is_on
from pbem.engine.state import SettingValue
from pbem.engine.story import Bullets, Facts, Prose, Section

_AT_ONCE = "Answered at once"
_BESIDE_RULINGS = "Running the campaign"


def _group_of(order: type[Order], *, has_rulings: bool) -> str:
    if issubclass(order, Ruling):
        return "Rulings"
    if has_rulings:
        return _BESIDE_RULINGS
    if issubclass(order, Step) or order.verb == "ALSO":
        return "Plan orders, carried out in the order written"
    if issubclass(order, Standing) and order.verb != "LUCK":
        return "Standing orders, in force until changed"
    return _AT_ONCE


def _grouped(book: Book) -> dict[str, list[type[Order]]]:
    groups: dict[str, list[type[Order]]] = {}
    has_rulings = any(issubclass(order, Ruling) for order in book.orders.values())
    for order in book.orders.values():
        groups.setdefault(_group_of(order, has_rulings=has_rulings), []).append(order)
    return dict(sorted(groups.items(), key=lambda group: group[0] in (_AT_ONCE, _BESIDE_RULINGS)))


def list_orders(book: Book, settings: Mapping[str, SettingValue] | None = None) -> list[Section]:
    """Given a campaign's settings, it leaves out the orders whose house rules are off."""

    def is_offered(order: type[Order]) -> bool:
        return not (order.house_rules and settings) or is_on(settings, *order.house_rules)

    return [
        Section(title, [Prose(order.help, lead=order.syntax) for order in orders if is_offered(order)])
        for title, orders in _grouped(book).items()
    ]


def in_plain_words(lexicon: Lexicon) -> list[Section]:
    """One thing that this player could write for each order that has an example."""
    firsts = [words for order in lexicon.book.orders.values() for words in islice(lexicon.examples(order), 1)]
    advice = Prose("Say what you do in short sentences, like these. The exact forms are further down.")
    return [Section("In your own words", [advice, Bullets(firsts)])] if firsts else []


def explain_order(order: type[Order], lexicon: Lexicon) -> Section:
    plain = [("Or in words", words) for words in lexicon.examples(order)]
    forms = Facts([("Form", order.syntax), ("Example", order.example), *plain])
    return Section(f"About {order.verb}", [Prose(order.help), forms])


def markdown_tables(book: Book) -> str:
    """The order reference of the docs."""
    lines = []
    for title, orders in _grouped(book).items():
        lines += [f"## {title}", "", "| Form | Does | Example |", "| --- | --- | --- |"]
        cells = ((f"`{order.syntax}`", order.help, f"`{order.example}`") for order in orders)
        lines += ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in cells] + [""]
    return "\n".join(lines).rstrip()
