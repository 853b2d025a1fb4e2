"""The campaigns that are played in memory and kept as exports, each with its seed."""

from functools import partial

from tests.released.scenarios.bouts import abilities, tactics
from tests.released.scenarios.edges import counter, limits, margins, trifles
from tests.released.scenarios.judging import judging
from tests.released.scenarios.rabble import demo, rabble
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


def played(name, seed=None):
    usual, play = SCENARIOS[name]
    stage = Stage(f"{name} {usual if seed is None else seed}")
    play(stage)
    return stage
