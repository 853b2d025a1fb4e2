"""Moving and keeping what is stored."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import CampaignName, context_of, hosted, progress_bar, say

app = typer.Typer()


@app.command()
def export(ctx: typer.Context, campaign: CampaignName, file: Path) -> None:
    """Write a campaign's log, with no address, key or unused seed."""
    from pbem.host.ops.transfer import export_campaign

    with hosted(ctx) as (host, now):
        header = export_campaign(host, campaign, file, now)
    say(f"Wrote {header.count:,} events to {file}. The head is {header.head}.")


@app.command("import")
def take_in(
    ctx: typer.Context,
    file: Path,
    name: Annotated[str | None, typer.Option(help="If its own is taken.")] = None,
) -> None:
    """Audit an export and take it in, paused."""
    from pbem.host.ops.transfer import import_campaign
    from pbem.store.statuses import CampaignStatus

    with hosted(ctx) as (host, now), progress_bar("Verifying") as progress:
        made = import_campaign(host, file, now, progress, name)
    if made.status is CampaignStatus.ENDED:
        say(f"Imported {made.name}, which has ended.")
        return
    say(f"Imported {made.name}, paused in turn {made.turn}. To play on, give each address and resume:")
    say(f"  pbem player set {made.name} CHARACTER --email ADDRESS")
    say(f"  pbem campaign set {made.name} referee ADDRESS")
    say(f"  pbem campaign resume {made.name}")


@app.command()
def publish(
    ctx: typer.Context,
    campaign: CampaignName,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="New, empty, or an earlier chronicle's.")],
    spoilers: Annotated[
        bool, typer.Option("--spoilers", help="Add each character's own story and messages, and the world.")
    ] = False,
) -> None:
    """Write a campaign's chronicle as a static site, with only what every player may know."""
    from pbem.host.campaign import publishing

    with hosted(ctx) as (host, now):
        pages = publishing.publish(host, campaign, folder, now, spoilers=spoilers)
    say(f"Wrote {pages:,} pages. Open {folder / 'index.html'}")
    if spoilers:
        say("They hold every character's own story and private messages, and the world.")


@app.command()
def backup(ctx: typer.Context, file: Path) -> None:
    """Copy the whole database to one file. Safe while serving."""
    from pbem.host.ops import backups

    with hosted(ctx) as (host, _):
        backups.backup(host, file)
    say(f"Wrote {file}. It holds addresses, keys and unused seeds, so keep it private.")


@app.command()
def restore(ctx: typer.Context, file: Path) -> None:
    """Replace the whole database with a backup, and pause every campaign."""
    from pbem.host.core.host import Host
    from pbem.host.ops import backups

    with Host(context_of(ctx).home) as host:
        paused, kept, changes = backups.restore(host, file, context_of(ctx).now())
    say(f"Restored {file}." + (f" What was there is kept as {kept}." if kept else ""))
    for change in changes:
        say(change)
    for name in paused:
        say(f"{name} is paused, and sends nothing until: pbem campaign resume {name}")
    say("Mail that came since the backup waits for you. After a tick, see: pbem mail list --status waiting")
