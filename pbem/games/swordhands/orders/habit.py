from pbem.engine.order import Plain, Standing
from pbem.engine.table import Table
from pbem.games.swordhands.state import Circuit


class Habit(Plain, Standing, frozen=True):
    """A standing order that is kept on the sheet."""

    def adopt(self, table: Table[Circuit], name: str) -> None:
        raise NotImplementedError
