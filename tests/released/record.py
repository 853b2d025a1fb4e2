"""Keeps what this release stores, for later ones to open: `python -m tests.released.record`.

It writes whatever the release's folder lacks, and never changes what is there.
"""

import io
import json
import re
import shutil
import tarfile
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from pbem import __version__
from pbem.library import bundled
from tests.club import Club, pbem
from tests.released import archive
from tests.released.archive import HERE, pack, pack_exports
from tests.released.scenarios.catalogue import REHEARSED, played
from tests.released.scenarios.hosted import HOSTED, kept_club
from tests.released.scenarios.stage import HERE as SCENES

ROOT = Path(__file__).absolute().parents[2]
SEED = 1
"""Of the hosts' dice, so that nobody whom a script needs can die at one recording and not at another."""
EXPORTS = (*REHEARSED, *HOSTED)


@contextmanager
def scratch_club():
    chance = Random(SEED)
    with (
        patch("pbem.store.seeds.secrets", SimpleNamespace(token_hex=lambda n: chance.randbytes(n).hex())),
        tempfile.TemporaryDirectory() as scratch,
        Club(Path(scratch)) as club,
    ):
        yield club


def require_verified(result):
    assert result.out.splitlines()[-1].startswith("verified:"), result.out + result.err


def host(target):
    with scratch_club() as club:
        mails = kept_club(club)
        names = [each["campaign"] for each in json.loads(club.ok("campaign", "list", "--json"))]
        for name in names:
            require_verified(club.run("verify", name))
        club.ok("backup", club.home / "copy.db")
        target.mkdir()
        pack((club.home / "copy.db").read_bytes(), target / "pbem.db.xz")
        for name, mail in mails.items():
            if name.endswith(".eml"):
                require_verified(club.run("verify", Path(name).stem, "--against", mail.path))
            pack(mail.raw, target / f"{name}.xz")
        shutil.copy(club.home / "config.toml", target)
        shown = {"now": f"{club.now:%FT%TZ}", "campaigns": {name: club.show(campaign=name) for name in names}}
        (target / "shown.json").write_text(json.dumps(shown, indent=1) + "\n")


def exports(names, target):
    pack_exports([export(name) for name in names], target)


def export(name):
    file = hosted(name) if name in HOSTED else rehearsed(name)
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "export.jsonl")).write_bytes(file)
        require_verified(pbem("verify", path))
    return file


def rehearsed(name):
    stage = played(name)
    for refusal in stage.refused:
        print(f"{name} passed over {refusal}")
    return stage.export(name)


def hosted(name):
    with scratch_club() as club:
        HOSTED[name](club)
        club.ok("export", name, club.home / "kept.jsonl")
        return (club.home / "kept.jsonl").read_bytes()


def sheets(target):
    """The characters as each export leaves them, since no event repeats all that applying it did."""
    shown = {}
    for log in archive.exports():
        if log.path.parent == target.parent:
            with scratch_club() as club:
                (club.home / "kept.jsonl").write_bytes(log.export())
                club.ok("import", club.home / "kept.jsonl")
                shown[log.name] = club.show(campaign=log.name)["characters"]
    pack(json.dumps(shown).encode(), target)


def adventure(target):
    assert pbem("adventure", "generate", target, "--seed", "1", "--dungeons", 1, "--rooms", 8).status == 0


def imported(target):
    assert pbem("adventure", "import", SCENES / "cellars.json", target, "--stock", "--seed", 1).status == 0


def templates(target):
    """Those of mail, any of which a referee may have copied as an override."""
    folder, packed = bundled("templates"), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for path in sorted([*folder.rglob("*.j2"), folder / "mail.css"]):
            member = tarfile.TarInfo(path.relative_to(folder).as_posix())
            member.size = path.stat().st_size
            tar.addfile(member, io.BytesIO(path.read_bytes()))
    pack(packed.getvalue(), target)


def names(target):
    """Those that a game may rely on."""
    rows = re.findall(
        r"^\| `(pbem\.[\w.]+)` \| (.*) \|$", (ROOT / "docs/writing-a-game.md").read_text(), re.M
    )
    listed = [f"{module}:{name}\n" for module, row in rows for name in re.findall(r"`(\w+)`", row)]
    target.write_text("".join(listed))


def plugin(target):
    pack((ROOT / "tests/plugin/pbem_fishing.py").read_bytes(), target)


PARTS = {
    "club": host,
    "adventure.toml": adventure,
    "imported.toml": imported,
    **{name: partial(shutil.copy, SCENES / name) for name in ("saga.toml", "vaults.toml", "sheet.toml")},
    "templates.tar.xz": templates,
    "names.txt": names,
    "pbem_fishing.py.xz": plugin,
}


def record(folder):
    (folder / "exports").mkdir(parents=True, exist_ok=True)
    for name, write in PARTS.items():
        if not (folder / name).exists():
            write(folder / name)
    kept = {log.name for log in archive.exports() if log.path.parent == folder / "exports"}
    if missing := [name for name in EXPORTS if name not in kept]:
        exports(missing, folder / f"exports/{missing[0]}-and-others.events.xz")
    if not (folder / "exports/characters.json.xz").exists():
        sheets(folder / "exports/characters.json.xz")


if __name__ == "__main__":
    if "dev" in __version__:
        raise SystemExit(f"{__version__} is not a release. Set the version first.")
    record(HERE / __version__)
