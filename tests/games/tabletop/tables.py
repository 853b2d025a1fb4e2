"""Small campaigns of tabletop."""

from pbem.engine.registry import find_game
from pbem.testing import Rehearsal

ANN_OF_BX = "Ann WITH str 16, int 9, wis 9, dex 7, con 9, cha 9, hp 6/8, gold 30"


def table(sheet_file="bx", creation="Ann"):
    played = Rehearsal(find_game("tabletop"), sheet_file)
    if creation:
        played.join(creation)
    return played


def sheet(played):
    return played.sheet("p1")["sheet"]


def told(played, *lines):
    """What came of a mail, in sentences."""
    before = len(played.log)
    played.send("p1", *lines)
    return [text for event in played.log[before:] if (text := event.tell())]
