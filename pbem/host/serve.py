"""Running `tick` on a schedule until a signal stops it."""

import logging
import signal
import time
from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from pbem.engine.text import plural
from pbem.host.core.faults import explain
from pbem.host.core.host import Host
from pbem.host.ops.backups import keep_daily_backup
from pbem.host.outbound.alerts import run_alert_command
from pbem.host.outbound.outbox import DAY
from pbem.host.tick import tick

log = logging.getLogger("pbem")


class Server:
    def __init__(self, host: Host, clock: Callable[[], datetime]) -> None:
        self._host, self._clock = host, clock
        self._stopping = False
        self._last_alerted: datetime | None = None

    def run(self) -> None:
        """Return once SIGINT or SIGTERM has come and the step under way has finished."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        # A tick that outlasts the interval is no fault, so the scheduler need not say that it skipped one.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        scheduler = BackgroundScheduler(timezone=UTC)
        seconds = self._host.config.serve.poll_seconds
        scheduler.add_job(
            self.step,
            "interval",
            seconds=seconds,
            next_run_time=datetime.now(UTC),
            misfire_grace_time=None,
            coalesce=True,
        )
        scheduler.start()
        log.info("Serving %s, every %g s. Stop with Ctrl-C.", self._host.home, seconds)
        while not self._stopping:
            time.sleep(0.1)
        scheduler.shutdown(wait=True)
        log.info("Stopped.")

    def step(self) -> None:
        now = self._clock()
        try:
            self._host.require_database()  # A newer pbem may have migrated it meanwhile.
            done = tick(self._host, now, lambda: self._stopping)
            for name, turn in done.turns:
                log.info("Ran turn %s of %s.", turn, name)
            if done.taken or done.sent:
                log.info("Took %s and sent %s.", plural(done.taken, "mail"), done.sent)
            for failure in done.failures:
                log.error("%s", failure)
            keep_daily_backup(self._host, now)
        except Exception as error:
            self._survive(error, now)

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
