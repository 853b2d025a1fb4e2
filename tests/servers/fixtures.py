"""A pytest plugin with the throw-away servers. Each worker of a parallel run starts its own."""

import os
from contextlib import ExitStack, contextmanager

import pytest

from tests.servers.browser import running_chromium
from tests.servers.mail import running_mail_servers
from tests.servers.postgres import running_postgres
from tests.servers.processes import Unavailable
from tests.servers.scripted import running_scripted_smtp


@contextmanager
def required_in_ci(server):
    with ExitStack() as stack:
        try:
            running = stack.enter_context(server)
        except Unavailable as missing:
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            give_up(str(missing))
        yield running


@pytest.fixture(scope="session")
def _mail_servers():
    with required_in_ci(running_mail_servers()) as servers:
        yield servers


@pytest.fixture
def mail_servers(_mail_servers, monkeypatch):
    # No public authority vouches for these servers, and each connection would read the list of them all.
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    _mail_servers.reset()
    return _mail_servers


@pytest.fixture
def scripted_smtp():
    with running_scripted_smtp() as smtp:
        yield smtp


@pytest.fixture(scope="session")
def _postgres():
    with required_in_ci(running_postgres()) as postgres:
        yield postgres


@pytest.fixture
def postgres_url(_postgres):
    with _postgres.database() as url:
        yield url


@pytest.fixture(scope="session")
def chromium():
    with required_in_ci(running_chromium()) as browser:
        yield browser
