"""The folder that a chronicle is published in, where pbem deletes only what it can prove that it wrote.

It keeps a hash of each page's name and content there. So a page that the referee edits or renames is his.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from pbem.engine.errors import Refused
from pbem.engine.text import listed
from pbem.host.core.host import Host

_LEFT_ALONE = ("CNAME", "Thumbs.db", "desktop.ini")
"""And all that begin with a dot. Web hosts and file managers put them beside a site."""
_SEALS, _DRAFT = ".pbem-chronicle", ".pbem-draft"
_MOST_NAMED = 3


class SiteFolder:
    def __init__(self, host: Host, path: Path) -> None:
        """Refuse any folder that holds more than an earlier chronicle."""
        real, own = path.resolve(), (host.inbox, host.outbox, host.backups, host.home / "templates")
        if real == host.home or any(real.is_relative_to(folder.resolve()) for folder in own):
            raise Refused(
                f"{path} is for the host's own files, which must never be published. "
                f"Name a new folder, such as {host.home / 'chronicle'}."
            )
        if path.exists() and not path.is_dir():
            raise Refused(f"{path} is a file. Name a new or empty folder.")
        found = sorted(path.iterdir()) if path.exists() else []
        self._path = path
        self._earlier = [each for each in found if not (each.name[0] == "." or each.name in _LEFT_ALONE)]
        seals = set((path / _SEALS).read_bytes().split() if path / _SEALS in found else ())
        if others := [each.name for each in self._earlier if not _is_sealed(each, seals)]:
            more = [f"{len(others) - _MOST_NAMED:,} more"] if others[_MOST_NAMED:] else []
            raise Refused(
                f"{path} holds {listed(others[:_MOST_NAMED] + more)}, which pbem did not write or which "
                "has been changed since. Move that away, or name a new or empty folder."
            )

    def replace(self, files: Mapping[str, bytes]) -> None:
        """Wherever this is cut short, each page there is whole and sealed, so publishing again mends it."""
        self._path.mkdir(parents=True, exist_ok=True)
        for page in self._earlier:
            page.unlink()
        seals = b"".join(_seal(name, content) + b"\n" for name, content in files.items())
        for name, content in {_SEALS: seals, **files}.items():
            (draft := self._path / _DRAFT).write_bytes(content)
            draft.replace(self._path / name)


def _is_sealed(path: Path, seals: set[bytes]) -> bool:
    is_page = path.suffix == ".html" and path.is_file() and not path.is_symlink()
    return is_page and _seal(path.name, path.read_bytes()) in seals


def _seal(name: str, content: bytes) -> bytes:
    """Git may change a page's line ends."""
    return sha256(ascii(name).encode() + content.replace(b"\r\n", b"\n")).hexdigest().encode()
