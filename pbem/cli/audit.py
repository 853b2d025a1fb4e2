"""The roll log and the audit."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import CampaignName, context_of, hosted, looking, progress_bar, say, say_sections
from pbem.engine.errors import Refused

app = typer.Typer()


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@app.command()
def rolls(
    ctx: typer.Context,
    campaign: CampaignName,
    form: Annotated[Format, typer.Option("--format")] = Format.table,
    turn: int | None = None,
    actor: str | None = None,
    purpose: str | None = None,
    player: Annotated[str | None, typer.Option(metavar="EMAIL|CHARACTER", help="Whose dice.")] = None,
    number: Annotated[int | None, typer.Option("--id", help="Explain this one roll in full.")] = None,
) -> None:
    """Print the roll log."""
    from pbem.audit import roll_formats
    from pbem.audit.rolls import RollFilter
    from pbem.engine.table import ENGINE_PURPOSES
    from pbem.engine.words import match_name
    from pbem.host.campaign.players import find_player
    from pbem.host.core.sitting import look_at_log
    from pbem.host.queries.auditing import find_rolls

    if player:
        with looking(ctx, campaign) as sitting:
            player = find_player(sitting, player)
    with hosted(ctx) as (host, now), look_at_log(host, campaign, now) as stored:
        purpose = purpose and match_name(purpose, [*stored.game.purposes, *ENGINE_PURPOSES], "purpose")
        records = find_rolls(
            stored, RollFilter(turn=turn, actor=actor, purpose=purpose, player=player, id=number)
        )
        if number is not None and form == Format.table:
            if not (record := next(records, None)):
                raise Refused(f"There is no roll {number}. `pbem rolls {campaign}` lists their ids.")
            say_sections(roll_formats.explain(record))
        else:
            writers = {
                "table": roll_formats.write_table,
                "csv": roll_formats.write_csv,
                "json": roll_formats.write_json,
            }
            writers[form](sys.stdout, records)


@app.command()
def stats(ctx: typer.Context, campaign: CampaignName) -> None:
    """Count the dice by die and by player, and test them for fairness."""
    from pbem.host.queries.auditing import fairness

    with looking(ctx, campaign) as sitting:
        say_sections(fairness(sitting))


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
            from pbem.host.queries.auditing import verify_campaign

            with hosted(ctx) as (host, now), look_at_log(host, target, now) as stored:
                verdict = verify_campaign(stored, [open_report(each)[0] for each in against or ()], progress)
    say("\n".join(verdict.lines()))
    raise typer.Exit(0 if verdict.ok else 1)
