"""`pbem campaign ...`"""

from typing import Annotated

import typer

from pbem.cli.context import AsJson, CampaignName, Settings, hosted, looking, read_settings, say, say_table

app = typer.Typer(help="Open, change, pause and end campaigns.")


@app.command()
def new(
    ctx: typer.Context,
    name: str,
    game: str = "swords",
    adventure: Annotated[str | None, typer.Option(metavar="NAME|FILE")] = None,
    deadline: Annotated[
        str, typer.Option(help='Also "mon,thu 18:00", "daily 06:00", "every 3 days 18:00".')
    ] = "fri 18:00",
    timezone: Annotated[str, typer.Option(metavar="ZONE")] = "UTC",
    days: Annotated[int | None, typer.Option(help="Game days in a turn.  [default: 7]")] = None,
    referee: Annotated[str | None, typer.Option(metavar="EMAIL")] = None,
    is_open: Annotated[bool, typer.Option("--open", help="Let anyone JOIN by mail.")] = False,
    settings: Settings = None,
) -> None:
    """Open turn 1 of a new campaign."""
    from pbem.host.campaign.campaigns import Setup, new_campaign
    from pbem.host.core.schedule import spoken

    values = read_settings(settings) | ({} if days is None else {"days": str(days)})
    values |= {"open": "true"} if is_open else {}
    with hosted(ctx, sending=True) as (host, now):
        made = new_campaign(host, name, Setup(game, adventure, values, referee, deadline, timezone), now)
    say(f"Turn 1 of {made.name} is open until {spoken(made.deadline, made.timezone)}.")
    say(f"Next: pbem player add {made.name} EMAIL")


@app.command("list")
def list_all(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the campaigns and their deadlines."""
    from pbem.host.core.schedule import iso
    from pbem.host.queries.status import delay_of, list_campaigns, shown_status

    header = ("campaign", "game", "status", "turn", "deadline", "schedule", "timezone", "note")
    with hosted(ctx) as (host, now):
        delays = [(hosting, delay_of(hosting, now)) for hosting in list_campaigns(host)]
    rows = [
        (c.name, c.game, shown_status(c), c.turn, iso(c.deadline), c.schedule, c.timezone, delay)
        for c, delay in delays
    ]
    say_table(header, rows, as_json=as_json)


@app.command("set")
def change(
    ctx: typer.Context,
    campaign: CampaignName,
    name: Annotated[str | None, typer.Argument(metavar="[SETTING]")] = None,
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]")] = None,
    why: Annotated[
        str, typer.Option(metavar="REASON", help="Shown with a change of rules.")
    ] = "the referee's choice",
) -> None:
    """Change one setting, or with no setting, list them all."""
    from pbem.host.campaign.settings import change_settings, settings_of

    if name is None:
        with looking(ctx, campaign) as sitting:
            say_table(("setting", "value", "meaning"), settings_of(sitting))
        return
    if value is None:
        name, equals, value = name.partition("=")
        if not equals:
            raise typer.BadParameter(f"give a value for {name}.")
    with hosted(ctx, sending=True) as (host, now):
        change_settings(host, campaign, {name: value}, why, now)
    say(f"{name} is now {value}.")


@app.command()
def pause(ctx: typer.Context, campaign: CampaignName) -> None:
    """Stop running turns. Orders are still taken."""
    from pbem.host.campaign import campaigns

    with hosted(ctx, sending=True) as (host, now):
        campaigns.pause(host, campaign, now)
    say(f"{campaign} is paused.")


@app.command()
def resume(ctx: typer.Context, campaign: CampaignName) -> None:
    """Go on after a pause, a restore or an import."""
    from pbem.host.campaign import campaigns
    from pbem.host.core.schedule import spoken

    with hosted(ctx, sending=True) as (host, now):
        resumed = campaigns.resume(host, campaign, now)
    say(f"Turn {resumed.turn} of {resumed.name} is open until {spoken(resumed.deadline, resumed.timezone)}.")


@app.command()
def end(ctx: typer.Context, campaign: CampaignName) -> None:
    """End a campaign for good, and mail the players its chronicle and the referee's seeds."""
    from pbem.host.campaign import ending

    with hosted(ctx, sending=True) as (host, now):
        told = ending.end(host, campaign, now)
    say("\n".join(told))
