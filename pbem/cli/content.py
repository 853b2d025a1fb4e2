"""Tools for writing adventures and judging fights. All but `adventure add` work without a host folder."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.context import AsJson, CampaignName, hosted, looking, plain, say, say_json, say_sections
from pbem.engine.errors import Refused

app = typer.Typer()
adventure = typer.Typer(help="Check, generate, import and add adventures.")
_SWORDS_LIBRARY = "pbem.games.swords.library"


class Armour(StrEnum):
    descending = "descending"
    ascending = "ascending"


BareArmour = Annotated[Armour | None, typer.Option(help="How to take an AC that is given only one way.")]


def _game_of(source: str) -> str:
    from pbem.content.syntax import parse_toml
    from pbem.games.tabletop.game import Tabletop
    from pbem.games.tabletop.reading import is_sheet
    from pbem.library import MAX_CONTENT_BYTES, read_library, read_text_file

    path = Path(source)
    text = (
        read_text_file(path, MAX_CONTENT_BYTES)
        if path.is_file()
        else read_library(Tabletop.library).get(source, "")
    )
    return Tabletop.name if is_sheet(parse_toml(text, path.name)) else "swords"


@adventure.command()
def check(source: Annotated[str, typer.Argument(metavar="NAME|FILE")], game: str = "") -> None:
    """List every mistake in an adventure or a sheet. Without --game, it is for swords or tabletop."""
    from pbem.engine.registry import find_game
    from pbem.library import read_content, review_content

    rules = find_game(game or _game_of(source))
    if rules.name != "swords":  # Its review reads the file, and takes one of foes alone too.
        read_content(rules, source, rules.new_world())
    remarks = review_content(rules, source, rules.new_world()).remarks
    for line in (f"{source} has no mistakes.", *remarks):
        say(line)


@adventure.command()
def generate(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Standard output, if left out.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same adventure.")] = None,
    dungeons: int = 2,
    rooms: Annotated[int, typer.Option(help="In each dungeon.")] = 20,
) -> None:
    """Write a random adventure for swords, to play or to edit."""
    import secrets

    from pbem.games.swords.content.generating import generate_adventure
    from pbem.library import read_library

    if file and file.exists() and file.stat().st_size:
        raise Refused(f"{file} exists already. Name another file, or remove it first.")
    text = generate_adventure(
        secrets.token_hex(4) if seed is None else seed, read_library(_SWORDS_LIBRARY), dungeons, rooms
    )
    if file:
        file.write_text(text, encoding="utf-8")
    say(f"Wrote {file}." if file else text)


@adventure.command("import")
def import_(
    source: Annotated[
        Path, typer.Argument(help="A One Page Dungeon export in JSON, or a file of stat blocks.")
    ],
    file: Annotated[Path, typer.Argument(help="The adventure file to write.")],
    stock: Annotated[
        bool, typer.Option("--stock", help="Put foes, traps and treasure in its rooms.")
    ] = False,
    seed: Annotated[str | None, typer.Option(help="Stock it, and the same way each time.")] = None,
    town: Annotated[str, typer.Option(help="The town that its road leads to.")] = "Hilt",
    armour: BareArmour = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write an adventure for swords from a One Page Dungeon export, or foes from stat blocks."""
    import secrets

    from pbem.games.swords.content.importing import Wishes, import_file
    from pbem.library import MAX_CONTENT_BYTES, read_library, read_text_file

    written = read_text_file(source, MAX_CONTENT_BYTES)
    if file.exists() and file.samefile(source):
        raise Refused(f"{file} is the file to import. Name another to write.")
    if file.exists() and file.stat().st_size and not force:
        raise Refused(f"{file} exists already. Name another file, or replace it with --force.")
    wishes = Wishes(
        secrets.token_hex(4) if stock and seed is None else seed, town, armour.value if armour else None
    )
    imported = import_file(written, source.name, read_library(_SWORDS_LIBRARY), wishes)
    file.write_text(imported.text, encoding="utf-8")
    for line in (f"Wrote {file}: {imported.summary}.", *imported.remarks):
        say(line)
    if imported.unread:
        raise Refused("\n".join([f"{file} lacks these, which could not be read:", *imported.unread]))


@adventure.command()
def add(
    ctx: typer.Context,
    campaign: CampaignName,
    file: str,
    why: Annotated[
        str,
        typer.Option(
            "--why", metavar="REASON", help="Every player reads this in the next report. Put no secret in it."
        ),
    ],
) -> None:
    """Add a file's content to a running campaign."""
    from pbem.host.campaign.rulings import add_content

    with hosted(ctx) as (host, now):
        review = add_content(host, campaign, file, why, now)
    for line in (review.verdict(file, campaign), *review.remarks):
        say(line)


@app.command()
def monster(
    text: Annotated[str, typer.Argument(help="One line, several, or a table. - reads standard input.")],
    armour: BareArmour = None,
    as_json: AsJson = False,
) -> None:
    """Show how a stat block is read. Armour is shown ascending."""
    from pbem.engine.text import decode_file
    from pbem.games.swords.combat.chances import attacks_text
    from pbem.games.swords.content.statblock import LONGEST, describe, read_stat_blocks

    written = decode_file(sys.stdin.buffer.read(4 * LONGEST + 4)) if text == "-" else text
    first, *others = foes = read_stat_blocks(written, armour.value if armour else None)
    if as_json:
        say_json(describe(first) | ({"others": list(map(describe, others))} if others else {}))
        return
    for number, foe in enumerate(foes):
        shown = describe(foe) | {"attacks": attacks_text(foe), "ignored": foe.ignored}
        if number:
            say("")
        for key, value in shown.items():
            if value or value == 0:
                say(f"{key.replace('_', ' ')}: {plain(value)}")


@app.command()
def odds(
    ctx: typer.Context,
    foe: Annotated[str, typer.Argument(help="A name, or a stat block.")],
    swd: Annotated[int, typer.Option(help="The fighter's Swordarm.")] = 10,
    tag: Annotated[list[str] | None, typer.Option(help="Once for each tagged sword.")] = None,
    count: Annotated[int, typer.Option(help="How many foes.")] = 1,
    party: Annotated[int, typer.Option(help="How many such fighters.")] = 1,
    campaign: Annotated[str | None, typer.Option(help="Take foes and tags from this campaign.")] = None,
) -> None:
    """Give the odds of a fight in swords: exact for each split, simulated for the whole."""
    from pbem.games.swords.combat.chances import odds_sections
    from pbem.games.swords.content.reading import read_packs
    from pbem.library import read_library

    if campaign:
        with looking(ctx, campaign) as sitting:
            if sitting.game.name != "swords":
                raise Refused(f"{campaign} is a campaign of {sitting.game.name}, and odds are for swords.")
            content = sitting.campaign.world.adventure
    else:
        content = read_packs(read_library(_SWORDS_LIBRARY))
    say_sections(odds_sections(content, foe, swd, tag or (), count, party))
