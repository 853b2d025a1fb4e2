"""TOML as referees type it."""

import re
import tomllib
from typing import Any

from pbem.content.mistakes import quoted
from pbem.engine.errors import Refused
from pbem.engine.text import one_line, straight_quotes

LONGEST_FILE = 1_000_000

_TRUTH = re.compile(r"(?:(true|yes)|false|no)\s*(?:[,}#]|$)", re.I)

TomlTable = dict[str, Any]


def parse_toml(text: str, source: str) -> TomlTable:
    if len(text) > LONGEST_FILE:
        raise Refused(f"{source}: It is over {LONGEST_FILE:,} characters long. Add the rest later, in parts.")
    text = text.removeprefix("\ufeff")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        complaint = str(error)
    except (RecursionError, ValueError):
        raise Refused(f"{source}: It nests too deeply or has a huge number. Simplify it.") from None
    lines = text.split("\n")
    try:
        # A word processor curls quotes and slips in spaces that TOML does not know.
        return tomllib.loads("\n".join(straight_quotes(one_line(line)) for line in lines))
    except (RecursionError, ValueError):
        raise Refused(_syntax_mistake(source, lines, complaint)) from None


def _syntax_mistake(source: str, lines: list[str], complaint: str) -> str:
    at = re.search(r"\(at line (\d+)", complaint)
    number = int(at[1]) if at else len("\n".join(lines).rstrip().split("\n"))
    column = re.search(r", column (\d+)\)", complaint)
    cause = one_line(complaint.rpartition(" (at ")[0])
    if re.search("overwrite|twice", cause):
        mend = "Give each key once in an entry, and start each entry with double brackets, like [[town]]."
    elif column and (word := _TRUTH.match(lines[number - 1], int(column[1]) - 1)):
        mend = f"Write {'true' if word[1] else 'false'}, in lower case and without quotes."
    else:
        mend = 'Put text and dice in "quotes", close each quote and bracket, and put commas between entries.'
    return f"{source}: line {number}, {quoted(lines[number - 1])}: This is not TOML ({cause}). {mend}"
