"""The export format: JSON Lines, with a header and then one event a line."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import msgspec

from pbem.audit.chain import UNREADABLE, Entry
from pbem.engine.errors import Refused

FORMAT = "pbem-export"
VERSION = 1
MAX_LINE = 64 * 2**20
_BEGINNING = re.compile(rb'\s*\{[^\n]*?"format"\s*:\s*"' + FORMAT.encode() + b'"')


class Header(msgspec.Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    campaign: str
    game: str
    count: int
    head: str
    hosting: dict[str, Any] = msgspec.field(default_factory=dict)
    """The host's schedule and options, which the hash chain does not cover."""


class _Versioned(msgspec.Struct):
    """All that is promised of a later version's header."""

    format: str
    version: int


class _Line(msgspec.Struct):
    seq: int
    hash: str
    event: msgspec.Raw


def is_export(first_bytes: bytes) -> bool:
    return _BEGINNING.match(first_bytes.removeprefix(codecs.BOM_UTF8)) is not None


def write_export(out: BinaryIO, header: Header, entries: Iterable[Entry]) -> None:
    encode = msgspec.json.Encoder().encode
    out.write(encode(header) + b"\n")
    for seq, stored_hash, data in entries:
        out.write(encode(_Line(seq, stored_hash, msgspec.Raw(data))) + b"\n")


def read_export(lines: BinaryIO) -> tuple[Header, Iterator[Entry]]:
    """The header, and the events as they are asked for. Either may raise `Refused`; neither is audited."""
    numbered = _numbered(lines)
    number, line = next(numbered, (1, b""))
    if not is_export(line):
        raise Refused(
            f"Line {number} is not the header of a pbem export. Use the file just as it was exported."
        )
    try:
        version = msgspec.json.decode(line, type=_Versioned).version
        if version > VERSION:
            raise Refused(
                f"This export is version {version}, and this pbem reads up to {VERSION}. Upgrade pbem."
            )
        header = msgspec.json.decode(line, type=Header)
    except UNREADABLE as error:
        raise _damaged(number, str(error)) from None
    return header, _entries(numbered)


def _numbered(lines: BinaryIO) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE + 1), b""), 1):
        if len(line) > MAX_LINE:
            raise _damaged(number, f"it is longer than {MAX_LINE // 2**20} MB")
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line


def _entries(numbered: Iterator[tuple[int, bytes]]) -> Iterator[Entry]:
    decode = msgspec.json.Decoder(_Line).decode
    for number, line in numbered:
        try:
            entry = decode(line)
        except UNREADABLE as error:
            raise _damaged(number, str(error)) from None
        yield entry.seq, entry.hash, bytes(entry.event)


def _damaged(number: int, why: str) -> Refused:
    return Refused(f"Line {number} of the export is damaged: {why}. Get a fresh copy of the file.")
