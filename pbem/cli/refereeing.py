"""The referee's everyday commands."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import AsJson, CampaignName, Why, hosted, looking, plain, say, say_json, say_sections

app = typer.Typer()
_MAX_ORDERS_BYTES = 2_000_000


@app.command()
def show(
    ctx: typer.Context,
    campaign: CampaignName,
    turn: Annotated[int | None, typer.Option(help="As that turn ended.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the state now, or as a turn ended."""
    from pbem.host.queries import status

    with looking(ctx, campaign) as sitting:
        state = status.show(sitting, turn)
    if as_json:
        say_json(state)
        return
    say("{campaign} ({game}, {status}): turn {turn}, from day {day}, deadline {deadline}".format(**state))
    for character in state["characters"]:
        fate = "" if character["alive"] else ", dead or retired"
        say(f"\n{character['name']} ({character['player'] or 'no address'}){fate}")
        for key, value in character.items() if character["alive"] else ():
            if key not in ("name", "player", "alive") and value not in ("", [], {}, None):
                say(f"  {key}: {plain(value)}")
    for question in state["questions"]:
        say("\nQuestion {id}, from {character}: {text}".format(**question))


@app.command()
def check(ctx: typer.Context, campaign: CampaignName, email: str, file: Path) -> None:
    """Print the receipt that these orders would get. Nothing is stored."""
    import sys

    from pbem.engine.text import decode_file
    from pbem.host.inbound.submit import check_orders
    from pbem.library import read_text_file

    piped = str(file) == "-"
    text = (
        decode_file(sys.stdin.buffer.read(_MAX_ORDERS_BYTES))
        if piped
        else read_text_file(file, _MAX_ORDERS_BYTES)
    )
    with hosted(ctx) as (host, now):
        receipt, all_good = check_orders(host, campaign, email, text, now)
    say(receipt)
    raise typer.Exit(0 if all_good else 1)


@app.command()
def rule(ctx: typer.Context, campaign: CampaignName, text: str, why: Why = "") -> None:
    """Make a ruling, in force at once. Words need no reason. `pbem orders --rulings` lists them."""
    from pbem.engine.acts import WORDS
    from pbem.host.campaign import rulings

    if not (why or text.lstrip().upper().startswith((*WORDS, "ROLL", "UNDO"))):
        raise typer.BadParameter("give the reason with --why. Those affected are shown it.")
    with hosted(ctx, sending=True) as (host, now):
        say("\n".join(rulings.rule(host, campaign, text, why, now)))


@app.command()
def announce(ctx: typer.Context, campaign: CampaignName, text: str) -> None:
    """Mail every player now."""
    from pbem.engine.text import plural
    from pbem.host.campaign import campaigns

    with hosted(ctx, sending=True) as (host, now):
        say(f"Announced to {plural(campaigns.announce(host, campaign, text, now), 'player')}.")


@app.command()
def orders(
    game: Annotated[str, typer.Argument()] = "swords",
    rulings: Annotated[bool, typer.Option("--rulings", help="The referee's, not the players'.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="As tables, with examples.")] = False,
) -> None:
    """List a game's orders or rulings."""
    from pbem.engine.registry import find_game
    from pbem.host.inbound.submit import mail_book
    from pbem.reports.reference import list_orders, markdown_tables

    book = mail_book(find_game(game), for_referee=rulings)
    if markdown:
        say(markdown_tables(book))
    else:
        say_sections(list_orders(book))
