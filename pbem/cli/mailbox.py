"""Setting up the mailbox of a known provider."""

import shlex
from typing import Annotated

import typer

from pbem.cli.context import context_of, say

app = typer.Typer()


@app.command()
def mailbox(
    ctx: typer.Context,
    address: Annotated[str, typer.Argument(metavar="ADDRESS", show_default=False)],
    provider: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who keeps the mail of a domain of your own.")
    ] = None,
    login: Annotated[
        str | None, typer.Option(metavar="ACCOUNT", help="The address you sign in with, if it is another.")
    ] = None,
) -> None:
    """Write the mail settings for Gmail, Fastmail, iCloud, Yahoo or GMX."""
    from pbem.host.ops.mailbox import set_mailbox

    context = context_of(ctx)
    done = set_mailbox(context.home, address, provider, login)
    name = done.provider.name
    say(f"config.toml is set for {done.address} at {name}, to send at most {done.max_per_day} mails a day.")
    if login is None and done.account.rpartition("@")[2] not in done.provider.domains:
        say(f"If you sign in to {name} with another address, run this again with --login and that address.")
    if done.left:
        say(f"pbem no longer reads the mailbox of {done.left}, where replies to its earlier mail will go.")
    if done.was_dedicated:
        say("`dedicated` is now false, so pbem stores only the game's mail from this mailbox.")
    steps = []
    if done.password_file:
        steps += done.provider.steps
        steps.append(f"Save the password as the only line of this file:\n     {done.password_file}")
    folder = f" -C {shlex.quote(str(context.named_home))}" if context.named_home else ""
    steps.append(f"Try it with a mail to yourself:\n     pbem{folder} doctor --send")
    steps.append("Start `pbem serve`, unless it is running.")
    say("Next:")
    for number, step in enumerate(steps, 1):
        say(f"  {number}. {step}")
