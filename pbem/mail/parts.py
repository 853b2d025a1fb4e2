"""The MIME tree of a message, as the `email` package parses it, within the limits."""

import re
from dataclasses import dataclass
from email.parser import BytesParser
from email.policy import Policy
from functools import cached_property, partial
from io import BytesIO
from typing import Any, cast

from bs4.dammit import EncodingDetector

from pbem.engine.text import decode_file
from pbem.mail.charsets import decode
from pbem.mail.headers import AS_TEXT, Headers, decode_words
from pbem.mail.limits import MAX_BYTES, MAX_DEPTH, MAX_HEADER_BYTES, MAX_PARTS, MAX_RAW_LINES, require_within
from pbem.mail.signed import signed_content

_LEAD_IN = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*+(?:>?From (?!\s*:).*+\n)?")
_FIELD = rb"[!-9;-~]{1,100}+:"
# All down to the blank line, or if there is none, the lines that are fields.
_HEAD = re.compile(rb"(?=%s)(?:(?s:.*?)\n\n|(?:(?:%s|[ \t]).*+\n?)*+)|" % (_FIELD, _FIELD))
_BADLY_FOLDED = re.compile(rb"\r|\n(?!%s|[ \t]).++" % _FIELD)
_MESSAGES = ("message/rfc822", "message/global")
_NESTING_FOR_SIZE = "the nesting that is allowed at its size"


@dataclass
class _Tally:
    """What one mail has cost so far, with the mails that are wrapped in it."""

    size: int = 0
    lines: int = 0
    parts: int = 0
    header_bytes: int = 0

    def count_message(self, message: bytes) -> None:
        self.size += len(message)
        self.lines += message.count(b"\n") + message.count(b"\r")
        require_within(self.size, 4 * MAX_BYTES, _NESTING_FOR_SIZE)
        require_within(self.lines, MAX_RAW_LINES, f"{MAX_RAW_LINES:,} lines, with its attachments")

    def count_part(self, depth: int) -> None:
        self.parts += 1
        require_within(depth, MAX_DEPTH, f"{MAX_DEPTH} levels of nesting")
        require_within(self.parts, MAX_PARTS, f"{MAX_PARTS:,} parts")
        # The parser tries each line against every boundary round it.
        require_within(depth * self.lines, 10 * MAX_RAW_LINES, _NESTING_FOR_SIZE)


class Part(Headers):
    """The parser calls `attach` and `set_raw` as it goes, so a limit stops it at once."""

    def __init__(self, tally: _Tally, depth: int, policy: "Policy[Any]") -> None:
        super().__init__(policy)
        self._tally, self.depth = tally, depth

    @property
    def kind(self) -> str:
        kind = self.token("content-type")
        if kind.startswith("multipart/") and not self.is_multipart():
            return "text/plain"
        return kind if "/" in kind else self.get_default_type()

    @property
    def children(self) -> list["Part"]:
        return cast("list[Part]", self.get_payload()) if self.is_multipart() else []

    @cached_property
    def filename(self) -> str:
        return decode_words(self.parameter("filename", "content-disposition") or self.parameter("name"))

    @property
    def is_message(self) -> bool:
        return self.kind in _MESSAGES or self.filename.lower().endswith(".eml")

    def content(self) -> bytes:
        return cast(bytes, self.get_payload(decode=True))

    def decode(self, content: bytes) -> str:
        charset = self.parameter("charset")
        if not charset and self.kind == "text/html":
            charset = EncodingDetector.find_declared_encoding(content[:2_000], is_html=True) or ""
        return decode(content, charset)

    def get_content_type(self) -> str:
        """Keeps the parser out of delivery reports, which are read as text, and out of encoded mail."""
        kind = super().get_content_type()
        encoded = self.token("content-transfer-encoding") in ("base64", "quoted-printable")
        return "text/plain" if kind.startswith("message/") and (encoded or kind not in _MESSAGES) else kind

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").rstrip() or failobj

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        self._tally.count_part(payload.depth)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self._tally.header_bytes += len(f"{name}: {value}\n")
        require_within(self._tally.header_bytes, MAX_HEADER_BYTES, f"{MAX_HEADER_BYTES >> 10} KB of headers")
        super().set_raw(name, value)


def split_message(raw: bytes) -> tuple[bytes, bytes]:
    """The head and the body of a message however it was saved, with LF line endings."""
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raw = decode_file(raw).encode()
    raw = _LEAD_IN.sub(b"", raw.replace(b"\r\n", b"\n") if b"\n" in raw else raw.replace(b"\r", b"\n"), 1)
    head = next(_HEAD.finditer(raw))[0]
    # The parser would take a badly folded line for the start of the body.
    return _BADLY_FOLDED.sub(b"", head[: 2 * MAX_HEADER_BYTES]), raw[len(head) :]


def parse_head(head: bytes) -> Headers:
    """The headers as far as their limit, for a mail that may be past any."""
    parser = BytesParser(Headers, policy=AS_TEXT)
    return cast(Headers, parser.parsebytes(head[:MAX_HEADER_BYTES], headersonly=True))


def parse(head: bytes, body: bytes) -> Part:
    """The tree, with attached and signed mail unwrapped. Raises Unreadable past a limit."""
    return _parse(head + body, _Tally(), depth=0)


def _parse(message: bytes, tally: _Tally, depth: int) -> Part:
    tally.count_message(message)
    tally.count_part(depth)
    root = cast(Part, BytesParser(partial(Part, tally, depth), policy=AS_TEXT).parse(BytesIO(message)))
    for part in [part for part in root.walk() if not part.children]:
        if wrapped := _wrapped_in(part):
            part.set_payload([_parse(b"".join(split_message(wrapped)), tally, part.depth + 1)])
    return root


def _wrapped_in(part: Part) -> bytes:
    if part.is_message:
        return part.content()
    return signed_content(part.content()) if part.kind.endswith("pkcs7-mime") else b""
