"""`pbem mail ...`"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.context import AsJson, hosted, say, say_json, say_table, say_tick, warn

if TYPE_CHECKING:
    from pbem.host.queries.mail_log import MailFile

app = typer.Typer(help="See what came in and went out, and deal with what is stuck.")


@app.command("list")
def list_all(
    ctx: typer.Context,
    campaign: Annotated[str | None, typer.Argument(metavar="[CAMPAIGN]")] = None,
    status: Annotated[str | None, typer.Option(help="Such as queued, failed, held or waiting.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="WHO", help="Any address or character of his, or a part of one.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1)] = 100,
    as_json: AsJson = False,
) -> None:
    """List the latest mail, and what became of it."""
    from dataclasses import asdict

    from pbem.host.core.schedule import iso
    from pbem.host.queries.mail_flags import mailbox_news
    from pbem.host.queries.mail_log import list_mail

    with hosted(ctx) as (host, now):
        lines = list_mail(host, limit, campaign=campaign, status=status, player=player)
        if (mailbox := mailbox_news(host, now)).worrying:
            warn(mailbox.text)
    if as_json:
        say_json([asdict(line) | {"time": iso(line.time)} for line in lines])
        return
    rows = [
        (m.id, iso(m.time), m.campaign, m.address, m.kind, m.fate, m.answer, m.outcome or m.subject)
        for m in lines
    ]
    say_table(
        ("id", "time", "campaign", "address", "kind", "status", "answer", "what became of it, or subject"),
        rows,
    )


@app.command()
def show(
    ctx: typer.Context,
    mail_id: Annotated[str, typer.Argument(metavar="ID")],
    raw: Annotated[bool, typer.Option("--raw", help="The message itself, to save as an .eml file.")] = False,
) -> None:
    """Print one mail, and what became of it."""
    from pbem.host.core.schedule import iso
    from pbem.host.queries.mail_log import find_mail, raw_of, text_of

    with hosted(ctx) as (host, _):
        found = find_mail(host, mail_id)
    line, row = found.line, found.row
    if not raw:
        say(f"{line.id}, {line.kind}, {line.address}, {iso(line.time)}: {line.fate}. {line.note}".rstrip())
        say("\n".join([*_particulars(found), f"Subject: {line.subject}", "", text_of(row)]))
    elif sys.stdout.isatty():
        say(raw_of(row).decode(errors="replace").replace("\r\n", "\n"))
    else:
        sys.stdout.buffer.write(raw_of(row))


def _particulars(found: MailFile) -> Iterator[str]:
    from pbem.engine.text import one_line

    if found.line.outcome != found.line.note:
        yield one_line(found.line.outcome)
    if found.line.instead:
        yield f"The one that counts: {found.line.instead}"
    if fate := found.fate:
        yield from filter(None, [fate.advice])
        for listing in fate.listings:
            yield f"{listing.heading}:"
            yield from (f"  {one_line(': '.join(filter(None, parts)))}" for parts in listing.lines)
    yield from (f"{what}: {other.id} ({other.status})" for what, other in found.related)
    if found.unanswered:
        yield f"Receipt: {found.unanswered}"


@app.command()
def retry(ctx: typer.Context, mail_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None) -> None:
    """Send one mail afresh, or judge an incoming one again; with no id, send all that is undelivered."""
    from pbem.host.ops import stuck_mail
    from pbem.host.queries.mail_log import find_lines
    from pbem.host.tick import answer_stored_mail

    with hosted(ctx) as (host, now):
        waiting = stuck_mail.retry(host, mail_id, now)
        say(f"Queued {len(waiting)} again.")
        done = answer_stored_mail(host, now)
        lines = [line for line in find_lines(host, waiting) if line.status != "sent"]
    say_tick(done)
    for line in lines:
        say(f"{line.id} is {line.fate}. {line.outcome}".rstrip())
    raise typer.Exit(1 if done.failures else 0)


@app.command()
def take(
    ctx: typer.Context,
    mail_id: Annotated[str, typer.Argument(metavar="ID")],
    campaign: Annotated[str | None, typer.Option(help="If its sender plays in several.")] = None,
) -> None:
    """Let a held mail count, on your word."""
    from pbem.host.ops import stuck_mail

    with hosted(ctx, sending=True) as (host, now):
        say(stuck_mail.take(host, mail_id, campaign, now))


@app.command()
def cancel(ctx: typer.Context, mail_id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Drop a mail that is queued, failed or held."""
    from pbem.host.ops import stuck_mail

    with hosted(ctx) as (host, _):
        say(stuck_mail.cancel(host, mail_id))


@app.command()
def purge(ctx: typer.Context) -> None:
    """Erase the ignored mail that is nobody's, and free its space."""
    from pbem.engine.text import plural
    from pbem.host.inbound import keeping

    with hosted(ctx) as (host, now):
        count, size = keeping.purge(host, now)
    say(f"Erased {plural(count, 'mail')} of nobody's, {size / 2**20:,.1f} MB. Your mailbox is untouched.")
