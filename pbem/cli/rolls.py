"""The roll log and its statistics."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from pbem.cli.context import CampaignName, hosted, looking, say_sections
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
    from pbem.host.queries.roll_log import find_rolls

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
    from pbem.host.queries.roll_log import fairness

    with looking(ctx, campaign) as sitting:
        say_sections(fairness(sitting))
