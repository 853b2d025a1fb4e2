"""A long, empty tunnel, in which only light and time can run out."""

from itertools import pairwise

LENGTH = 66

SCRIPT = """
fit Ann 9
Ann: EXPLORE | GO Isle | REST 1
turn
> MOVE Ann TO Hole
Ann: EXPLORE 1 | ENTER 1 | REST 1
turn
> MOVE Ann TO Hole | SET Ann torches 2
Ann: EXPLORE 70 ROOMS
turn
> MOVE Ann TO Hole | SET Ann tags spark, spark | SET Ann torches 1
Ann: EXPLORE 70 ROOMS
turn
> MOVE Ann TO Hole | SET Ann tags lamp | SET Ann torches 0 | HOUSE days 6
Ann: EXPLORE 70 ROOMS
turn
> MOVE Ann TO Hole | SET Ann tags none | SET Ann torches 2 | HOUSE days 2
Ann: ENTER 30 | REST 1
turn
> MOVE Ann TO Hole | SET Ann tags lamp | PLACE 1 moth IN Hole 3 | HOUSE days 4
Ann: ENTER Step 9 | ENTER 40 | ENTER 3 | ENTER 45 | TALK moth | ENTER 5 | EXPLORE 9 ROOMS | EXPLORE 1
turn 2
> SET Ann torches 50 | PLACE 9 zombies IN Hole 1 | SET Ann arms 40 | MOVE Ann TO Hole
Ann: STANCE avoid | EXPLORE 7 | ENTER Step 9
turn
> HURT Ann 99 | HURT Ann 1 | REVIVE Ann
turn
"""


def tunnel(stage):
    stage.open("swords", "nowhere.toml", days=1, missed_turns=0)
    names = ["Step 1", *(f"Step {number}" for number in range(3, LENGTH))]
    rooms = [f'{{ name = "{name}", exits = "{last}" }}' for last, name in pairwise(names)]
    stage.rehearsal.load(f'[[dungeon]]\nname = "Hole"\nrooms = [{", ".join(rooms)}]')
    stage.play(SCRIPT)
