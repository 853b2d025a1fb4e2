"""The `pbem` command, and how its failures are shown."""

import io
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import (
    audit,
    campaign,
    content,
    hosting,
    mail,
    mailbox,
    player,
    refereeing,
    rolls,
    storage,
    turn,
)
from pbem.cli.context import Context, say, warn
from pbem.engine.errors import Refused

# Plain help, since loading rich would double the time that `--help` takes.
app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
for commands in (hosting, mailbox, refereeing, rolls, audit, storage, content):
    app.add_typer(commands.app)
for name, group in {
    "campaign": campaign.app,
    "player": player.app,
    "turn": turn.app,
    "mail": mail.app,
    "adventure": content.adventure,
}.items():
    app.add_typer(group, name=name, no_args_is_help=True)


def _version(wanted: bool) -> None:
    if wanted:
        say(f"pbem {__version__}")
        raise typer.Exit


@app.callback()
def options(
    ctx: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option("-C", metavar="DIR", envvar="PBEM_HOME", help="The host folder, if not this one."),
    ] = None,
    now: Annotated[
        str | None, typer.Option(metavar="TIME", help="An ISO 8601 time, in place of the clock.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", callback=_version, is_eager=True)] = False,
) -> None:
    """Host campaigns that are played by email. To see one, run `pbem demo`."""
    moment = None
    if now is not None:
        from pbem.host.core.schedule import read_moment

        try:
            moment = read_moment(now)
        except Refused as refusal:
            raise typer.BadParameter(str(refusal), param_hint="--now") from None
    ctx.obj = Context(home, moment)


@cache
def _command() -> Callable[..., object]:
    return typer.main.get_command(app)


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _command()(arguments, prog_name="pbem")
    except SystemExit as stop:
        return int(stop.code or 0)
    except Refused as refusal:
        warn(str(refusal))
    except Exception as error:
        if os.environ.get("PBEM_TRACEBACK"):
            raise
        from pbem.host.core.faults import explain

        warn(explain(error) or f"pbem or its game has a fault: {error!r}. Set PBEM_TRACEBACK=1 to see where.")
    return 1
