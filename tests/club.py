"""A host folder with its players and its clock, driven as its users drive it: by command and by mail."""

import atexit
import contextlib
import email
import email.policy
import io
import json
import os
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from unittest.mock import patch

from pbem.cli.app import run
from pbem.host.campaign import campaigns
from pbem.host.core.host import Host
from pbem.host.core.schedule import iso
from pbem.host.tick import tick
from pbem.library import bundled
from pbem.mail.outgoing import open_sent
from pbem.mail.transport import maildir
from pbem.store.campaigns import find_hosting
from tests.servers.postgres import Postgres

ANN, BOB, REFEREE = "ann@example.org", "bob@example.org", "ref@example.org"
MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


class _Headers(HeaderRegistry):
    """The standard one makes a class and parses afresh each time that a header is looked at."""

    __getitem__ = cache(HeaderRegistry.__getitem__)
    __call__ = lru_cache(4096)(HeaderRegistry.__call__)


POLICY = email.policy.default.clone(header_factory=_Headers())


@dataclass
class Result:
    status: int
    out: str
    err: str


def pbem(*arguments):
    """Runs the command line in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


class Mail:
    """One that pbem sent."""

    def __init__(self, path):
        self.path, self.raw = path, path.read_bytes()
        self.headers = email.message_from_bytes(self.raw.partition(b"\n\n")[0], policy=POLICY)
        self.to, self.kind, self.subject = (
            str(self.headers[name]) for name in ("To", "X-PBEM-Kind", "Subject")
        )

    @cached_property
    def sent(self):
        return open_sent(self.raw)

    @property
    def text(self):
        return self.sent.text

    @property
    def report(self):
        return json.loads(self.sent.attachments["report.json"])


class Club:
    def __init__(self, home: Path, database_url=None, *, migrated=False):
        """In a new folder it is a copy of an empty host, unless it is to be `migrated` afresh."""
        self.home, self.now, self._mails = home, MONDAY, {}
        self._url, self._steps = database_url, ()
        home.mkdir(parents=True, exist_ok=True)
        if not (home / "config.toml").exists():
            if not migrated:
                self._copy_original()
                return
            (home / "config.toml").write_text(bundled("config.toml").read_text())
        if database_url:
            self._edit("sqlite:///pbem.db", str(database_url))
        self.host = Host.create(home, self.now)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.host.database.close()

    def start(self, game, *options):
        """The dice of `swords` are fixed, since a fighter may die in any week."""
        seeded = partial(campaigns.Setup, demo_seed="club" if game == "swords" else None)
        with patch.object(campaigns, "Setup", seeded):
            self.ok("campaign", "new", "vale", "--game", game, "--referee", REFEREE, *options)
        self.ok("player", "add", "vale", ANN, "--character", "Brunhild")
        self.ok("player", "add", "vale", BOB, "--character", "Osric")
        return self

    def started(self, game, *options):
        return self.once(Club.start, game, *options)

    def once(self, step, *arguments):
        """As `step(self, *arguments)`, which is done once in a run and then copied.

        The copy takes the club's place, so nothing but `once` may have touched it, and no patch be in force.
        """
        self.host.database.close()
        self._steps += ((step, *arguments),)
        self._copy_original()
        return self

    def configure(self, old, new):
        """Edits config.toml."""
        self._edit(old, new)
        self.host.database.close()
        self.host = Host.open(self.home)

    def run(self, *arguments):
        return pbem("-C", self.home, "--now", iso(self.now), *arguments)

    def ok(self, *arguments):
        result = self.run(*arguments)
        assert result.status == 0, result.err + result.out
        return result.out

    def show(self, *options, campaign="vale"):
        return json.loads(self.ok("show", campaign, "--json", *options))

    def character(self, name="Brunhild"):
        return next(each for each in self.show()["characters"] if each["name"] == name)

    @property
    def deadline(self):
        with self.host.database.reading() as session:
            return find_hosting(session, "vale").deadline.replace(microsecond=0)

    def wait(self, **time):
        self.now += timedelta(**time)

    def tick(self, at=None):
        self.now = at or self.now
        return tick(self.host, self.now)

    def run_turn(self):
        done = self.tick(self.deadline)
        assert done.turns and not done.failures, done
        return done

    def mails(self, to=None, kind=None):
        """What has been sent, oldest first."""
        folder = self.host.outbox / "new"
        for name in sorted({each.name for each in os.scandir(folder)} - self._mails.keys()):
            self._mails[name] = Mail(folder / name)
        return [mail for mail in self._mails.values() if to in (None, mail.to) and kind in (None, mail.kind)]

    def last(self, to, kind=None):
        return self.mails(to, kind)[-1]

    def letter(
        self,
        sender,
        text,
        *,
        answering=None,
        keyed=True,
        subject="Re: [club] orders",
        written=None,
        **headers,
    ):
        """The bytes of a reply to `answering`, or else to the sender's last mail that has a key."""
        message = EmailMessage(POLICY)
        message["From"], message["Subject"] = sender, subject
        message["Date"], message["Message-ID"] = (
            format_datetime(written or self.now),
            make_msgid(domain="example.org"),
        )
        if keyed:
            answering = answering or next(m for m in self.mails(sender)[::-1] if "+" in m.headers["Reply-To"])
            message["To"], message["In-Reply-To"] = (
                answering.headers["Reply-To"],
                answering.headers["Message-ID"],
            )
        else:
            message["To"] = self.host.config.mail.address
        for name, value in headers.items():
            message[name.replace("_", "-")] = value
        message.set_content(text)
        return bytes(message)

    def drop(self, raw, arrived=None):
        """Puts a message in the inbox."""
        path = maildir.deliver(self.host.inbox, raw)
        os.utime(path, ((arrived or self.now).timestamp(),) * 2)

    def send(self, sender, text, **options):
        """Mails the host a minute later, ticks, and returns the sender's latest mail."""
        self.wait(minutes=1)
        self.drop(self.letter(sender, text, **options))
        assert not self.tick().failures
        return next(reversed(self.mails(sender)), None)

    def _copy_original(self):
        original = _original(self._steps, self._url and Postgres.of(self._url))
        shutil.copytree(original.home, self.home, dirs_exist_ok=True)
        if self._url:
            Postgres.of(self._url).copy(original._url, self._url)
            self._edit(original._url, self._url)
        self.host, self.now = Host(self.home), original.now

    def _edit(self, old, new):
        path = self.home / "config.toml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))


@cache
def _original(steps, postgres):
    home = Path(tempfile.mkdtemp(prefix="pbem-original-"))
    atexit.register(shutil.rmtree, home)
    with Club(home, postgres and postgres.new_database(), migrated=not steps) as club:
        for number, (step, *arguments) in enumerate(steps, 1):
            if number < len(steps):
                club.once(step, *arguments)
            else:
                step(club, *arguments)
    return club
