import pytest

from pbem.engine.reading.grammar import order_book
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal


@pytest.fixture
def lake():
    """The example game, with Brunhild as `p1`."""
    lake = Rehearsal(find_game("fishing"))
    lake.join("Brunhild")
    return lake


@pytest.fixture(scope="session")
def book():
    return order_book(find_game("fishing"))
