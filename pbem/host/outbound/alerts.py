"""Telling the referee that something needs him."""

import logging
import subprocess
from datetime import datetime

from pbem.host.core.host import Host
from pbem.host.outbound.outbox import DAY, queue_plain
from pbem.store.facts import recall_time, remember
from pbem.store.people import referee_addresses

log = logging.getLogger("pbem")
_COMMAND_SECONDS = 60


def alert(
    host: Host,
    now: datetime,
    topic: str,
    subject: str,
    text: str,
    campaign_id: int | None = None,
    about_id: int | None = None,
) -> None:
    """Mail one campaign's referee, or every referee, at most once a day for each `topic`.

    Call it outside any transaction.
    """
    with host.database.lock("alert"), host.database.writing() as session:
        last = recall_time(session, f"alert {topic}")
        if last and last <= now < last + DAY:
            return
        remember(session, f"alert {topic}", now)
        addresses = referee_addresses(session, campaign_id)
        if host.config.referee and not (campaign_id and addresses):
            addresses.add(host.config.referee)
        for address in sorted(addresses):
            rendered = host.templates.render("notices/alert", None, about=subject, text=text)
            queue_plain(host, session, now, address, rendered).about_id = about_id
    run_alert_command(host, subject, text)


def run_alert_command(host: Host, subject: str, text: str) -> None:
    command = host.config.alert_command
    if not command:
        return
    try:
        # The text goes in on standard input, so that nothing in it can reach the shell.
        message = f"{subject}\n{text}\n".encode()
        subprocess.run(
            command, shell=True, input=message, cwd=host.home, timeout=_COMMAND_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        log.error("alert_command failed: %s", error)
