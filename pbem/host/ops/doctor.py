"""Checking a host from end to end, without sending anything."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.engine.text import plural
from pbem.host.core.faults import explain
from pbem.host.core.host import Host
from pbem.host.queries.status import list_campaigns
from pbem.mail.transport import imap, smtp
from pbem.store.mail import count_stuck
from pbem.store.statuses import CampaignStatus, OutboxStatus


def examine(home: Path) -> Iterator[tuple[bool, str, str]]:
    """For each part: whether it is sound, its name, and what was found."""
    with Host(home) as host:
        yield True, "settings", str(host.home / "config.toml")
        checks: dict[str, Callable[[Host], str]] = {
            "database": _database,
            "templates": _templates,
            "mail in": _mail_in,
            "mail out": _mail_out,
        }
        for name, check in checks.items():
            try:
                yield True, name, check(host)
            except Exception as error:
                yield False, name, explain(error) or repr(error)


def _database(unopened: Host) -> str:
    with Host.open(unopened.home) as host:
        if host.database.path and (found := host.database.pragma("quick_check")) != [("ok",)]:
            raise Refused(f"It is damaged ({found[0][0]}). Use `pbem restore FILE` with one from backups/.")
        campaigns = list_campaigns(host)
        for hosting in campaigns:
            find_game(hosting.game)
            if hosting.failure and hosting.status is CampaignStatus.RUNNING:
                raise Refused(f"Turn {hosting.turn} of {hosting.name} fails: {hosting.failure}")
        with host.database.writing() as session:
            stuck = sum(n for status, n in count_stuck(session).items() if status != OutboxStatus.QUEUED)
        to_do = f"; `pbem mail list` has {plural(stuck, 'mail')} to look at" if stuck else ""
        return f"{host.database}, {plural(len(campaigns), 'campaign')}{to_do}"


def _templates(host: Host) -> str:
    host.templates.render("notices/alert", None, about="a check", text="")
    if faults := host.templates.check() + host.templates.take_faults():
        raise Refused(" ".join(dict.fromkeys(faults)))
    own = len([path for path in (host.home / "templates").rglob("*") if path.is_file()])
    return f"the bundled ones, with {plural(own, 'override')}"


def _mail_in(host: Host) -> str:
    if settings := host.config.mail.imap:
        imap.check(settings, host.home)
        return f"logged in to IMAP at {settings.server}"
    return _maildir(host.inbox, "inbox", os.R_OK)


def _mail_out(host: Host) -> str:
    if settings := host.config.mail.smtp:
        smtp.check(settings, host.home)
        return f"connected to SMTP at {settings.server}"
    return (
        _maildir(host.outbox, "outbox", os.W_OK) + " (nothing leaves this machine until [mail.smtp] is set)"
    )


def _maildir(path: Path, key: str, access: int) -> str:
    if not all(os.access(path / folder, access) for folder in ("new", "cur")):
        raise Refused(
            f"{path} is not a usable Maildir. Check mail.{key} in config.toml, or run `pbem init` again."
        )
    return f"Maildir {path}"
