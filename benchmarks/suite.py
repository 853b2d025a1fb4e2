"""Running benchmarks by name, and printing each figure beside its target."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import big_turn, event_log, long_campaign, mail_reading, serving, understanding
from benchmarks.figures import Figure, Scale
from pbem.engine.text import listed

Benchmark = Callable[[Scale, Path], Iterable[Figure]]


def _mail(_scale: Scale, _folder: Path) -> Iterator[Figure]:
    for name, seconds in mail_reading.measure().items():
        target = 1000 * mail_reading.TARGET_SECONDS[name] if name in mail_reading.ORDINARY else None
        yield Figure(f"Mail: {name}", 1000 * seconds, "ms", target)


BENCHMARKS: dict[str, Benchmark] = {
    "log": event_log.measure,
    "turn": big_turn.measure,
    "years": long_campaign.measure,
    "receipt": serving.receipts,
    "idle": serving.idle_tick,
    "help": serving.start_up,
    "mail": _mail,
    "words": understanding.measure,
}
OF_PLAY = ("balance", "seasons")
"""They measure the game, not the speed, so they run only when named."""


def main(names: Sequence[str], scale: Scale) -> int:
    """Return 0 if every target holds, and 1 if not."""
    if unknown := [name for name in names if name not in (*BENCHMARKS, *OF_PLAY)]:
        print(
            f"No benchmark is called {unknown[0]}. Use {listed([*BENCHMARKS, *OF_PLAY], 'or')}.",
            file=sys.stderr,
        )
        return 2
    holds = True
    if speeds := [name for name in names or BENCHMARKS if name not in OF_PLAY]:
        print(f"{'Work':44}{'Figure':>8}{'':16}{'Target':>8}{'Ratio':>7}")
    for name in speeds:
        with TemporaryDirectory(prefix="pbem-bench-") as folder:
            for figure in BENCHMARKS[name](scale, Path(folder)):
                print(_row(figure), flush=True)
                holds &= figure.holds
    for name in (name for name in names if name in OF_PLAY):
        holds &= subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]) == 0
    return 0 if holds else 1


def _row(figure: Figure) -> str:
    row = f"{figure.work:44}{figure.value:8.2f} {figure.unit:15}"
    if figure.target is not None:
        target = f"{'>=' if figure.at_least else '<='} {figure.target:g}"
        row += f"{target:>8}{figure.value / figure.target:7.2f}  {'holds' if figure.holds else 'MISSED'}"
    return row.rstrip() + (f"\n    ({figure.note})" if figure.note else "")
