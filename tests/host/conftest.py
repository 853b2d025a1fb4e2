import pytest


@pytest.fixture
def database_url(request):
    """SQLite, unless the test is marked `on_both_databases`. Mark one that brings a new query."""
    return request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None
