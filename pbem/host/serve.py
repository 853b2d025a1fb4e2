"""Running `tick` on a schedule until a signal stops it."""

import logging
import signal
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from pbem.engine.errors import Refused
from pbem.engine.text import plural
from pbem.host.core.faults import explain
from pbem.host.core.host import Host
from pbem.host.core.schedule import spoken
from pbem.host.ops.backups import keep_daily_backup
from pbem.host.outbound.alerts import Trouble, alert, run_alert_command
from pbem.host.outbound.outbox import DAY
from pbem.host.tick import tick
from pbem.mail.transport.imap import Line

log = logging.getLogger("pbem")
_SET_BACK = timedelta(minutes=10)


class Server:
    def __init__(self, host: Host, clock: Callable[[], datetime]) -> None:
        self._host, self._clock = host, clock
        self._stopping = False
        self._last_alerted: datetime | None = None
        self._last_step: datetime | None = None
        self._failures: list[str] = []
        self._line = Line()

    def run(self) -> None:
        """Return once SIGINT or SIGTERM has come and the step under way has finished."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        log.info("Serving %s, every %g s. Stop with Ctrl-C.", self._host.home, self._seconds)
        due = time.monotonic()
        while not self._stopping:
            if self._reload() or time.monotonic() >= due:  # Unlike the time of day, this is never set back.
                due = time.monotonic() + self._seconds
                self.step()
            time.sleep(min(self._seconds, 0.1))
        self._line.close()
        log.info("Stopped.")

    @property
    def _seconds(self) -> float:
        return self._host.config.serve.poll_seconds

    def step(self) -> None:
        now = self._clock()
        try:
            self._host.require_database()  # A newer pbem may have migrated it meanwhile.
            self._watch_clock(now)
            done = tick(self._host, now, lambda: self._stopping, self._line)
            for name, turn in done.turns:
                log.info("Ran turn %s of %s.", turn, name)
            if done.taken or done.sent:
                log.info("Took %s and sent %s.", plural(done.taken, "mail"), done.sent)
            for problem in done.failures + done.warnings:
                if problem not in self._failures:
                    log.error("%s", problem)
            if self._failures and not done.failures:
                log.info("That trouble is over.")
            self._failures = done.failures
            keep_daily_backup(self._host, now)
        except Exception as error:
            self._survive(error, now)

    def _reload(self) -> bool:
        try:
            if not self._host.reload():
                return False
        except (Refused, OSError) as error:
            log.error("%s\nThe earlier settings stay in use.", explain(error))
            return False
        self._line.close()
        self._line = Line()  # It may be another mailbox, or a password that is now right.
        log.info("Took up the changes to config.toml.")
        return True

    def _watch_clock(self, now: datetime) -> None:
        last, self._last_step = self._last_step, now
        if last and last - now >= _SET_BACK:
            text = (
                f"It went from {spoken(last, 'UTC')} to {spoken(now, 'UTC')}. pbem goes on, and runs no "
                "turn twice. If a deadline is too far off, set that campaign's deadline anew "
                "(`pbem campaign set CAMPAIGN deadline WHEN`)."
            )
            alert(self._host, now, Trouble("clock", "the clock was set back", text))

    def _stop(self, *_: object) -> None:
        # A plain flag: a handler that took a lock could wait for the very code that it interrupted.
        self._stopping = True

    def _survive(self, error: Exception, now: datetime) -> None:
        """With the database out of order no mail can be queued, so only the command can raise the alarm."""
        text = explain(error)
        log.error("%s", text or "A tick failed.", exc_info=None if text else error)
        if not self._last_alerted or abs(now - self._last_alerted) >= DAY:
            self._last_alerted = now
            run_alert_command(self._host, "pbem cannot work", text or repr(error))
