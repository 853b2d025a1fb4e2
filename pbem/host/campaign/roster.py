"""Reading a list of players from a CSV file, as spreadsheets save them."""

import csv
import io
import re
from pathlib import Path

from pbem.engine.errors import Refused
from pbem.engine.text import fold, one_line
from pbem.host.campaign.players import Recruit
from pbem.library import read_text_file

MAX_BYTES = 2_000_000
_EMAIL = ("email", "emailaddress", "mail")
_CHARACTER = ("character", "charactername")


def read_roster(path: Path) -> list[Recruit]:
    """The header row names the columns. Titles above it, empty rows and other columns are passed over."""
    text = read_text_file(path, MAX_BYTES)
    tables = [table for delimiter in ",;\t|" if (table := _table(text, delimiter, path))]
    if not tables:
        raise Refused(f'{path} has no column headed "email". Its first row should be: email,character')
    (header_line, header), *rows = max(tables, key=lambda table: len(table[0][1]))
    email = next(i for i, name in enumerate(header) if _heading(name) in _EMAIL)
    character = next((i for i, name in enumerate(header) if _heading(name) in _CHARACTER), None)
    if character is None and sum(map(bool, header)) > 1:
        raise Refused(
            f'{path}, line {header_line}: no column is headed "character". Rename one, or keep only "email".'
        )
    recruits = []
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise Refused(
                f'{path}, line {line}: it has more cells than the header. Put "quotes" round a comma.'
            )
        cells += [""] * len(header)
        if any(cells) and cells[: len(header)] != header and not cells[0].startswith(("#", "```")):
            recruits.append(
                Recruit(cells[email], "" if character is None else cells[character], f"{path}, line {line}")
            )
    if not recruits:
        raise Refused(f"{path} lists nobody below its header.")
    return recruits


def _table(text: str, delimiter: str, path: Path) -> list[tuple[int, list[str]]]:
    """Numbered rows from the header on, or none if this delimiter shows no header."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [one_line(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refused(f"{path}, line {reader.line_num}: {error}. Save it as CSV.") from None
    for start, (_, cells) in enumerate(rows):
        if any(_heading(cell) in _EMAIL for cell in cells):
            return rows[start:]
    return []


def _heading(cell: str) -> str:
    return re.sub("[ _:-]", "", fold(cell[:40]))
