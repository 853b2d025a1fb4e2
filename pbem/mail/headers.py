"""Header fields, read leniently. The `email` package's modern policy raises on some real ones."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import parsedate_to_datetime

from pbem.engine.text import one_line
from pbem.mail.charsets import decode

_ENCODED_WORDS = re.compile(r"(?:=\?[\w*-]{1,60}\?[bq]\?[^?]*+\?=(?: (?==\?))?)+", re.I)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}+>")
_LONGEST_VALUE = 32_000
# Splitting a field into parameters takes quadratic time.
_LONGEST_WITH_PARAMETERS = 2_000


class _AsText(Compat32):
    """Gives each field as one line of text, though it was sent as raw 8-bit bytes."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        longest = _LONGEST_WITH_PARAMETERS if name.lower().startswith("content-") else _LONGEST_VALUE
        value = value[:longest]
        return one_line(value if value.isascii() else decode(value.encode("ascii", "surrogateescape")))


AS_TEXT = _AsText()


class Headers(Message):
    def token(self, name: str) -> str:
        """A field's first word, such as `text/plain`, in lower case."""
        return re.split(r"[;\s(]", self.get(name, ""), maxsplit=1)[0].strip('"').lower()

    def parameter(self, name: str, field: str = "content-type") -> str:
        try:
            value = self.get_param(name, "", field)
        except TypeError:  # It is given both whole and in numbered pieces.
            return ""
        if isinstance(value, str):
            return value
        charset, _language, text = value
        return decode(text.encode("latin-1", "replace"), charset or "")


def decode_words(value: str) -> str:
    """A subject or a name with its RFC 2047 encoding undone."""

    def decoded(words: re.Match[str]) -> str:
        try:
            pieces = decode_header(words[0].strip())
        except HeaderParseError:
            return words[0]
        return "".join(decode(data, (label or "").partition("*")[0]) for data, label in pieces)

    return one_line(_ENCODED_WORDS.sub(decoded, value))


def message_ids(value: str) -> list[str]:
    """Each `<id>` in a field. One written without its brackets gains them."""
    return _MESSAGE_ID.findall(value.replace(" ", "")) or _MESSAGE_ID.findall(f"<{value}>")


def moment(value: str) -> datetime | None:
    try:
        when = parsedate_to_datetime(value[:200])
        return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None
