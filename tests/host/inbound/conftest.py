import pytest

from tests.club import Club


@pytest.fixture(scope="module")
def busy_club(tmp_path_factory):
    """One campaign of `swords` for a whole module, with no cap on its answers."""
    with Club(tmp_path_factory.mktemp("host")) as made:
        made.configure("max_answers = 25", "max_answers = 100000")
        yield made.start("swords")
