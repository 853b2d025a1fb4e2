"""Scenes and seasons: first what needs arranging, and then choices made at random."""

from random import Random

OPENING = """
game swords saga.toml days=6 missed_turns=0
fit Ann 20 | Bob 12 | Cato 9 | Dot 6
> SET Ann tags vicious, light | GIVE Bob 4 pebbles | SET Cato gold 5
Ann: CHOOSE Muster | STANCE fight | CRY Up and at them! | GO Keep | EXPLORE
Bob: CHOOSE Sulk | FOLLOW Ann | ROLE scout
Cato: FOLLOW Ann | ROLE rearguard
turn
Ann: CHOOSE Storm | BUY 1 pebble | BUY 1 potion | GO Keep | REST
Bob: CHOOSE Sulk
Cato: CHOOSE Storm
turn 2

# One is outvoted into a fight that he would lose, and then into a price that he cannot pay.
> OFFER Ann Levy
turn
Ann: CHOOSE Charge | GO Home | BUY 1 arm
> SET Dot arms 2
> OFFER Ann Levy | SET Dot gold 0
turn
Ann: CHOOSE Pay
> OFFER Bob Smith | OFFER Dot Smith | OFFER Ann Smith
turn
Ann: CHOOSE Build
Bob: CHOOSE Forge
Dot: CHOOSE Build
> OFFER Bob Squire
turn
Bob: CHOOSE Take Tib
> OFFER Bob Squire
turn

# A death in company and one alone, an heirloom, and the graves.
Bob: FOLLOW none | STANCE fight | RETREAT AT NEVER | ENTER 1
Dot: FOLLOW Bob | RETREAT AT 1
> PLACE 1 reaper IN Cave 1 | MOVE Bob TO Cave | MOVE Dot TO Cave | GIVE Bob 70 gold
turn
new Bob II
Bob: CHOOSE Dig
turn

# One hireling too many, and a death by no foe, whose grave nobody visits.
fit Eli 5
> OFFER Eli Fair
turn
Eli: CHOOSE Tom
> OFFER Eli Fair
turn
Eli: CHOOSE Tim
> OFFER Eli Fair | GIVE Eli 2 hemlock
turn
Eli: CHOOSE Tam | USE hemlock | USE hemlock
turn
"""

PLANS = [
    "GO Home | BUY 1 potion | BUY 1 light sword | REST",
    "GO Keep | EXPLORE",
    "GO Mill | REST",
    "GO Ford",
]
TURNS = 13


def saga(stage):
    chance = Random(stage.seed)
    stage.play(OPENING)
    for turn in range(TURNS):
        for name in "Ann", "Bob", "Cato", "Dot":
            if not stage.alive(name):
                stage.new(f"{name} the {'ABCDEFGHIJKLM'[turn]}")
            fighter = stage.rehearsal.world.fighters[stage.character(name)]
            if fighter.offer and chance.random() < 0.9:
                stage.send(name, f"CHOOSE {chance.choice(fighter.offer.open)}")
            if not fighter.habits.follow and chance.random() < 0.7:
                stage.send(name, *chance.choice(PLANS).split(" | "))
        stage.turn()
