"""`pbem player ...`"""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import AsJson, CampaignName, hosted, looking, say, say_json, say_table, warn

app = typer.Typer(help="Add, change and remove players.")
Who = Annotated[str, typer.Argument(metavar="EMAIL|CHARACTER", show_default=False)]


@app.command()
def add(
    ctx: typer.Context,
    campaign: CampaignName,
    email: Annotated[str | None, typer.Argument(metavar="[EMAIL]")] = None,
    character: Annotated[str, typer.Option(metavar="NAME", help="Roll this character now.")] = "",
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="A list of addresses, or a CSV of email and character."),
    ] = None,
    watcher: Annotated[bool, typer.Option("--watcher", help="He gets only the gazette.")] = False,
    co_referee: Annotated[
        bool, typer.Option("--co-referee", help="He can do all that you can by mail.")
    ] = False,
) -> None:
    """Invite a player, or roll his character and mail him the sheet. Or add a watcher or a co-referee."""
    from pbem.host.campaign.guests import add_guests
    from pbem.host.campaign.players import Recruit, Roster, add_players
    from pbem.host.campaign.roster import read_roster
    from pbem.store.statuses import Role

    if bool(email) == bool(file) or (file and character):
        raise typer.BadParameter("give either EMAIL, perhaps with --character, or --from FILE.")
    if watcher + co_referee + bool(character) > 1:
        raise typer.BadParameter("give only one of --character, --watcher and --co-referee.")
    roster = read_roster(file) if file else Roster([Recruit(email or "", character)])
    for note in roster.notes:
        warn(note)
    with hosted(ctx, sending=True) as (host, now):
        if watcher or co_referee:
            addresses, role = (
                [each.address for each in roster.recruits],
                Role.WATCHER if watcher else Role.CO_REFEREE,
            )
            say("\n".join(add_guests(host, campaign, addresses, role, now)))
        else:
            say("\n".join(add_players(host, campaign, roster.recruits, now)))


@app.command("list")
def list_all(ctx: typer.Context, campaign: CampaignName, as_json: AsJson = False) -> None:
    """List the players, and who has orders."""
    from dataclasses import asdict

    from pbem.host.queries.status import list_players

    with looking(ctx, campaign) as sitting:
        players = list_players(sitting)
        guests = [f"{each.address} is a {each.role} ({each.player})." for each in sitting.guests()]
    if as_json:
        say_json([asdict(player) for player in players])
        return
    said = {True: "yes", False: "no"}
    rows = [(p.player, p.address, p.character, p.status, said[p.has_orders], said[p.ready]) for p in players]
    say_table(("id", "address", "character", "status", "orders", "ready"), rows)
    for player in players:
        if player.other_addresses:
            say(f"{player.player} may also write from {', '.join(player.other_addresses)}.")
    for guest in guests:
        say(guest)


@app.command("set")
def change(
    ctx: typer.Context,
    campaign: CampaignName,
    who: Who,
    email: Annotated[str | None, typer.Option(help="His only address from now on.")] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE")] = None,
    away_until: Annotated[str | None, typer.Option(metavar="TIME|none")] = None,
    new_key: Annotated[bool, typer.Option("--new-key", help="Replace his reply key.")] = False,
) -> None:
    """Change a player's address, time zone, absence or key."""
    from pbem.host.campaign.players import Particulars, set_player

    if not any(particulars := Particulars(email, timezone, away_until, new_key)):
        raise typer.BadParameter("give --email, --timezone, --away-until or --new-key.")
    with hosted(ctx, sending=True) as (host, now):
        changed = set_player(host, campaign, who, particulars, now)
    say(f"Changed {changed}.")


@app.command()
def replace(
    ctx: typer.Context,
    campaign: CampaignName,
    who: Who,
    email: Annotated[str, typer.Argument(metavar="NEW_EMAIL")],
) -> None:
    """Give a player's character to someone else, and tell them both."""
    from pbem.host.campaign.replacing import replace_player

    with hosted(ctx, sending=True) as (host, now):
        say(replace_player(host, campaign, who, email, now))


@app.command()
def remove(ctx: typer.Context, campaign: CampaignName, who: Who) -> None:
    """Retire a player's character, and erase his address and mail."""
    from pbem.host.campaign.players import remove_player

    with hosted(ctx, sending=True) as (host, now):
        removed = remove_player(host, campaign, who, now)
    say(f"Removed {removed}.")
    say("His addresses, key and mail in this campaign are erased from the database.")
    say("What remains: the log, with his orders, rolls and words but no address;")
    say("any mail to or from a referee that names him;")
    say("earlier backups; and the copies in your mailbox or Maildirs, which pbem never deletes.")
