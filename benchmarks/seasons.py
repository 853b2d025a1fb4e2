"""Whether the war is worth playing: `python -m benchmarks.seasons [YEARS [SEED]]`.

Each year is 52 turns of the default adventure, played from the reports alone. docs/figures.md has the method.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from statistics import median

from benchmarks.freshness import Repetition, repetition
from pbem.engine.events import Event
from pbem.games.swords.choosing import Report, richest, studied
from pbem.games.swords.demo import FOLLOWER, LEADER, SECOND, plan_for
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.game import Swords
from pbem.games.swords.rules.rolling import armour_of
from pbem.testing import Rehearsal

TURNS, QUARTER, PARTY, HIGH_ARMOUR = 52, 13, 6, 20
WAYS: dict[str, Callable[[Report], Report] | None] = {
    "studies": studied,
    "first": lambda report: report["choices"][0],
    "richest": richest,
    "defaults": None,
}
DEMO = "the demo's six"
"""They are of mixed tempers, and only three are in a party."""


@dataclass
class Year:
    outcomes: Counter[str] = field(default_factory=Counter)
    counts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By what is counted, and the quarter."""
    words: list[int] = field(default_factory=list)
    repeats: tuple[int, int] = (0, 0)


def play_year(way: str, players: int, seed: str, turns: int = TURNS) -> tuple[Year, Rehearsal]:
    play, year, stories = Rehearsal(Swords(), seed=seed), Year(), defaultdict(list)
    reports = {player: play.report(player) for player in [play.join() for _ in range(players)]}
    for turn in range(turns):
        _send_orders(play, way, reports)
        armours = {name: armour_of(play.world.adventure, each) for name, each in play.world.fighters.items()}
        careful = {
            n for n, each in play.world.fighters.items() if each.company and each.habits.stance != "fight"
        }
        _count_arms(year.counts, turn // QUARTER, play.run_turn(), armours, careful)
        reports = {player: play.report(player) for player in reports}
        for player, report in reports.items():
            stories[player].append(report["story"])
            year.words.append(sum(len(paragraph.split()) for paragraph in report["story"]))
            if report["character"]["alive"]:
                for kind in ("living", "following")[
                    : 1 + ("FOLLOW none" not in report["character"]["standing"])
                ]:
                    year.counts[kind, 0] += 1
                    year.counts[f"{kind} with a choice", 0] += len(report["choices"]) > 1
    year.outcomes.update(past.outcome for past in play.world.annals.past)
    year.repeats = repetition(stories.values(), play.campaign.characters)
    return year, play


def _send_orders(play: Rehearsal, way: str, reports: dict[str, Report]) -> None:
    """Apart from the demo's, players go in careful parties of six, and differ only in how they choose."""
    for seat, (player, report) in enumerate(reports.items()):
        if not play.campaign.living(player):
            play.send(player, *report["suggestions"][0]["orders"])
            report = play.report(player)
        if way == DEMO:
            play.send(player, *play.game.demo_orders("", seat, report))
            continue
        mates = [play.campaign.living(each) for each in list(reports)[seat - seat % PARTY :][:PARTY]]
        names = [name for name in play.world.fighters if name in [each.name for each in mates if each]]
        # The oldest leads, and the others join him as they are made.
        joining = report["character"]["tags_due"] and names[0] != report["character"]["name"]
        plan = plan_for((LEADER, FOLLOWER, SECOND)[seat % 3]._replace(follows=False), PARTY, report)
        plan = (
            [line for line in plan if line.split()[0] == "TAG"] + [f"FOLLOW {names[0]}"] if joining else plan
        )
        chooses = WAYS[way]
        play.send(player, *(chooses(report)["orders"] if chooses and report["choices"] else ()), *plan)


def _count_arms(
    counts: Counter[tuple[str, int]],
    quarter: int,
    events: list[Event],
    armours: dict[str, int],
    careful: set[str],
) -> None:
    days = [event for event in events if type(event) is DayEnded]
    regrew, lost = {day.name for day in days if day.regrown}, {day.name for day in days if day.severed}
    died = {event.name for event in events if type(event) is FighterGone}
    for name, armour in armours.items():
        facts = {
            "turns": True,
            "regrew": name in regrew,
            "armoured": armour > HIGH_ARMOUR,
            "armoured and lost": armour > HIGH_ARMOUR and name in lost,
            "careful": name in careful,
            "careful and died": name in careful and name in died,
        }
        counts.update((fact, quarter) for fact, holds in facts.items() if holds)


def _year(way: str, players: int, seed: str) -> Year:
    return play_year(way, players, seed)[0]


def _row(way: str, players: int, years: list[Year]) -> dict[str, float]:
    outcomes = sum((year.outcomes for year in years), Counter())
    counts = sum((year.counts for year in years), Counter())

    def percent(part: str, whole: str, quarters: range = range(4)) -> float:
        return 100 * sum(counts[part, q] for q in quarters) / max(1, sum(counts[whole, q] for q in quarters))

    def worst(part: str, whole: str) -> float:
        return min((percent(part, whole, range(q, q + 1)) for q in range(4) if counts[whole, q]), default=100)

    repeats = Repetition(*map(sum, zip(*(year.repeats for year in years), strict=True)))
    row = {outcome: 100 * outcomes[outcome] / outcomes.total() for outcome in ("won", "drawn", "lost")} | {
        "choice": percent("living with a choice", "living"),
        "follower": percent("following with a choice", "following"),
        "repeats": 100 * repeats.share,
        "regrew": worst("regrew", "turns"),
        "veteran": worst("armoured and lost", "armoured"),
        "deaths": percent("careful and died", "careful"),
        "words": median(words for year in years for words in year.words),
    }
    if way == DEMO:
        print(f"{'':22}" + "".join(f"{column:>9}" for column in row))
    print(f"{way:16}{players:6}" + "".join(f"{figure:9.1f}" for figure in row.values()), flush=True)
    return row


def main() -> int:
    years, seed = int(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2] if sys.argv[2:] else "seasons"
    tables = [(way, PARTY, years) for way in (DEMO, *WAYS)]
    tables += [
        (way, size, count)
        for size, count in ((1, years), (30, -(-years // 5)))
        for way in ("studies", "defaults")
    ]
    rows = {}
    with ProcessPoolExecutor() as pool:
        for way, players, count in tables:
            seeds = [f"{seed} {year}" for year in range(count)]
            rows[way, players] = _row(
                way, players, list(pool.map(_year, [way] * count, [players] * count, seeds))
            )
    best = rows["studies", PARTY]
    holds = [best["won"] >= 70, rows["defaults", PARTY]["won"] <= 30]
    holds += [rows[way, PARTY]["won"] <= best["won"] - 20 for way in ("first", "richest")]
    holds += [rows["studies", size]["won"] >= rows["defaults", size]["won"] + 20 for size in (1, 30)]
    for row in (rows[DEMO, PARTY], best):
        holds += [min(row["choice"], row["follower"]) >= 80, row["repeats"] < 35, row["words"] < 500]
        holds += [min(row["regrew"], row["veteran"]) >= 50, 1 <= row["deaths"] <= 4]
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main())
