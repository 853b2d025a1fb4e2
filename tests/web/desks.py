"""A desk as its referee meets it: in this process, or as `pbem web` with a real browser."""

import re
import subprocess
import sys
from contextlib import contextmanager
from html import unescape

from fastapi.testclient import TestClient

from pbem.host.core.schedule import iso
from pbem.web.app import make_app
from pbem.web.desk import Desk

ORIGIN = "http://127.0.0.1:8025"
VALE = "/campaigns/vale"
TABS = (
    *("", "/preview", "/rulings", "/players", "/rolls", "/dice", "/characters"),
    *("/world", "/reports", "/verify", "/settings"),
)


class Referee(TestClient):
    """Calls the app directly, with no socket."""

    def __init__(self, club):
        self.desk = Desk(club.host, lambda: club.now)
        super().__init__(make_app(self.desk), base_url=ORIGIN)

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
