"""A desk as its referee meets it: called directly, served to a browser, or as `pbem web`."""

import io
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager, redirect_stdout
from html import unescape

from fastapi.testclient import TestClient

from pbem.host.core.host import Host
from pbem.host.core.schedule import iso
from pbem.web.app import make_app
from pbem.web.desk import Desk
from pbem.web.server import open_desk

ORIGIN = "http://127.0.0.1:8025"
VALE = "/campaigns/vale"
TABS = (
    *("", "/preview", "/rulings", "/players", "/rolls", "/dice", "/characters"),
    *("/world", "/reports", "/verify", "/settings"),
)


class Referee(TestClient):
    """Calls the app directly, with no socket."""

    _router = None
    """The first app's serves for all. Routes are slow to prepare, and take their desk from the request."""

    def __init__(self, club):
        self.desk = Desk(club.host, lambda: club.now)
        app = make_app(self.desk)
        app.router = Referee._router = Referee._router or app.router
        super().__init__(app, base_url=ORIGIN)

    def sign_in(self):
        assert self.get("/", params={"token": self.desk.secrets.token}).status_code == 200
        return self

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.desk.secrets.csrf, **fields}, files=files)

    def read(self, path, **query):
        response = self.get(path, params=query)
        assert response.status_code == 200, words(response)
        return words(response)


def words(response):
    """A page without its markup."""
    return " ".join(
        unescape(re.sub(r"(?s)<style>.*?</style>|<script.*?</script>|<[^>]+>", " ", response.text)).split()
    )


@contextmanager
def served_desk(club):
    """The address of the server that `pbem web` runs, in a thread of this process. Its clock stands still."""
    now = club.now
    with Host.open(club.home) as host, ExitStack() as stack:
        with redirect_stdout(io.StringIO()) as printed:
            stack.enter_context(open_desk(host, lambda: now, 0))
        yield printed.getvalue().strip()


@contextmanager
def running_desk(club, *verb):
    """The process, and the address that it printed."""
    command = [sys.executable, "-m", "pbem", "-C", club.home, "--now", iso(club.now), *(verb or ["web"])]
    command += ["--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield process, address
        finally:
            process.kill()
