"""Cases that sit exactly on a limit, where a rule that is out by one would first show."""

from tests.released.scenarios.bouts import TO_THE_END, Pit
from tests.released.scenarios.judging import judging

COUNTER = """
game swords shire.toml days=1 missed_turns=2 convictions=true
fit Ann 10 | Bob 10
> SET Ann gold 50 | SET Ann potions 0 | SET Bob gold 5 | SET Ann arms 7 | GIVE Ann 2 pebble
> SET Bob potions 0
Ann: BUY 1 potion | GIVE 3 pebble TO Bob | GIVE 2 pebble TO Bob | REST UNTIL 7 | TEST a | REST UNTIL 8
Bob: HIRE Wat | REST 1
turn
> SET Ann gold 30 | MOVE Ann TO Tree | GIVE Ann 1 riding gecko | SET Bob gold 5
Ann: PETITION Tree BY offering
turn
> SET Ann max_swd 2 | ORDEAL Ann 9 pride, duty | HOUSE overflow_kills true | HURT Bob 10 | HURT Bob 0
turn
> ORDERS Bob REST 1; DO groan | ANSWER Bob So be it. | SET Ann arms 9 | MOVE Ann TO Market | HOUSE days 5
Ann: DO wave | GO Hamlet | REST 1
turn

# At each point of a long road, the nearer end; and half way, the one ahead.
> HOUSE days 1
Ann: GO Market
turn 2
Ann: CANCEL
turn
> MOVE Ann TO Market
Ann: GO Hamlet
turn
Ann: CANCEL
turn

# Creation rolls are kept for three turns more, and no longer.
new Cato
turn 3
Cato: RETIRE | CREATE Cato II
turn
Cato: RETIRE | CREATE Cato III

# Just enough light, and just enough arms.
fit Dot 12
> SET Dot gold 0 | SET Dot torches 1 | HOUSE days 2
Dot: TAG vicious, vicious, vicious, vicious | STANCE avoid | EXPLORE 1
turn
> HOUSE days 1 | SET Dot torches 9 | SET Dot arms 10 | MOVE Dot TO Warren
Dot: EXPLORE 1
turn
fit Dot 12
> SET Dot arms 6 | MOVE Dot TO Warren
Dot: STANCE fight | RETREAT AT 5 | EXPLORE 1
turn
fit Dot 12
> SET Dot arms 6 | MOVE Dot TO Warren
Dot: RETREAT AT 6 | ENTER 1
turn

# Foes in the only way to a room.
fit Dot 12
> MOVE Dot TO Warren | SET Dot torches 9
Dot: RETREAT AT NEVER | STANCE avoid | ENTER 1 | ENTER 2
turn
> PLACE 3 zombies IN Warren 1 | SET Dot arms 12 | MOVE Dot TO Warren | HOUSE days 3
Dot: ENTER 1 | ENTER 2 | ENTER 2
turn

# One short of a toll; and a foe's reserve, and then a grave, on a road.
> MOVE Dot TO Vault | SET Dot things none | SET Dot arms 12 | HOUSE days 1
Dot: ENTER 1
turn
load stink.toml
> MOVE Dot TO Market | GIVE Dot 1 stink pot
Dot: STANCE fight | GO Hamlet
turn
Dot: USE stink pot | REST 1
turn
Dot: RETIRE

# Just the toll, at a dungeon that is dared only because it is at hand.
fit Eli 5
> MOVE Eli TO Vault | GIVE Eli 1 pebble
Eli: EXPLORE 1
turn
"""

FOES = """
[[foe]]
stats = "helm: AC 9 [10], HD 9, Att tap (1d2), ML 12"
hp = 12
abilities = [{ kind = "helmeted", yields = "magic" }]

[[foe]]
stats = "great helm: AC 9 [10], HD 9, Att tap (1d2), ML 12"
hp = 40
attack_bonus = 0
abilities = [{ kind = "helmeted", yields = "magic" }]

[[foe]]
stats = "sponge: AC 9 [10], HD 1, Att dab (1d2), ML 12"
hp = 16
attack_bonus = -9
abilities = [{ kind = "regenerates", points = 3 }]

[[foe]]
stats = "puffer: AC 9 [10], HD 1, Att dab (1d2), MV 3, ML 12"
armour = 35
hp = 2
mindless = true
abilities = [{ kind = "breathes", of = "dust", sheds = 3, store = 3, refill_days = 2 }]

[[foe]]
stats = "spitter: AC 9 [10], HD 1, Att dab (1d2), ML 12"
hp = 25
abilities = [{ kind = "vomits", harm = 4 }]

[[foe]]
stats = "gnat: AC 9 [10], HD 1, Att dab (1d2-1), ML 12"
hp = 1

[[foe]]
stats = "reaper: AC 9 [10], HD 1, Att scythe (1d2+20), MV 3, ML 12"
armour = 35
attack_bonus = 20
abilities = [
    { kind = "raises", foe = "reaper", blade = "spare blade" },
    { kind = "carries", thing = "spare blade", count = 3 },
]

[[town]]
name = "Gate"
hirelings = [
    { name = "Midge", fights_as = "gnat", wage = 0, loyalty = 2 },
    { name = "Mite", fights_as = "gnat", wage = 0, loyalty = 2 },
]
"""


