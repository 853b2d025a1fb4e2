"""Help on orders, drawn from the orders themselves."""

from pbem.engine.order import Order, Ruling, Standing, Step
from pbem.engine.reading.grammar import Book
from pbem.engine.story import Facts, Prose, Section


def group_of(order: type[Order]) -> str:
    if issubclass(order, Ruling):
        return "Rulings"
    if issubclass(order, Step) or order.verb == "ALSO":
        return "Plan orders, carried out in the order written"
    if issubclass(order, Standing) and order.verb != "LUCK":
        return "Standing orders, in force until changed"
    return "Answered at once"


def _grouped(book: Book) -> dict[str, list[type[Order]]]:
    groups: dict[str, list[type[Order]]] = {}
    for order in book.orders.values():
        groups.setdefault(group_of(order), []).append(order)
    return {title: groups[title] for title in sorted(groups, key=lambda title: title.startswith("Answered"))}


def list_orders(book: Book) -> list[Section]:
    return [
        Section(title, [Prose(order.help, lead=order.syntax) for order in orders])
        for title, orders in _grouped(book).items()
    ]


def explain_order(order: type[Order]) -> Section:
    forms = Facts([("Form", order.syntax), ("Example", order.example)])
    return Section(f"About {order.verb}", [Prose(order.help), forms])


def markdown_tables(book: Book) -> str:
    """The order reference of the docs."""
    lines = []
    for title, orders in _grouped(book).items():
        lines += [f"## {title}", "", "| Form | Does | Example |", "| --- | --- | --- |"]
        cells = ((f"`{order.syntax}`", order.help, f"`{order.example}`") for order in orders)
        lines += ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in cells] + [""]
    return "\n".join(lines).rstrip()
