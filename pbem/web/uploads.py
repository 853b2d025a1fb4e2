"""A content file that the referee uploads. For `swords` it may need importing first."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fastapi import UploadFile

from pbem.engine.text import decode_file, one_line
from pbem.games.swords.content.importing import Wishes, import_file, is_export
from pbem.games.swords.game import Swords
from pbem.library import read_library
from pbem.web.desk import Call

_TOML = re.compile(r"^[ \t]*(?:\[\[?[\w.]+\]\]?[ \t]*(?:#|$)|\w+[ \t]*=)", re.MULTILINE)


class Upload(NamedTuple):
    path: str
    """Of a TOML file, named as the referee knows it, so that its mistakes are listed under that name."""
    remarks: Sequence[str] = ()
    only_foes: bool = False


@contextmanager
def uploaded(call: Call, own: UploadFile, game: str, town: str = Wishes().town) -> Iterator[Upload]:
    """An imported dungeon's road leads to the `town`."""
    name, text = PurePosixPath(one_line(own.filename or "")), decode_file(own.file.read())
    is_dungeon, remarks = is_export(text, name.name), []
    is_imported = game == Swords.name and (is_dungeon or not (name.suffix == ".toml" or _TOML.search(text)))
    if is_imported:
        wishes = Wishes(token_hex(4) if call.text("stock") else None, town)
        imported = import_file(text, name.name, read_library(Swords.library), wishes)
        said = imported.remarks if is_dungeon else imported.unread  # Adding foes lists their notes.
        text, remarks = imported.text, [f"Read {name.name}: {imported.summary}.", *said]
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{name.stem[:50]}.toml")
        path.write_text(text, encoding="utf-8")
        yield Upload(str(path), remarks, is_imported and not is_dungeon)
