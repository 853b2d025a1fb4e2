"""How much one player may send in a turn. It bounds the log, and the mail that he can cause to others."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.order import Bookkeeping, Instant, Order, Query
from pbem.engine.orders.say import Say
from pbem.host.inbound.commands import Address, NewKey, Quit, Tell
from pbem.host.inbound.reply import Command
from pbem.store.tables import Person


class Allowance(NamedTuple):
    name: str
    kinds: tuple[type[Order], ...]
    orders: int
    characters: int


# The first that fits an order counts. The names are stored.
ALLOWANCES = (
    Allowance("SAY orders", (Say,), 20, 8_000),
    Allowance("TELL orders", (Tell,), 50, 20_000),
    Allowance("NEWKEY, ADDRESS and QUIT orders", (NewKey, Address, Quit), 10, 3_000),
    Allowance("rolls and changes to his sheet", (Bookkeeping,), 300, 60_000),
    Allowance("other orders that are carried out at once", (Instant,), 40, 40_000),
    Allowance("plan and standing orders", (Order,), 3_000, 200_000),
)
_FREE = Command, Query
"""Unless they are listed above, since they log nothing and reach nobody else."""


@contextmanager
def spending(person: Person, kind: type[Order], line: str) -> Iterator[None]:
    """Refuse an order that is past its allowance, and count one that the block does not refuse."""
    allowance = next(each for each in ALLOWANCES if issubclass(kind, each.kinds))
    if allowance is ALLOWANCES[-1] and issubclass(kind, _FREE):
        yield
        return
    orders, characters = person.spent.get(allowance.name, (0, 0))
    if orders >= allowance.orders or characters + len(line) > allowance.characters:
        raise Refused(
            f"A turn allows each player {allowance.orders:,} {allowance.name}, of {allowance.characters:,} "
            f"characters in all. You have sent {orders:,}, of {characters:,}. "
            "Send the rest in the next turn."
        )
    yield
    person.spent = person.spent | {allowance.name: [orders + 1, characters + len(line)]}
