"""The campaigns that are played in memory and kept as exports, each with its seed."""

from functools import partial

from tests.released.scenarios.afflictions import afflictions, dangers
from tests.released.scenarios.bouts import abilities, tactics
from tests.released.scenarios.challengers import challengers
from tests.released.scenarios.edges import counter, limits, margins, trifles
from tests.released.scenarios.judging import judging
from tests.released.scenarios.rabble import demo, rabble
from tests.released.scenarios.saga import saga
from tests.released.scenarios.stage import HERE, Stage
from tests.released.scenarios.tunnel import tunnel


def scripted(name):
    return lambda stage: stage.play((HERE / f"{name}.txt").read_text())


DEFENCE = {"defence": True, "convictions": True}

SCENARIOS = {
    "faults": (1, scripted("faults")),
    "swarm": (1, scripted("swarm")),
    "backswords": (1, scripted("backswords")),
    "swordhands": (1, scripted("swordhands")),
    "streets": (1, scripted("streets")),
    "villages": (10, scripted("villages")),
    "depths": (5, scripted("depths")),
    "tunnel": (5, tunnel),
    "abilities": (5, abilities),
    "tactics": (18, tactics),
    "judging": (1, judging),
    "duels": (9, scripted("duels")),
    "rogues": (208, scripted("rogues")),
    "counter": (6, counter),
    "limits": (9, limits),
    "masters": (14, scripted("masters")),
    "margins": (9, margins),
    "trifles": (1, trifles),
    "ladder": (1, partial(demo, game="swordhands", players=6, turns=8)),
    "rabble": (1, partial(rabble, adventure="starter", turns=6)),
    "marsh-cancel": (1, partial(rabble, adventure="centerra", turns=5, sundering="cancel", **DEFENCE)),
    "marsh-soak": (
        2,
        partial(rabble, adventure="centerra", turns=5, sundering="soak", players_roll=True, **DEFENCE),
    ),
}
"""Those that need nothing but the first release's content."""

REHEARSED = SCENARIOS | {
    "afflictions": (1, afflictions),
    "dangers": (1, dangers),
    "vaults": (1, scripted("vaults")),
    "saga": (1, saga),
    "war": (1, partial(demo, game="swords", players=4, turns=14)),
    "rematches": (1, challengers),
    "challengers": (1, partial(challengers, content="", turns=5)),
    "own-sheet": (1, scripted("own-sheet")),
    "bx": (1, scripted("bx")),
    "bare": (1, scripted("bare")),
}


def played(name, seed=None):
    usual, play = REHEARSED[name]
    stage = Stage(f"{name} {usual if seed is None else seed}")
    play(stage)
    return stage
