"""Adding what a plan plainly needs, such as the way to town before a purchase."""

from collections.abc import Callable, Iterator, Sequence

from pbem.engine.errors import Refused
from pbem.engine.order import Aside, Order, Standing, Step
from pbem.engine.orders.also import Also
from pbem.engine.orders.cancel import Cancel
from pbem.engine.reading.findings import Finding, Line
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.reading.tokens import shouts


def completed(
    found: Sequence[Finding], lexicon: Lexicon, in_force: Callable[[], Sequence[Order]]
) -> list[Finding]:
    """`in_force` gives the orders that stand before this mail. An exact order is left as it was written."""
    if all(shouts(each.text) and not each.typed for each in found if isinstance(each, Line)):
        return list(found)
    plan = _Plan(lexicon, in_force())
    for each in found:
        if isinstance(each, Line) and (order := _parsed(each, lexicon)):
            plan.add(each, order)
        else:
            plan.found.append(each)
    return plan.found


class _Plan:
    def __init__(self, lexicon: Lexicon, in_force: Sequence[Order]) -> None:
        self._lexicon, self._book, self._view = lexicon, lexicon.book, lexicon.view
        self._before, self._is_new = list(in_force), False
        self.found: list[Finding] = []

    def add(self, line: Line, order: Order) -> None:
        book, typed = self._book, line.typed or line.text
        if isinstance(order, Step) and order.comes_last and not shouts(typed):
            has_steps = any(isinstance(each, Step) for each in self._before)
            if not has_steps and (again := [*_last_plan(self._lexicon, typed)]):
                self.found += again  # With no plan to go round, "repeat" means the last one.
                return
        self._mind_replacement(order)
        inner, frame = (book.open(order.order), f"{Also.verb} ") if isinstance(order, Also) else (order, "")
        is_repeated = line.typed and self.found and self._is_new and inner in self._before[-1:]
        if is_repeated and inner.implies(self._view, self._before) == inner.text():
            return  # "Go to the abbey and explore the abbey" goes there once.
        if self._follows(line) and self._before[-1].text() == inner.implies(self._view, self._before[:-1]):
            del self.found[-1], self._before[-1]
        is_exact = not line.typed and (shouts(typed) or typed.lower() == order.text().lower())
        needed = () if is_exact else inner.needs(book, self._view, self._before)
        self._before += [*(book.parse(text, self._view) for text in needed), inner]
        self.found += [Line(frame + text, book.kind_of(frame + text), typed) for text in needed]
        self.found.append(Line(order.text(), line.order, typed) if needed else line)

    def _mind_replacement(self, order: Order) -> None:
        if isinstance(order, Cancel):
            self._before, self._is_new = [], True
        elif isinstance(order, Step) and not (self._is_new or order.comes_last or isinstance(order, Aside)):
            self._before, self._is_new = [each for each in self._before if isinstance(each, Standing)], True

    def _follows(self, line: Line) -> bool:
        """Whether the order before it came from the same words of his own."""
        last = self.found[-1] if self.found and self._before else None
        return isinstance(last, Line) and last.typed == line.typed != "" and not line.offered


def _last_plan(lexicon: Lexicon, typed: str) -> Iterator[Line]:
    for plan in lexicon.values("last_plan"):
        yield from (Line(text, lexicon.book.kind_of(text), typed) for text in plan.split("\n"))


def _parsed(line: Line, lexicon: Lexicon) -> Order | None:
    if not issubclass(line.order or Order, Step | Standing | Also | Cancel):
        return None
    try:
        return lexicon.book.parse(line.text, lexicon.view)
    except Refused:
        return None
