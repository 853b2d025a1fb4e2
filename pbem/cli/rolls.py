"""The roll log and its statistics."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.context import CampaignName, hosted, looking, say_sections, warn
from pbem.engine.errors import Refused

if TYPE_CHECKING:
    from pbem.audit.rolls import RollFilter
    from pbem.engine.story import Section
    from pbem.host.core.sitting import StoredCampaign

app = typer.Typer()
_WHO = "EMAIL|CHARACTER"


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
    player: Annotated[
        str | None, typer.Option(metavar=_WHO, help="Whose dice; with --number, whose report.")
    ] = None,
    seen_by: Annotated[str | None, typer.Option(metavar=_WHO, help="Whose mail printed them.")] = None,
    character: Annotated[str | None, typer.Option(help="By or against him, living or not.")] = None,
    day: int | None = None,
    number: Annotated[
        str | None, typer.Option(metavar="K", help="Explain the roll that his report of --turn calls #K.")
    ] = None,
    roll_id: Annotated[int | None, typer.Option("--id", help="Explain this one roll in full.")] = None,
) -> None:
    """Print the roll log, or explain one roll."""
    from pbem.audit import roll_formats
    from pbem.audit.rolls import RollFilter
    from pbem.engine.table import ENGINE_PURPOSES
    from pbem.engine.words import match_name
    from pbem.host.campaign.players import find_player
    from pbem.host.core.sitting import look_at_log
    from pbem.host.queries.log_index import index_of
    from pbem.host.queries.roll_log import find_rolls, look_up, read_number

    if number is not None and (turn is None or not (player or seen_by) or roll_id is not None):
        raise typer.BadParameter("give it with --player and --turn, and no --id.", param_hint="--number")
    if player or seen_by:
        with looking(ctx, campaign) as sitting:
            player, seen_by = (who and find_player(sitting, who) for who in (player, seen_by))
    with hosted(ctx) as (host, now), look_at_log(host, campaign, now) as stored:
        purpose = purpose and match_name(purpose, [*stored.game.purposes, *ENGINE_PURPOSES], "purpose")
        if character:
            character = match_name(character, index_of(stored).mailed.roster.characters, "character")
        wanted, others = RollFilter(turn, actor, purpose, player, roll_id, seen_by, character, day), []
        if number is not None and turn is not None:
            index = index_of(stored, RollFilter(turn))
            lookup = look_up(index, seen_by or player or "", turn, read_number(number))
            others = [f"Roll {other.id} is {other}." for other in lookup.others]
            if not lookup.found:
                raise Refused(" ".join([lookup.problem, *others]))
            wanted = RollFilter(id=lookup.found.id)
        if wanted.id is not None and form == Format.table:
            say_sections(_explained(stored, wanted, others))
        else:
            writers = {
                "table": roll_formats.write_table,
                "csv": roll_formats.write_csv,
                "json": roll_formats.write_json,
            }
            writers[form](sys.stdout, find_rolls(stored, wanted))
            for other in others:
                warn(other)


def _explained(stored: "StoredCampaign", wanted: "RollFilter", others: list[str]) -> "list[Section]":
    from pbem.audit.roll_formats import explain, related_text
    from pbem.engine.story import Bullets, Section
    from pbem.host.queries.log_index import index_of
    from pbem.host.queries.roll_log import find_rolls, printings

    if not (record := next(find_rolls(stored, wanted), None)):
        name = stored.hosting.name
        raise Refused(f"There is no roll {wanted.id}. The roll log lists their ids (`pbem rolls {name}`).")
    *told, derivation = explain(record, [*map(str, printings(index_of(stored, wanted), record.id))])
    lists = {"Related rolls": [*map(related_text, record.related)], "Others with that number": others}
    return [*told, *(Section(title, [Bullets(lines)]) for title, lines in lists.items() if lines), derivation]


@app.command()
def stats(ctx: typer.Context, campaign: CampaignName) -> None:
    """Count the dice by die and by player, and test them for fairness."""
    from pbem.host.queries.roll_log import fairness

    with looking(ctx, campaign) as sitting:
        say_sections(fairness(sitting))
