from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from benchmarks.figures import MB, Figure, Scale, alone
from benchmarks.long_campaign import PLAN
from benchmarks.suite import BENCHMARKS, main
from benchmarks.understanding import LONG

TINY = Scale(crowd=10, turns=2, campaigns=3, repeats=1)
SMALLER = {"words": replace(TINY, crowd=1), "receipt": replace(TINY, crowd=7)}


@pytest.mark.parametrize("name", sorted(BENCHMARKS.keys() - {"mail"}))  # Its mails come in one size.
def test_each_benchmark_does_its_work_at_a_tiny_size(name, tmp_path, monkeypatch, synced):
    # In a thread, since each new process would take a second to load pbem.
    monkeypatch.setattr("benchmarks.figures.ProcessPoolExecutor", lambda *_: ThreadPoolExecutor())
    monkeypatch.setattr("gc.collect", lambda: 0)  # It steadies the timings, which nobody reads here.
    monkeypatch.setattr("benchmarks.big_turn.WARM_UP", 1)
    monkeypatch.setattr("benchmarks.serving.TABLE", 2)
    monkeypatch.setattr("benchmarks.understanding.LONG", [line[:80] + "\n" for line in LONG])
    monkeypatch.setattr("benchmarks.long_campaign.PLAN", replace(PLAN, players=1))
    figures = list(BENCHMARKS[name](SMALLER.get(name, TINY), tmp_path))
    assert figures and all(figure.value > 0 for figure in figures)


def test_the_peak_memory_of_work_done_alone_is_its_own():
    ballast = b"x" * 200 * MB
    size, peak = alone(len, ballast[: 10 * MB])
    assert size == 10 * MB and 10 < peak < 200


@pytest.mark.parametrize(("value", "at_least", "status"), [(2, False, 0), (4, False, 1), (2, True, 1)])
def test_a_missed_target_is_named_and_fails_the_run(value, at_least, status, monkeypatch, capsys):
    monkeypatch.setitem(BENCHMARKS, "log", lambda *_: [Figure("Work", value, "s", 3, at_least)])
    assert main(["log"], TINY) == status
    assert capsys.readouterr().out.split()[-2:] == [f"{value / 3:.2f}", "MISSED" if status else "holds"]


def test_an_unknown_benchmark_is_refused_with_the_names_of_the_others(capsys):
    assert main(["quick"], TINY) == 2
    assert "log, turn" in capsys.readouterr().err
