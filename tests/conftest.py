import pytest

from tests.club import Club

pytest_plugins = ["tests.servers.fixtures", "tests.warmth"]


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """None for the default SQLite file."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
def empty_club(tmp_path, database_url):
    """A host with no campaign, on each database."""
    with Club(tmp_path / "host", database_url) as made:
        yield made


@pytest.fixture
def club(empty_club):
    """Campaign `vale` of the example game: a referee, Ann as Brunhild and Bob as Osric. On each database."""
    return empty_club.started("fishing")


@pytest.fixture
def swords_club(tmp_path):
    """The same for `swords`, on SQLite."""
    with Club(tmp_path / "host") as made:
        yield made.started("swords")
