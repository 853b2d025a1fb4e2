"""How deadly and how rewarding a year of `swords` is: `python -m benchmarks.balance [YEARS]`.

Each year is 52 turns of the starter adventure, played by the demo's six players from their reports.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median

from pbem.engine.events import Event
from pbem.games.swords.events.arms import ArmBought
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.dungeon import DelveBegan
from pbem.games.swords.events.journeys import NOTHING_TO_DO, Rested
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.game import Swords
from pbem.games.swords.state import Fighter
from pbem.testing import Rehearsal

PLAYERS, TURNS = 6, 52
SURVIVOR_TURNS = 8
NEVER = TURNS + 1


@dataclass
class Balance:
    by_kind: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Turns, deaths, gold, arms and idle turns, for each way of playing."""
    first_arm: list[int] = field(default_factory=list)
    """For each fighter who lived 8 turns, the turn of his life in which he first bought an arm."""
    longest_idle: int = 0
    deepest: list[int] = field(default_factory=list)

    def deaths_in_100(self, kind: str) -> float:
        return 100 * self.by_kind[kind]["deaths"] / self.by_kind[kind]["turns"]


def measure(years: int = 20) -> Balance:
    balance = Balance()
    for year in range(years):
        _play_year(balance, Rehearsal(Swords(), "starter", seed=f"balance {year}"))
    return balance


def _play_year(balance: Balance, play: Rehearsal) -> None:
    for _ in range(PLAYERS):
        play.join()
    ages, idle_for, first_arm, kinds = Counter(), Counter(), {}, {}
    for _ in range(TURNS):
        before = dict(play.world.fighters)
        events = play.play_demo_turn()
        fighters = before | play.world.fighters
        for name, counts in _counts(events).items():
            player = play.campaign.characters[name].player
            # One who was made and killed in the same turn is taken to have played as his player last did.
            kinds[player] = _kind(fighters[name]) if name in fighters else kinds.get(player, "reckless")
            ages[name] += 1
            idle_for[name] = idle_for[name] + 1 if counts["idle"] else 0
            balance.longest_idle = max(balance.longest_idle, idle_for[name])
            balance.by_kind[kinds[player]].update(counts)
            if counts["arms"]:
                first_arm.setdefault(name, ages[name])
    balance.first_arm += [first_arm.get(name, NEVER) for name, age in ages.items() if age >= SURVIVOR_TURNS]
    balance.deepest.append(max(each.levels[-1].depth for each in play.world.adventure.dungeons.values()) - 1)


def _kind(fighter: Fighter) -> str:
    if fighter.habits.stance == "fight":
        return "reckless"
    return "careful, in a party" if fighter.company else "careful, alone"


def _counts(events: list[Event]) -> dict[str, Counter[str]]:
    """One turn, by fighter. It is idle if he wanted to delve and never found anything to do."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    stuck, delved = set(), set()
    for event in events:
        for name, _ in Swords().track(event):
            counts[name]["turns"] = 1
        if isinstance(event, FighterGone):
            counts[event.name]["deaths"] += 1
        elif isinstance(event, ArmBought):
            counts[event.name]["arms"] += 1
        elif isinstance(event, TreasureFound):
            for name, share in zip(event.names, event.shares, strict=True):
                counts[name]["gold"] += share.gold
        elif isinstance(event, DelveBegan):
            delved.update(event.names)
        elif isinstance(event, Rested) and event.why == NOTHING_TO_DO:
            stuck.update(event.names)
    for name in stuck - delved:
        counts[name]["idle"] = 1
    return counts


def main() -> int:
    years = int(sys.argv[1]) if sys.argv[1:] else 20
    balance = measure(years)
    print(f"{years} years of {PLAYERS} players. Deaths, arms and idle turns are in 100 character-turns.")
    print(f"{'':20}{'turns':>7}{'deaths':>8}{'gold a turn':>13}{'arms bought':>13}{'idle':>6}")
    for kind, counts in sorted(balance.by_kind.items()):
        turns = counts["turns"]
        deaths, arms, idle = (100 * counts[what] / turns for what in ("deaths", "arms", "idle"))
        print(f"{kind:20}{turns:7}{deaths:8.1f}{counts['gold'] / turns:13.0f}{arms:13.1f}{idle:6.1f}")
    first_arm, careful = median(balance.first_arm), balance.deaths_in_100("careful, in a party")
    print(f"The median survivor buys an arm in turn {first_arm:g} of his life.")
    print(f"The longest run of idle turns is {balance.longest_idle}.")
    print(f"The median year reaches depth {median(balance.deepest):g}.")
    holds = 1 <= careful <= 4 and balance.deaths_in_100("reckless") >= 2 * careful
    return 0 if holds and first_arm <= SURVIVOR_TURNS and balance.longest_idle <= 2 else 1


if __name__ == "__main__":
    sys.exit(main())
