"""Setting a host up and keeping it running."""

import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import Settings, context_of, hosted, progress_bar, read_settings, say, say_tick, warn
from pbem.engine.errors import Refused

app = typer.Typer()
_TRY_AGAIN_LATER = 75
_DESK_PORT = 8025
Port = Annotated[int, typer.Option(min=0, max=65535, help="The desk's port; 0 for any.")]
Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", show_default=False)]


@app.command()
def demo(
    ctx: typer.Context,
    folder: Folder = None,
    players: Annotated[int, typer.Option(min=1, max=10_000)] = 3,
    turns: Annotated[int, typer.Option(min=1, max=10_000)] = 6,
    seed: Annotated[str | None, typer.Option(help="Makes the dice the same each time.")] = None,
    game: str = "swords",
    adventure: Annotated[str | None, typer.Option(metavar="NAME|FILE")] = None,
    settings: Settings = None,
) -> None:
    """Let scripted players play a campaign by mail, in a new folder."""
    from itertools import count

    from pbem.host.campaign.campaigns import Setup
    from pbem.host.demo import DemoPlan, demo_start, run_demo

    context = context_of(ctx)
    unused = (path for n in count(1) if not (path := Path("pbem-demo" + (f"-{n}" if n > 1 else ""))).exists())
    home = folder or context.named_home or next(unused)
    plan = DemoPlan(players, turns, Setup(game, adventure, read_settings(settings), demo_seed=seed))
    with progress_bar("Playing turn", in_logs=True) as progress:
        page, mail = run_demo(home, plan, context.fixed_now or demo_start(plan, context.now()), progress)
    say(f"Played {turns} turns. Open this report in a browser:\n  {page}\nIt was mailed as:\n  {mail}")
    # After `make demo`, the command is in a virtual environment and not on the path.
    command = f"{'pbem' if shutil.which('pbem') else sys.argv[0]} -C {shlex.quote(str(home))}"
    say(f"Then try:\n  {command} show demo\n  {command} verify demo\n  {command} web")


@app.command()
def init(ctx: typer.Context, folder: Folder = None) -> None:
    """Make a host folder. It works unedited, with mail in local folders."""
    from pbem.host.core.host import Host

    home = folder or context_of(ctx).home
    with Host.create(home, context_of(ctx).now()) as host:
        say(f"The host folder {host.home} is ready. For real mail, run `pbem mailbox ADDRESS` in it.")
        say(f"Next: pbem -C {home} campaign new NAME")


@app.command()
def doctor(
    ctx: typer.Context,
    send: Annotated[
        bool, typer.Option("--send", help="Mail the reply address, and see the mail arrive.")
    ] = False,
    wait: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="How long to wait for it.")
    ] = 60,
) -> None:
    """Check the settings, the database, the templates, both mail logins and the mail queue."""
    from pbem.host.ops.doctor import examine

    healthy = True
    for word, part, finding in examine(context_of(ctx).home, context_of(ctx).now(), wait if send else None):
        (warn if word == "FAILED" else say)(f"{word:6} {part}: {finding}")
        healthy &= word != "FAILED"
    raise typer.Exit(0 if healthy else 1)


@app.command()
def deliver(
    ctx: typer.Context, file: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None
) -> None:
    """Take one raw message, as from a mail server's pipe."""
    from pbem.host.core.faults import explain
    from pbem.host.inbound import fetching
    from pbem.host.tick import answer_stored_mail
    from pbem.mail.limits import MAX_BYTES, MAX_HEADER_BYTES

    stored = False
    try:
        with file.open("rb") if file and str(file) != "-" else nullcontext(sys.stdin.buffer) as source:
            raw = source.read(MAX_BYTES + 1)
            size = len(raw) + sum(map(len, iter(lambda: source.read(2**20), b"")))
        with hosted(ctx) as (host, now):
            read = fetching.deliver(host, raw if size <= MAX_BYTES else raw[:MAX_HEADER_BYTES], now, size)
            stored = True
            done = answer_stored_mail(host, now, read)
            for problem in done.failures + done.warnings:
                warn(problem)
    except Exception as error:  # Any other status would make the mail server bounce the message.
        fate = "is stored, and the next tick takes it" if stored else "was not stored"
        warn(f"The message {fate}. {explain(error) or repr(error)}")
    raise typer.Exit(0 if stored else _TRY_AGAIN_LATER)


@app.command()
def tick(ctx: typer.Context) -> None:
    """Do everything that is due, once. For cron."""
    from pbem.host.tick import tick as tick_once

    with hosted(ctx) as (host, now):
        done = tick_once(host, now)
    say_tick(done)
    raise typer.Exit(1 if done.failures else 0)


@app.command()
def serve(
    ctx: typer.Context,
    with_desk: Annotated[bool, typer.Option("--web", help="Open the referee's desk as well.")] = False,
    port: Port = _DESK_PORT,
) -> None:
    """Run tick on a schedule until stopped."""
    import logging

    from pbem.host.serve import Server

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("pbem").setLevel(logging.INFO)
    fixed_now = context_of(ctx).fixed_now  # The clock starts from that time and runs on.
    ahead = fixed_now - datetime.now(UTC) if fixed_now else timedelta()

    def clock() -> datetime:
        return datetime.now(UTC) + ahead

    with _desk(ctx, clock, port) if with_desk else nullcontext(), hosted(ctx) as (host, _):
        Server(host, clock).run()


@app.command()
def web(ctx: typer.Context, port: Port = _DESK_PORT) -> None:
    """Open the referee's desk, on this machine alone. Deadlines need `serve --web`."""
    import signal
    import time

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _desk(ctx, context_of(ctx).now, port):
        while True:
            time.sleep(3600)


@contextmanager
def _desk(ctx: typer.Context, clock: Callable[[], datetime], port: int) -> Iterator[None]:
    """An empty folder is made a host first, since the desk can do all the rest."""
    from pbem.host.core.host import Host

    try:
        from pbem.web.server import open_desk
    except ImportError as error:
        raise Refused(f"The desk needs {error.name}. Install pbem with its `web` extra.") from None
    home = context_of(ctx).home
    if home.is_dir() and not any(home.glob("[!.]*")):
        with Host.create(home, clock()) as host:
            warn(f"{host.home} was empty, and is now a host folder.")
    with hosted(ctx) as (host, _), open_desk(host, clock, port):
        yield
