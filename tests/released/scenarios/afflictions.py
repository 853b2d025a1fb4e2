"""The eight afflictions, at each moment when one can come, as keys and as stat blocks imply them."""

from tests.released.scenarios.bouts import TO_THE_END, Pit
from tests.released.scenarios.judging import judging

KINDS = {
    "adder": '"poison"',
    "leper": '"disease"',
    "sapper": '"drain"',
    "numbskull": '"paralysis"',
    "starer": '"petrification"',
    "siren": '"charm"',
    "puffer": '"breath"',
    "hexer": '"spell"',
    "bloater": '{ kind = "poison", on = "death", harm = 30, all = true }',
    "gorgon": '{ kind = "petrification", all = true, harm = "1d4" }',
    "gnat": '{ kind = "poison", percent = 50, harm = 1 }',
}
BLOCKS = {
    "asp": "bite (1d2 + poison), tail (1d2)",
    "rotter": "bite (1d2 + 50% chance of disease)",
    "shade": "touch (energy drain)",
    "crawler": "2 x tentacle (paralysis)",
}
FOE = """
[[foe]]
stats = "{name}: AC 9 [10], HD 4, Att {attacks}, ML 12"
hp = {hp}
attack_bonus = {bonus}
{more}
"""


def foes(**figures):
    rows = [(name, "jab (1d2)", f"abilities = [{kind}]") for name, kind in KINDS.items()]
    rows += [(name, attacks, "") for name, attacks in BLOCKS.items()]
    return "".join(FOE.format(name=n, attacks=attacks, more=more, **figures) for n, attacks, more in rows)


def dangers(stage):
    judging(stage, ", ".join(f"2 {name}s" for name in KINDS), foes(hp=16, bonus=4))


def afflictions(stage):
    pit = Pit(stage)
    stage.rehearsal.load(foes(hp=45, bonus=12))
    pit.ready("Ann 20, Bob 20", hire="Lurk Claws").meet("2 puffers")
    pit.ready("Ann 24, Bob 24, Cato 24").meet("3 sirens")
    pit.ready("Ann 24, Bob 24, Cato 24").meet("1 gorgon, 2 numbskulls", "STANCE fight | RETREAT AT 22")
    for name in (*KINDS, *BLOCKS):
        pit.ready("Ann 19").meet(f"1 {name}")
        pit.ready("Ann 17, Bob 7").meet(f"2 {name}s")
    pit.ready("Ann 14, Bob 14", hire="Lurk Claws").meet("1 puffer, 1 siren, 1 numbskull")
    pit.ready("Ann 22").meet("2 numbskulls", "STANCE fight | RETREAT AT 18")
    pit.house(overflow_kills=True)
    pit.ready("Ann 5").meet("1 sword dragon", TO_THE_END)
    pit.ready("Ann 2").meet("1 belcher", TO_THE_END)
