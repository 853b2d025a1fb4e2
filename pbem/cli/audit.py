"""The audit."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import context_of, hosted, progress_bar, say

app = typer.Typer()


@app.command()
def verify(
    ctx: typer.Context,
    target: Annotated[str, typer.Argument(metavar="CAMPAIGN|FILE")],
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="REPORT", help="Prove that history is unchanged since this mail."),
    ] = None,
    previous: Annotated[Path | None, typer.Option(metavar="MAIL", help="The report before this one.")] = None,
) -> None:
    """Audit a campaign, an export, or one report (.json or .eml)."""
    from pbem.host.queries.audit_file import open_report, verify_file

    # A campaign's name has no dot or slash, so such a target is a file even if it is missing.
    in_host = (context_of(ctx).home / "config.toml").exists()
    is_file = any(mark in target for mark in "./\\") or (Path(target).is_file() and not in_host)
    with progress_bar("Verifying") as progress:
        if is_file:
            verdict = verify_file(Path(target), against or (), previous, progress)
        elif previous:
            raise typer.BadParameter(
                "it goes with a report. For a campaign, use --against.", param_hint="--previous"
            )
        else:
            from pbem.host.core.sitting import look_at_log
            from pbem.host.queries.auditing import verify_with_reports

            with hosted(ctx) as (host, now), look_at_log(host, target, now) as stored:
                verdict = verify_with_reports(stored, [open_report(each) for each in against or ()], progress)
    say("\n".join(verdict.lines()))
    raise typer.Exit(0 if verdict.ok else 1)
