"""The way to what each release recorded. Never edit the folders beside this file.

A release's folder holds one host or more (a folder with `shown.json` and `pbem.db.xz`), and `exports`.
A host's `.eml.xz` are reports, and its `.mail.xz` are other mails that it sent.
`logs()` lists every campaign in either.
"""

import hashlib
import json
import lzma
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*/"))
HOSTS = sorted(path.parent for path in HERE.rglob("shown.json"))
TIGHTEST = 6 | lzma.PRESET_EXTREME

_LINE = re.compile(rb'\{"seq":(\d+),"hash":"(\w{64})","event":(.*)\}')


@dataclass(frozen=True)
class Log:
    """One recorded campaign: an export, or one of those in a host's database."""

    path: Path
    name: str

    def __str__(self):
        return label(self.path.with_name(self.name if self.campaign else f"{self.name}.jsonl"))

    @property
    def campaign(self):
        """Its name, if it is in a database."""
        return self.name if self.path.name == "pbem.db.xz" else ""

    @property
    def release(self):
        return self.path.relative_to(HERE).parts[0]

    @property
    def game(self):
        return json.loads(self.entries()[0][2])["game"]

    @property
    def turns(self):
        return sum(b'"type":"TurnStarted"' in data for _, _, data in self.entries())

    def entries(self):
        """Each event's number, hash and stored bytes, as `verify_log` takes them."""
        return _databases(self.path)[self.campaign] if self.campaign else entries_of(self.export())

    def events(self):
        """Each event as plain JSON, in the form that the release wrote."""
        return [json.loads(data) for _, _, data in self.entries()]

    def export(self):
        """The file that the release wrote, for a log that is an export."""
        return _exports_in(self.path)[self.name]

    def characters(self):
        """As the release's `show --json` listed them, once the export was imported."""
        if (kept := self.path.with_name("characters.json.xz")).exists():
            return json.loads(unpack(kept))[self.name]
        characters = shown(self.path.parent)["campaigns"][self.name]["characters"]
        return [each | {"player": None} for each in characters]


def logs():
    """Every log of every release."""
    return [*campaigns(), *exports()]


def campaigns():
    return [Log(host / "pbem.db.xz", name) for host in HOSTS for name in shown(host)["campaigns"]]


def exports():
    paths = sorted([*HERE.rglob("*.jsonl.xz"), *HERE.rglob("*.events.xz")])
    return [Log(path, name) for path in paths for name in _exports_in(path)]


def label(path):
    return path.relative_to(HERE).as_posix()


def shown(host):
    """The host's clock, and `show --json` of each campaign."""
    return json.loads((host / "shown.json").read_text())


def unpack_host(host, target):
    """Makes a host folder that `Club` can open, with the kept mail beside the database."""
    target.mkdir(parents=True)
    for path in host.iterdir():
        if path.suffix == ".xz":
            (target / path.stem).write_bytes(unpack(path))
        elif path.is_file():
            shutil.copy(path, target)
    return target


def entries_of(export):
    lines = map(_LINE.fullmatch, export.splitlines()[1:])
    return [(int(line[1]), line[2].decode(), line[3]) for line in lines]


def chained(events):
    """An export's lines for these events' bytes, and the last hash. This owes nothing to today's pbem."""
    lines, head = [], "0" * 64
    for seq, data in enumerate(events, 1):
        head = hashlib.sha256(head.encode() + data).hexdigest()
        lines.append(b'{"seq":%d,"hash":"%s","event":%s}\n' % (seq, head.encode(), data))
    return b"".join(lines), head


def pack(data, target, preset=TIGHTEST):
    filters = [{"id": lzma.FILTER_LZMA2, "preset": preset, "pb": 0}]
    target.write_bytes(lzma.compress(data, filters=filters))


def unpack(path):
    return lzma.decompress(path.read_bytes())


def pack_exports(files, target, preset=TIGHTEST):
    """Keeps exports in one `.events.xz`, with a blank line between them, so that they share their content.

    Each line loses its number and hash, which would be three quarters of the packed size. They follow from
    the events, and the `head` in each header proves that they come back the same.
    """
    bare = [[file.partition(b"\n")[0], *(event for _, _, event in entries_of(file))] for file in files]
    pack(b"\n\n".join(map(b"\n".join, bare)), target, preset)
    assert list(_exports_in.__wrapped__(target).values()) == files


@cache
def _exports_in(path):
    if path.name.endswith(".jsonl.xz"):
        return {path.name.partition(".")[0]: unpack(path)}
    files = {}
    for header, *events in (bare.split(b"\n") for bare in unpack(path).split(b"\n\n")):
        lines, head = chained(events)
        assert head == json.loads(header)["head"], f"{path} is not as it was recorded"
        files[json.loads(header)["campaign"]] = header + b"\n" + lines
    return files


@cache
def _databases(path):
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        (copy := Path(scratch, "pbem.db")).write_bytes(unpack(path))
        with closing(sqlite3.connect(copy)) as database:
            rows = "SELECT name, seq, hash, data FROM event JOIN campaign ON id = campaign_id ORDER BY seq"
            for name, *entry in database.execute(rows):
                found.setdefault(name, []).append(tuple(entry))
    return found
