"""Faults at the host's edges: each commit, each fetch and each send. All between them is the real code."""

import traceback
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from sqlmodel import Session

from pbem.host.outbound import alerts
from pbem.mail.errors import MailboxError, Refusal, Undelivered
from pbem.mail.transport import maildir
from tests.survival.provider import Provider


class Death(BaseException):
    """The process is gone."""


class Mishaps:
    def __init__(self, random, progress=None, only=None):
        """Given `progress`, which says how far the work has got, the process dies once at every point."""
        self.counts, self.sent = Counter(), []
        self.calm = self.dead = False
        self._random, self._progress, self._only = random, progress, only
        self._passed, self.deferred = set(), set()
        self.provider, self.alerts = Provider(self, random), []

    def strikes(self, kind, chance):
        chance = chance if self._only is None else self._only.get(kind, 0)
        struck = not self.calm and self._random.random() < chance
        self.counts[kind] += struck
        return struck

    @contextmanager
    def installed(self):
        commit, waiting = Session.commit, maildir.waiting

        def risky_commit(session):
            self._may_die("before a commit")
            commit(session)
            self._may_die("after a commit")

        def risky_fetch(*arguments):
            if self.strikes("fetch fails", 0.08):
                raise MailboxError("The mailbox is down.")
            for message in waiting(*arguments):
                if self.strikes("fetch breaks off", 0.15):
                    raise MailboxError("The mailbox hung up.")
                yield message

        with (
            patch.object(Session, "commit", risky_commit),
            patch.object(maildir, "waiting", risky_fetch),
            patch.object(maildir, "deliver", self._risky_send),
            patch.object(alerts, "run_alert_command", lambda _, subject, text: self.alerts.append(subject)),
        ):
            yield

    def _risky_send(self, _folder, raw, _name):
        self._may_die("before a send")
        if self.strikes("send fails", 0.04):
            raise MailboxError("The server is down.")
        if not self.provider.takes(raw):
            return
        # Once at most, since pbem rightly gives up on a mail that is refused for five days.
        if raw not in self.deferred and self.strikes("send deferred", 0.08):
            self.deferred.add(raw)
            raise Undelivered("451 Try later", Refusal.FOR_NOW)
        self.sent.append(raw)
        if self.strikes("send unacknowledged", 0.04):
            raise MailboxError("The server hung up.")
        self._may_die("after a send")

    def _may_die(self, moment):
        kind = f"death {moment}"
        if self.dead or (self._is_new(kind) if self._progress else self.strikes(kind, 0.04)):
            self.dead = True  # Whatever runs while the stack unwinds must commit and send nothing.
            raise Death

    def _is_new(self, kind):
        place = tuple((frame.f_code, line) for frame, line in traceback.walk_stack(None) if _is_pbem(frame))
        point = kind, place, self._progress()
        new = point not in self._passed
        self._passed.add(point)
        self.counts[kind] += new
        return new


def _is_pbem(frame):
    return frame.f_globals.get("__name__", "").startswith("pbem.")
