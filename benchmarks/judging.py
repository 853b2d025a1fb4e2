"""How well the formula behind `careful` and `hard` matches simulated fights: `python -m benchmarks.judging`.

Fights are drawn from the starter adventure's tables, against parties of one to four with random tags. Then
they are drawn from the foes that call for saves, against new fighters and against veterans.
"""

import sys
from random import Random
from statistics import mean
from typing import NamedTuple

from pbem.games.swords.combat.judging import Judgement, judge
from pbem.games.swords.combat.simulation import simulate
from pbem.games.swords.content.abilities import Affliction
from pbem.games.swords.content.parts import Amount, Group
from pbem.games.swords.content.reading import read_adventure
from pbem.games.swords.game import Swords
from pbem.games.swords.goods import Goods
from pbem.games.swords.state import Band, Fighter, Spot, Tally
from pbem.library import read_library

TRIALS = 200


class Case(NamedTuple):
    judged: Judgement
    died: float
    won: float
    severed: float


def measure(cases: int = 400, *, saves: bool = False, arms: int = 0) -> list[Case]:
    """With `saves`, only foes that call for them are met. Every fighter has so many more `arms`."""
    library, random = read_library(Swords.library), Random(1)
    adventure = read_adventure(library["starter"], "starter.toml", library)
    groups = [group for stock in adventure.stocks for group in stock.foes]
    if saves:
        groups = [Group(foe.name, Amount(1, 3)) for foe in adventure.foes.values() if foe.has(Affliction)]
    found = []
    for _ in range(cases):
        fighters = []
        for number in range(random.choice((1, 1, 2, 3, 4))):
            most = sum(random.randint(1, 6) for _ in range(3)) + random.randint(0, 3) + arms
            swd = most - random.randint(0, most // 4)
            tags = tuple(random.choices(list(adventure.tags), k=random.randint(1, 4)))
            goods = Goods(potions=random.randint(0, 1), swords=tags)
            fighters.append(Fighter(str(number), "", swd, most, Spot(""), Tally(swd), goods))
        group = random.choice(groups)
        bands = (Band(group.foe, random.randint(group.count.least, group.count.most)),)
        trials = simulate(adventure, fighters, bands, {"overflow_kills": False}, TRIALS)
        lives = TRIALS * len(fighters)
        judged = judge(adventure, fighters, bands)
        found.append(Case(judged, trials.deaths / lives, trials.won / TRIALS, trials.severed / lives))
    return found


def show(title: str, cases: list[Case]) -> None:
    print(title)
    for label, good in (("good odds", True), ("poor odds", False)):
        deaths = [case.died for case in cases if case.judged.good == good]
        safe = mean(died <= 0.02 for died in deaths)
        print(f"{len(deaths)} at {label}: {mean(deaths):.1%} die; {safe:.0%} of these fights kill 2% or less")
    agreed = mean(case.judged.hard == (case.won < 0.9) for case in cases)
    print(f'"Hard" agrees with winning less than 9 times in 10 in {agreed:.0%} of {len(cases)} fights')
    chosen = [case for case in cases if case.judged.good]
    print(f"At good odds a fighter loses {mean(case.severed for case in chosen):.1f} arms a fight")


def main(cases: int = 400) -> None:
    show("The starter's tables", measure(cases))
    show("\nFoes that call for saves", measure(cases, saves=True))
    show("\nThe same, with 12 more arms", measure(cases, saves=True, arms=12))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
