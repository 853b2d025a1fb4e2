"""`pbem turn ...`"""

from typing import Annotated

import typer

from pbem.cli.context import CampaignName, Why, hosted, say, say_sections, say_tick, warn

app = typer.Typer(help="Run, preview, extend and redo turns.")


@app.command()
def run(ctx: typer.Context, campaign: CampaignName, turn: int) -> None:
    """Run the open turn now. Naming it guards against running two."""
    from pbem.host.tick import run_turn

    with hosted(ctx) as (host, now):
        say_tick(run_turn(host, campaign, turn, now))


@app.command()
def preview(ctx: typer.Context, campaign: CampaignName) -> None:
    """Show one way the open turn might go, on throw-away dice."""
    from pbem.host.campaign import turns

    with hosted(ctx) as (host, now):
        sections = turns.preview(host, campaign, now)
    say("A preview on throw-away dice. Nothing is stored, and the real turn will differ.\n")
    say_sections(sections)


@app.command()
def extend(
    ctx: typer.Context,
    campaign: CampaignName,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="In the campaign's zone, unless it has an offset.")
    ] = None,
    days: Annotated[int, typer.Option(min=0, max=366)] = 0,
    hours: Annotated[int, typer.Option(min=0, max=8784)] = 0,
) -> None:
    """Move the open turn's deadline later, and tell the players."""
    from pbem.host.campaign import turns
    from pbem.host.core.schedule import Delay

    if bool(until) == bool(days or hours):
        raise typer.BadParameter("give either --until TIME, or --days or --hours.")
    with hosted(ctx, sending=True) as (host, now):
        say(f"The deadline is now {turns.extend(host, campaign, until or Delay(days, hours), now)}.")


@app.command()
def redo(
    ctx: typer.Context,
    campaign: CampaignName,
    why: Why,
    reopen: Annotated[
        bool, typer.Option("--reopen", help="Let players change their orders, on new dice.")
    ] = False,
) -> None:
    """Void the last turn, and run it again after the rulings made since, of which every player is told."""
    from pbem.host.campaign.redo import redo as redo_turn

    with hosted(ctx, sending=True) as (host, now):
        for lost in redo_turn(host, campaign, why, now, reopen=reopen):
            warn(lost)
    say(f"The turn is voided, and {'open again' if reopen else 'has run again'}. Its players are told why.")
