import shutil

import pytest

from tests.club import Club


@pytest.fixture(scope="session")
def _started(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("started")) as made:
        made.start("fishing")
    return made.home


@pytest.fixture
def club(request, tmp_path, _started):
    """As the usual `club`, but for speed a copy on SQLite, unless the test is marked `on_both_databases`."""
    url = request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None
    if not url:
        shutil.copytree(_started, tmp_path / "host")
    with Club(tmp_path / "host", url) as made:
        yield made.start("fishing") if url else made


@pytest.fixture(scope="module")
def busy_club(tmp_path_factory):
    """One campaign of `swords` for a whole module, with no cap on its answers."""
    with Club(tmp_path_factory.mktemp("host")) as made:
        made.configure("max_answers = 25", "max_answers = 100000")
        yield made.start("swords")
