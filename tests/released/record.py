"""Keeps what this release stores, for later ones to open: `python -m tests.released.record`."""

import json
import lzma
import shutil
import tempfile
from pathlib import Path

from pbem import __version__
from pbem.host.core.schedule import iso
from tests.club import ANN, BOB, REFEREE, Club

CAMPAIGNS = {
    "vale": (
        ["--game", "swords"],
        ["Brunhild", "Osric"],
        ["EXPLORE 10\nBUY 1 arm\nDO knock", "FOLLOW Brunhild"],
    ),
    "fens": (
        ["--adventure", "centerra"],
        ["Brunhild", "Osric"],
        ["EXPLORE\nREPEAT", "REST UNTIL WHOLE\nEXPLORE"],
    ),
    "ring": (["--game", "swordhands"], ["Brunhild", "Osric"], ["CHALLENGE Osric", "ACCEPT Brunhild"]),
    "hive": (["--game", "swarm"], ["Brunhild", "Osric"], ["TEST mallet\nDO climb", "ROLL 2d6"]),
    "inn": (["--game", "backswords"], ["Brunhild AS bravo", "Osric AS noble"], ["DO drink", "ROLL 1d20"]),
}


def play(club):
    for name, (options, characters, orders) in CAMPAIGNS.items():
        club.ok("campaign", "new", name, *options, "--referee", REFEREE, "--timezone", "Europe/Berlin")
        for address, character in zip((ANN, BOB), characters, strict=True):
            club.ok("player", "add", name, address, "--character", character)
        for address, text in zip((ANN, BOB), orders, strict=True):
            assert "Not taken" not in club.send(address, text).text
        club.ok("turn", "run", name, 1)
    club.ok("rule", "vale", "SET Osric gold 900", "--why", "a legacy")
    club.ok("turn", "redo", "vale", "--why", "the legacy came first")
    club.send(ANN, "ALSO REST 2\nLUCK grüße", answering=club.last(ANN, "report"))


def record(target):
    with tempfile.TemporaryDirectory() as scratch, Club(Path(scratch)) as club:
        play(club)
        target.mkdir()
        club.ok("backup", club.home / "copy.db")
        club.ok("export", "vale", club.home / "vale.jsonl")
        report = club.last(ANN, "report")
        for name, source in {
            "pbem.db": club.home / "copy.db",
            "vale.jsonl": club.home / "vale.jsonl",
            "report.eml": report.path,
        }.items():
            (target / f"{name}.xz").write_bytes(lzma.compress(source.read_bytes()))
        shutil.copy(club.home / "config.toml", target)
        club.ok(
            "adventure", "generate", target / "adventure.toml", "--seed", "1", "--dungeons", 1, "--rooms", 8
        )
        shown = {"now": iso(club.now), "campaigns": {name: club.show(campaign=name) for name in CAMPAIGNS}}
        (target / "shown.json").write_text(json.dumps(shown, indent=1) + "\n")


if __name__ == "__main__":
    record(Path(__file__).with_name(__version__))
