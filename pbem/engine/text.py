"""Text as people type and save it."""

import logging
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

MAX_TEXT = 4000
"""Characters of free text in an order."""
MAX_STORY = 20_000
"""The same for the referee's words."""
PARAGRAPH = " ¶ "
"""Parts the paragraphs of free text, since an order is stored as one line."""
QUOTATION = ">"
"""The line that stands for a quotation among a sender's own. He cannot type it, since it would be one."""
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# Joiners shape emoji and many scripts, but beside a Latin letter they are only debris.
_STRAY_JOINER = re.compile(
    "(?<![^\x00-\x7f])[\u200c\u200d]+|(?<![\u200c\u200d])[\u200c\u200d]++(?![^\x00-\x7f])"
)
_COMMAND = re.compile(r" \(`(?:pbem |--)[^`]*`\)")
_QUOTES = str.maketrans("‘’‚‛′“”„‟″", "'''''\"\"\"\"\"")
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
)


def paragraphs(text: str) -> list[str]:
    return text.split(PARAGRAPH)


def one_line(text: str) -> str:
    """Text with no control or invisible characters, and single spaces between its words."""
    # Of the characters to be removed, only this one counts as printable.
    if (line := " ".join(text.split())).isprintable() and "\ufffc" not in line:
        return unicodedata.normalize("NFC", line)
    text = _STRAY_JOINER.sub("", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", _CONTROL.sub(" ", text)).split())


def gist(text: str, most: int = 60) -> str:
    """How free text begins, in whole words."""
    text = " ".join(paragraphs(text))
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]}…"


def straight_quotes(text: str) -> str:
    return text.translate(_QUOTES)


@lru_cache(maxsize=2**15)
def fold(name: str) -> str:
    """The form in which names are compared: no case, no accents, no curly quotes."""
    letters = unicodedata.normalize("NFKD", straight_quotes(one_line(name)).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_UNACCENTED)


def decode_file(data: bytes, charset: str = "utf-8") -> str:
    """The text of a file or a part of a mail: by its byte-order mark, else in the first charset that fits."""
    from bs4 import UnicodeDammit  # Slow to load, and most importers of this module read no file.

    logging.getLogger("bs4.dammit").disabled = True  # It warns of every empty file.
    # Hardly anything but UTF-8 is valid as UTF-8, so it outranks the declared charset.
    # Latin-1 fits any bytes, so a guesser such as chardet is never asked.
    text = UnicodeDammit(data, user_encodings=["utf-8", charset, "cp1252", "latin-1"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def sentence(text: str) -> str:
    """With a full stop, for words such as a server's that may have none."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def without_commands(message: str) -> str:
    """For a reader with no terminal. A message names a command only so: "Resume it (`pbem ...`)."."""
    return _COMMAND.sub("", message)


def is_proper(name: str) -> bool:
    """`Vambrace` is one of a kind and takes no article, unlike `goblin`."""
    return name[0].isupper()


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(names: list[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else "".join(names)


def columns(rows: Sequence[Sequence[object]]) -> str:
    """Rows as aligned lines of plain text."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def spans(numbers: Sequence[int]) -> str:
    """`1-3, 7`, for rising numbers."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
