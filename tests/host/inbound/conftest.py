import pytest

from tests.club import Club


@pytest.fixture
def club(request, tmp_path):
    """As the usual `club`, but for speed on SQLite, unless the test is marked `on_both_databases`."""
    url = request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None
    with Club(tmp_path / "host", url) as made:
        yield made.started("fishing")


@pytest.fixture(scope="module")
def busy_club(tmp_path_factory):
    """One campaign of `swords` for a whole module, with no cap on its answers."""
    with Club(tmp_path_factory.mktemp("host")) as made:
        made.configure("max_answers = 25", "max_answers = 100000")
        yield made.start("swords")