HARD_OR_NOT = [
    (18, "2 zombies, 2 giant rats"),
    (16, "1 zombie, 1 kobold"),
    (17, "1 porter, 2 kobolds"),
    (16, "1 giant spider, 1 porter"),
    (14, "1 orc, 1 mudman"),
    (16, "1 giant spider, 1 kobold"),
]
GOOD_OR_NOT = [
    (15, "2 bandits, 2 living statues"),
    (12, "1 mudman, 2 zombies"),
    (15, "2 goblins, 2 living statues"),
    (14, "2 go-betweens, 2 living statues"),
    (15, "2 goblins, 2 living statues"),
    (15, "2 wolves, 2 living statues"),
]
"""A lone fighter's arms and his foes, judged within a hundredth of a limit: under it and over it by turns."""

BLUNT_AND_HARD = """1 dancing sword, 3 dancing swords, 4 dancing swords, 1 flail, 2 flails, 1 shell, 2 shells,
30 gnats"""

TRIFLES = """
[[foe]]
stats = "flail: AC 9 [10], HD 6, Att swing (1d8), ML 12"
abilities = ["blunt"]

[[foe]]
stats = "shell: AC 9 [10], HD 1, Att nip (1d2), ML 12"
armour = 30

[[foe]]
stats = "gnat: AC 9 [10], HD 1, Att dab (1d2-1), ML 12"
hp = 1
"""

SNARE = """
[[dungeon]]
name = "Snare"
roads = ["Gate"]
levels = [{ name = "Top", wanderers = ["1 moth"] }, { name = "Under" }]
rooms = [
    { name = "Noose", trap = { name = "noose", harm = 2 }, exits = ["Beyond"] },
    { name = "Beyond", exits = ["secret door to Under"] },
    { name = "Under", level = 2 },
]
"""


def margins(stage):
    pit = Pit(stage)
    for arms, foes in HARD_OR_NOT:
        pit.ready(f"Ann {arms}", tags="flame").meet(foes, "STANCE fight | RETREAT AT HALF")
    for arms, foes in GOOD_OR_NOT:
        pit.ready(f"Ann {arms}").meet(foes, "STANCE careful")

    # A peace holds only with those who made it.
    pit.ready("Ann 9").meet("1 moth", "STANCE careful")
    stage.rule(f"PLACE 1 skeleton IN Pit {pit.cell}")
    pit.then(f"ENTER {pit.cell}")

    # Those who are raised carry nothing.
    pit.ready("Ann 9, Bob 1").meet("1 recruiter", "STANCE fight | RETREAT AT 0")
    pit.ready("Ann 25").then(f"{TO_THE_END} | ENTER 1 | ENTER {pit.cell}")

    # The leader's last dungeon is the party's, and a trap leaves him just at his threshold.
    stage.rehearsal.load(SNARE)
    pit.ready("Ann 9, Bob 9")
    stage.play("> MOVE Ann TO Snare | MOVE Ann TO Gate | MOVE Bob TO Gate \n Bob: FOLLOW Ann | RETREAT AT 7")
    pit.then("RETREAT AT 7 | EXPLORE 1")
    stage.turn()


def trifles(stage):
    judging(stage, BLUNT_AND_HARD, TRIFLES)


def counter(stage):
    stage.play(COUNTER)


def limits(stage):
    pit = Pit(stage)
    stage.rehearsal.load(FOES)
    pit.ready("Ann 3").meet("1 sponge")
    pit.ready("Ann 3", tags="ember").meet("1 sponge", f"{TO_THE_END} | IGNITE always")
    pit.ready("Ann 9", hire="Midge Mite").meet("1 sponge, 1 gnat", "STANCE fight | RETREAT AT 8")
    pit.ready("Ann 9", hire="Midge").meet("1 puffer", "STANCE fight | RETREAT AT 8")
    for _ in range(3):
        pit.ready("Ann 9").then("ATTACK puffer")
    pit.ready("Ann 2, Bob 2").meet("3 helms")
    pit.ready("Ann 4, Bob 4").meet("1 great helm", f"{TO_THE_END} | STRIKE flat")
    pit.ready("Ann 4, Bob 4").meet("1 great helm", f"{TO_THE_END} | STRIKE edge")
    pit.house(convictions=True)
    for _ in range(2):
        pit.ready("Ann 4, Bob 4").meet("1 spitter")
    pit.house(convictions=False)
    pit.ready("Ann 1, Bob 1").meet("1 reaper", TO_THE_END)
    pit.ready("Ann 5").meet("60 moths, 41 moths", "STANCE avoid")
    pit.ready("Ann 13", tags="3 offensive, 2 vicious, 2 ember").meet("1 orc, 1 gnat, 2 ghouls, 1 sponge")
