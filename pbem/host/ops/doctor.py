"""Checking a host from end to end. Nothing is sent unless that is asked for."""

import os
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.engine.text import plural
from pbem.host.core.faults import RESTORE, explain
from pbem.host.core.host import Host
from pbem.host.ops.probe import probe
from pbem.host.outbound.troubles import troubles_to_show
from pbem.host.queries.mail_log import stuck_mail
from pbem.host.queries.status import list_campaigns
from pbem.mail.transport import imap, smtp
from pbem.store.statuses import CampaignStatus


class _Remark(Exception):
    """Worth a look, though the game goes on."""


def examine(home: Path, now: datetime, wait: float | None = None) -> Iterator[tuple[str, str, str]]:
    """For each part: "ok", "note" or "FAILED", its name, and what was found.

    With `wait`, the host mails itself, and waits so many seconds for that to arrive.
    """
    with Host(home) as host:
        yield "ok", "settings", str(host.home / "config.toml")
        checks: dict[str, Callable[[Host], str]] = {
            "database": _database,
            "templates": _templates,
            "mail in": _mail_in,
            "mail out": _mail_out,
            "mail queue": partial(_queue, now),
        }
        if wait is not None:
            checks["round trip"] = partial(_round_trip, now, wait)
        for name, check in checks.items():
            try:
                yield "ok", name, check(host)
            except _Remark as remark:
                yield "note", name, str(remark)
            except Exception as error:
                yield "FAILED", name, explain(error) or repr(error)


def _database(unopened: Host) -> str:
    with Host.open(unopened.home) as host:
        if host.database.path and (found := host.database.pragma("integrity_check(1)")) != [("ok",)]:
            raise Refused(f"It is damaged ({found[0][0]}). {RESTORE}")
        campaigns = list_campaigns(host)
        for hosting in campaigns:
            find_game(hosting.game)
            if hosting.failure and hosting.status is CampaignStatus.RUNNING:
                raise Refused(f"Turn {hosting.turn} of {hosting.name} fails: {hosting.failure}")
        with host.database.writing() as session:
            session.connection()  # It must be open to writers too.
        return f"{host.database}, {plural(len(campaigns), 'campaign')}"


def _queue(now: datetime, unopened: Host) -> str:
    with Host.open(unopened.home) as host:
        # Whether the servers answer has just been tried, which is better than what the last tick found.
        found, stuck = troubles_to_show(host, now, known=()), stuck_mail(host)
    counts = ", ".join(f"{count:,} {status}" for status, count in stuck.items())
    to_do = (
        f"The mail list (`pbem mail list`) has {plural(sum(stuck.values()), 'mail')} to look at: {counts}."
        if stuck
        else ""
    )
    finding = " ".join([*map(str, found), to_do]).strip()
    if finding:
        raise (Refused if any(trouble.grave for trouble in found) else _Remark)(finding)
    return "nothing is stuck or held"


def _round_trip(now: datetime, wait: float, unopened: Host) -> str:
    with Host.open(unopened.home) as host:
        return probe(host, now, wait)


def _templates(host: Host) -> str:
    host.templates.render("notices/alert", None, about="a check", text="")
    if faults := host.templates.check() + host.templates.take_faults():
        raise Refused(" ".join(dict.fromkeys(faults)))
    own = len([path for path in (host.home / "templates").rglob("*") if path.is_file()])
    return f"the bundled ones, with {plural(own, 'override')}"


def _mail_in(host: Host) -> str:
    if settings := host.config.mail.imap:
        imap.check(settings, host.home)
        address, user = host.config.mail.address, settings.user.lower()
        other = f" as {user}, not {address}; a test mail (`pbem doctor --send`) shows if that arrives"
        return f"logged in to IMAP at {settings.server}{other if '@' in user and user != address else ''}"
    return _maildir(host.inbox, "inbox", os.R_OK)


def _mail_out(host: Host) -> str:
    if settings := host.config.mail.smtp:
        smtp.check(settings, host.home, host.config.mail.address)
        return f"connected to SMTP at {settings.server}"
    return _maildir(host.outbox, "outbox", os.W_OK) + " (nothing leaves this machine until a mailbox is set)"


def _maildir(path: Path, key: str, access: int) -> str:
    if not all(os.access(path / folder, access) for folder in ("new", "cur")):
        raise Refused(
            f"{path} is not a usable Maildir. Check mail.{key} in config.toml, "
            "or make it again (`pbem init`)."
        )
    return f"Maildir {path}"
